// Wine gives no totals for a job, and forgets a process's memory when it ends. So each figure is the largest of
// several readings, none of which can be too high on either system.
import { KIB } from '../../core/units.ts';
import { LAYOUT, TICKS_PER_MS } from './abi.ts';
import type { Job } from './job.ts';
import type { Child } from './spawn.ts';
import { systemProgram } from './system.ts';
import {
  CloseHandle,
  GetProcessMemoryInfo,
  GetProcessTimes,
  GetThreadTimes,
  type Handle,
  numberAt,
  QueryFullProcessImageNameW,
  TEXT_LETTERS,
  type TimesArgs,
  textFrom,
} from './win32.ts';

export interface Usage {
  readonly cpuMs: number;
  readonly peakKiB: number;
  /** Only processes: Windows does not count a job's threads. */
  readonly taskCount: number;
}

function cpuMsOf(handle: Handle, getTimes: (...args: TimesArgs) => number): number {
  const [created, exited, kernel, user] = Array.from({ length: 4 }, () => new BigInt64Array(1));
  getTimes(handle, created, exited, kernel, user);
  return Number(kernel[0] + user[0]) / TICKS_PER_MS;
}

function workingSetOf(process: Handle): { readonly bytes: number; readonly peakBytes: number } {
  const layout = LAYOUT.PROCESS_MEMORY_COUNTERS;
  const counters = Buffer.alloc(layout.size);
  GetProcessMemoryInfo(process, counters, layout.size);
  return { bytes: numberAt(counters, layout.WorkingSetSize), peakBytes: numberAt(counters, layout.PeakWorkingSetSize) };
}

/** Windows starts one in the job, for the program's hidden console. */
function isConsoleHost(process: Handle): boolean {
  const letters = Uint32Array.of(TEXT_LETTERS);
  const path = textFrom((memory) => QueryFullProcessImageNameW(process, 0, memory, letters) && letters[0]);
  return path.toLowerCase() === systemProgram('conhost.exe').toLowerCase();
}

/** Measures one run. It may be asked once more after the program has ended. */
export class Meter {
  readonly #job: Job;
  readonly #child: Child;
  #peakBytes = 0;
  /** Kept open, since its time stays in the job's total after it has ended. */
  #console: { readonly id: number; readonly handle: Handle } | undefined;
  #threadMs = 0;

  constructor(job: Job, child: Child) {
    this.#job = job;
    this.#child = child;
  }

  sample(): Usage {
    const { id, process, thread } = this.#child;
    const ids = this.#job.processIds().filter((other) => other !== id && other !== this.#console?.id);
    const others = ids.flatMap((other) =>
      this.#job.open([other]).filter((handle) => !this.#keepsAsConsole(other, handle)),
    );
    const sets = [process, ...others].map(workingSetOf);
    for (const other of others) CloseHandle(other);
    const totalBytes = sets.reduce((sum, { bytes }) => sum + bytes, 0);
    this.#peakBytes = Math.max(this.#peakBytes, totalBytes, ...sets.map(({ peakBytes }) => peakBytes));
    this.#threadMs = Math.max(this.#threadMs, cpuMsOf(thread, GetThreadTimes));
    const totalMs = this.#job.cpuMs();
    const consoleMs = this.#console ? cpuMsOf(this.#console.handle, GetProcessTimes) : 0;
    const cpuMs = Math.max(totalMs - consoleMs, this.#threadMs);
    return { cpuMs, peakKiB: Math.ceil(this.#peakBytes / KIB), taskCount: sets.length };
  }

  close(): void {
    if (this.#console) CloseHandle(this.#console.handle);
  }

  #keepsAsConsole(id: number, handle: Handle): boolean {
    if (this.#console || !isConsoleHost(handle)) return false;
    this.#console = { id, handle };
    return true;
  }
}
