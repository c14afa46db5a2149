import { formatCount, formatDuration, formatSize, KIB, plural } from '../core/units.ts';
import { logLines } from './failure.ts';
import { printable } from './printable.ts';
import type { ReportHeader, Reuse } from './schema/common.ts';
import type { Report } from './schema/search.ts';
import { indented, paintVerdict, type Style } from './style.ts';

const MAX_COMPILER_LINES = 40;

export function memoryText(memoryKiB: number | null): string {
  return memoryKiB === null ? 'not measured' : formatSize(memoryKiB * KIB);
}

/** An old report does not say what its back end measures, but memory came with CPU time then. Otherwise the times are wall times. */
export function hasCpuTimes(report: Report): boolean {
  if (report.command !== 'judge') return report.runner?.measuresCpu ?? report.peakMemoryKiB !== null;
  return report.submissions.every(({ tests }) => tests.every(({ cpuMs }) => cpuMs !== null));
}

export function timeText(timeMs: number, report: Report): string {
  return formatDuration(timeMs) + (hasCpuTimes(report) ? '' : ' wall time');
}

export function compileErrorLines(program: string, compilerOutput: string, style: Style): string[] {
  const heading = `${paintVerdict('CE', style)}  ${printable(program)} does not compile`;
  return [heading, ...indented(logLines(compilerOutput, MAX_COMPILER_LINES))];
}

export function reuseLines({ reuse }: { readonly reuse?: Reuse }): string[] {
  if (!reuse?.reused) return [];
  return [`Reused ${formatCount(reuse.reused)} of ${plural(reuse.total, 'result')}; --no-cache runs everything again.`];
}

/** The conditions that the verdicts hold under. */
export function conditionLines(
  { problem, limits, timeFactor, runner, shard, rules, reuse }: ReportHeader,
  style: Style,
): string[] {
  if (!runner) return [];
  const factor = timeFactor === 1 ? '' : ` (time factor ${timeFactor})`;
  const facts = [
    ...(problem === null ? [] : [`problem ${printable(problem)}`]),
    ...(shard ? [`shard ${shard.index}/${shard.count}`] : []),
    `limits ${formatDuration(limits.timeMs)}${factor} and ${memoryText(limits.memoryKiB)}`,
    ...(rules === undefined ? [] : [`the rules of ${printable(rules.toUpperCase())}`]),
    ...(runner.sandboxed ? ['sandboxed'] : []),
  ].join(', ');
  const sentence = `${facts[0].toUpperCase()}${facts.slice(1)}.`;
  return [
    ...[sentence, ...reuseLines({ reuse })].map((line) => style.paint.dim(line)),
    ...runner.notes.map((note) => style.paint.yellow(printable(note))),
  ];
}
