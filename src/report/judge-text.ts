import { FULL_SCORE } from '../core/subtask.ts';
import { formatCount, formatDuration, plural } from '../core/units.ts';
import { VERDICT_NAMES, VERDICTS, type Verdict } from '../core/verdict.ts';
import { chargedMs } from '../exec/precedence.ts';
import { compileErrorLines, conditionLines, memoryText, timeText } from './common-text.ts';
import { failureLines, isPartlyShown, logLines, messageLines } from './failure.ts';
import { printable, printableLines } from './printable.ts';
import { sentenceRows } from './rows.ts';
import type { TestResult } from './schema/common.ts';
import type { JudgeReport, SubmissionResult } from './schema/judge.ts';
import { scoreboardLines } from './scoreboard.ts';
import { isWindowsShell, shellLine } from './shell-words.ts';
import { nameOf, outcomeOf, passedOf, peakMemoryOf, slowestOf } from './standings.ts';
import { indented, PLAIN, paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';

const MAX_LISTED_TESTS = 8;

function seeAllLines(result: TestResult, style: Style): string[] {
  const { failure, outputPath, transcript } = result;
  if (outputPath === undefined)
    return isPartlyShown(result, style) ? ['To see all of it, add --save-output FOLDER.'] : [];
  const [compare, show] = isWindowsShell()
    ? [['fc.exe'], ['type']]
    : [
        ['diff', '--'],
        ['cat', '--'],
      ];
  const words =
    failure?.answerPath && transcript === undefined
      ? [...compare, failure.answerPath, outputPath]
      : [...show, outputPath];
  return [`See all of it: ${printable(shellLine(words))}`];
}

export function testHeading({ name, verdict, message = '' }: TestResult, style: Style): string {
  return `${paintVerdict(verdict, style, `${verdict} on test ${printable(name)}`)}: ${printable(message)}`;
}

/** A terminal would break a long heading inside a word. Elsewhere it stays one line, which can be searched for. */
function headingRows(result: TestResult, style: Style): string[] {
  const lead = testHeading({ ...result, message: '' }, PLAIN).length;
  if (style === PLAIN || lead > style.widthColumns / 2) return [testHeading(result, style)];
  const [message, ...rest] = sentenceRows(result.message ?? '', style.widthColumns - lead);
  return [testHeading({ ...result, message }, style), ...indented(rest, lead)];
}

/** The first failure of each kind in full, and the others by name. */
async function failuresLines({ tests }: SubmissionResult, style: Style): Promise<string[]> {
  const lines: string[] = [];
  const failed = tests.filter(({ verdict }) => verdict !== 'AC');
  for (const verdict of new Set(failed.map((test) => test.verdict))) {
    const [first, ...others] = failed.filter((test) => test.verdict === verdict);
    // A checker's last words follow the first line of its message.
    const [message, ...lastWords] = logLines(first.message ?? '');
    lines.push(
      ...headingRows({ ...first, message }, style),
      ...indented([...lastWords, ...(await failureLines(first, style)), ...seeAllLines(first, style)]),
    );
    const names = others.slice(0, MAX_LISTED_TESTS).map(({ name }) => printable(name));
    const more = others.length > names.length ? ` and ${formatCount(others.length - names.length)} more` : '';
    if (others.length > 0) lines.push(`  Also ${verdict}: ${names.join(', ')}${more}`);
    lines.push('');
  }
  return lines;
}

async function everyTestLines({ tests }: SubmissionResult, style: Style): Promise<string[]> {
  const [heading, ...rows] = await table([
    ['test', 'verdict', 'CPU', 'wall', 'memory'],
    ...tests.map(({ name, verdict, cpuMs, wallMs, memoryKiB }) => [
      printable(name),
      paintVerdict(verdict, style),
      cpuMs === null ? 'not measured' : formatDuration(cpuMs),
      formatDuration(wallMs),
      memoryText(memoryKiB),
    ]),
  ]);
  return [heading, ...rows.flatMap((row, index) => [row, ...indented(messageLines(tests[index], style))]), ''];
}

/** The heading and a row for each subtask, or nothing where there are not several. */
export function subtaskRows<Cell>(
  { subtasks = [] }: SubmissionResult,
  showVerdict: (verdict: Verdict) => Cell,
): (Cell | string)[][] {
  if (subtasks.length < 2) return [];
  const rows = subtasks.map(({ name, verdict, score, points, blockedBy }) => [
    printable(name),
    verdict ? showVerdict(verdict) : 'not all run',
    `${score} of ${points}`,
    blockedBy === undefined ? '' : `needs subtask ${printable(blockedBy)}`,
  ]);
  return [['subtask', 'verdict', 'score', ''], ...rows];
}

async function subtaskLines(submission: SubmissionResult, style: Style): Promise<string[]> {
  const rows = subtaskRows(submission, (verdict) => paintVerdict(verdict, style));
  return rows.length > 0 ? [...(await table(rows)), ''] : [];
}

export function submissionHeadline(submission: SubmissionResult, report: JudgeReport, style: Style): string {
  const { program, verdict, tests, score, error } = submission;
  const counts = VERDICTS.filter((kind) => kind !== 'AC').flatMap((kind) => {
    const count = tests.filter((test) => test.verdict === kind).length;
    return count > 0 ? [`${formatCount(count)} ${kind}`] : [];
  });
  const skipped = report.testCount - tests.length;
  if (skipped > 0) counts.push(`${formatCount(skipped)} not run`);
  const passed = `${formatCount(passedOf(submission))} of ${plural(report.testCount, 'test')} passed`;
  const outOf = report.maxScore === FULL_SCORE ? '' : ` of ${report.maxScore}`;
  // On Kattis, a test that earns part of its points is accepted all the same.
  const detail = verdict === 'AC' && counts.length === 0 ? '' : ` (${counts.join(', ')}), score ${score}${outOf}`;
  return `${paintVerdict(verdict, style)}  ${printable(program)}: ${tests.length > 0 ? passed + detail : (error?.fault ?? VERDICT_NAMES[verdict])}`;
}

function errorLines(submission: SubmissionResult, style: Style): string[] {
  const [first, ...rest] = printableLines(submission.error?.message ?? '').split('\n');
  const outcome = paintVerdict(submission.verdict, style, outcomeOf(submission));
  return [`${outcome}  ${printable(nameOf(submission))}: ${first}`, ...indented(rest)];
}

function remarkLines(remark: string, style: Style): string[] {
  return sentenceRows(remark, style.widthColumns).map((row) => style.paint.yellow(row));
}

async function submissionLines(
  submission: SubmissionResult,
  report: JudgeReport,
  style: Style,
  verbose: boolean,
): Promise<string[]> {
  const { program, verdict, compilerOutput, error, remark } = submission;
  if (error) return errorLines(submission, style);
  if (verdict === 'CE') return compileErrorLines(program, compilerOutput, style);
  const slowest = slowestOf(submission);
  const peak = `Peak memory: ${memoryText(peakMemoryOf(submission))}.`;
  return [
    ...(verbose ? await everyTestLines(submission, style) : []),
    ...(await failuresLines(submission, style)),
    ...(await subtaskLines(submission, style)),
    submissionHeadline(submission, report, style),
    ...(slowest ? [`Slowest test: ${printable(slowest.name)}, ${timeText(chargedMs(slowest), report)}. ${peak}`] : []),
    ...(remark ? remarkLines(remark, style) : []),
  ];
}

/** What a teacher has to look into. */
function noticeLines({ submissions }: JudgeReport, style: Style): string[] {
  const lines = submissions.flatMap((submission) => {
    if (submission.error) return errorLines(submission, style);
    return submission.remark ? remarkLines(`${nameOf(submission)}: ${submission.remark}`, style) : [];
  });
  return lines.length > 0 ? [...lines, ''] : [];
}

/** One program gets its failures in full. Several get a scoreboard, and the details only if `verbose`. */
export async function judgeLines(report: JudgeReport, style: Style, verbose: boolean): Promise<string[]> {
  const { submissions } = report;
  const lines: string[] = [];
  for (const submission of submissions) {
    if (submissions.length === 1) lines.push(...(await submissionLines(submission, report, style, verbose)));
    else if (verbose && !submission.error) lines.push(...(await submissionLines(submission, report, style, false)), '');
  }
  if (submissions.length > 1) {
    lines.push(...(await scoreboardLines(report, style)), '', ...noticeLines(report, style));
    if (!verbose && submissions.some(({ verdict, error }) => verdict !== 'AC' && !error))
      lines.push('--verbose shows why each one failed.');
  }
  return [...lines, ...conditionLines(report, style)];
}
