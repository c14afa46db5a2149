import { formatCount, formatDuration, plural } from '../core/units.ts';
import type { Counterexample, FuzzReport, VerifyReport } from '../fuzz/results.ts';
import { drawPath } from './board.ts';
import { compileErrorLines, conditionLines, memoryText, timeText } from './common-text.ts';
import { failureLines, labelled } from './failure.ts';
import { printable } from './printable.ts';
import { indented, paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';

/** Longer solutions are given as letters only. */
const MAX_DRAWN_MOVES = 11;
const PATH_MARGIN_COLUMNS = 12;

function sizeSentence({ flaky, provenSmallest, clearedDepth, cases, shrinkRuns, verdict }: Counterexample): string {
  if (flaky) return 'Flaky: the failure did not happen on every run of this input.';
  if (provenSmallest) return `Proven smallest: no shallower board gives ${verdict}.`;
  if (cases.length === 1 && cases[0].depth < 0) return 'This board cannot be solved, so it has no depth to shrink.';
  const cleared = clearedDepth === null ? '' : `; no board up to depth ${clearedDepth} gives ${verdict}`;
  return `Not proven smallest after ${plural(shrinkRuns, 'run')}${cleared}.`;
}

export async function counterexampleLines(found: Counterexample, style: Style): Promise<string[]> {
  const { verdict, message = '', cases, savedPath, failure } = found;
  const only = cases.length === 1 ? cases[0] : undefined;
  const what = only && (only.depth < 0 ? 'an unsolvable board' : `a board of depth ${only.depth}`);
  const many = cases.length > 0 ? plural(cases.length, 'board') : 'this input';
  const lines = await failureLines({ ...found, failure: failure && { ...failure, board: only?.start } }, style);
  if (only?.path) {
    const drawn =
      only.depth <= MAX_DRAWN_MOVES ? drawPath(only.start, only.path, style.widthColumns - PATH_MARGIN_COLUMNS) : [];
    lines.push(...labelled('path', [`${printable(only.path)} (the blank moves)`, ...drawn.map(printable)], style));
  }
  lines.push(sizeSentence(found));
  if (savedPath) lines.push(`Saved as ${printable(savedPath)}`);
  return [
    `${paintVerdict(verdict, style, `${verdict} on ${what ?? many}`)}: ${printable(message)}`,
    ...indented(lines),
  ];
}

function fuzzStatement({ counterexample, runs, savedRuns, durationMs, seed }: FuzzReport): string {
  if (counterexample) return `failed after ${plural(runs, 'input')}, with seed ${seed}`;
  const saved = savedRuns > 0 ? ` and ${formatCount(savedRuns)} saved` : '';
  return `no failure in ${plural(runs, 'input')}${saved}, in ${formatDuration(durationMs)}, with seed ${seed}`;
}

function scopeOf({ wholeSpace, goal, depths }: VerifyReport): string {
  if (wholeSpace) return '';
  const solvable = depths.map(({ depth }) => depth).filter((depth) => depth >= 0);
  const range =
    solvable.length < depths.length ? '' : ` of depth ${[...new Set([solvable[0], solvable.at(-1)])].join(' to ')}`;
  return range + (goal === null ? '' : ` for the goal ${printable(goal)}`);
}

/** Only a run that checked every board of its job may say "all". */
function verifyStatement(report: VerifyReport): string {
  const { boards, checked, failures, wholeSpace } = report;
  const total = plural(boards, 'board') + scopeOf(report);
  if (checked < boards) {
    const outcome = failures > 0 ? `${formatCount(failures)} failed` : 'no failure';
    return `${outcome} in ${formatCount(checked)} of ${total}; the rest were not checked`;
  }
  if (failures > 0) return `fails on ${formatCount(failures)} of ${total}`;
  return wholeSpace ? `right on all ${total}` : `right on the ${total}; others were not checked`;
}

export function searchHeadline(report: FuzzReport | VerifyReport, style: Style): string {
  const statement = report.command === 'fuzz' ? fuzzStatement(report) : verifyStatement(report);
  return `${paintVerdict(report.verdict, style)}  ${printable(report.program)}: ${statement}`;
}

async function depthLines({ depths, failures }: VerifyReport): Promise<string[]> {
  if (failures < 2) return [];
  const rows = depths
    .filter((tally) => tally.failures > 0)
    .map((tally) => [
      tally.depth < 0 ? 'unsolvable' : String(tally.depth),
      formatCount(tally.failures),
      formatCount(tally.checked),
    ]);
  return [...(await table([['depth', 'failed', 'checked'], ...rows])), ''];
}

function extremesLines(report: FuzzReport | VerifyReport): string[] {
  const { slowest, peakMemoryKiB } = report;
  if (!slowest) return [];
  const words = slowest.input.trim().replaceAll('\n', ' / ');
  const input = printable(words.length > 40 ? `${words.slice(0, 37)}...` : words);
  return [`Slowest input: ${input}, ${timeText(slowest.value, report)}. Peak memory: ${memoryText(peakMemoryKiB)}.`];
}

export async function searchLines(report: FuzzReport | VerifyReport, style: Style): Promise<string[]> {
  if (report.verdict === 'CE') return compileErrorLines(report.program, report.compilerOutput, style);
  return [
    ...(report.counterexample ? [...(await counterexampleLines(report.counterexample, style)), ''] : []),
    ...(report.command === 'verify' ? await depthLines(report) : []),
    searchHeadline(report, style),
    ...extremesLines(report),
    ...(report.command === 'fuzz' && report.replay ? [`Replay: ${printable(report.replay)}`] : []),
    ...conditionLines(report, style),
  ];
}
