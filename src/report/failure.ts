import { basename } from 'node:path';
import { isWhole, type Preview } from '../core/preview.ts';
import { formatSize, plural } from '../core/units.ts';
import { PROGRAM_PATH } from '../files/temporary-folder.ts';
import { drawBoard } from '../sliding/board/picture.ts';
import { excerptLine, linesAround, markerLine } from './difference.ts';
import { printable, printableLines } from './printable.ts';
import { clipped, LABEL_COLUMNS, linesOf, roomOf, rowsOf, sentenceRows } from './rows.ts';
import type { Diagnosis, Failure, TestResult } from './schema/common.ts';
import { indented, type Style } from './style.ts';

/** The rows that a failure's input, outputs and messages may fill, on a terminal of the usual height. */
const SCREEN_ROWS = 50;
/** What is left of a part that does not fit. */
const MAX_PREVIEW_LINES = 6;
/** A longer path would push the cause out of sight, and the report has already named the program. */
const MAX_PATH_COLUMNS = 30;
const MAX_LOG_LINES = 12;
/** An exception's message comes after its long name, so one row is too few. */
const MAX_ROWS_OF_LOG_LINE = 3;
/** Where the program was run from. The folder is gone by now, and its name pushes line numbers out of sight. */
const SCRATCH_PATH = new RegExp(PROGRAM_PATH, 'g');

export function labelled(label: string, lines: readonly string[], { paint }: Style): string[] {
  const [first, ...rest] = indented(lines, LABEL_COLUMNS);
  return [(paint.dim(label) + (first ?? '').slice(label.length)).trimEnd(), ...rest];
}

function logRows(line: string, style: Style): string[] {
  const rows = sentenceRows(line, roomOf(style));
  const last = rows.splice(MAX_ROWS_OF_LOG_LINE - 1).join(' ');
  return [...rows, ...(last ? [clipped(last, style)] : [])];
}

export function extent({ sizeBytes, lineCount }: Preview): string {
  return lineCount === null ? `more than ${formatSize(sizeBytes)}` : plural(lineCount, 'line');
}

type Part = 'input' | 'expected' | 'actual' | 'dialogue' | 'stderr';

/** The parts that are shown whole: the shortest, for as long as they fit the screen together. */
function wholeParts({ failure, transcript, stderr }: TestResult, style: Style): Set<Part> {
  const ofFile = (file: Preview | undefined): number =>
    file && isWhole(file) ? rowsOf(linesOf(file), style).length : Number.POSITIVE_INFINITY;
  const ofLog = (log: string = ''): number => rowsOf(logLines(log, Number.POSITIVE_INFINITY), style).length;
  const outputs: [Part, number][] =
    transcript === undefined
      ? [
          ['expected', ofFile(failure?.expected)],
          ['actual', ofFile(failure?.actual)],
        ]
      : [['dialogue', ofLog(transcript)]];
  const rowCounts: [Part, number][] = [
    ['input', ofFile(failure?.input)],
    ...outputs,
    ['stderr', stderr ? ofLog(stderr) : 0],
  ];
  const whole = new Set<Part>();
  let spareRows = SCREEN_ROWS;
  for (const [part, rowCount] of rowCounts.sort((a, b) => a[1] - b[1])) {
    spareRows -= rowCount;
    if (spareRows >= 0) whole.add(part);
  }
  return whole;
}

function previewLines(file: Preview, fits: boolean, style: Style): string[] {
  if (file.sizeBytes === 0) return [style.paint.dim('(empty)')];
  if (fits) return rowsOf(linesOf(file), style);
  const lines = linesOf(file)
    .slice(0, MAX_PREVIEW_LINES)
    .map((line) => clipped(printable(line), style));
  return [...lines, style.paint.dim(`... (${extent(file)} in all)`)];
}

