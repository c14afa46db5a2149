import { appendFileSync } from 'node:fs';
import type { InferredOptionTypes } from 'yargs';
import { fileErrorCause } from '../core/file-errors.ts';
import type { Verdict } from '../core/verdict.ts';
import { formatReport, junitReport, type Report } from '../index.ts';
import { githubAnnotations, githubSummary } from '../reporters/github.ts';
import { jsonReport } from '../reporters/json.ts';
import { printable } from '../reporters/printable.ts';
import { styleFor } from '../reporters/style.ts';
import { textOption } from './options.ts';
import { claimReportFile } from './report-file.ts';

export const REPORT_OPTIONS = {
  json: { type: 'boolean', describe: 'Print one JSON document instead of text' },
  junit: textOption('junit', 'Also write JUnit XML to this file'),
  verbose: { type: 'boolean', alias: 'v', describe: "List every test, with the program's standard error" },
} as const;

export const REPORT_GROUP: [string[], string] = [Object.keys(REPORT_OPTIONS), 'Reports:'];

function statusOfVerdict(verdict: Verdict): number {
  if (verdict === 'JE') return 3;
  return verdict === 'AC' ? 0 : 1;
}

function exitStatusOf(report: Report): number {
  if (report.command !== 'judge') return statusOfVerdict(report.verdict);
  return Math.max(0, ...report.submissions.map(({ verdict, error }) => error?.status ?? statusOfVerdict(verdict)));
}

async function tellGithub(report: Report, stream: NodeJS.WriteStream): Promise<void> {
  stream.write(await githubAnnotations(report, process.env.GITHUB_WORKSPACE ?? '.'));
  const summaryPath = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summaryPath) appendFileSync(summaryPath, githubSummary(report, await formatReport(report)));
  } catch (error) {
    process.stderr.write(`tilejudge: cannot write the step summary: ${printable(fileErrorCause(error))}\n`);
  }
}

/** Does the work, sends its report wherever it is wanted, and sets the exit status. */
export async function publish(
  args: InferredOptionTypes<typeof REPORT_OPTIONS>,
  work: () => Promise<Report>,
): Promise<void> {
  // Before the work, which may take hours.
  const writeJunit = args.junit === undefined ? undefined : claimReportFile(args.junit, '<testsuites name="tilejudge"');
  const report = await work();
  process.exitCode = exitStatusOf(report);
  process.stdout.write(
    args.json ? jsonReport(report) : await formatReport(report, styleFor(process.stdout), args.verbose),
  );
  writeJunit?.(await junitReport(report));
  // The runner reads both streams, and with --json standard output holds nothing but the document.
  if (process.env.GITHUB_ACTIONS === 'true') await tellGithub(report, args.json ? process.stderr : process.stdout);
}
