import { appendFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { InferredOptionTypes } from 'yargs';
import { fileErrorCause, UsageError } from '../core/errors.ts';
import { CSV_SIGNATURES, csvReport } from '../report/csv.ts';
import { githubAnnotations, githubSummary } from '../report/github.ts';
import { HTML_SIGNATURE, htmlReport } from '../report/html/index.ts';
import { junitReport } from '../report/junit.ts';
import { lateCauseLines } from '../report/run-text.ts';
import { say } from '../report/say.ts';
import type { JobReport } from '../report/schema/contest.ts';
import type { JudgeReport } from '../report/schema/judge.ts';
import { nameOf } from '../report/standings.ts';
import { styleFor } from '../report/style.ts';
import { formatReport } from '../report/text.ts';
import { statusOfReport } from './exit.ts';
import { textOption } from './options.ts';
import { type OutputFlags, printReport } from './output.ts';
import { claimReportFile } from './report-file.ts';

export const REPORT_FLAGS = {
  json: { type: 'boolean', describe: 'Print one JSON document instead of text' },
  junit: textOption('junit', 'Also write JUnit XML to this file'),
  html: textOption('html', 'Also write a self-contained web page to this file'),
  verbose: { type: 'boolean', alias: 'v', describe: "List every test, with the program's standard error" },
} as const;

/** For the commands whose reports can hold a scoreboard. */
export const SCOREBOARD_FLAGS = {
  ...REPORT_FLAGS,
  csv: textOption('csv', 'Also write the scoreboard to this file, for Excel'),
  feedback: textOption('feedback', 'Also write each contestant a page of their own, in this folder'),
} as const;

export const REPORT_GROUP: [string[], string] = [Object.keys(REPORT_FLAGS), 'Reports:'];
export const SCOREBOARD_GROUP: [string[], string] = [Object.keys(SCOREBOARD_FLAGS), 'Reports:'];

type ReportArguments = InferredOptionTypes<typeof REPORT_FLAGS> &
  OutputFlags & { readonly csv?: string; readonly feedback?: string };

function scoreboardCsv(report: JobReport): Promise<string> {
  if (report.command === 'judge' || report.command === 'contest') return csvReport(report);
  throw new UsageError(`--csv writes a scoreboard, and a report of ${report.command} has none`);
}

function rowNames(report: JobReport): string[] {
  if (report.command === 'contest')
    return [
      ...report.standings.map(({ contestant }) => contestant),
      ...report.problems.map(({ name }) => `problem ${name}`),
    ];
  return report.command === 'judge' ? report.submissions.map(({ contestant, program }) => contestant ?? program) : [];
}

const FILE_FORMATS = [
  {
    option: 'junit',
    signatures: ['<testsuites name="tilejudge"'],
    render: junitReport,
  },
  { option: 'html', signatures: [HTML_SIGNATURE], render: htmlReport },
  { option: 'csv', signatures: CSV_SIGNATURES, render: scoreboardCsv },
] as const;

/** The folders that these options write in. */
export function reportFoldersOf(args: ReportArguments): string[] {
  const files = FILE_FORMATS.flatMap(({ option }) => args[option] ?? []);
  return [files.map((path) => dirname(path)), args.feedback ?? []].flat();
}

function claimFiles(args: ReportArguments): ((report: JobReport) => Promise<void>)[] {
  const claimed = new Set<string>();
  return FILE_FORMATS.flatMap(({ option, signatures, render }) => {
    const path = args[option];
    if (path === undefined) return [];
    if (claimed.has(resolve(path))) throw new UsageError(`${path} is named for two kinds of report`);
    claimed.add(resolve(path));
    const write = claimReportFile(path, ...signatures);
    return async (report: JobReport) => write(await render(report), option === 'csv' ? rowNames(report) : []);
  });
}

async function tellGithub(report: JobReport, stream: NodeJS.WriteStream): Promise<void> {
  stream.write(await githubAnnotations(report, process.env.GITHUB_WORKSPACE ?? '.'));
  const summaryPath = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summaryPath) appendFileSync(summaryPath, githubSummary(report, await formatReport(report)));
  } catch (error) {
    say(`tilejudge: cannot write the step summary: ${fileErrorCause(error)}`);
  }
}

/** The causes that `report` has, and that the one printed before it lacked. */
function printLateCauses(report: JobReport, printed: JudgeReport): void {
  if (report.command !== 'judge') return;
  const late = report.submissions.flatMap((submission, position) =>
    submission.tests
      .filter(({ diagnosis }, index) => diagnosis && !printed.submissions[position].tests[index].diagnosis)
      .map(({ name, diagnosis }) => ({
        name: `test ${name}`,
        diagnosis,
        program: report.submissions.length > 1 ? nameOf(submission) : undefined,
      })),
  );
  for (const line of lateCauseLines(late, styleFor(process.stdout))) process.stdout.write(`${line}\n`);
}

/**
 * Does the work, sends its report wherever it is wanted, and sets the exit status. Work that goes on to look for causes
 * calls `onVerdict` first, so that a person need not wait for them.
 */
export async function publish<Result extends JobReport>(
  args: ReportArguments,
  work: (onVerdict: (report: JudgeReport) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  // Before the work, which may take hours.
  const writers = claimFiles(args);
  if (args.feedback !== undefined) writers.push((await import('./feedback.ts')).claimFeedbackFolder(args.feedback));
  let printed: JudgeReport | undefined;
  const report = await work(async (early) => {
    if (args.json || args.events) return;
    printed = early;
    await printReport(early, args);
  });
  process.exitCode = statusOfReport(report);
  if (printed) printLateCauses(report, printed);
  else await printReport(report, args);
  // One file that cannot be written must not cost the others.
  const written = await Promise.allSettled(writers.map((write) => write(report)));
  // The runner reads both streams, and with --json standard output holds nothing but the document.
  if (process.env.GITHUB_ACTIONS === 'true')
    await tellGithub(report, args.json || args.events ? process.stderr : process.stdout);
  for (const outcome of written) if (outcome.status === 'rejected') throw outcome.reason;
  return report;
}
