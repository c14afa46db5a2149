// Where inputs can be asked for by size, a search has several phases that take turns: many tiny inputs, middling ones
// in all shapes, the largest ones for time and memory, some under the sanitizers, and a climb towards the slowest.
// An input follows from the seed and its position alone. With a count of runs every position is tried; with only a
// duration, each phase goes through its own positions for its share of the time.

import { isInShard } from '../../core/shard.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { admitted, type Input, type JudgeInput, NO_ANSWER } from '../../inputs/input.ts';
import type { Sizing } from '../../inputs/space.ts';
import { type Sanitized, SanitizedOnDemand, startSanitized } from '../../task/diagnosis/sanitized.ts';
import { SizeLimit } from './size-limit.ts';
import { type Target, TEST_NAME } from './target.ts';
import { runWithAnswer, runWithoutAnswer, type Stretch, type Trial, type TrialResult } from './trial.ts';

type Phase = 'tiny' | 'middling' | 'large' | 'sanitized' | 'climbing';
type Shares = Readonly<Record<Phase, number>>;

/** The first positions are all tiny, of one case each, and with small values. */
const OPENING_RUNS = 24;
/** With a duration, the small phases go on alone for this many runs, but no longer than this share of it. */
const OPENING = { runs: 300, share: 0.3 };
const PHASE_LETTERS: Readonly<Record<string, Phase>> = {
  t: 'tiny',
  m: 'middling',
  l: 'large',
  s: 'sanitized',
  c: 'climbing',
};
const ROUND: readonly Phase[] = [...'tmtltmsttmttmtltmttmsttmttmtcmtt'].map((letter) => PHASE_LETTERS[letter]);
const SHARES: Readonly<Record<'usual' | 'manyCases' | 'noCounts' | 'unanswered', Shares>> = {
  usual: { tiny: 25, middling: 25, large: 30, sanitized: 12, climbing: 8 },
  manyCases: { tiny: 40, middling: 15, large: 25, sanitized: 12, climbing: 8 },
  noCounts: { tiny: 15, middling: 67, large: 10, sanitized: 6, climbing: 2 },
  unanswered: { tiny: 5, middling: 10, large: 35, sanitized: 35, climbing: 15 },
};
const PACKED_CASES = [20, 200, 2000, 2000];
const LARGEST = Number.POSITIVE_INFINITY;
/** Between the largest sizes come these in turn, on which a quick reference earns the right to be given more. */
const LADDER = [64, 512, 4096, 32_768, 262_144];
/** A reference that cannot answer an input of this size was held up by its values. After a few, it gets no more such. */
const BLAMELESS_SIZE = 10;
const MAX_LARGE_VALUE_MISSES = 2;
const LARGEST_AS_SIZE = 2 ** 21;

interface Request {
  readonly phase: Phase;
  readonly size: number;
  readonly cases?: number;
  readonly values?: 'small';
}

function phaseAt(position: number): Phase {
  return position < OPENING_RUNS ? 'tiny' : ROUND[(position - OPENING_RUNS) % ROUND.length];
}

const roundOf = (position: number): number => Math.floor((position - OPENING_RUNS) / ROUND.length);

function requestAt(position: number): Request {
  const phase = phaseAt(position);
  if (position < OPENING_RUNS) return { phase, size: 1 + Math.floor(position / 5), cases: 1, values: 'small' };
  // Spreads the positions evenly over 0 to 1.
  const spread = (position * Math.SQRT2) % 1;
  const round = roundOf(position);
  const isFirstOfRound = ROUND.indexOf(phase) === (position - OPENING_RUNS) % ROUND.length;
  const middlingSize = Math.round(6 * 40 ** (spread * spread));
  if (phase === 'tiny')
    return { phase, size: 2 + Math.floor(7 * spread), cases: PACKED_CASES[position % PACKED_CASES.length] };
  if (phase === 'middling') return { phase, size: middlingSize };
  if (isFirstOfRound) return { phase, size: LARGEST };
  return { phase, size: phase === 'large' ? LADDER[round % LADDER.length] : round % 2 ? middlingSize : 4 };
}

export class Phases {
  readonly #target: Target;
  readonly #sizing: Sizing;
  readonly #stretch: Stretch;
  readonly #limit = new SizeLimit(true);
  /** Of the cases in a run times their size. */
  readonly #packedLimit = new SizeLimit(false);
  #largeValueMisses = 0;
  #slowest: { readonly input: Input; readonly timeMs: number } | undefined;
  readonly #sanitized: SanitizedOnDemand;

