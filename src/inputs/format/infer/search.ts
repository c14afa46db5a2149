// Finds the simplest layout that fits every sample, by trying parts one after another.

import { sum } from '../../../core/numbers.ts';
import { countBy, countsFrom, fixedCount, POSITION, type Priced } from './counts.ts';
import {
  type Count,
  copyOf,
  countOf,
  type Part,
  type Progress,
  readParts,
  type SketchLine,
  type Slot,
} from './sketch.ts';

const MAX_SCALARS_ON_A_LINE = 12;
/** More values on a line than this, or more lines alike, are taken for an array of fixed length. */
const LONG_RUN = 5;
const MAX_COST = 16;

const MAX_PARTS_OF_A_CASE = 5;
const MAX_LINE_KINDS = 6;
/** Only samples in which every number could be a count come near this. */
const MAX_TRIES = 100_000;
/** Reading this many lines costs about as much as a try that fails at once. */
const LINES_PER_TRY = 8;

interface Guess {
  readonly parts: readonly Part[];
  /** Lower is more like what statements have. */
  readonly cost: number;
  readonly samples: readonly Progress[];
}

const slotsOf = (role: Slot['role'], length: number): Slot[] => Array.from({ length }, () => ({ role }));

/** Lines whose first word says how many values follow. */
function choiceIn(rows: Iterable<readonly string[]>): Part | undefined {
  const widths = new Map<string, number>();
  for (const row of rows) {
    if ((widths.get(row[0]) ?? row.length) !== row.length || widths.set(row[0], row.length).size > MAX_LINE_KINDS)
      return undefined;
  }
  if (new Set(widths.values()).size < 2) return undefined;
  const lines = [...widths]
    .sort()
    .map(([word, width]): SketchLine => ({ kind: 'line', word, values: slotsOf('column', width - 1) }));
  return { kind: 'choice', lines };
}

/** What could stand on the next line of each sample. */
function* lineGuesses(
  samples: readonly Progress[],
  counts: readonly Priced<Count>[],
  isRow: boolean,
): Generator<Priced<SketchLine>> {
  const width = samples.find(({ lines, at }) => at < lines.length);
  const { length } = width?.lines[width.at] ?? [];
  const role = isRow ? 'column' : 'scalar';
  if (length > 0 && length <= MAX_SCALARS_ON_A_LINE)
    yield [{ kind: 'line', values: slotsOf(role, length) }, 0.15 * length];
  const arrayOf = (count: Count, values: Slot[] = []): SketchLine => ({
    kind: 'line',
    values,
    array: { slot: { role: 'array' }, count },
  });
  for (const [count, cost] of counts) yield [arrayOf(count), cost + 0.2];
  for (let leading = 1; leading <= Math.min(3, length); leading++) {
    const values = slotsOf(role, leading);
    yield [arrayOf(countBy(values[leading - 1]), values), 0.6 * leading + 0.4];
  }
  if (length > LONG_RUN) yield [arrayOf(fixedCount(length)), 0.15 * LONG_RUN];
  if (isRow) yield [arrayOf(POSITION), 1];
}

/** The samples in which a repetition by this count has a first row. */
function entered(samples: readonly Progress[], count: Count): Progress[] {
  return samples.filter((sample) => countOf(count, sample) > 0);
}

/** One at a time, since most guesses fail on the first few. */
function* rowsOf(samples: readonly Progress[], count: Count): Generator<readonly string[]> {
  for (const sample of samples) {
    const end = sample.at + countOf(count, sample);
    for (let at = sample.at; at < end; at++) yield sample.lines[at];
  }
}

/** How many lines of one width come next in every sample. */
function runLength(samples: readonly Progress[]): number {
  const runs = samples.map(({ lines, at }) => {
    const end = lines.findIndex((line, index) => index >= at && line.length !== lines[at].length);
    return (end < 0 ? lines.length : end) - at;
  });
  return Math.min(...runs);
}

