import type { Argv } from 'yargs';
import { formatDuration, formatSize, KIB } from '../../core/units.ts';
import { listProblems, loadProblem, type Problem, readStatement } from '../../index.ts';
import { printableLines } from '../../reporters/printable.ts';
import { textOption } from '../options.ts';

function table(problems: readonly Problem[]): string {
  const rows = [
    ['Problem', 'Time', 'Memory', 'Title'],
    ...problems.map(({ id, aliases, limits, title }) => [
      [id, ...aliases].join(', '),
      formatDuration(limits.timeMs),
      formatSize(limits.memoryKiB * KIB),
      title,
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export function addProblemsCommand(parser: Argv): Argv {
  return parser.command(
    'problems [problem]',
    "List the built-in problems, or show a problem's statement",
    (command) =>
      command
        .positional('problem', { type: 'string', alias: 'p', describe: 'A built-in problem or a problem folder' })
        .options({ language: textOption('language', 'Show statement.LANGUAGE.md instead of statement.md') })
        .implies('language', 'problem')
        .example('$0 problems', 'List the built-in problems')
        .example('$0 problems hdu3567', 'Show a statement')
        .example('$0 problems p1379 --language zh', 'Show it in Chinese'),
    async ({ problem, language }) => {
      const text = problem ? readStatement(await loadProblem(problem), language) : table(await listProblems());
      process.stdout.write(`${printableLines(text.trimEnd())}\n`);
    },
  );
}
