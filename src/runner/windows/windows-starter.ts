import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { patiently } from '../../files/patiently.ts';
import type { Run, Starter, StartRequest } from '../backend.ts';
import { type Command, PROGRAM_FOLDER } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { WIN } from './abi.ts';
import { Job } from './job.ts';
import { markLow } from './low-integrity.ts';
import { spawn } from './spawn.ts';
import { withStack } from './stack.ts';
import { failedStart } from './start-failure.ts';
import { Pipes, StreamFiles } from './streams.ts';
import { type Handle, WindowsError } from './win32.ts';
import { WindowsRun } from './windows-run.ts';

/** A virus scanner may hold a new executable for a while. */
const BUSY = { tryCount: 50, pauseMs: 100 };

export interface Confinement {
  readonly token: Handle;
  readonly barsDesktop: boolean;
}

/** The box's own copy of a native program gets the stack. A tool's file is not ours to change. */
function raiseStack({ argv: [path], files, limits }: Command, scratch: Scratch): void {
  const name = path.startsWith(PROGRAM_FOLDER) ? posix.relative(PROGRAM_FOLDER, path) : '';
  const executable = files?.get(name);
  const patched = executable && withStack(executable, limits.memoryKiB);
  if (patched) patiently(() => writeFileSync(join(scratch.programFolder, name), patched));
}

export class WindowsStarter implements Starter {
  readonly #command: Command;
  readonly #scratch: Scratch;
  readonly #confinement: Confinement | undefined;
  readonly #files: StreamFiles;
  #isInterrupted = false;

  constructor(command: Command, scratch: Scratch, confinement: Confinement | undefined) {
    this.#command = command;
    this.#scratch = scratch;
    // A compiler's cache that was marked as low could be rewritten by any program. So that compiler keeps its rights.
    this.#confinement = command.writable?.length ? undefined : confinement;
    if (this.#confinement) markLow(scratch.workFolder);
    raiseStack(command, scratch);
    this.#files = new StreamFiles(scratch.root);
  }

  async start(request: StartRequest): Promise<Run> {
    for (let tryCount = 1; ; tryCount++) {
      try {
        return this.#startNow(request);
      } catch (error) {
        if (!(error instanceof WindowsError)) throw error;
        const mayPass = error.errorNumber === WIN.ERROR_SHARING_VIOLATION && tryCount < BUSY.tryCount;
        if (!mayPass || this.#isInterrupted) return failedStart(this.#command, error, !!this.#confinement);
        await sleep(BUSY.pauseMs);
      }
    }
  }

  interrupt(): void {
    this.#isInterrupted = true;
  }

  close(): void {
    this.#files.close();
  }

  #startNow({ input, args = [], wire, stopAfterCpuMs }: StartRequest): Run {
    const { argv, limits } = this.#command;
    const { workFolder: folder, env } = this.#scratch;
    const files = this.#files.reset(input);
    const job = new Job({ stopAfterCpuMs, memoryKiB: limits.memoryKiB }, this.#confinement?.barsDesktop ?? false);
    let pipes: Pipes | undefined;
    try {
      pipes = wire && new Pipes();
      const streams = pipes ? [...pipes.handles, files[2]] : files;
      const token = this.#confinement?.token;
      const child = spawn({ argv: [...argv, ...args], folder, env, streams, job: job.handle, token });
      return new WindowsRun(job, child, this.#files, wire && pipes?.connect(wire));
    } catch (error) {
      job.close();
      if (error instanceof WindowsError) pipes?.discard();
      throw error;
    }
  }
}
