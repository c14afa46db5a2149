import type { ByteSource } from '../core/bytes.ts';
import type { Limits } from '../core/limits.ts';
import type { Box, Command, Runner, RunResult, Wire } from '../runner/runner.ts';
import type { JobPool } from './pool.ts';
import { type Fault, faultOf } from './precedence.ts';

/** Neighbours that compete for caches and memory can inflate CPU time, so a first run may go this far over. */
export const BORDERLINE_FACTOR = 1.5;
const BORDERLINE_EXTRA_MS = 20;
/** About what it takes to open a box. A few quick tests are over by then, and need no second one. */
const ONE_BOX_FOR_MS = 10;
const wallLimitMs = (limits: Limits): number => 2 * limits.timeMs + 500;

export interface ExecutorSite {
  readonly runner: Runner;
  readonly pool: JobPool;
  readonly signal?: AbortSignal;
}

export interface Job {
  readonly input: ByteSource;
  readonly args?: readonly string[];
  readonly files?: ReadonlyMap<string, ByteSource>;
  /** For this run. None may be above the command's own. */
  readonly limits?: Partial<Limits>;
  readonly startsAfresh?: boolean;
  /** For an interactive command. Called before each run, since a job may be run twice. */
  readonly converse?: () => Partner;
}

/** The other side of one interactive run. */
export interface Partner {
  readonly wire: Wire;
  readonly ready?: Promise<unknown>;
  /** Given how a run ended, says whether to run again on `wire`, which is then ready. The second run counts. */
  wantsSecondRun?(run: RunResult): Promise<boolean>;
  close?(): Promise<void>;
}

/** Valid only inside the callback that receives it. */
export interface Execution {
  readonly run: RunResult;
  readonly fault: Fault | undefined;
  /** Whether the fault is more than an exit status or a signal. */
  readonly brokeLimit: boolean;
  readonly folder: string;
}

type Inspect<Result> = (execution: Execution) => Result | Promise<Result>;

/** Runs one built program under its limits, on as many jobs at once as the pool allows. */
export class Executor {
  readonly command: Command;
  readonly #outOfMemory: RegExp | undefined;
  readonly #site: ExecutorSite;
  readonly #boxes: Box[] = [];
  readonly #idleBoxes: Box[] = [];
  readonly #waitingForBox: (() => void)[] = [];
  /** Runs while jobs share the first box. */
  #oneBoxTimer: NodeJS.Timeout | undefined;
  /** By memory limit. */
  readonly #frugalExecutors = new Map<number, Executor>();
  /** Set for good once a run has hidden CPU time from the usual measure. */
  #countsExits = false;

