import { type ByteSource, readBytes } from '../../core/bytes.ts';
import { JuryFailure } from '../../exec/jury.ts';
import { isFolder } from '../../files/paths.ts';
import { type Input, NO_ANSWER } from '../../inputs/input.ts';
import type { Reference } from '../../inputs/space.ts';
import { SanitizedOnDemand, startSanitized } from '../../task/diagnosis/sanitized.ts';
import type { Task } from '../../task/task.ts';
import type { SizeLimit } from './size-limit.ts';

const LEAST_PATIENCE_MS = 1000;
/** Below these sizes, a reference that crashes, trips the sanitizers or hangs is broken, and not merely out of its depth. */
const BROKEN_UP_TO_SIZE = { crash: 64, finding: 16, hang: 8 };
const TINY_BYTES = 40;

function isModest({ size = 0, hasLargeValues }: Input, modestSize: number): boolean {
  return size <= modestSize && !hasLargeValues;
}

/** No brute force is too slow for such an input, so one that does not end on it is broken. */
function isTiny(input: Input): boolean {
  return (
    input.size !== undefined &&
    isModest(input, BROKEN_UP_TO_SIZE.hang) &&
    readBytes(input.bytes, TINY_BYTES).length < TINY_BYTES
  );
}

/** The reference's answers during a search. A slow one narrows the search to what it can answer, and never ends it. */
export class Answers {
  /** Inputs that it was given and could not answer. */
  missedCount = 0;
  readonly #task: Task;
  readonly #reference: Reference | undefined;
  /** Wall time. Undefined until something has been answered. */
  #quickestMs: number | undefined;
  /** Absent unless the reference is a single source. */
  readonly #sanitized: SanitizedOnDemand | undefined;
  #hasWarned = false;

  constructor(task: Task, reference: Reference | undefined) {
    this.#task = task;
    this.#reference = reference;
    const { reference: source } = task.problem;
    if (source && !isFolder(source.path))
      this.#sanitized = new SanitizedOnDemand(() => startSanitized(task, ...task.gather(source)));
  }

  /** Undefined where there is no reference, or the input is beyond it. Throws a JudgeError if it is broken. */
  async of(input: Input, limit?: SizeLimit, size: number | undefined = input.size): Promise<ByteSource | undefined> {
    if (input.fault) throw input.fault;
    if (!this.#reference || size === undefined || !limit) return this.#reference?.answer(input);
    if (!limit.allows(size)) return undefined;
    const patienceMs = isTiny(input) ? undefined : this.#patienceMs();
    const startedAtMs = performance.now();
    try {
      const answer = await this.#reference.answer(input, patienceMs);
      this.#quickestMs = Math.min(this.#quickestMs ?? Number.POSITIVE_INFINITY, performance.now() - startedAtMs);
      limit.noteAnswered(size);
      return answer;
    } catch (error) {
      if (!(error instanceof JuryFailure) || patienceMs === undefined) throw error;
      const isCrash = error.verdict !== 'TLE' && error.verdict !== 'MLE';
      if (isCrash && (input.isGiven || isModest(input, BROKEN_UP_TO_SIZE.crash))) throw error;
      this.#giveUp(limit, size, isCrash ? 'crashes on' : 'is too slow for');
      return undefined;
    }
  }

  /**
   * A brute force with a small array, or with `1 << n`, answers a large input quickly and wrongly. So before the
   * submission is blamed for one, the reference runs on it under the sanitizers.
   */
  async isTrusted(input: Input, limit: SizeLimit): Promise<boolean> {
    const { size = 0 } = input;
    if (isModest(input, BROKEN_UP_TO_SIZE.finding)) return true;
    const result = await (await this.#sanitized?.get())?.judge({ name: '', input: input.bytes, answer: NO_ANSWER });
    if (!result?.diagnosis) return true;
    this.#giveUp(limit, size, `goes wrong (${result.diagnosis.message}) on`);
    return false;
  }

  /** Lets it time out before it has answered anything, where the first inputs are the large ones. */
  assumeAble(): void {
    this.#quickestMs ??= 0;
  }

  async close(): Promise<void> {
    await this.#sanitized?.close();
  }

  /** Until it has answered something, it gets all of the jury's time. */
  #patienceMs(): number | undefined {
    const { limits, jury } = this.#task;
    if (this.#quickestMs === undefined) return undefined;
    return Math.min(jury.limits.timeMs, Math.ceil(Math.max(LEAST_PATIENCE_MS, limits.timeMs, 4 * this.#quickestMs)));
  }

  #giveUp(limit: SizeLimit, size: number, cause: string): void {
    this.missedCount++;
    limit.noteTooLarge(size);
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const message = `The reference ${cause} large inputs, so answers are compared only on those that it can manage.`;
    this.#task.host.onEvent({ type: 'notice', message });
  }
}
