import type { Argv } from 'yargs';
import { plural } from '../../core/units.ts';
import { type GeneratedTests, generateTests } from '../../index.ts';
import { printable } from '../../reporters/printable.ts';
import { depthOption } from '../depth-option.ts';
import { integerOption, problemOption, textOption } from '../options.ts';
import { withProgress } from '../work.ts';

function summary({ problem, folder, seed, tests, boards, keptPaths }: GeneratedTests): string {
  const size = boards > tests ? ` (${plural(boards, 'board')})` : '';
  const kept = keptPaths.map((path) => `Kept ${path}: that test was changed after it was generated.`);
  const lines = [`Wrote ${plural(tests, 'test')}${size} of ${problem} to ${folder}, with seed ${seed}.`, ...kept];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function addGenCommand(parser: Argv): Argv {
  return parser.command(
    'gen',
    'Write tests with answers',
    (command) =>
      command
        .options({
          problem: problemOption,
          count: integerOption('count', "How many tests (default: the problem's own number; 100 for p1379)", 1),
          out: textOption('out', "The folder to write to (default: ./tests, or a problem folder's tests/)"),
          seed: integerOption('seed', 'The same seed gives the same tests (default: 1)', 0),
          depth: depthOption,
        })
        .example('$0 gen', 'The built-in tests of p1379, in ./tests')
        .example('$0 gen --count 1000 --seed 7 --out big', 'A larger set of your own')
        .example('$0 gen -p poj1077 --depth 28..31', 'Only the hardest boards'),
    async ({ problem, count, out, seed, depth }) => {
      const generated = await withProgress((work) => generateTests({ ...work, problem, count, out, seed, depth }));
      process.stdout.write(summary(generated));
    },
  );
}
