import type { Argv } from 'yargs';
import { printableLines } from '../../report/printable.ts';
import { infer } from '../lazy-calls.ts';
import { pathOperands } from '../options.ts';
import { withProgress } from '../work.ts';

const DETAILS =
  'It knows scalars, arrays, rows, grids, strings, queries and many cases, and gives the bounds that it saw.';

export function addInferCommand(parser: Argv): Argv {
  return parser.command(
    'infer [tests..]',
    'Draft an input format from sample tests',
    (command) =>
      command
        .positional('tests', { type: 'string', array: true, describe: 'A folder or zip of tests, or input files' })
        .epilogue(DETAILS)
        .example('$0 infer tests > a.fmt', 'Then edit its bounds, and fuzz'),
    async (args) => {
      const draft = await withProgress((work) => infer({ ...work, tests: pathOperands(args.tests, args) }));
      process.stdout.write(`${printableLines(draft.trimEnd())}\n`);
    },
  );
}
