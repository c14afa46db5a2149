// What a system must supply to run programs. It starts, measures and stops them; supervisor.ts applies the limits.

import type { StartJanitor } from '../files/janitor.ts';
import type { Command, RunnerInfo, RunRequest, RunResult } from './runner.ts';
import type { Scratch } from './scratch.ts';
import type { HardLimits } from './ulimits.ts';

export interface Backend {
  readonly info: Required<RunnerInfo>;
  /** Absent where they are not known. */
  readonly hardLimits?: HardLimits;
  readonly streamsAreOnDisk?: boolean;
  /** In place of the portable one. */
  readonly startJanitor?: StartJanitor;
  /**
   * Present where a run can change nothing in its box but the working folder. Says whether two commands that differ
   * only in their files get the same sandbox.
   */
  readonly confinesAlike?: (first: Command, second: Command) => boolean;
  /** Whether it lacks the means to let a program signal its own processes and no others. */
  readonly refusesSignals?: boolean;
  /** Leaves nothing behind if it throws. */
  open(command: Command, scratch: Scratch): Starter;
}

export type StartRequest = Pick<
  RunRequest,
  'input' | 'args' | 'wire' | 'countsExits' | 'startsAfresh' | 'stopAfterCpuMs'
>;

/** Starts one command again and again, one run at a time. It sets the stack, and the cap on the size of a file. */
export interface Starter {
  start(request: StartRequest): Promise<Run>;
  /** Makes a `start` that is pending give up. */
  interrupt(): void;
  /** Only between runs. */
  close(): void;
}

/** A program that has been started, with all that it starts. */
export interface Run {
  /** Settles once the program has ended, and nothing of it is left. */
  readonly ended: Promise<Ending>;
  /** The process group by which the watchdog can measure it too. */
  readonly group?: number;
  /** Whether the back end serves a wire's `directLine`. */
  readonly hasDirectLine?: boolean;
  measure(): Reading;
  kill(): void;
}

/** A run so far. What the back end cannot measure is left out. */
export interface Reading {
  readonly cpuMs?: number;
  readonly peakKiB?: number;
  /** Processes and threads. */
  readonly taskCount?: number;
  /** Whether any of them is on a core, or waiting for one. */
  readonly wantsCore?: boolean;
  /** In place of `wantsCore`: the most tasks that have wanted each of the machine's cores. Infinite while in doubt. */
  readonly loadPerCore?: number;
  /** Where its ordinary calls wait for the judge: how long the judge has worked on them. */
  readonly servedMs?: number;
  /** The longer of standard output and standard error. */
  readonly streamBytes?: number;
  /** In files that were deleted, or never had a name. */
  readonly unnamedFileBytes?: number;
}

export interface Ending extends Omit<RunResult, 'stoppedFor' | 'wallMs'> {
  readonly streamBytes: number;
  /** False if it is known to have ended by itself. */
  readonly wasKilled: boolean;
  /** It failed for want of a stack that it was promised, and that the hard limit did not allow. */
  readonly ranOutOfStack?: boolean;
  /** True saves the supervisor a look. */
  readonly leftFolderEmpty: boolean;
}
