import { expect, test } from 'vitest';
import { formatCount, formatDuration, formatSize, parseDurationMs, parseSizeBytes } from '../../src/core/units.ts';

test('durations and sizes are read as people type them', () => {
  expect(['500ms', '1.5s', '2 S', '.5s', '5min'].map(parseDurationMs)).toEqual([500, 1500, 2000, 500, 300_000]);
  expect(['128M', '128 MB', '128mib', '131072K'].map(parseSizeBytes)).toEqual(Array(4).fill(128 * 2 ** 20));
});

test.each(['1000', '0s', '-1s', 'fast', '1constructor', ''])('%j is no duration', (text) => {
  expect(() => parseDurationMs(text)).toThrow(/such as 500ms/);
});

test('figures are written for people', () => {
  expect([0.42, 999.7, 1001, 119_800].map(formatDuration)).toEqual(['0.4 ms', '1 s', '1.001 s', '2 min 0 s']);
  expect([12, 125 * 2 ** 20].map(formatSize)).toEqual(['12 B', '125 MiB']);
  expect(formatCount(181_440)).toBe('181,440');
});
