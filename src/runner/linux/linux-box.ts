import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { JudgeError } from '../../core/errors.ts';
import type { Box, Command, RunRequest, RunResult, StopReason, Wire } from '../runner.ts';
import { Scratch } from '../scratch.ts';
import { spawnConfined } from './confine.ts';
import { Gate } from './gate.ts';
import { GroupMeter, type Usage } from './group-meter.ts';
import { Janitor } from './janitor.ts';
import { execFailure, Launcher } from './launcher.ts';
import { checked, close, mkfifo, setpgid, syscall } from './libc.ts';
import { MemoryFile } from './memory-file.ts';
import { OpenFolder } from './open-folder.ts';
import { Pipes } from './pipes.ts';
import { readable } from './poller.ts';
import { reap } from './reap.ts';
import { spawnGroup } from './spawn.ts';
import { syscallNumber } from './syscall-numbers.ts';

const SAMPLE_EVERY_MS = 10;
/** A shell can be killed from outside, or fail to fork while a neighbouring run is multiplying. */
const RESTART_DELAYS_MS = [0, 200, 2000];

interface Running {
  readonly meter: GroupMeter;
  readonly request: RunRequest;
  stoppedFor: StopReason | undefined;
}

export class LinuxBox implements Box {
  readonly folder: string;
  readonly #command: Command;
  readonly #sandboxed: boolean;
  readonly #shellPath: string;
  readonly #scratch: Scratch;
  readonly #openFolder: OpenFolder;
  readonly #janitor: Janitor;
  readonly #streams: readonly MemoryFile[];
  /** Standard input and output of an interactive command. */
  readonly #fifoPaths: readonly string[];
  readonly #gate: Gate = new Gate();
  #launcher: Launcher | undefined;
  #running: Running | undefined;
  // One timer for all runs, since setting one up costs a few per cent of a short run.
  readonly #sampler: NodeJS.Timeout;
  #lastRun: Promise<unknown> = Promise.resolve();
  #cancelled = false;
  #folderIsEmpty = true;

