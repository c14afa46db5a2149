import type { Argv } from 'yargs';
import { raiseExitStatus, statusOfVerdict } from '../exit.ts';
import { shrink } from '../lazy-calls.ts';
import { OWN_GROUP } from '../options.ts';
import { printReport } from '../output.ts';
import { REPORT_FLAGS } from '../publish.ts';
import { RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { FORMAT_FLAGS, SEARCH_FLAGS, toInputOverrides, toSearchOptions } from '../search-options.ts';
import { withProgress } from '../work.ts';

const DETAILS =
  'An answer beside the input, such as big.out, spares the reference that input, and a crash or a timeout needs ' +
  'no reference. --validator or -p can stand in for --input. The status is 1 if the input fails, and 0 if it ' +
  'does not.';

export function addShrinkCommand(parser: Argv): Argv {
  const { depth, goal, shard, ...searchFlags } = SEARCH_FLAGS;
  return parser.command(
    'shrink <program> <test>',
    'Cut a failing input down',
    (command) =>
      command
        .positional('program', { type: 'string', demandOption: true, describe: 'What fails' })
        .positional('test', { type: 'string', demandOption: true, describe: 'The input that it fails on' })
        .options({ ...searchFlags, ...FORMAT_FLAGS, json: REPORT_FLAGS.json, ...RUN_FLAGS })
        .group(...OWN_GROUP)
        .group(...RUN_GROUP)
        .epilogue(DETAILS)
        .example('$0 shrink a.cpp big.in --input a.fmt --reference brute.cpp', 'The smallest input that fails alike'),
    async (args) => {
      const { program, test } = args;
      const options = { ...toRunOptions(args), ...toSearchOptions(args), ...toInputOverrides(args), program, test };
      const report = await withProgress((work) => shrink({ ...options, ...work }), args);
      raiseExitStatus(statusOfVerdict(report.verdict));
      await printReport(report, args);
    },
  );
}
