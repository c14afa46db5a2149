import type { Argv } from 'yargs';
import { questionDefaultProblem } from '../default-problem.ts';
import { fuzz } from '../lazy-calls.ts';
import { integerOption, OWN_GROUP, optionalOperand } from '../options.ts';
import { publish, REPORT_FLAGS, REPORT_GROUP } from '../publish.ts';
import { replayCommand } from '../replay.ts';
import { BUDGET_FLAGS, RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { INPUT_FLAGS, INPUT_GROUP, SEARCH_FLAGS, toInputOverrides, toSearchOptions } from '../search-options.ts';
import { withProgress } from '../work.ts';

const DETAILS = [
  'With both --runs and --duration, whichever ends first counts. The time starts once the program is built. ' +
    'With no program, the reference solver is checked on 20,000 random pairs of boards.',
  'Shrinking gets 16,000 runs for a native program, and 800 where an interpreter starts each time. It also ends ' +
    "after 30 s of CPU time, or twice the search's duration.",
].join('\n\n');

export function addFuzzCommand(parser: Argv): Argv {
  return parser.command(
    'fuzz [program]',
    'Search for a failing input and shrink it',
    (command) =>
      command
        .positional('program', { type: 'string', describe: 'Default: the reference, against the oracle' })
        .options({
          seed: integerOption('seed', 'The same seed gives the same finding (default: random)', 0),
          start: integerOption('start', "Pass over this many of the seed's inputs, as a replay does", 0),
          ...BUDGET_FLAGS,
          ...SEARCH_FLAGS,
          ...INPUT_FLAGS,
          ...RUN_FLAGS,
          ...REPORT_FLAGS,
        })
        .group(...OWN_GROUP)
        .group(...INPUT_GROUP)
        .group(...RUN_GROUP)
        .group(...REPORT_GROUP)
        .epilogue(DETAILS)
        .example('$0 fuzz a.cpp', 'Ten seconds on Luogu P1379')
        .example('$0 fuzz a.py --seed 7 --runs 500', 'The same 500 inputs every time')
        .example("$0 fuzz a.cpp --reference brute.cpp --input 'n; a[n]; 1 <= n <= 2e5; |a| <= 1e9'", 'Any problem')
        .example('$0 fuzz a.cpp --gen gen.py --reference brute.cpp', 'With a generator of your own')
        .example('$0 fuzz', 'Check the reference solver'),
    async (args) => {
      const published = await publish(args, async () => {
        const report = await withProgress(
          (work) =>
            fuzz({
              ...toRunOptions(args),
              ...toSearchOptions(args),
              ...toInputOverrides(args),
              ...work,
              program: optionalOperand(args.program, args),
              seed: args.seed,
              start: args.start,
              runs: args.runs,
              durationMs: args.duration,
            }),
          args,
        );
        return { ...report, replay: replayCommand(process.argv.slice(2), report, args.start) };
      });
      questionDefaultProblem(args, published, '--gen and --reference');
    },
  );
}
