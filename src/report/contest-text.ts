import { checkLines } from './check-text.ts';
import { conditionLines, reuseLines } from './common-text.ts';
import { judgedReports, remarksOf, scoreText, submissionFinder } from './contest-standings.ts';
import { exportedLines } from './export-text.ts';
import { judgeLines } from './judge-text.ts';
import { printable, printableLines } from './printable.ts';
import type { ContestReport, ContestResult, ContestSummary, ProblemOutcome } from './schema/contest.ts';
import { indented, paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';

function errorLines({ name, error }: ProblemOutcome<unknown>, { paint }: Style): string[] {
  if (!error) return [];
  return [paint.bold.yellow(`${printable(name)} is left out:`), ...indented(printableLines(error.message).split('\n'))];
}

/** The conditions of each problem, and then what the runner has to say, once. */
export function contestConditionLines(report: ContestReport, style: Style): string[] {
  const lists = judgedReports(report).map((problem) => conditionLines({ ...problem, reuse: undefined }, style));
  return [
    ...new Set([
      ...lists.flatMap((lines) => lines.slice(0, 1)),
      ...reuseLines(report).map((line) => style.paint.dim(line)),
      ...lists.flat(),
    ]),
  ];
}

async function standingsLines(report: ContestReport, style: Style, verbose: boolean): Promise<string[]> {
  const { problems, standings, maxScore } = report;
  const submissionsOf = submissionFinder(problems);
  const details: string[] = [];
  for (const { name, report: problem } of verbose ? problems : []) {
    if (problem)
      details.push(style.paint.bold(`Problem ${printable(name)}`), '', ...(await judgeLines(problem, style, true)), '');
  }
  const rows = standings.map(({ contestant, rank, total }) => [
    String(rank),
    printable(contestant),
    String(total),
    ...submissionsOf(contestant).map((one) =>
      one ? paintVerdict(one.verdict, style, scoreText(one)) : scoreText(one),
    ),
  ]);
  const heading = ['rank', 'contestant', `total/${maxScore}`, ...problems.map(({ name }) => printable(name))];
  const notices = [
    ...standings.flatMap(({ contestant }) =>
      remarksOf(report, submissionsOf(contestant)).flatMap((remark) => {
        const [first, ...rest] = printableLines(remark).split('\n');
        return [style.paint.yellow(`${printable(contestant)}, ${first}`), ...indented(rest)];
      }),
    ),
    ...problems.flatMap((problem) => errorLines(problem, style)),
  ];
  const hasFailures = judgedReports(report).some(({ submissions }) =>
    submissions.some(({ verdict, error }) => verdict !== 'AC' && !error),
  );
  return [
    ...details,
    ...(await table([heading, ...rows], { nameColumn: 1, widthColumns: style.widthColumns })),
    '',
    ...(notices.length > 0 ? [...notices, ''] : []),
    ...(hasFailures && !verbose ? ['--verbose shows why each one failed.'] : []),
    ...contestConditionLines(report, style),
  ];
}

async function summaryLines({ problems }: ContestSummary, style: Style): Promise<string[]> {
  const lines: string[] = [];
  for (const problem of problems) {
    const { report } = problem;
    if (!report) lines.push(...errorLines(problem, style));
    else lines.push(...('format' in report ? exportedLines(report) : [...(await checkLines(report, style)), '']));
  }
  return lines;
}

export function contestLines(result: ContestResult, style: Style, verbose: boolean): Promise<string[]> {
  return 'standings' in result ? standingsLines(result, style, verbose) : summaryLines(result, style);
}
