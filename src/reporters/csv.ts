import { chargedMs } from '../judge/precedence.ts';
import type { JudgeReport } from '../judge/results.ts';
import { printable } from './printable.ts';
import {
  passedOf,
  peakMemoryOf,
  remarkOf,
  type Standing,
  slowestOf,
  standingsOf,
  testNamesOf,
  testsByName,
} from './standings.ts';

type Cell = string | number | null | undefined;

/** How every CSV of ours starts. */
export const CSV_SIGNATURE = 'rank,contestant,verdict,score,passed,slowest (ms),memory (KiB)';

/** Excel would drop the zeros of 007, round a long ID, and read 3-14 as a date and 1E5 as a number. */
const CHANGED_BY_EXCEL = /^(0\d+|\d{12,}|\d{1,4}([-/:]\d{1,4}){1,2}|\d+e\d+)$/i;
/** Where the list separator is a semicolon, one starts a new cell even inside quotes. Blanks may be trimmed. */
const HIDDEN_FORMULA = /(;|^(?=[\s"]))(?=[\s"]*[-=+@])/g;

function asText(text: string): string {
  return CHANGED_BY_EXCEL.test(text) ? `'${text}` : printable(text).replace(HIDDEN_FORMULA, "$1'");
}

function rowOf({ submission, name, rank, outcome }: Standing, testNames: readonly string[]): Cell[] {
  const slowest = slowestOf(submission);
  const tests = testsByName(submission);
  return [
    rank,
    name,
    outcome,
    rank === undefined ? undefined : submission.score,
    passedOf(submission),
    slowest && chargedMs(slowest),
    peakMemoryOf(submission),
    ...testNames.map((testName) => tests.get(testName)?.verdict),
    submission.program,
    remarkOf(submission),
  ];
}

/** The scoreboard for a spreadsheet. The BOM tells Excel that it is UTF-8. */
export async function csvReport(report: JudgeReport): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const testNames = testNamesOf(report);
  const heading = [...CSV_SIGNATURE.split(','), ...testNames.map((name) => `test ${name}`), 'program', 'remark'];
  const rows = standingsOf(report).map((standing) => rowOf(standing, testNames));
  return stringify([heading, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    cast: { string: asText },
  });
}
