import type { Readable, Writable } from 'node:stream';
import type { ByteSource } from '../core/bytes.ts';
import type { Limits } from '../core/limits.ts';

/** Relative to the working folder. */
export const PROGRAM_FOLDER = '../program';

/** A program, and the world that it may see. */
export interface Command {
  /** The first word is a path. */
  readonly argv: readonly string[];
  /** The program's own files, by relative path. Runs find them, read-only, in `PROGRAM_FOLDER`. */
  readonly files?: ReadonlyMap<string, Uint8Array>;
  readonly env: Readonly<Record<string, string>>;
  /** Files and folders that it may read and execute, besides the system's. */
  readonly readable: readonly string[];
  /** Folders that it may change, besides its own. */
  readonly writable?: readonly string[];
  /** Paths that stay unreadable even where they lie inside a readable folder. */
  readonly hidden: readonly string[];
  readonly limits: Limits;
  /** Starts it with a collector that spares memory instead of time. */
  readonly frugal?: (limits: Limits) => Command;
  /** A compiler runs none of a source's code, and its limits are wide. So it can be watched less closely. */
  readonly isCompiler?: boolean;
  /** It starts Python on one file, with none of the user's settings, so its runs may share the interpreter's start. */
  readonly isPlainPython?: boolean;
  /** Whether its runs have a `wire`. */
  readonly interactive?: boolean;
  /** Whether it may read its own entry in /proc, which slows every `open`. Default: if its files show a need to. */
  readonly readsOwnProc?: boolean;
}

/** A run in progress. It is harmless to use once the run is over. */
export interface RunHandle {
  /** Whether its back end could repeat it on a wire's `directLine`. */
  readonly hasDirectLine: boolean;
  stop(reason?: StopReason): void;
  /** The wall time so far in which it was on a core, or waiting for one or for the judge, or 0 where the back end cannot tell. */
  busyMs(): number;
}

/** Live streams that take the place of a run's standard input and output. */
export interface Wire {
  readonly input: Readable;
  /** The runner never ends it. */
  readonly output: Writable;
  /**
   * Two runs whose wires have the same object here talk over pipes of their own, on one core, and the streams carry
   * only what is said to a side that has gone. See `RunHandle.hasDirectLine`.
   */
  readonly directLine?: object;
  onStart(handle: RunHandle): void;
  /** The program has closed its standard output, perhaps by ending. */
  onOutputEnd(): void;
  /** The wall time so far that is not to be held against the program. */
  excusedMs(): number;
}

export interface RunRequest {
  readonly input: ByteSource;
  /** Added to the command's arguments. */
  readonly args?: readonly string[];
  /** Put into the otherwise empty working folder, by relative path. */
  readonly files?: ReadonlyMap<string, ByteSource>;
  readonly wire?: Wire;
  /** Reads the time of every process as it ends, which is slower. For a program that has had `missedCpu`. */
  readonly countsExits?: boolean;
  /** Shares its start with no other run, which is slower. For figures that decide a verdict. */
  readonly startsAfresh?: boolean;
  /** When to stop the program. Whether it broke the time limit is for the caller to say. */
  readonly stopAfterCpuMs: number;
  readonly stopAfterWallMs: number;
}

export type StopReason = 'cpu' | 'wall' | 'memory' | 'output' | 'tasks';

/** The byte sources are valid until the box runs again or closes. */
export interface RunResult {
  /** Null when a signal ended the program. */
  readonly exitCode: number | null;
  readonly signal: string | null;
  /** The first limit that the runner saw broken. */
  readonly stoppedFor: StopReason | undefined;
  /** Null where the back end cannot measure it. */
  readonly cpuMs: number | null;
  /** `cpuMs` may be too low, since the kernel drops the time of children whose parent ignores SIGCHLD. */
  readonly missedCpu?: boolean;
  readonly memoryKiB: number | null;
  /** `memoryKiB` may be too low by this much, since a run that shared its start need not touch all of it again. */
  readonly missedKiB?: number;
  readonly wallMs: number;
  readonly stdout: ByteSource;
  readonly stderr: ByteSource;
}

/** Runs one command many times, one run at a time, each in an emptied folder. */
export interface Box {
  /** The working folder, which keeps what a run wrote until the next run. */
  readonly folder: string;
  run(request: RunRequest): Promise<RunResult>;
  /** Whether another program can follow in it: it is sound, idle, and kept its own from touching anything that lasts. */
  readonly isSwitchable?: boolean;
  /** Makes it run this command from now on, if that needs the very same sandbox. Nothing of the old program stays. */
  switchTo?(command: Command): boolean;
  /** Makes the run in progress, and every later one, reject. */
  readonly cancel: () => void;
  /** Cancels, and leaves no process or file. */
  close(): Promise<void>;
}

export type BackendName = 'linux' | 'windows' | 'portable';

export interface RunnerInfo {
  /** For people and for fingerprints. Code asks the other fields. */
  readonly backend: BackendName;
  readonly sandboxed: boolean;
  /** Whether runs have a `cpuMs` and a `memoryKiB`. Reports from 0.1.0 do not say. */
  readonly measuresCpu?: boolean;
  readonly measuresMemory?: boolean;
  /** What this runner cannot do and why, for people. */
  readonly notes: readonly string[];
}

export interface Runner {
  readonly info: RunnerInfo;
  open(command: Command): Box;
}
