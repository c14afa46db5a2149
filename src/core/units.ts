import { UsageError } from './errors.ts';

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

const MS_PER_UNIT = new Map([
  ['ms', 1],
  ['s', 1000],
  ['sec', 1000],
  ['m', 60_000],
  ['min', 60_000],
  ['h', 3_600_000],
]);

const BYTES_PER_UNIT = new Map([
  ['b', 1],
  ...Object.entries({ k: KIB, m: MIB, g: GIB }).flatMap(([prefix, bytes]) =>
    ['', 'b', 'ib'].map((suffix): [string, number] => [prefix + suffix, bytes]),
  ),
]);

// A bare number is refused: judges disagree on whether it means seconds or milliseconds, KiB or MiB.
function parseQuantity(text: string, units: ReadonlyMap<string, number>, expected: string): number {
  const [, amount, unit] = /^(\d+\.?\d*|\.\d+)\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const value = Math.round(Number(amount) * (units.get(unit) ?? Number.NaN));
  if (!Number.isSafeInteger(value) || value <= 0) throw new UsageError(`"${text}" is not ${expected}`);
  return value;
}

export function parseDurationMs(text: string): number {
  return parseQuantity(text, MS_PER_UNIT, 'a positive time with a unit, such as 500ms, 2s or 5min');
}

export function parseSizeBytes(text: string): number {
  return parseQuantity(text, BYTES_PER_UNIT, 'a positive size with a unit, such as 512K, 128M or 1G');
}

/** Groups digits without Intl, whose first use costs more than judging a test. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

function roundTo(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function formatDuration(durationMs: number): string {
  if (durationMs < 10) return `${roundTo(durationMs, 1)} ms`;
  if (durationMs < 999.5) return `${Math.round(durationMs)} ms`;
  if (durationMs < 60_000) return `${roundTo(durationMs / 1000, durationMs < 10_000 ? 3 : 1)} s`;
  const seconds = Math.round(durationMs / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

export function formatSize(sizeBytes: number): string {
  if (sizeBytes < KIB) return `${sizeBytes} B`;
  if (sizeBytes < MIB) return `${roundTo(sizeBytes / KIB, 1)} KiB`;
  return sizeBytes < GIB ? `${roundTo(sizeBytes / MIB, 1)} MiB` : `${roundTo(sizeBytes / GIB, 2)} GiB`;
}

const MAX_LISTED_NAMES = 5;

/** Such as `a, b, c, d, e and 7 more`. */
export function someOf(names: readonly string[]): string {
  const more = names.length > MAX_LISTED_NAMES ? ` and ${formatCount(names.length - MAX_LISTED_NAMES)} more` : '';
  return names.slice(0, MAX_LISTED_NAMES).join(', ') + more;
}
