import { readText } from '../../core/bytes.ts';
import { digestOf } from '../../core/digest.ts';
import { UsageError } from '../../core/errors.ts';
import { workInOrder } from '../../core/in-order.ts';
import type { OptionNames } from '../../core/options.ts';
import { checkShard } from '../../core/shard.ts';
import { formatCount, plural } from '../../core/units.ts';
import type { JudgeInput } from '../../inputs/input.ts';
import type { Enumeration } from '../../inputs/space.ts';
import { withProofCounted } from '../../report/proof-counts.ts';
import type { Counterexample, VerifyReport } from '../../report/schema/search.ts';
import { referenceSolver } from '../../sliding/solver-function.ts';
import { type ThreadedSolver, withThreadedReference } from '../../sliding/solving/threaded-reference.ts';
import { refuseOutputOnly } from '../../task/modes/mode.ts';
import { noReferenceError } from '../../task/reference.ts';
import type { Task } from '../../task/task.ts';
import { timed } from '../entrance.ts';
import { toCounterexample } from '../search/counterexample.ts';
import { enterSearch, SEARCH_OPTIONS, type SearchOptions, searchReport, type Target } from '../search/target.ts';
import { stressFinder } from '../surroundings.ts';
import { Checkpoint } from './checkpoint.ts';
import { Forecast } from './forecast.ts';
import { type Batch, verifyOrder } from './order.ts';
import { Verification } from './verification.ts';

export interface VerifyOptions extends SearchOptions {
  /** Counts the failures by depth, instead of stopping at the first. */
  readonly keepGoing?: boolean;
  /** Discards the checkpoint of an earlier, unfinished run. */
  readonly restart?: boolean;
  /** With an input format and no `where`: how long to widen the scope. Default: 10 seconds. */
  readonly durationMs?: number;
}

const OPTION_NAMES: OptionNames<VerifyOptions> = {
  ...SEARCH_OPTIONS,
  keepGoing: true,
  restart: true,
  durationMs: true,
};

const WIDENING_MS = 10_000;

interface Job {
  /** When to stop, by `performance.now()`, though not all has been checked. */
  readonly deadlineMs: number;
  readonly target: Target;
  readonly judge: JudgeInput;
  readonly enumeration: Enumeration;
  readonly casesPerRun: number;
  readonly verification: Verification;
  readonly checkpoint: Checkpoint | undefined;
}

async function checkEveryInput(job: Job, { keepGoing, shard }: VerifyOptions): Promise<void> {
  const { target, judge, enumeration, casesPerRun, verification, checkpoint } = job;
  const { onEvent, signal } = target.task.host;
  const batches = (): Iterable<Batch> => verifyOrder(enumeration, casesPerRun, shard);
  let [total, done] = [0, 0];
  const forecast = new Forecast(target.lanes, target.task.host);
  for (const batch of batches()) {
    total += batch.size;
    if (checkpoint?.done.has(batch.id)) done += batch.size;
    else forecast.expect(batch);
  }
  const soFar = (): string =>
    `${formatCount(done)} of ${plural(total, enumeration.scope.where === undefined ? 'board' : 'input')}`;
  if (done > 0) onEvent({ type: 'notice', message: `Resuming after ${soFar()}. --restart starts again.` });
  onEvent({ type: 'progress', label: 'Verifying', done, total });
  try {
    await workInOrder({
      items: batches(),
      lanes: target.lanes,
      signal,
      work: async (batch) => {
        const startedAtMs = performance.now();
        const outcome = await verification.check(batch, target, judge);
        if (checkpoint?.done.has(batch.id)) return outcome;
        if (checkpoint) forecast.add(batch, performance.now() - startedAtMs);
        done += batch.size;
        onEvent({ type: 'progress', label: 'Verifying', done, total, remainingMs: forecast.remainingMs });
        return outcome;
      },
      isLast: (outcome) =>
        performance.now() > job.deadlineMs || outcome?.result?.verdict === 'JE' || (!!outcome?.failures && !keepGoing),
      collect: (outcome, batch) => verification.add(batch, outcome),
    });
  } catch (error) {
    const message = `Stopped after ${soFar()}, so nothing is proven yet. The same command resumes from here.`;
    if (checkpoint && signal?.aborted) onEvent({ type: 'notice', message });
    throw error;
  }
}

async function findCounterexample(job: Job, options: VerifyOptions): Promise<Counterexample | null> {
  await checkEveryInput(job, options);
  const { shallowestFailure, checked } = job.verification;
  if (!shallowestFailure) return null;
  const { batch, result } = shallowestFailure;
  const triedAll =
    checked === job.enumeration.count &&
    job.casesPerRun === 1 &&
    batch.depth >= 0 &&
    job.enumeration.scope.where === undefined;
  const clearedDepth = batch.depth > job.enumeration.layers[0].depth ? batch.depth - 1 : null;
  const proof = triedAll ? { provenSmallest: true, clearedDepth } : undefined;
  const others = new Map<string, number>();
  const judge: JudgeInput = async (input) => {
    const outcome = await job.judge(input);
    if (outcome.verdict !== 'AC' && input.depth !== undefined) others.set(digestOf(null, [input.bytes]), input.depth);
    return outcome;
  };
  const found = await toCounterexample({ input: job.verification.inputOf(batch), result }, job.target, judge, {
    ...options,
    proof,
  });
  // A depth is cleared of one verdict, and shrinking may have met others there.
  if (!options.shard)
    job.verification.addFailures(
      [...others.values()].filter((depth) => depth >= 0 && depth <= (found.clearedDepth ?? -1)),
    );
  return found;
}

