import { FULL_SCORE } from '../core/subtask.ts';
import { formatDuration } from '../core/units.ts';
import { chargedMs } from '../exec/precedence.ts';
import { hasCpuTimes, memoryText } from './common-text.ts';
import { printable } from './printable.ts';
import type { JudgeReport } from './schema/judge.ts';
import { passedOf, peakMemoryOf, slowestOf, standingsOf } from './standings.ts';
import { paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';

/** The heading and a row for each submission, best first. The first two columns are the rank and the name. */
export function scoreboardRows(report: JudgeReport): string[][] {
  const isClass = report.submissions.some(({ contestant }) => contestant !== undefined);
  const time = hasCpuTimes(report) ? 'slowest' : 'wall time';
  const score = report.maxScore === FULL_SCORE ? 'score' : `score/${report.maxScore}`;
  const rows = standingsOf(report).map(({ submission, name, rank, outcome }) => {
    const slowest = slowestOf(submission);
    const figures = [
      submission.tests.length > 0 ? `${passedOf(submission)}/${report.testCount}` : '',
      ...(slowest ? [formatDuration(chargedMs(slowest)), memoryText(peakMemoryOf(submission))] : ['', '']),
    ];
    return [String(rank ?? '-'), name, outcome, rank === undefined ? '-' : String(submission.score), ...figures];
  });
  return [['rank', isClass ? 'contestant' : 'program', 'verdict', score, 'passed', time, 'memory'], ...rows];
}

export function scoreboardLines(report: JudgeReport, style: Style): Promise<string[]> {
  const standings = standingsOf(report);
  const [heading, ...rows] = scoreboardRows(report);
  const painted = rows.map(([rank, name, outcome, ...figures], index) => [
    rank,
    printable(name),
    paintVerdict(standings[index].submission.verdict, style, outcome),
    ...figures,
  ]);
  return table([heading, ...painted], { nameColumn: 1, widthColumns: style.widthColumns });
}
