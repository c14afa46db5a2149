import { randomInt } from 'node:crypto';
import { readText } from '../core/bytes.ts';
import { UsageError } from '../core/errors.ts';
import { requireWholeNumber } from '../core/numbers.ts';
import type { OptionNames } from '../core/options.ts';
import { checkShard } from '../core/shard.ts';
import type { Input } from '../inputs/input.ts';
import { UsageByDepth } from '../report/depth-usage.ts';
import type { Counterexample, FuzzReport } from '../report/schema/search.ts';
import { formatReport } from '../report/text.ts';
import { referenceSolver, type SolverFunction } from '../sliding/solver-function.ts';
import type { InputOverrides } from '../task/overrides.ts';
import { INPUT_OPTIONS, timed } from './entrance.ts';
import { toCounterexample } from './search/counterexample.ts';
import { Extremes } from './search/extremes.ts';
import { firstFailure, type OnResult, type PlacedResult, withFirstFailure } from './search/first-failure.ts';
import { savedInputs, saveInput } from './search/saved.ts';
import { enterSearch, SEARCH_OPTIONS, type SearchOptions, searchReport, type Target } from './search/target.ts';
import { type Budget, plainTrials } from './search/trial.ts';
import { stressFinder } from './surroundings.ts';

export interface FuzzOptions extends SearchOptions, InputOverrides, Budget {
  /** The same seed gives the same inputs and the same finding. Default: a random one. */
  readonly seed?: number;
  /** How many of the seed's inputs to pass over first. */
  readonly start?: number;
}

const OPTION_NAMES: OptionNames<FuzzOptions> = {
  ...SEARCH_OPTIONS,
  ...INPUT_OPTIONS,
  seed: true,
  start: true,
  runs: true,
  durationMs: true,
};
const MAX_SLOWEST_BYTES = 4096;
/** A slowest input is worth keeping once it takes this share of the time limit. */
const SLOW_SHARE = 0.25;

/** A program gets a time, since its speed is unknown. A function gets a count, which suits a test suite. */
function budgetOf({ runs, durationMs, program, solver }: FuzzOptions): Budget {
  if (runs !== undefined || durationMs !== undefined) {
    if (!((runs ?? 1) >= 1 && (durationMs ?? 1) > 0)) throw new UsageError('the budget must be positive');
    return { runs, durationMs };
  }
  if (program !== undefined) return { durationMs: 10_000 };
  return { runs: solver ? 1000 : 20_000 };
}

function chooseSeed({ seed, shard }: Pick<FuzzOptions, 'seed' | 'shard'>): number {
  if (seed === undefined && shard) throw new UsageError('shards must agree on their inputs: give them all one --seed');
  return seed === undefined ? randomInt(1, 2 ** 31) : requireWholeNumber('the seed', seed, 0);
}

async function slowestOf(
  { slowest }: Extremes<Input>,
  target: Target,
  saveFolder?: string,
): Promise<FuzzReport['slowest']> {
  if (!slowest) return null;
  const { input, value } = slowest;
  const isKept = target.space.sizing && value >= SLOW_SHARE * target.task.limits.timeMs;
  const savedPath = (isKept && (await saveInput(input, undefined, target, saveFolder, '.slowest'))) || undefined;
  return { value, input: readText(input.bytes, MAX_SLOWEST_BYTES), origin: input.origin, savedPath };
}

async function fuzzTarget(target: Target, seed: number, options: FuzzOptions): Promise<Omit<FuzzReport, 'durationMs'>> {
  const { space, task } = target;
  const { start = 0, saveFolder } = options;
  const shard = options.shard && checkShard(options.shard);
  const budget = budgetOf(options);
  const extremes = new Extremes<Input>();
  const usage = new UsageByDepth();
  const tally = { runs: 0, savedRuns: 0, cases: 0, unansweredRuns: 0, sanitizedRuns: 0, replayRuns: 1 };
  let replayStart: number | undefined;
  task.host.onEvent({ type: 'notice', message: `Fuzzing ${target.name} with seed ${seed}.` });

  const onSaved: OnResult = ({ input, result }) => {
    extremes.add(input, result);
    tally[result.verdict === 'AC' ? 'savedRuns' : 'runs']++;
  };
  const onDrawn: OnResult = ({ input, result, position, check }, total) => {
    if (check !== 'sanitizers') extremes.add(input, result);
    if (check !== 'answer') tally[check === 'none' ? 'unansweredRuns' : 'sanitizedRuns']++;
    usage.addRun(input.depth, result);
    tally.cases += input.caseCount ?? 0;
    tally.replayRuns = Math.max(tally.replayRuns, (position ?? 0) + 1 - start);
    task.host.onEvent({ type: 'progress', label: 'Fuzzing', done: ++tally.runs, total });
  };
  async function shrunk(found: PlacedResult | undefined): Promise<Counterexample | null> {
    if (!found) return null;
    if (space.sizing && !saved) replayStart = found.position;
    // Each run of a slow input takes the whole limit, and the input that is slowest is the one worth having.
    const share = found.result.verdict === 'TLE' && space.sizing ? 0.25 : 1;
    return toCounterexample(found, target, found.judge, {
      ...options,
      durationMs: budget.durationMs && share * budget.durationMs,
    });
  }

  const saved =
    target.judge &&
    (await firstFailure(target, plainTrials(await savedInputs(target, saveFolder), target, {}), {}, onSaved));
  const stretch = { ...budget, seed, start: requireWholeNumber('start', start, 0), shard };
  const counterexample =
    target.judge && !saved ? await withFirstFailure(target, stretch, onDrawn, shrunk) : await shrunk(saved);
  if (target.judge && tally.runs === 0 && !shard)
    throw new UsageError('the validator rejected every input that was drawn', 'input');
  const job = shard && [task.id, await target.identity(), space.identity, seed, budget, start];
  return {
    command: 'fuzz',
    ...(await searchReport(target, shard, job, counterexample)),
    seed,
    ...tally,
    cases: tally.cases || tally.runs,
    replayStart,
    failedOnSaved: saved !== undefined,
    failures: counterexample ? 1 : 0,
    slowest: await slowestOf(extremes, target, counterexample ? undefined : saveFolder),
    peakMemoryKiB: extremes.peakMemoryKiB,
    depths: usage.list(),
  };
}

/** Searches for an input that the program, the function or the reference gets wrong, and shrinks it. */
export async function fuzz(options: FuzzOptions = {}): Promise<FuzzReport> {
  const seed = chooseSeed(options);
  const builtIn = { solver: referenceSolver, lanes: 1, anyPair: true };
  const call = { name: 'fuzz', optionNames: OPTION_NAMES, find: stressFinder(options) };
  return timed(() => enterSearch(call, options, builtIn, (target) => fuzzTarget(target, seed, options)));
}

/** For a test suite: fuzzes a function against the oracle, and rejects with the smallest failing board. */
export async function assertSolver(
  solver: SolverFunction,
  options: Omit<FuzzOptions, 'program' | 'solver'> = {},
): Promise<FuzzReport> {
  const report = await fuzz({ ...options, solver });
  if (report.verdict === 'AC') return report;
  const replay = `Replay with the options { seed: ${report.seed}, runs: ${report.replayRuns} }.`;
  throw new Error(`${await formatReport(report)}${replay}`, { cause: report });
}