async function outputLines(failure: Failure, whole: ReadonlySet<Part>, style: Style): Promise<string[]> {
  const { expected, actual, difference } = failure;
  const { green, red, dim } = style.paint;
  const marked = difference && {
    expected: [excerptLine(difference.expected, green)],
    actual: [excerptLine(difference.actual, red), red(await markerLine(difference.actual))],
  };
  // An input that was run only for crashes and limits has no answer to show.
  const sides = difference || expected.sizeBytes > 0 ? (['expected', 'actual'] as const) : (['actual'] as const);
  const lines = sides.flatMap((side) => {
    if (!marked) return labelled(side, previewLines(failure[side], whole.has(side), style), style);
    const rows = whole.has(side) ? linesAround(failure[side], difference[side], marked[side], style) : marked[side];
    return labelled(side, rows, style);
  });
  if (!difference || (whole.has('expected') && whole.has('actual'))) return lines;
  return [...lines, dim(`The rest is not shown: the answer has ${extent(expected)}, the output ${extent(actual)}.`)];
}

/** Whether the report leaves out some of what the program wrote, or of the answer. */
export function isPartlyShown(result: TestResult, style: Style): boolean {
  const whole = wholeParts(result, style);
  const parts: Part[] = result.transcript === undefined ? ['expected', 'actual', 'stderr'] : ['dialogue', 'stderr'];
  return !!result.failure && parts.some((part) => !whole.has(part));
}

/** The start and end of a program's or a compiler's messages. */
export function logLines(log: string, maxLines: number = MAX_LOG_LINES): string[] {
  const lines = printableLines(log.trimEnd().replace(SCRATCH_PATH, '')).split('\n');
  if (lines.length <= maxLines) return lines;
  const kept = maxLines >> 1;
  return [...lines.slice(0, kept), `... (${plural(lines.length - 2 * kept, 'line')} not shown)`, ...lines.slice(-kept)];
}

/** What was said in an interaction, and on standard error. */
export function messageLines(
  { transcript, stderr }: TestResult,
  style: Style,
  whole: ReadonlySet<Part> = new Set(),
): string[] {
  const log = (part: Part, text: string): string[] => {
    const rows = whole.has(part)
      ? rowsOf(logLines(text, Number.POSITIVE_INFINITY), style)
      : logLines(text).flatMap((line) => logRows(line, style));
    return labelled(part, rows, style);
  };
  return [
    ...(transcript === undefined ? [] : log('dialogue', transcript || '(empty)')),
    ...(stderr ? log('stderr', stderr) : []),
  ];
}

/** A compiler's warning and the place of a timeout are leads, and are not called causes. */
export function causeLabel({ kind }: Diagnosis): string {
  return kind === 'warning' ? 'warning' : kind === 'timeout' ? 'where' : 'cause';
}

export function causeSentence({ file, line, message }: Diagnosis): string {
  if (file === undefined) return message;
  return `${file.length > MAX_PATH_COLUMNS ? basename(file) : file}:${line}: ${message}`;
}

/** The sentence, and the line that it speaks of. */
export function diagnosisLines(diagnosis: Diagnosis, style: Style): string[] {
  return [diagnosis, ...(diagnosis.others ?? [])].flatMap((cause) => {
    const sentence = sentenceRows(causeSentence(cause), roomOf(style)).map((row) => style.paint.bold(row));
    const margin = `${cause.line} | `;
    const source = cause.source ? sentenceRows(cause.source, roomOf(style) - margin.length) : [];
    const quoted = source.map(
      (row, index) => style.paint.dim(index === 0 ? margin : '| '.padStart(margin.length)) + row,
    );
    return labelled(causeLabel(cause), [...sentence, ...quoted], style);
  });
}

/** What went in, what should have come out and what did. */
export async function failureLines(result: TestResult, style: Style): Promise<string[]> {
  const { failure, transcript, hint, diagnosis } = result;
  if (!failure) return [];
  const whole = wholeParts(result, style);
  const board = failure.board ? drawBoard(failure.board) : [];
  return [
    ...labelled('input', [...previewLines(failure.input, whole.has('input'), style), ...board], style),
    ...(transcript === undefined ? await outputLines(failure, whole, style) : []),
    ...messageLines(result, style, whole),
    ...(hint ? labelled('hint', sentenceRows(hint, roomOf(style)), style) : []),
    ...(diagnosis ? diagnosisLines(diagnosis, style) : []),
  ];
}
