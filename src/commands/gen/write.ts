import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ByteSource, readBytes } from '../../core/bytes.ts';
import { sha256Of } from '../../core/digest.ts';
import { JudgeError, UsageError } from '../../core/errors.ts';
import { progressCounter } from '../../core/events.ts';
import { workInOrder } from '../../core/in-order.ts';
import { sum } from '../../core/numbers.ts';
import type { TestCase } from '../../core/test.ts';
import { formatCount, plural } from '../../core/units.ts';
import { JuryFailure } from '../../exec/jury.ts';
import { type Keep, withSpool } from '../../files/spool.ts';
import { admitted, type Draw, type Input } from '../../inputs/input.ts';
import { handWritten } from '../../inputs/programs/listed.ts';
import type { Plan, PlanPart } from '../../inputs/space.ts';
import { holdsProblemFile } from '../../problem/open.ts';
import type { Problem } from '../../problem/problem.ts';
import { writeTests } from '../../problem/tests/write.ts';
import type { GeneratedTests } from '../../report/schema/gen.ts';
import { noReferenceError } from '../../task/reference.ts';
import type { Task } from '../../task/task.ts';

const SHORT_BYTES = 64;

/** `position` is counted from 0. */
export function numberedName(position: number): string {
  return String(position + 1).padStart(3, '0');
}

/**
 * A built-in problem is never written to, and neither is a zip or another judge's package. The tests of a problem
 * folder are replaced only by that problem's own.
 */
export function testFolderFor({ problem }: Task, out: string | undefined, isOwnSet: boolean): string {
  if (out !== undefined) return out;
  const ownPath = problem.origin === 'folder' && !problem.zipPath ? problem.testsPath : undefined;
  const makesItsOwn = problem.puzzle || problem.format || problem.generators?.length || handWritten(problem).length > 0;
  const isTaken =
    ownPath === undefined
      ? problem.folder !== resolve('.') && holdsProblemFile('.') && existsSync('tests')
      : !isOwnSet && makesItsOwn;
  if (!isTaken) return ownPath ?? 'tests';
  const owner = ownPath === undefined ? 'the problem in this folder' : problem.id;
  throw new UsageError(`these would replace the tests that ${owner} lists; choose a folder with --out`);
}

/** Most inputs of a large set are so short that hashing them costs more than keeping them. */
function keyOf(input: ByteSource): string {
  const start = readBytes(input, SHORT_BYTES);
  return start.length < SHORT_BYTES ? start.toString('latin1') : sha256Of(input);
}

/** Unlike a search, a set of tests must reach the largest sizes, so a brute force may not do. */
function withAdvice(error: unknown, { format }: Problem): unknown {
  if (!format || !(error instanceof JuryFailure) || error.verdict !== 'TLE') return error;
  return new JudgeError(
    `${error.message}\nName a quicker reference, or keep the tests small with --where.`,
    error.path,
  );
}

/** Makes the plan's inputs, with their answers, the folder's generated tests. */
export async function writePlan(
  task: Task,
  plan: Plan,
  folder: string,
  isCountChosen: boolean,
): Promise<GeneratedTests> {
  const { host, problem } = task;
  const validators = await task.validators();
  const reference = await task.reference();
  if (!reference) throw noReferenceError(problem);
  const { answer: answerOf, confirm } = reference;
  const { parts, seed } = plan;
  const count = sum(parts.map((part) => part.count));
  // Taken first, so that a source which is edited meanwhile makes the tests stale.
  const provenance = task.provenance(folder);
  const tests: TestCase[] = [];
  const keys = new Set<string>();
  let [boards, unconfirmed] = [0, 0];
  const advance = progressCounter('Generating', count, host);

  async function answered(draw: Draw): Promise<{ input: Input; answer: ByteSource } | undefined> {
    const input = await admitted(draw, validators);
    if (input?.fault) throw input.fault;
    return input && { input, answer: await answerOf(input) };
  }

  function makePart({ draws, count: partCount, name: prefix }: PlanPart, keep: Keep): Promise<void> {
    const first = tests.length;
    const isFull = (): boolean => tests.length === first + partCount;
    return workInOrder({
      items: draws,
      lanes: host.jobs,
      signal: host.signal,
      // A failure is held back until its turn, since a draw beyond the last test must not decide the outcome.
      work: async (draw) => (isFull() ? undefined : (await Promise.allSettled([answered(draw)]))[0]),
      isLast: isFull,
      collect: (outcome) => {
        if (!outcome || isFull()) return;
        if (outcome.status === 'rejected') throw withAdvice(outcome.reason, problem);
        if (!outcome.value) return;
        const { input, answer } = outcome.value;
        // A test that the problem names is written even if it repeats another, which `check` will say.
        if (keys.size === keys.add(keyOf(input.bytes)).size && !input.testName) return;
        const confirmation = confirm?.(input, answer);
        boards += confirmation?.cases ?? 0;
        unconfirmed += confirmation?.unconfirmed ?? 0;
        tests.push({
          name: input.testName ?? (prefix === undefined ? '' : `${prefix}-`) + numberedName(tests.length - first),
          input: keep(input.bytes),
          answer: keep(answer),
        });
        advance(1);
      },
    });
  }

  return withSpool(async (keep) => {
    for (const part of parts) await makePart(part, keep);
    if (tests.length < count) {
      const message = `only ${plural(tests.length, 'distinct input')} could be made, not ${formatCount(count)}`;
      if (isCountChosen || tests.length === 0) throw new UsageError(message);
      host.onEvent({ type: 'notice', message: `Note that ${message}.` });
    }
    if (unconfirmed > 0) {
      const message = `Not fully confirmed, because the second solver gave up: ${plural(unconfirmed, 'board')}.`;
      host.onEvent({ type: 'notice', message });
    }
    const origin = { ...plan.origin, problem: problem.id, count: tests.length, ...(seed !== undefined && { seed }) };
    const { keptPaths } =
      count > 0 ? await writeTests(folder, tests, { origin, ...provenance }, host) : { keptPaths: [] };
    return { problem: problem.id, folder, ...(seed !== undefined && { seed }), tests: tests.length, boards, keptPaths };
  });
}
