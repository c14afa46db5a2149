import type { Argv } from 'yargs';
import { verify } from '../lazy-calls.ts';
import { OWN_GROUP, optionalOperand } from '../options.ts';
import { publish, REPORT_FLAGS, REPORT_GROUP } from '../publish.ts';
import { BUDGET_FLAGS, RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { FORMAT_FLAGS, SEARCH_FLAGS, toInputOverrides, toSearchOptions } from '../search-options.ts';
import { withProgress } from '../work.ts';

const DETAILS =
  "A puzzle's depths take turns, so that the rare shallow and deep boards come early. Where the goal is part of " +
  'the input, choose one with --goal. On the 15-puzzle, choose a shallow --depth.';

export function addVerifyCommand(parser: Argv): Argv {
  return parser.command(
    'verify [program]',
    'Run a program on every valid input',
    (command) =>
      command
        .positional('program', { type: 'string', describe: 'Default: the reference, against the oracle' })
        .options({
          'keep-going': { type: 'boolean', describe: 'Count failures by depth instead of stopping' },
          restart: { type: 'boolean', describe: 'Do not resume an unfinished run' },
          ...SEARCH_FLAGS,
          ...FORMAT_FLAGS,
          duration: {
            ...BUDGET_FLAGS.duration,
            describe: 'With a format and no --where: how long to widen the scope (default: 10s)',
          },
          ...RUN_FLAGS,
          ...REPORT_FLAGS,
        })
        .group(...OWN_GROUP)
        .group(...RUN_GROUP)
        .group(...REPORT_GROUP)
        .epilogue(DETAILS)
        .example('$0 verify a.cpp', 'All 181,440 boards of Luogu P1379')
        .example('$0 verify a.cpp --depth 28..30', 'Only the hardest')
        .example("$0 verify a.cpp --input a.fmt --reference b.cpp --where 'n <= 4; |a| <= 2'", 'Any problem')
        .example('$0 verify a.cpp --shard 2/8 --json', 'One part, for merge'),
    async (args) => {
      await publish(args, () =>
        withProgress(
          (work) =>
            verify({
              ...toRunOptions(args),
              ...toSearchOptions(args),
              ...work,
              program: optionalOperand(args.program, args),
              keepGoing: args.keepGoing,
              ...toInputOverrides(args),
              durationMs: args.duration,
              restart: args.restart,
            }),
          args,
        ),
      );
    },
  );
}
