import type { Argv } from 'yargs';
import { keepOutOfReported } from '../../commands/class/keep-out.ts';
import { merge } from '../../report/merge.ts';
import { pathOperands } from '../options.ts';
import { publish, reportFoldersOf, SCOREBOARD_FLAGS } from '../publish.ts';

export function addMergeCommand(parser: Argv): Argv {
  return parser.command(
    'merge [report..]',
    'Join the JSON reports of shards',
    (command) =>
      command
        .positional('report', { type: 'string', array: true, describe: 'One for each shard' })
        .options(SCOREBOARD_FLAGS)
        .example('$0 merge shard-*.json', 'The result of the whole job')
        .example('$0 merge *.json --junit all.xml', 'The same for CI'),
    async (args) => {
      await publish(args, async () => {
        const report = await merge(pathOperands(args.report, args));
        keepOutOfReported(report, reportFoldersOf(args));
        return report;
      });
    },
  );
}
