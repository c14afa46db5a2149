import type { Argv } from 'yargs';
import { type FuzzReport, fuzz } from '../../index.ts';
import { shellLine } from '../../reporters/shell-words.ts';
import { optionalOperand } from '../operands.ts';
import { integerOption } from '../options.ts';
import { publish, REPORT_GROUP, REPORT_OPTIONS } from '../publish.ts';
import { BUDGET_OPTIONS, RUN_GROUP, RUN_OPTIONS, toRunOptions } from '../run-options.ts';
import { SEARCH_OPTIONS, toSearchOptions } from '../search-options.ts';
import { withProgress } from '../work.ts';

const REPLACED_OPTION = /^--(seed|runs|duration)(=|$)/;

/** The user's own command line, with the seed fixed and the budget turned into a count. */
function replayCommand({ seed, replayRuns }: FuzzReport): string {
  const typed = process.argv.slice(2);
  const end = typed.includes('--') ? typed.indexOf('--') : typed.length;
  const isReplaced = (word: string, index: number): boolean =>
    REPLACED_OPTION.test(word) || REPLACED_OPTION.exec(typed[index - 1] ?? '')?.[2] === '';
  const kept = typed.slice(0, end).filter((word, index) => !isReplaced(word, index));
  return shellLine(['tilejudge', ...kept, '--seed', `${seed}`, '--runs', `${replayRuns}`, ...typed.slice(end)]);
}

export function addFuzzCommand(parser: Argv): Argv {
  return parser.command(
    'fuzz [program]',
    'Search for a failing input and shrink it',
    (command) =>
      command
        .positional('program', { type: 'string', describe: 'Default: the reference, against the oracle' })
        .options({
          seed: integerOption('seed', 'The same seed gives the same finding (default: random)', 0),
          ...BUDGET_OPTIONS,
          ...SEARCH_OPTIONS,
          ...RUN_OPTIONS,
          ...REPORT_OPTIONS,
        })
        .group(...RUN_GROUP)
        .group(...REPORT_GROUP)
        .example('$0 fuzz a.cpp', 'Ten seconds on Luogu P1379')
        .example('$0 fuzz a.py --seed 7 --runs 500', 'The same 500 inputs every time')
        .example('$0 fuzz', 'Check the reference solver'),
    (args) =>
      publish(args, async () => {
        const report = await withProgress((work) =>
          fuzz({
            ...toRunOptions(args),
            ...toSearchOptions(args),
            ...work,
            program: optionalOperand(args.program, args),
            seed: args.seed,
            runs: args.runs,
            durationMs: args.duration,
          }),
        );
        return { ...report, replay: replayCommand(report) };
      }),
  );
}
