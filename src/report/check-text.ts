import { stripVTControlCharacters } from 'node:util';
import { maxOf } from '../core/numbers.ts';
import { formatCount, formatDuration } from '../core/units.ts';
import { conditionLines } from './common-text.ts';
import { logLines } from './failure.ts';
import { printable } from './printable.ts';
import type { CheckedSolution, CheckReport, CheckStep } from './schema/check.ts';
import type { SubtaskResult } from './schema/judge.ts';
import { indented, paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';
import { wrapped } from './wrap.ts';

const MAX_LISTED_FINDINGS = 10;
const SUMMARY_MARGIN = 20;

function stepLines(
  { name, outcome, summary, findings, remarks = [] }: CheckStep,
  { paint, widthColumns }: Style,
): string[] {
  const colour = { passed: paint.green, failed: paint.bold.red, skipped: paint.yellow }[outcome];
  const unlisted = findings.length - MAX_LISTED_FINDINGS;
  const [first, ...rest] = wrapped(printable(summary), Math.max(SUMMARY_MARGIN, widthColumns - SUMMARY_MARGIN));
  return [
    `${colour(outcome.padEnd(8))} ${name.padEnd(10)} ${first}`.trimEnd(),
    ...indented(rest.map(printable), SUMMARY_MARGIN),
    ...indented(findings.slice(0, MAX_LISTED_FINDINGS).flatMap(({ message }) => logLines(message))),
    ...indented(remarks.map((remark) => paint.yellow(printable(remark)))),
    ...(unlisted > 0 ? [`  ... and ${formatCount(unlisted)} more, which --json lists`] : []),
  ];
}

function subtaskCell({ verdict, score, blockedBy }: SubtaskResult, style: Style): string {
  if (blockedBy !== undefined && verdict === 'AC') return `${score} blocked`;
  return verdict ? `${score} ${paintVerdict(verdict, style)}` : `${score}`;
}

/** A column for each subtask, in as many tables as the width calls for. */
async function subtaskLines(solutions: readonly CheckedSolution[], style: Style): Promise<string[]> {
  const scored = solutions.filter(({ subtasks, verdict }) => subtasks && verdict !== 'CE');
  const headings = scored[0]?.subtasks?.map(({ name, points }) => `${printable(name)} (${points})`) ?? [];
  const rows = [
    ['by subtask', ...headings],
    ...scored.map(({ name, subtasks = [] }) => [printable(name), ...subtasks.map((one) => subtaskCell(one, style))]),
  ];
  const widths = rows[0].map((_, column) => maxOf(rows.map((row) => stripVTControlCharacters(row[column]).length + 2)));
  const fitting = Math.floor((style.widthColumns - widths[0]) / maxOf(widths.slice(1)));
  const perTable = Math.max(1, fitting);
  const lines: string[] = [];
  for (let first = 1; first <= headings.length; first += perTable)
    lines.push(...(await table(rows.map((row) => [row[0], ...row.slice(first, first + perTable)]))), '');
  return lines;
}

async function solutionLines({ solutions }: CheckReport, style: Style): Promise<string[]> {
  if (solutions.length === 0) return [];
  const rows = solutions.map(({ name, verdict, score, slowestMs, asDeclared }) => [
    printable(name),
    verdict ? paintVerdict(verdict, style) : 'not judged',
    String(score ?? ''),
    slowestMs === null ? '' : formatDuration(slowestMs),
    asDeclared === false ? 'not as declared' : '',
  ]);
  const overall = await table([['solution', 'verdict', 'score', 'slowest', ''], ...rows]);
  return [...overall, '', ...(await subtaskLines(solutions, style))];
}

function suggestionLines({ suggestedLimit }: CheckReport, { widthColumns }: Style): string[] {
  if (!suggestedLimit) return [];
  const { timeMs, solution, test, slowestMs } = suggestedLimit;
  const reason = `${solution} needs ${formatDuration(slowestMs)} on test ${test}`;
  return wrapped(printable(`Suggested time limit: ${formatDuration(timeMs)} or more, since ${reason}.`), widthColumns);
}

export async function checkLines(report: CheckReport, style: Style): Promise<string[]> {
  const { problem, status, steps } = report;
  return [
    ...(await solutionLines(report, style)),
    ...steps.flatMap((one) => stepLines(one, style)),
    '',
    ...suggestionLines(report, style),
    `${printable(problem ?? '')} ${status === 0 ? 'passes' : 'fails'} the check.`,
    ...conditionLines({ ...report, problem: null, shard: null, fingerprint: null }, style),
  ];
}