  constructor(command: Command, outOfMemory: RegExp | undefined, site: ExecutorSite) {
    this.command = command;
    this.#outOfMemory = outOfMemory;
    this.#site = site;
    site.signal?.addEventListener('abort', this.#cancel);
  }

  /** Garbage is not the program's fault, so in a language with a collector an MLE has to stand up to a frugal run. */
  async execute<Result>(job: Job, inspect: Inspect<Result>): Promise<Result> {
    const { frugal } = this.command;
    if (!frugal) return this.#confirmed(job, inspect);
    const first = await this.#confirmed(job, async (execution) =>
      execution.fault?.verdict === 'MLE' ? execution : { result: await inspect(execution) },
    );
    if ('result' in first) return first.result;
    const memoryKiB = job.limits?.memoryKiB ?? this.command.limits.memoryKiB;
    const executor = this.#frugalExecutors.get(memoryKiB) ?? this.#openFrugal(frugal, memoryKiB);
    return executor.#confirmed(job, (second) => {
      if (!second.fault) return inspect(second);
      return inspect({
        ...first,
        run: { ...first.run, stdout: second.run.stdout, stderr: second.run.stderr },
        folder: second.folder,
      });
    });
  }

  #openFrugal(frugal: (limits: Limits) => Command, memoryKiB: number): Executor {
    const { argv, env } = frugal({ ...this.command.limits, memoryKiB });
    const executor = new Executor({ ...this.command, argv, env }, this.#outOfMemory, this.#site);
    this.#frugalExecutors.set(memoryKiB, executor);
    return executor;
  }

  /** A fault that other runs may have caused is not believed until it happens with the machine left alone. */
  async #confirmed<Result>(job: Job, inspect: Inspect<Result>): Promise<Result> {
    const { pool } = this.#site;
    const first = await pool.run('shared', (ranBesideOthers) => {
      const taskLimitCount = pool.taskLimitCount;
      return this.#once(job, BORDERLINE_FACTOR, async (execution) => {
        const { run, fault } = execution;
        const borderline = fault?.verdict === 'TLE' && run.stoppedFor !== 'cpu' && run.stoppedFor !== 'wall';
        const timedOutBesideOthers = run.stoppedFor === 'wall' && ranBesideOthers();
        const failedBesideTaskLimit = fault !== undefined && pool.taskLimitCount !== taskLimitCount;
        if (run.stoppedFor === 'tasks') pool.taskLimitCount++;
        if (run.missedCpu) this.#countsExits = true;
        const spareKiB = (job.limits?.memoryKiB ?? this.command.limits.memoryKiB) - (run.memoryKiB ?? 0);
        const mayBeOverMemory = spareKiB >= 0 && spareKiB < (run.missedKiB ?? 0) && fault?.verdict !== 'TLE';
        const isInDoubt =
          borderline || run.missedCpu || mayBeOverMemory || timedOutBesideOthers || failedBesideTaskLimit;
        return isInDoubt ? undefined : { result: await inspect(execution) };
      });
    });
    return first ? first.result : pool.run('alone', () => this.#once({ ...job, startsAfresh: true }, 1, inspect));
  }

  /** For the judge's own programs, whose limits are too wide for a second run to tell anything new. */
  executeOnce<Result>(job: Job, inspect: Inspect<Result>): Promise<Result> {
    return this.#site.pool.run('shared', () => this.#once(job, 1, inspect));
  }

  async close(): Promise<void> {
    this.#site.signal?.removeEventListener('abort', this.#cancel);
    this.#allowMoreBoxes();
    await Promise.all([...this.#boxes.splice(0), ...this.#frugalExecutors.values()].map((open) => open.close()));
  }

  readonly #cancel = (): void => {
    for (const box of this.#boxes) box.cancel();
  };

  async #once<Result>(job: Job, cpuFactor: number, inspect: Inspect<Result>): Promise<Result> {
    while (this.#oneBoxTimer && this.#idleBoxes.length === 0)
      await new Promise<void>((resolve) => this.#waitingForBox.push(resolve));
    this.#site.signal?.throwIfAborted();
    const limits = { ...this.command.limits, ...job.limits };
    const box = this.#idleBoxes.pop() ?? this.#openBox();
    const partner = job.converse?.();
    try {
      if (partner) await partner.ready;
      const request = {
        input: job.input,
        args: job.args,
        files: job.files,
        wire: partner?.wire,
        countsExits: this.#countsExits,
        startsAfresh: job.startsAfresh,
        stopAfterCpuMs: cpuFactor * limits.timeMs + BORDERLINE_EXTRA_MS,
        stopAfterWallMs: wallLimitMs(limits),
      };
      let run = await box.run(request);
      if (partner && (await partner.wantsSecondRun?.(run))) run = await box.run({ ...request, wire: partner.wire });
      const fault = faultOf(run, limits, this.#outOfMemory);
      const brokeLimit = fault !== undefined && (fault.verdict !== 'RE' || run.stoppedFor !== undefined);
      return await inspect({ run, fault, brokeLimit, folder: box.folder });
    } catch (error) {
      this.#site.signal?.throwIfAborted();
      throw error;
    } finally {
      if (partner) await partner.close?.();
      this.#idleBoxes.push(box);
      this.#waitingForBox.shift()?.();
    }
  }

  #openBox(): Box {
    const box = this.#site.runner.open(this.command);
    if (this.#boxes.push(box) === 1) this.#oneBoxTimer = setTimeout(this.#allowMoreBoxes, ONE_BOX_FOR_MS);
    return box;
  }

  readonly #allowMoreBoxes = (): void => {
    clearTimeout(this.#oneBoxTimer);
    this.#oneBoxTimer = undefined;
    for (const wake of this.#waitingForBox.splice(0)) wake();
  };
}
