import type { Ending, Reading, Run } from '../backend.ts';
import { windowsExit } from '../crashes.ts';
import { CoreDemand } from './core-demand.ts';
import type { Job } from './job.ts';
import { Meter } from './meter.ts';
import type { Child } from './spawn.ts';
import type { StreamFiles } from './streams.ts';
import { endOf, hasEnded } from './waiter.ts';
import { CloseHandle, checked, GetExitCodeProcess } from './win32.ts';

/** Takes over the job and the child's handles. */
export class WindowsRun implements Run {
  readonly ended: Promise<Ending>;
  readonly #job: Job;
  readonly #child: Child;
  readonly #files: StreamFiles;
  readonly #meter: Meter;
  readonly #demand: CoreDemand = new CoreDemand();
  /** Set once the program has ended. Its handles are not to be used then: Windows gives their numbers out again. */
  #lastReading: Reading | undefined;
  #wasKilled = false;

  constructor(job: Job, child: Child, files: StreamFiles, drainPipes?: () => Promise<void>) {
    this.#job = job;
    this.#child = child;
    this.#files = files;
    this.#meter = new Meter(job, child);
    // Under Wine, a run that ends before the first sample would leave no trace of its memory.
    this.#meter.sample();
    this.ended = this.#end(drainPipes);
  }

  measure(): Reading {
    if (this.#lastReading) return this.#lastReading;
    const usage = this.#meter.sample();
    return { ...usage, wantsCore: this.#demand.wantsCore(usage.cpuMs), streamBytes: this.#files.sizeBytes() };
  }

  kill(): void {
    if (this.#lastReading || hasEnded(this.#child.process)) return;
    this.#wasKilled = true;
    this.#job.kill();
  }

  async #end(drainPipes?: () => Promise<void>): Promise<Ending> {
    const { id, process, thread } = this.#child;
    const code = new Uint32Array(1);
    try {
      await endOf(process);
      this.#lastReading = this.#meter.sample();
      checked('GetExitCodeProcess', GetExitCodeProcess(process, code));
      await this.#job.clearAfter(id);
    } finally {
      this.#lastReading ??= {};
      this.#meter.close();
      CloseHandle(thread);
      CloseHandle(process);
      this.#job.close();
    }
    await drainPipes?.();
    const { cpuMs = 0, peakKiB = 0 } = this.#lastReading;
    return {
      ...(this.#wasKilled ? { exitCode: null, signal: 'SIGKILL' } : windowsExit(code[0])),
      ...this.#files.outputs(),
      cpuMs,
      memoryKiB: peakKiB || null,
      streamBytes: this.#files.sizeBytes(),
      wasKilled: this.#wasKilled,
      leftFolderEmpty: false,
    };
  }
}
