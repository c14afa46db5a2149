import { JudgeError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { formatDuration } from '../core/units.ts';
import { diskFull } from '../files/temporary-folder.ts';
import type { Ending, Reading, Run } from './backend.ts';
import { type Allowance, brokenLimit, FAR_OVER_MEMORY } from './broken-limit.ts';
import { folderBytes } from './files.ts';
import type { RunHandle, RunRequest, RunResult, StopReason } from './runner.ts';
import type { Scratch } from './scratch.ts';
import { SAMPLE_EVERY_MS, type Stop } from './watchdog.ts';

/** Waiting for a core is excused, but not without end. */
const MAX_WALL_STRETCH = 200;
/** Nor is the judge's work on a run's calls. */
const MAX_SERVED_STRETCH = 10;
/** A longer gap between two samples means that the judge was held up. */
const LATE_AFTER_MS = 3 * SAMPLE_EVERY_MS;
const MAX_SAMPLES_OVER_MEMORY = 10;

/** Holds one run to its limits. */
export class RunWatch implements RunHandle {
  readonly allowance: Allowance;
  readonly #run: Run;
  readonly #request: RunRequest;
  readonly #scratch: Scratch;
  readonly #startedAtMs: number = performance.now();
  #stoppedFor: StopReason | undefined;
  #isOver = false;
  #lackedDisk = false;
  #lackedCore = false;
  #cpuMs = 0;
  #busyMs = 0;
  /** Apart from `busyMs`, for which a partner is excused too: excused twice, a deadlock would never run out of time. */
  #heldUpMs = 0;
  #servedMs = 0;
  #sampledAtMs = 0;
  #wantedCore = true;
  #samplesOverMemory = 0;

  constructor(run: Run, request: RunRequest, { memoryKiB, outputBytes }: Limits, scratch: Scratch) {
    this.#run = run;
    this.#request = request;
    this.#scratch = scratch;
    const fileBytes = outputBytes + scratch.suppliedBytes;
    this.allowance = { cpuMs: request.stopAfterCpuMs, memoryKiB, streamBytes: outputBytes, fileBytes };
  }

  get wallMs(): number {
    return performance.now() - this.#startedAtMs;
  }

  /** Whether it did what no machine would have let it do. */
  get brokeLimit(): boolean {
    return this.#stoppedFor !== undefined;
  }

  get hasDirectLine(): boolean {
    return this.#run.hasDirectLine ?? false;
  }

  busyMs(): number {
    return this.#busyMs + this.#servedMs;
  }

  stop(reason?: StopReason): void {
    if (this.#isOver) return;
    this.#stoppedFor ??= reason;
    this.#run.kill();
  }

  sample(): void {
    if (!this.#stoppedFor) {
      const reading = this.#run.measure();
      this.#cpuMs = reading.cpuMs ?? 0;
      this.#stoppedFor = this.#brokenLimit(reading, false) ?? (this.#isOutOfWallTime(reading) ? 'wall' : undefined);
    }
    if (this.#stoppedFor && !this.#mayGrowOn()) this.stop();
  }

  /** `stop` is the watchdog's. Throws if the run went short of the disk or of a core. */
  result(ending: Ending, stop: Stop | undefined): RunResult {
    this.#isOver = true;
    const { exitCode, signal, stdout, stderr, missedCpu, missedKiB } = ending;
    const cpuMs = stop ? Math.max(stop.cpuMs, ending.cpuMs ?? 0) : ending.cpuMs;
    const memoryKiB = stop ? Math.max(stop.peakKiB, ending.memoryKiB ?? 0) : ending.memoryKiB;
    // Where wall time stands in for CPU time, it is only what the program is charged with.
    const wallMs = cpuMs === null ? Math.max(0, this.wallMs - this.#partnerMs()) : this.wallMs;
    // A program that ended by itself was not stopped, however late the judge came to look.
    if (this.#stoppedFor === 'wall' && !ending.wasKilled) this.#stoppedFor = undefined;
    const flood = this.#brokenLimit({ streamBytes: ending.streamBytes }, ending.leftFolderEmpty);
    this.#stoppedFor = stop?.reason ?? this.#stoppedFor ?? flood;
    if (this.#lackedDisk && this.#stoppedFor !== 'output') throw diskFull();
    const isLate = this.#stoppedFor === 'wall' || (cpuMs === null && wallMs > this.#request.stopAfterCpuMs);
    if (this.#lackedCore && isLate) {
      const waited = `a program waited ${formatDuration(this.#busyMs + this.#heldUpMs)} for a core`;
      throw new JudgeError(
        `the machine is too busy: ${cpuMs === null ? 'wall time cannot tell a slow program' : waited}`,
      );
    }
    const stoppedFor = this.#stoppedFor ?? (signal === 'SIGXFSZ' ? 'output' : undefined);
    return { exitCode, signal, stoppedFor, cpuMs, memoryKiB, wallMs, stdout, stderr, missedCpu, missedKiB };
  }

  /** A run that is just over the memory limit gets a moment more, to show whether it is far over. Its verdict stands. */
  #mayGrowOn(): boolean {
    if (this.#stoppedFor !== 'memory' || ++this.#samplesOverMemory > MAX_SAMPLES_OVER_MEMORY) return false;
    const { peakKiB = 0, ...rest } = this.#run.measure();
    const hasTime = (rest.cpuMs ?? 0) < this.allowance.cpuMs / 2;
    return hasTime && peakKiB < FAR_OVER_MEMORY * this.allowance.memoryKiB && !this.#brokenLimit(rest, false);
  }

  #brokenLimit(reading: Reading, folderIsEmpty: boolean): StopReason | undefined {
    const namedBytes = folderIsEmpty ? undefined : folderBytes(this.#scratch.workFolder);
    const usesDisk = namedBytes !== undefined || reading.unnamedFileBytes || this.#scratch.holdsStreams;
    if (usesDisk && this.#scratch.lookAtDisk() >= this.#startedAtMs) this.#lackedDisk = true;
    return brokenLimit(reading, namedBytes ?? 0, this.allowance);
  }

  #isOutOfWallTime(reading: Reading): boolean {
    const { stopAfterCpuMs, stopAfterWallMs } = this.#request;
    // With no CPU clock to read, wall time stands in for it.
    const limitMs = reading.cpuMs === undefined ? Math.min(stopAfterCpuMs, stopAfterWallMs) : stopAfterWallMs;
    const starvedMs = this.#updateStarvedMs(reading);
    this.#servedMs = Math.min(reading.servedMs ?? 0, MAX_SERVED_STRETCH * limitMs);
    const chargedMs = this.wallMs - this.#partnerMs() - starvedMs - this.#servedMs;
    // The limit already leaves room for one other task on the core.
    const stretch = Math.max(1, (reading.loadPerCore ?? 0) - 1);
    if (reading.cpuMs === undefined) {
      // More time would not help, since all of it would count against the program.
      this.#lackedCore = stretch > 1;
      return Number.isFinite(stretch) && chargedMs > limitMs;
    }
    this.#lackedCore = starvedMs > MAX_WALL_STRETCH * limitMs;
    return this.#lackedCore || chargedMs > stretch * limitMs;
  }

  /**
   * How long it has waited for a core. The kernel counts that for each thread, but forgets it when the thread ends,
   * so it is taken from the samples: only the time between two that both found the run asleep was spent asleep.
   */
  #updateStarvedMs({ wantsCore, servedMs }: Reading): number {
    if (wantsCore === undefined) return 0;
    const gapMs = this.wallMs - this.#sampledAtMs;
    const waitedForJudge = (servedMs !== undefined || this.#request.wire !== undefined) && gapMs > LATE_AFTER_MS;
    if (wantsCore || this.#wantedCore) this.#busyMs += gapMs;
    else if (waitedForJudge) this.#heldUpMs += gapMs;
    this.#sampledAtMs += gapMs;
    this.#wantedCore = wantsCore;
    return Math.max(0, this.#busyMs + this.#heldUpMs - this.#cpuMs);
  }

  #partnerMs(): number {
    return this.#request.wire?.excusedMs() ?? 0;
  }
}