class Search {
  best: Guess | undefined;
  /** Only cheaper guesses are followed. */
  boundCost = 0;
  #triesLeft: number;

  constructor(maxTries: number) {
    this.#triesLeft = maxTries;
  }

  /** Every way to add one part to the guess. */
  *#longer({ parts, cost, samples }: Guess, mayHoldCases: boolean): Generator<Guess> {
    for (const [part, partCost] of this.#nextParts(samples, cost, mayHoldCases)) {
      const total = cost + 1 + partCost;
      if (total >= this.boundCost) continue;
      if (this.#triesLeft < 0) return;
      const moved = samples.map(copyOf);
      const fits = moved.every((sample) => readParts([part], sample));
      const lineCount = sum(moved.map(({ at }, index) => at - samples[index].at));
      this.#triesLeft -= 1 + lineCount / LINES_PER_TRY;
      if (fits && lineCount > 0) yield { parts: [...parts, part], cost: total, samples: moved };
    }
  }

  *#nextParts(samples: readonly Progress[], spentCost: number, mayHoldCases: boolean): Generator<Priced<Part>> {
    const counts = countsFrom(samples);
    yield* lineGuesses(samples, counts, false);
    const run = runLength(samples);
    const fixed: Priced<Count>[] = run >= LONG_RUN - 1 ? [[fixedCount(run), 2]] : [];
    for (const [count, cost] of [...counts, ...fixed]) {
      if (spentCost + 1 + cost >= this.boundCost) continue;
      const inside = entered(samples, count);
      if (inside.length === 0 || inside.some((sample) => countOf(count, sample) > sample.lines.length - sample.at))
        continue;
      for (const [line, lineCost] of lineGuesses(inside, counts, true))
        yield [{ kind: 'repeat', count, body: [line] }, cost + lineCost + 0.1];
      const choice = choiceIn(rowsOf(inside, count));
      if (choice) yield [{ kind: 'repeat', count, body: [choice] }, cost + 1.5];
      if (!mayHoldCases || cost > 1) continue;
      for (const body of this.#bodies({ parts: [], cost: spentCost + 1 + cost, samples: inside })) {
        if (body.parts.length > 1) yield [{ kind: 'repeat', count, body: body.parts }, body.cost - spentCost - 1];
      }
    }
    if (!mayHoldCases || samples.some(({ at }) => at > 0)) return;
    const closings = new Set(samples.map(({ lines }) => lines.at(-1)?.join(' ')));
    const [closing] = closings.size === 1 && /^([-0-9#. ]+|end)$/i.test([...closings][0] ?? '') ? closings : [];
    for (const body of this.#bodies({ parts: [], cost: 3, samples })) {
      if (closing !== undefined) yield [{ kind: 'until', closing, body: body.parts }, body.cost - 1];
      // Almost anything fits this, so it comes last.
      yield [{ kind: 'until', closing: undefined, body: body.parts }, body.cost + 5];
    }
  }

  /** The layouts that fit the first case of each sample. */
  *#bodies(start: Guess): Generator<Guess> {
    for (const body of this.#longer(start, false)) {
      yield body;
      if (body.parts.length < MAX_PARTS_OF_A_CASE) yield* this.#bodies(body);
    }
  }

  extend(guess: Guess): void {
    if (guess.samples.every(({ lines, at }) => at === lines.length)) [this.best, this.boundCost] = [guess, guess.cost];
    else for (const longer of this.#longer(guess, guess.parts.length < 2)) this.extend(longer);
  }
}

export function simplestLayout(samples: readonly Progress[]): readonly Part[] | undefined {
  const search = new Search(MAX_TRIES + 10 * sum(samples.map(({ lines }) => lines.length)));
  for (let cost = 3; cost <= MAX_COST && !search.best; cost++) {
    search.boundCost = cost;
    search.extend({ parts: [], cost: 0, samples });
  }
  return search.best?.parts;
}
