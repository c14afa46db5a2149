import { digestOf } from '../core/digest.ts';
import { UsageError } from '../core/errors.ts';
import { formatCount, plural } from '../core/units.ts';
import { workInOrder } from '../judge/in-order.ts';
import { REPORT_FORMAT_VERSION } from '../judge/results.ts';
import type { Enumeration } from '../problems/sliding/enumerate.ts';
import { formatBoard } from '../puzzle/notation.ts';
import { Checkpoint } from './checkpoint.ts';
import { toCounterexample } from './counterexample.ts';
import type { Counterexample, VerifyReport } from './results.ts';
import { type Attempt, openTarget, type SearchOptions, type Target } from './target.ts';
import { Verification } from './verification.ts';
import { verifyOrder } from './verify-order.ts';

export interface VerifyOptions extends SearchOptions {
  /** Counts the failures by depth, instead of stopping at the first. */
  readonly keepGoing?: boolean;
  /** Discards the checkpoint of an earlier, unfinished run. */
  readonly restart?: boolean;
}

interface Job {
  readonly target: Target;
  readonly attempt: Attempt;
  readonly enumeration: Enumeration;
  readonly verification: Verification;
  readonly checkpoint: Checkpoint | undefined;
}

async function checkBoards(job: Job, options: VerifyOptions): Promise<void> {
  const { target, attempt, enumeration, verification, checkpoint } = job;
  const { onEvent, keepGoing, signal } = options;
  const batches = (): ReturnType<typeof verifyOrder> =>
    verifyOrder(enumeration, target.space.casesPerRun, options.shard);
  let [total, done] = [0, 0];
  for (const { id, size } of batches()) {
    total += size;
    if (checkpoint?.done.has(id)) done += size;
  }
  const soFar = (): string => `${formatCount(done)} of ${plural(total, 'board')}`;
  if (done > 0) onEvent?.({ type: 'notice', message: `Resuming after ${soFar()}. --restart starts again.` });
  try {
    await workInOrder({
      items: batches(),
      lanes: target.subject.lanes,
      signal,
      work: async (batch) => {
        const outcome = await verification.check(batch, attempt);
        if (checkpoint?.done.has(batch.id)) return outcome;
        done += batch.size;
        onEvent?.({ type: 'progress', label: 'Verifying', done, total });
        return outcome;
      },
      isLast: ({ failures, result }) => result?.verdict === 'JE' || (failures > 0 && !keepGoing),
      collect: (outcome, batch) => verification.add(batch, outcome),
    });
  } catch (error) {
    const message = `Stopped after ${soFar()}, so nothing is proven yet. The same command resumes from here.`;
    if (checkpoint && signal?.aborted) onEvent?.({ type: 'notice', message });
    throw error;
  }
}

async function findCounterexample(job: Job, options: VerifyOptions): Promise<Counterexample | null> {
  await checkBoards(job, options);
  const { shallowestFailure, checked } = job.verification;
  if (!shallowestFailure) return null;
  const { batch, result } = shallowestFailure;
  const knownSmallest = checked === job.enumeration.count && job.target.space.casesPerRun === 1;
  return toCounterexample({ cases: batch.cases(), result }, job.target, job.attempt, { ...options, knownSmallest });
}

async function verifyTarget(target: Target, options: VerifyOptions): Promise<Omit<VerifyReport, 'durationMs'>> {
  const { space, subject, goal } = target;
  const { attempt } = subject;
  const { depth, shard } = options;
  const enumeration = space.enumerate({ depth, goal });
  if (enumeration.count === 0) throw new UsageError(`${target.problem.id} has no board in that range of depths`);
  const identity = subject.identity?.();
  const scope = [target.header.problem, identity?.portable ?? subject.name, enumeration.layers, goal];
  // A function has no identity that would show a change, so its results are never kept.
  const checkpoint =
    identity && attempt && new Checkpoint(digestOf([scope, identity.local, shard]), options.restart ?? false);
  const verification = new Verification(enumeration, checkpoint);
  let counterexample: Counterexample | null | undefined;
  try {
    counterexample = attempt
      ? await findCounterexample({ target, attempt, enumeration, verification, checkpoint }, options)
      : null;
  } finally {
    checkpoint?.close(counterexample !== undefined);
  }
  const { runs, resumedRuns, checked, failures, depths, extremes } = verification;
  const { slowest, peakMemoryKiB } = extremes;
  const coversAllDepths = !depth || enumeration.count === space.countCases({ goal });
  return {
    formatVersion: REPORT_FORMAT_VERSION,
    command: 'verify',
    ...target.header,
    fingerprint: shard ? digestOf(scope) : null,
    program: subject.name,
    verdict: attempt ? (counterexample?.verdict ?? 'AC') : 'CE',
    runs,
    resumedRuns,
    failures,
    boards: enumeration.count,
    checked,
    goal: goal && !space.goal ? formatBoard(goal) : null,
    wholeSpace: coversAllDepths && space.goal !== undefined,
    counterexample,
    compilerOutput: subject.compilerOutput,
    slowest: slowest && { ...slowest, input: space.formatInput(slowest.input.cases()) },
    peakMemoryKiB,
    depths,
  };
}

/** Runs the program, the function or the reference on every valid input. An unfinished run of a program resumes. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyReport> {
  const startedAtMs = performance.now();
  const target = await openTarget(options, false);
  try {
    return { ...(await verifyTarget(target, options)), durationMs: Math.round(performance.now() - startedAtMs) };
  } finally {
    await target.subject.close();
  }
}