async function enumeratorOf(task: Task): Promise<(where?: string) => Enumeration> {
  refuseOutputOnly(task);
  const { enumerate } = await task.inputs();
  if (!enumerate) {
    throw new UsageError(
      `${task.problem.id} is no sliding puzzle, so its inputs cannot be listed without --input; fuzz tries some`,
    );
  }
  // Without answers, a pass would prove next to nothing.
  if (!(await task.reference()) && typeof task.problem.checker === 'function') throw noReferenceError(task.problem);
  return enumerate;
}

async function verifyScope(
  target: Target,
  enumeration: Enumeration,
  options: VerifyOptions,
  deadlineMs: number = Number.POSITIVE_INFINITY,
): Promise<Omit<VerifyReport, 'durationMs'>> {
  const { task, judge, buildDigest } = target;
  const shard = options.shard && checkShard(options.shard);

  // A validator that rejects one case would take the rest of its run along.
  const casesPerRun = (await task.validators()).hasPrograms ? 1 : enumeration.casesPerRun;
  const job = [task.id, await target.identity(), ...enumeration.identity];
  const isResumable = deadlineMs === Number.POSITIVE_INFINITY;
  const checkpoint =
    isResumable && buildDigest && judge
      ? new Checkpoint(digestOf([job, buildDigest(), shard]), options.restart ?? false)
      : undefined;
  const verification = new Verification(enumeration, checkpoint);
  let counterexample: Counterexample | null | undefined;
  try {
    counterexample = judge
      ? await findCounterexample(
          { target, judge, enumeration, casesPerRun, verification, checkpoint, deadlineMs },
          options,
        )
      : null;
  } finally {
    checkpoint?.close(counterexample !== undefined);
  }
  const { runs, resumedRuns, checked, excluded, failures, depths, extremes } = verification;
  const { slowest, peakMemoryKiB } = extremes;
  if (excluded === enumeration.count) throw new UsageError('the validator rejected every input', 'input');
  return {
    command: 'verify',
    ...(await searchReport(target, shard, job, counterexample)),
    runs,
    cases: checked - excluded,
    resumedRuns,
    failures,
    boards: enumeration.count,
    checked,
    excluded: excluded || undefined,
    ...enumeration.scope,
    slowest: slowest && { ...slowest, input: readText(verification.inputOf(slowest.input).bytes) },
    peakMemoryKiB,
    depths,
  };
}

/** Where the user has chosen no scope of a format, each that is finished in time is followed by a wider one. */
async function verifyTarget(target: Target, options: VerifyOptions): Promise<Omit<VerifyReport, 'durationMs'>> {
  const enumerate = await enumeratorOf(target.task);
  const scopes = target.space.widerScopes?.();
  if (!scopes) return verifyScope(target, enumerate(), options);
  if (options.shard) throw new UsageError('shards must agree on their inputs: give them all one --where');
  const deadlineMs = performance.now() + (options.durationMs ?? WIDENING_MS);
  let widest: Omit<VerifyReport, 'durationMs'> | undefined;
  for (const where of scopes) {
    let enumeration: Enumeration;
    try {
      enumeration = enumerate(where);
    } catch (error) {
      // It has too many inputs to list.
      if (widest && error instanceof UsageError) break;
      throw error;
    }
    if (enumeration.count === 0 || (enumeration.count === widest?.boards && where !== '')) continue;
    const report = await verifyScope(target, enumeration, options, deadlineMs);
    if (report.verdict !== 'AC') return report;
    if (report.checked === report.boards || !widest) widest = report;
    if (performance.now() > deadlineMs) break;
  }
  if (widest) return widest;
  throw new UsageError('no small scope holds a valid input; choose one with --where');
}

/** Runs the program, the function or the reference on every valid input. An unfinished run of a program resumes. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyReport> {
  const call = { name: 'verify', optionNames: OPTION_NAMES, find: stressFinder(options), demand: enumeratorOf };
  const verifyWith = (builtIn: ThreadedSolver): Promise<VerifyReport> =>
    timed(() =>
      enterSearch(call, options, { ...builtIn, anyPair: false }, (target) => verifyTarget(target, options)),
    ).then(withProofCounted);
  if (options.program !== undefined || options.solver) return verifyWith({ solver: referenceSolver, lanes: 1 });
  const report = await withThreadedReference(options, verifyWith);
  // The threads solve many boards at a time, so no board has a time of its own.
  return { ...report, slowest: null, depths: report.depths.map((tally) => ({ ...tally, slowestMs: null })) };
}
