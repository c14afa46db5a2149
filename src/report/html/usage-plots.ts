import type { Limits } from '../../core/limits.ts';
import { KIB } from '../../core/units.ts';
import { html, type Markup } from './markup.ts';
import { type Mark, type Point, plot } from './plot.ts';

export interface Usage {
  /** A depth, or a test's position. */
  readonly x: number;
  readonly timeMs: number | null;
  readonly memoryKiB: number | null;
  readonly mark: Mark;
}

export function usagePlots(
  usages: readonly Usage[],
  axis: 'depth' | 'position',
  { limits, failedAt }: { readonly limits?: Limits; readonly failedAt?: readonly number[] },
): Markup {
  const unsolvable = usages.some(({ x }) => x < 0) ? '; -1 is unsolvable' : '';
  const xLabel = axis === 'depth' ? `depth (fewest moves${unsolvable})` : 'test, in order';
  const pointsOf = (field: 'timeMs' | 'memoryKiB', unit: number): Point[] =>
    usages.flatMap(({ x, mark, [field]: value }) => (value === null ? [] : [{ x, y: value / unit, mark }]));
  const time = usages.some(({ memoryKiB }) => memoryKiB !== null) ? 'CPU time' : 'wall time';
  return html`<div class="plots">
    ${plot({ title: `${time} (ms)`, xLabel, failedAt, points: pointsOf('timeMs', 1), limit: limits?.timeMs })}
    ${plot({ title: 'memory (MiB)', xLabel, failedAt, points: pointsOf('memoryKiB', KIB), limit: limits && limits.memoryKiB / KIB })}
  </div>`;
}
