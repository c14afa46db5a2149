import type { Ending, Reading, Run } from '../backend.ts';
import { windowsExit } from '../crashes.ts';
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
  /** Set once the program has ended. Its handles are not to be used then: Windows gives their numbers out again. */
  #lastReading: Reading | undefined;
  #wasKilled = false;

  constructor(job: Job, child: Child, files: StreamFiles, drainPipes?: () => Promise<void>) {
    this.#job = job;
    this.#child = child;
    this.#files = files;
    this.#meter = new Meter(job, child);
    this.ended = this.#end(drainPipes);
  }

  measure(): Reading {
    return this.#lastReading ?? { ...this.#meter.sample(), streamBytes: this.#files.sizeBytes() };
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
      memoryKiB: peakKiB,
      streamBytes: this.#files.sizeBytes(),
      wasKilled: this.#wasKilled,
      leftFolderEmpty: false,
    };
  }
}