  constructor(target: Target, sizing: Sizing, stretch: Stretch) {
    this.#target = target;
    this.#sizing = sizing;
    this.#stretch = stretch;
    const { task, name } = target;
    this.#sanitized = new SanitizedOnDemand(async () =>
      stretch.needsAnswers ? undefined : startSanitized(task, name, task.sourceOptions),
    );
  }

  /** With no answers the sanitizers find the most, so their build comes before the clock starts. */
  async prepare(): Promise<void> {
    if (!this.#target.reference) await this.#sanitized.get();
  }

  trials(): Iterable<Trial> {
    return this.#stretch.runs === undefined ? this.#byShares() : this.#inOrder(this.#stretch.runs);
  }

  close(): Promise<void> {
    return this.#sanitized.close();
  }

  #isOurs(position: number): boolean {
    return isInShard(position < OPENING_RUNS ? position : roundOf(position), this.#stretch.shard);
  }

  *#inOrder(runs: number): Generator<Trial> {
    const { start = 0 } = this.#stretch;
    for (let position = start; position < start + runs; position++) {
      // A replay has learnt nothing of the reference, which could answer this input before.
      if (this.#isOurs(position)) yield { position, run: () => this.#run(position, start > 0 && position === start) };
    }
  }

  *#byShares(): Generator<Trial> {
    const { start = 0, durationMs = 0 } = this.#stretch;
    const { holdsCases, hasCounts } = this.#sizing;
    const shares =
      SHARES[!this.#target.reference ? 'unanswered' : holdsCases ? 'manyCases' : hasCounts ? 'usual' : 'noCounts'];
    const clocks = Object.values(PHASE_LETTERS).map((phase) => ({ phase, position: start, spentMs: 0, lastMs: 1 }));
    const [tiny, middling] = clocks;
    const openedAtMs = performance.now() + OPENING.share * durationMs;
    let hasSanitizers = false;
    for (let runs = 0; ; runs++) {
      const isOpen = runs >= OPENING.runs || performance.now() > openedAtMs;
      // The build goes on beside the search. If it fails, so does the phase, and nothing else.
      if (isOpen && !hasSanitizers)
        this.#sanitized.get().then(
          (started) => (hasSanitizers = started !== undefined),
          () => {},
        );
      const isReady = ({ phase }: (typeof clocks)[number]): boolean =>
        phase === 'sanitized' ? hasSanitizers : phase !== 'climbing' || !!this.#slowest;
      const ready = isOpen ? clocks.filter(isReady) : runs < 2 * OPENING_RUNS ? [tiny] : [tiny, middling];
      const clock = ready.reduce((a, b) => (b.spentMs / shares[b.phase] < a.spentMs / shares[a.phase] ? b : a));
      while (phaseAt(clock.position) !== clock.phase || !this.#isOurs(clock.position)) clock.position++;
      const [position, expectedMs] = [clock.position++, clock.lastMs];
      // Charged in advance, so that the jobs do not all take a slow phase at once.
      clock.spentMs += expectedMs;
      const run = async (): Promise<TrialResult | undefined> => {
        const startedAtMs = performance.now();
        const outcome = await (clock.phase === 'climbing' ? this.#climb(position) : this.#run(position, false));
        clock.lastMs = performance.now() - startedAtMs;
        clock.spentMs += clock.lastMs - expectedMs;
        return outcome;
      };
      yield { position: clock.phase === 'climbing' ? undefined : position, run };
    }
  }

  async #run(position: number, isReplay: boolean): Promise<TrialResult | undefined> {
    const { phase, size, cases, values } = requestAt(position);
    const { seed, runs, needsAnswers } = this.#stretch;
    const isPacked = this.#sizing.holdsCases && cases !== undefined;
    const [limit, weight] = isPacked
      ? [this.#packedLimit, cases * size]
      : [this.#limit, Math.min(size, LARGEST_AS_SIZE)];
    if (isReplay) limit.noteAnswered(weight);
    // A middling input shows little without its answer.
    const isOfNoUse = needsAnswers || (runs === undefined && phase !== 'large' && phase !== 'sanitized');
    if (this.#target.reference && !limit.allows(weight) && isOfNoUse) return undefined;
    const input = await admitted(() => this.#sizing.draw({ seed, position, size, cases, values }), this.#target);
    if (!input) return undefined;
    const sanitized = phase === 'sanitized' ? await this.#sanitized.get() : undefined;
    return sanitized ? runSanitized(input, sanitized) : this.#runPlainly(input, limit, weight);
  }

  async #climb(position: number): Promise<TrialResult | undefined> {
    const from = this.#slowest?.input;
    const input =
      from && (await admitted(() => this.#sizing.mutate(from, this.#stretch.seed + position), this.#target));
    return input && this.#runPlainly(input, this.#limit, Math.min(input.size ?? LARGEST, LARGEST_AS_SIZE));
  }

  async #runPlainly(input: Input, limit: SizeLimit, weight: number): Promise<TrialResult | undefined> {
    const { answers } = this.#target;
    const missedCount = answers.missedCount;
    const isOffered = !input.hasLargeValues || this.#largeValueMisses < MAX_LARGE_VALUE_MISSES;
    // Whether the size or the values were to blame, only an input with small values can tell.
    const { hasCounts, largestSize } = this.#sizing;
    const isAlwaysTiny = hasCounts && largestSize <= BLAMELESS_SIZE && limit.allows(largestSize);
    const isTiny = isAlwaysTiny || ((input.size ?? LARGEST) <= BLAMELESS_SIZE && limit.allows(weight));
    const ownLimit = input.hasLargeValues && isTiny ? new SizeLimit(false) : limit;
    const answered = isOffered ? await runWithAnswer(input, this.#target, ownLimit, weight) : undefined;
    if (ownLimit !== limit && !answered && answers.missedCount > missedCount) this.#largeValueMisses++;
    const outcome = answered ?? (this.#stretch.needsAnswers ? undefined : await runWithoutAnswer(input, this.#target));
    const timeMs = outcome ? chargedMs(outcome.result) : 0;
    // Among tiny inputs, the slowest is only the one that met the most noise.
    if (outcome && weight >= LADDER[0] && timeMs > (this.#slowest?.timeMs ?? 0)) this.#slowest = { input, timeMs };
    return outcome;
  }
}

/** Only a finding counts here. The sanitizers' own cost says nothing of the program's time or memory. */
async function runSanitized(input: Input, sanitized: Sanitized): Promise<TrialResult> {
  const judge: JudgeInput = async ({ bytes }) => {
    const result = await sanitized.judge({ name: TEST_NAME, input: bytes, answer: NO_ANSWER });
    return result.diagnosis ? result : { ...result, verdict: 'AC' };
  };
  return { input, result: await judge(input), check: 'sanitizers', judge };
}
