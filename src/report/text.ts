import { checkLines } from './check-text.ts';
import { exportedLines } from './export-text.ts';
import { foundLines, withUnjudgedApart } from './found-text.ts';
import { generatedLines } from './gen-text.ts';
import { judgeLines } from './judge-text.ts';
import { runLines } from './run-text.ts';
import type { CheckReport } from './schema/check.ts';
import type { ContestResult } from './schema/contest.ts';
import type { AgainstReport, ExportResult, GeneratedTests } from './schema/gen.ts';
import type { RunReport } from './schema/run.ts';
import type { Report, ShrinkReport } from './schema/search.ts';
import { searchLines, shrinkLines } from './search-text.ts';
import { PLAIN, type Style } from './style.ts';

/** What any call that takes a problem resolves with. */
export type AnyReport = Report | ShrinkReport | RunReport | CheckReport | GeneratedTests | AgainstReport | ExportResult;

async function linesOf(report: AnyReport, style: Style, verbose: boolean): Promise<string[]> {
  if (!('command' in report)) return 'format' in report ? exportedLines(report) : generatedLines(report, style);
  if (report.command === 'shrink') return shrinkLines(report, style);
  if (report.command === 'check') return checkLines(report, style);
  if (report.command === 'run') return runLines(report, style);
  if (report.command !== 'judge') return searchLines(report, style);
  const { lines, rest } = withUnjudgedApart(report, style);
  return [...foundLines(report, style), ...lines, ...(await judgeLines(rest, style, verbose))];
}

/** A report for people, as the command prints it. */
export async function formatReport(
  report: AnyReport | ContestResult,
  style: Style = PLAIN,
  verbose: boolean = false,
): Promise<string> {
  const lines =
    'problems' in report
      ? (await import('./contest-text.ts')).contestLines(report, style, verbose)
      : linesOf(report, style, verbose);
  return `${(await lines).join('\n')}\n`;
}