  constructor(command: Command, sandboxed: boolean, shellPath: string) {
    this.#shellPath = shellPath;
    this.#sandboxed = sandboxed;
    this.#scratch = new Scratch(command);
    this.#fifoPaths = command.interactive ? ['stdin', 'stdout'].map((name) => join(this.#scratch.root, name)) : [];
    for (const path of this.#fifoPaths) checked('mkfifo', mkfifo(path, 0o600));
    this.#command = { ...command, writable: [...(command.writable ?? []), ...this.#fifoPaths] };
    this.folder = this.#scratch.workFolder;
    this.#openFolder = new OpenFolder(this.folder);
    this.#janitor = new Janitor(this.#scratch.root);
    this.#streams = [new MemoryFile(), new MemoryFile(), new MemoryFile()];
    this.#sampler = setInterval(() => this.#sample(), SAMPLE_EVERY_MS).unref();
  }

  run(request: RunRequest): Promise<RunResult> {
    const result = this.#run(request);
    this.#lastRun = result;
    return result;
  }

  readonly cancel = (): void => {
    this.#cancelled = true;
    this.#running?.meter.kill();
    this.#launcher?.interrupt();
  };

  async close(): Promise<void> {
    this.cancel();
    await this.#lastRun.catch(() => {});
    clearInterval(this.#sampler);
    this.#launcher?.close();
    this.#gate.close();
    for (const stream of this.#streams) stream.close();
    this.#openFolder.close();
    this.#scratch.remove();
    this.#janitor.dismiss();
  }

  async #run(request: RunRequest): Promise<RunResult> {
    const [stdin, stdout, stderr] = this.#streams;
    const { outputBytes } = this.#command.limits;
    this.#throwIfCancelled();
    stdin.reset(request.input);
    stdout.reset();
    stderr.reset();
    this.#scratch.reset(request.files, this.#folderIsEmpty);
    this.#folderIsEmpty = false;

    const pid = await this.#parkedProcess();
    const exit = checked('pidfd_open', syscall(syscallNumber('pidfd_open'), pid, 0, 0));
    const meter = new GroupMeter(pid);
    const running: Running = { meter, request, stoppedFor: undefined };
    this.#running = running;
    this.#gate.group = pid;
    this.#janitor.guard(pid);
    let pipes: Pipes | undefined;
    let usage: Usage;
    try {
      pipes = request.wire && (await this.#releaseOnWire(running, request.wire));
      if (this.#cancelled || !(pipes || this.#launcher?.release(request.args ?? []))) meter.kill();
      await readable(exit);
    } finally {
      close(exit);
      this.#running = undefined;
      usage = meter.finish();
      pipes?.close();
      this.#gate.group = undefined;
      this.#janitor.guard(0);
    }
    this.#throwIfCancelled();

    let { stoppedFor } = running;
    // A program that ended by itself was not stopped, however late the judge came to look.
    if (stoppedFor === 'wall' && usage.signal !== 'SIGKILL') stoppedFor = undefined;
    const [stdoutBytes, stderrBytes] = [stdout.finalSizeBytes(), stderr.finalSizeBytes()];
    this.#folderIsEmpty = this.#openFolder.isEmpty();
    const overflowed =
      Math.max(stdoutBytes, stderrBytes) > outputBytes ||
      (!this.#folderIsEmpty && this.#scratch.overflows(outputBytes));
    if (overflowed || usage.signal === 'SIGXFSZ') stoppedFor ??= 'output';
    const messages = stderr.bytes(stderrBytes);
    const failure = execFailure(usage.exitCode, messages);
    if (failure) throw new JudgeError(`the program cannot be started: ${failure}`);
    return Object.assign(usage, { stoppedFor, stdout: stdout.bytes(stdoutBytes), stderr: messages });
  }

  async #releaseOnWire(running: Running, wire: Wire): Promise<Pipes> {
    const { meter, request } = running;
    const pipes = new Pipes(this.#fifoPaths, wire);
    if (this.#cancelled || !(await this.#launcher?.releaseOnto(this.#fifoPaths, request.args ?? []))) meter.kill();
    pipes.connect();
    wire.onStart({
      stop: (reason) => {
        running.stoppedFor ??= reason;
        if (this.#running === running) meter.kill();
      },
      cpuMs: () => meter.sampledCpuMs,
    });
    return pipes;
  }

  #sample(): void {
    this.#launcher?.interruptIfSilent();
    const running = this.#running;
    // Most runs are over in a millisecond, and are never worth a look.
    if (!running || running.meter.wallMs < SAMPLE_EVERY_MS / 2) return;
    const { memoryKiB, outputBytes } = this.#command.limits;
    const floods = (): boolean =>
      this.#streams.slice(1).some(({ descriptor }) => fstatSync(descriptor).size > outputBytes) ||
      this.#scratch.overflows(outputBytes);
    running.stoppedFor ??= running.meter.sample(running.request, memoryKiB) ?? (floods() ? 'output' : undefined);
    if (running.stoppedFor) running.meter.kill();
  }

  /** A live child that leads a process group of its own, and is about to exec the command. */
  async #parkedProcess(): Promise<number> {
    for (let attempt = 0; ; attempt++) {
      this.#launcher ??= await Launcher.start(this.#command, {
        shellPath: this.#shellPath,
        scratch: this.#scratch,
        streams: this.#streams.map(({ descriptor }) => descriptor),
        spawn: (plan) =>
          this.#sandboxed ? spawnConfined(plan, this.#command, this.#scratch, this.#gate) : spawnGroup(plan),
      });
      const pid = await this.#launcher.nextParked();
      if (pid !== undefined && !reap(pid, 'peek') && setpgid(pid, pid) === 0) return pid;
      this.#launcher.close();
      this.#launcher = undefined;
      this.#throwIfCancelled();
      if (attempt === RESTART_DELAYS_MS.length)
        throw new JudgeError(`${this.#shellPath} keeps failing to start the program`);
      await sleep(RESTART_DELAYS_MS[attempt]);
    }
  }

  #throwIfCancelled(): void {
    if (this.#cancelled) throw new JudgeError('the run was cancelled');
  }
}
