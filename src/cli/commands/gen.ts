import type { Argv } from 'yargs';
import { chosenProblem } from '../default-problem.ts';
import { generateAgainst, generateTests } from '../lazy-calls.ts';
import { integerOption, OWN_GROUP, problemOption, textOption } from '../options.ts';
import { printReport } from '../output.ts';
import { BUDGET_FLAGS, cacheOption, RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { depthOption, INPUT_FLAGS, INPUT_GROUP, toInputOverrides } from '../search-options.ts';
import { withProgress } from '../work.ts';

const DETAILS =
  'Tests are 001.in, 001.out and so on, and the same options give the same bytes on any machine. With --gen ' +
  'they are distinct, and their sizes are spread evenly up to --max-size. With --against, --runs or --duration ' +
  'is the budget for each program, and --count fills the set up with ordinary tests.';

export function addGenCommand(parser: Argv): Argv {
  return parser.command(
    'gen [problem]',
    'Write tests with answers',
    (command) =>
      command
        .options({
          problem: problemOption,
          count: integerOption('count', "How many tests (default: the problem's own number; 100 for p1379)", 1),
          out: textOption('out', "The folder to write to (default: ./tests, or a problem folder's tests/)"),
          seed: integerOption('seed', 'The same seed gives the same tests (default: 1)', 0),
          depth: depthOption,
          cache: cacheOption,
          against: {
            type: 'string',
            array: true,
            requiresArg: true,
            describe: 'Write few tests that break these programs',
          },
          ...BUDGET_FLAGS,
          ...INPUT_FLAGS,
          ...RUN_FLAGS,
        })
        .group(...OWN_GROUP)
        .group(...INPUT_GROUP)
        .group(...RUN_GROUP)
        .implies({ runs: 'against', duration: 'against' })
        .epilogue(DETAILS)
        .example('$0 gen', 'The built-in tests of p1379, in ./tests')
        .example('$0 gen --count 1000 --seed 7 --out big', 'A larger set of your own')
        .example('$0 gen -p poj1077 --depth 28..31', 'Only the hardest boards')
        .example('$0 gen --gen gen.py --reference brute.cpp --count 20', 'Any problem')
        .example('$0 gen --against wrong/*.cpp', 'Tests that fail them all'),
    async (args) => {
      const { count, out, seed, depth, against, runs, duration } = args;
      const problem = chosenProblem(args);
      const options = {
        ...toRunOptions(args),
        ...toInputOverrides(args),
        problem,
        count,
        out,
        seed,
        depth,
        cache: args.cache,
      };
      if (!against)
        return printReport(await withProgress((work) => generateTests({ ...options, ...work }), args), args);
      const report = await withProgress(
        (work) => generateAgainst({ ...options, ...work, against, runs, durationMs: duration }),
        args,
      );
      await printReport(report, args);
      if (report.programs.some(({ verdicts }) => !verdicts)) process.exitCode = 1;
    },
  );
}
