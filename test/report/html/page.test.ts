import fc from 'fast-check';
import { expect, test } from 'vitest';
import { htmlReport } from '../../../src/index.ts';
import { amountScale } from '../../../src/report/html/scales.ts';
import { MIB } from '../../support/judging.ts';
import { reportOf, submissionOf } from '../../support/reports.ts';

test('a class of 200 that fails all of 100 tests gives a page of a few MiB', async () => {
  const submissions = Array.from({ length: 200 }, (_, index) => submissionOf(`s${index}`, Array(100).fill('WA')));
  const page = await htmlReport(reportOf(submissions));
  expect(page.match(/<td class="WA"/g)).toHaveLength(20_000);
  expect(page).toContain('5 of 100 failures shown');
  expect(page.length).toBeLessThan(3 * MIB);
});

test('181,440 tests give a small page that still shows the one failure', async () => {
  const page = await htmlReport(reportOf([submissionOf('a', [...Array(181_439).fill('AC'), 'RE'])]));
  expect(page).toMatch(/<a href="#s1-f1"><small>181440<\/small> RE/);
  expect(page).toContain('1,000 of the 181,440 tests are shown');
  expect(page.length).toBeLessThan(MIB);
});

test('a depth with a failure marks no run as failed, and the shrunk counterexample has its own mark', async () => {
  const usage = (depth, failures) => ({ depth, failures, slowestMs: 10, peakMemoryKiB: 2048 });
  const board = { rows: 2, columns: 2, tiles: [1, 2, 0, 3] };
  const counterexample = {
    ...submissionOf('a', ['WA']).tests[0],
    cpuMs: 5,
    input: '1203',
    cases: [{ start: board, goal: board, depth: 10, path: null }],
    clearedDepth: null,
    shrinkRuns: 1,
  };
  const search = {
    command: 'fuzz',
    program: 'a.c',
    verdict: 'WA',
    runs: 3,
    seed: 1,
    slowest: null,
    peakMemoryKiB: 2048,
  };
  const page = await htmlReport({ ...reportOf([]), ...search, counterexample, depths: [usage(0, 0), usage(20, 1)] });
  const placesOf = (mark) => page.match(`<path class="${mark}" d="(.*?)"`)?.[1].match(/M\d+ \d+/g);
  expect(['worst', 'failed', 'band', 'counterexample'].map(placesOf)).toEqual([
    ['M62 12', 'M498 12'],
    undefined,
    ['M498 12'],
    ['M280 104'],
  ]);
});

test('every value of a plot lies on its axis', () => {
  const amounts = fc.array(
    fc.nat(10 ** 9).map((microseconds) => microseconds / 1000),
    { minLength: 1 },
  );
  const property = fc.property(amounts, (values) => {
    const { shareOf, ticks } = amountScale(values, Math.max(...values) || 1);
    expect(ticks.length).toBeGreaterThan(1);
    expect([shareOf(ticks[0]), shareOf(ticks.at(-1))]).toEqual([expect.closeTo(0), expect.closeTo(1)]);
    for (const value of [...values, ...ticks]) expect(Math.abs(shareOf(value) - 0.5)).toBeLessThan(0.5001);
  });
  fc.assert(property, { seed: 1 });
});
