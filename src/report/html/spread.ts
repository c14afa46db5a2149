// How a whole class did: the spread of its scores, and the share that passed each test.

import { maxOf, sum } from '../../core/numbers.ts';
import { range } from '../../core/sequences.ts';
import { formatCount } from '../../core/units.ts';
import type { JudgeReport } from '../schema/judge.ts';
import { type Content, html, type Markup } from './markup.ts';
import { dataTable, note, wholeName } from './parts.ts';

const BAND_COUNT = 10;
const MAX_LISTED_TESTS = 200;

const tidy = (value: number): number => Number(value.toFixed(2));

function bar(value: number, max: number): Markup {
  return html`<meter aria-hidden="true" max="${max}" value="${value}"></meter>`;
}

/** Tenths of the full score, and a row of its own for the full score. */
export function scoreSpread(scores: readonly number[], maxScore: number): Content {
  if (scores.length < 2 || maxScore <= 0) return undefined;
  const edgeOf = (band: number): number => tidy((band * maxScore) / BAND_COUNT);
  const bands = range(0, BAND_COUNT).reverse();
  const bandsOfScores = scores.map((score) => bands.find((band) => score >= edgeOf(band)) ?? 0);
  const counts = bands.map((band) => bandsOfScores.filter((other) => other === band).length);
  const rows = bands.map((band, index) => [
    band === BAND_COUNT ? String(maxScore) : `${edgeOf(band)} to under ${edgeOf(band + 1)}`,
    bar(counts[index], maxOf(counts)),
    counts[index],
  ]);
  const sorted = scores.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return html`<div class="spread"><h2>Spread of scores</h2>${note(`Mean ${tidy(sum(scores) / scores.length)}, median ${tidy(median)}.`)}
    ${dataTable(['score', '', 'count'], rows, 2)}</div>`;
}

/** Among the programs that ran it. The hardest come first, so that they are seen without scrolling. */
export function passRates({ submissions }: JudgeReport, testNames: readonly string[]): Content {
  const tallies = new Map(testNames.map((name) => [name, { name, passed: 0, ran: 0 }]));
  for (const { name, verdict } of submissions.flatMap(({ tests }) => tests)) {
    const tally = tallies.get(name);
    if (!tally || verdict === 'JE') continue;
    tally.ran++;
    tally.passed += Number(verdict === 'AC');
  }
  const all = [...tallies.values()].filter(({ ran }) => ran > 0);
  if (all.length === 0) return undefined;
  const hardest = all.toSorted((a, b) => a.passed / a.ran - b.passed / b.ran).slice(0, MAX_LISTED_TESTS);
  const rows = hardest.map(({ name, passed, ran }) => [
    wholeName(name),
    bar(passed, ran),
    `${Math.floor((100 * passed) / ran)}%`,
    `${passed}/${ran}`,
  ]);
  const cut = all.length > rows.length ? ` The ${rows.length} hardest of ${formatCount(all.length)} are shown.` : '';
  return html`<div class="spread"><h2>Pass rate of each test</h2>${note(`Among the programs that ran, hardest first.${cut}`)}
    ${dataTable(['test', '', 'rate', 'passed'], rows, 2)}</div>`;
}
