import { closeSync, fstatSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage, JudgeError } from '../core/errors.ts';
import { createFile, leftFile, removeTree } from './files.ts';
import { connectWire } from './portable-wire.ts';
import type { Box, Command, Runner, RunRequest, RunResult, StopReason } from './runner.ts';
import { Scratch } from './scratch.ts';
import { ulimitCommands } from './ulimits.ts';

const WATCH_EVERY_MS = 10;
const ON_WINDOWS = process.platform === 'win32';

export function portableRunner(reason: string): Runner {
  const notes = [
    `The portable back end is in use because ${reason}.`,
    'No sandbox: programs run with all of your rights.',
    'CPU time and memory are not measured: wall time decides TLE, and the memory limit is not enforced.',
  ];
  return { info: { backend: 'portable', sandboxed: false, notes }, open: (command) => new PortableBox(command) };
}

/** Where there is a POSIX shell, it raises the stack and caps files before the program starts. */
function limitedArgv({ argv, limits }: Command): readonly string[] {
  if (ON_WINDOWS) return argv;
  return ['/bin/sh', '-c', `{ ${ulimitCommands(limits)}; } 2>/dev/null; exec "$@"`, 'sh', ...argv];
}

class PortableBox implements Box {
  readonly folder: string;
  readonly #command: Command;
  readonly #scratch: Scratch;
  #cancelled = false;
  #kill: () => void = () => {};
  #lastRun: Promise<unknown> = Promise.resolve();

  constructor(command: Command) {
    this.#command = command;
    this.#scratch = new Scratch(command);
    this.folder = this.#scratch.workFolder;
  }

  run(request: RunRequest): Promise<RunResult> {
    const result = this.#run(request);
    this.#lastRun = result.catch(() => {});
    return result;
  }

  readonly cancel = (): void => {
    this.#cancelled = true;
    this.#kill();
  };

  async close(): Promise<void> {
    this.cancel();
    await this.#lastRun;
    this.#scratch.remove();
  }

  async #run(request: RunRequest): Promise<RunResult> {
    const { execa, execaSync } = await import('execa');
    if (this.#cancelled) throw new JudgeError('the run was cancelled');
    const paths = ['stdin', 'stdout', 'stderr'].map((name) => join(this.#scratch.root, name));
    for (const path of paths) removeTree(path);
    createFile(paths[0], request.input);
    this.#scratch.reset(request.files);
    const descriptors = paths.map((path, index) => openSync(path, index === 0 ? 'r' : 'w'));
    const { outputBytes } = this.#command.limits;
    const floods = (): boolean =>
      descriptors.slice(1).some((descriptor) => fstatSync(descriptor).size > outputBytes) ||
      this.#scratch.overflows(outputBytes);

    const { wire } = request;
    const [file, ...args] = [...limitedArgv(this.#command), ...(request.args ?? [])];
    const subprocess = execa(file, args, {
      cwd: this.folder,
      env: this.#scratch.env,
      extendEnv: false,
      // execa's types list only descriptors up to 9, but it passes any on.
      stdio: (wire ? ['pipe', 'pipe', descriptors[2]] : descriptors) as [0, 1, 2] | ['pipe', 'pipe', 2],
      buffer: false,
      // A process group of its own, so that its children can be ended with it.
      detached: !ON_WINDOWS,
      reject: false,
    });
    const startedAtMs = performance.now();
    const chargedMs = (): number => Math.max(0, performance.now() - startedAtMs - (wire?.excusedMs() ?? 0));
    const { pid } = subprocess;
    this.#kill = (): void => {
      if (pid === undefined) return;
      if (ON_WINDOWS) {
        if (subprocess.exitCode === null) execaSync('taskkill', ['/pid', `${pid}`, '/t', '/f'], { reject: false });
        return;
      }
      try {
        process.kill(-pid, 'SIGKILL');
      } catch {
        // The whole group has ended already.
      }
    };

    let stoppedFor: StopReason | undefined;
    // With no CPU clock to read, wall time stands in for it.
    const stopAfterMs = Math.min(request.stopAfterCpuMs, request.stopAfterWallMs);
    const watch = setInterval(() => {
      if (floods()) stoppedFor ??= 'output';
      else if (chargedMs() > stopAfterMs) stoppedFor ??= 'wall';
      if (stoppedFor) this.#kill();
    }, WATCH_EVERY_MS);
    let isRunning = true;
    if (wire) {
      const takeTheRest = connectWire(wire, subprocess.stdin, subprocess.stdout);
      // Its children would keep the pipes open.
      subprocess.once('exit', this.#kill).once('exit', takeTheRest);
      const stop = (reason?: StopReason): void => {
        stoppedFor ??= reason;
        if (isRunning) this.#kill();
      };
      wire.onStart({ stop, cpuMs: () => 0 });
    }
    const ended = await subprocess;
    const wallMs = chargedMs();
    isRunning = false;
    clearInterval(watch);
    this.#kill();
    this.#kill = (): void => {};
    if (ended.signal === 'SIGXFSZ' || floods()) stoppedFor ??= 'output';
    for (const descriptor of descriptors) closeSync(descriptor);
    if (pid === undefined) throw new JudgeError(`cannot start ${file}: ${errorMessage(ended.cause)}`);
    if (this.#cancelled) throw new JudgeError('the run was cancelled');
    return {
      exitCode: ended.exitCode ?? null,
      signal: ended.signal ?? null,
      stoppedFor,
      cpuMs: null,
      memoryKiB: null,
      wallMs,
      stdout: leftFile(paths[1]) ?? [],
      stderr: leftFile(paths[2]) ?? [],
    };
  }
}
