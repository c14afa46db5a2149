import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { JudgeError } from '../../core/errors.ts';
import type { Box, Command, RunRequest, RunResult, StopReason } from '../runner.ts';
import { removeTree, WorkingFolder } from '../scratch.ts';
import { temporaryFolder } from '../temporary.ts';
import { spawnConfined } from './confine.ts';
import { Gate } from './gate.ts';
import { GroupMeter } from './group-meter.ts';
import { Janitor } from './janitor.ts';
import { Launcher } from './launcher.ts';
import { checked, close, setpgid, syscall } from './libc.ts';
import { MemoryFile } from './memory-file.ts';
import { readable } from './poller.ts';
import { reap } from './reap.ts';
import { spawnGroup } from './spawn.ts';
import { syscallNumber } from './syscall-numbers.ts';

const SAMPLE_EVERY_MS = 10;
/** A shell can be killed from outside, or fail to fork while a neighbouring run is multiplying. */
const RESTART_DELAYS_MS = [0, 200, 2000];

export class LinuxBox implements Box {
  readonly folder: string;
  readonly #command: Command;
  readonly #sandboxed: boolean;
  readonly #shellPath: string;
  readonly #root: string = temporaryFolder();
  readonly #janitor: Janitor = new Janitor(this.#root);
  readonly #working: WorkingFolder = new WorkingFolder(join(this.#root, 'work'));
  readonly #streams: readonly MemoryFile[] = [new MemoryFile(), new MemoryFile(), new MemoryFile()];
  readonly #gate: Gate = new Gate();
  #launcher: Launcher | undefined;
  #meter: GroupMeter | undefined;
  #lastRun: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(command: Command, sandboxed: boolean, shellPath: string) {
    this.#shellPath = shellPath;
    this.#command = command;
    this.#sandboxed = sandboxed;
    this.folder = this.#working.path;
  }

  run(request: RunRequest): Promise<RunResult> {
    const result = this.#run(request);
    this.#lastRun = result;
    return result;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#meter?.kill();
    this.#launcher?.interrupt();
    await this.#lastRun.catch(() => {});
    this.#launcher?.close();
    this.#gate.close();
    for (const stream of this.#streams) stream.close();
    removeTree(this.#root);
    this.#janitor.dismiss();
  }

  async #run(request: RunRequest): Promise<RunResult> {
    const [stdin, stdout, stderr] = this.#streams;
    const { memoryKiB, outputBytes } = this.#command.limits;
    this.#throwIfClosed();
    stdin.reset(request.input);
    stdout.reset();
    stderr.reset();
    this.#working.reset(request.files);

    const pid = await this.#parkedProcess();
    const exit = checked('pidfd_open', syscall(syscallNumber('pidfd_open'), pid, 0, 0));
    const meter = new GroupMeter(pid);
    this.#meter = meter;
    this.#gate.group = pid;
    this.#janitor.guard(pid);
    if (this.#closed || !this.#launcher?.release(request.args ?? [])) meter.kill();

    let stoppedFor: StopReason | undefined;
    const floods = (): boolean =>
      [stdout, stderr].some(({ descriptor }) => fstatSync(descriptor).size > outputBytes) ||
      this.#working.overflows(outputBytes, false);
    const sampler = setInterval(() => {
      stoppedFor ??= meter.sample(request, memoryKiB) ?? (floods() ? 'output' : undefined);
      if (stoppedFor) meter.kill();
    }, SAMPLE_EVERY_MS);
    await readable(exit);
    clearInterval(sampler);
    close(exit);
    this.#meter = undefined;
    const usage = meter.finish();
    this.#gate.group = undefined;
    this.#janitor.guard(0);
    this.#throwIfClosed();

    // A program that ended by itself was not stopped, however late the judge came to look.
    if (stoppedFor === 'wall' && usage.signal !== 'SIGKILL') stoppedFor = undefined;
    const [stdoutBytes, stderrBytes] = [stdout.finalSizeBytes(), stderr.finalSizeBytes()];
    const overflowed = this.#working.overflows(outputBytes, true) || Math.max(stdoutBytes, stderrBytes) > outputBytes;
    if (overflowed || usage.signal === 'SIGXFSZ') stoppedFor ??= 'output';
    return { ...usage, stoppedFor, stdout: stdout.bytes(stdoutBytes), stderr: stderr.bytes(stderrBytes) };
  }

  /** A live child that leads a process group of its own, and is about to exec the command. */
  async #parkedProcess(): Promise<number> {
    for (let attempt = 0; ; attempt++) {
      this.#launcher ??= await Launcher.start(this.#command, {
        shellPath: this.#shellPath,
        folder: this.folder,
        streams: this.#streams.map(({ descriptor }) => descriptor),
        spawn: (plan) =>
          this.#sandboxed ? spawnConfined(plan, this.#command, this.folder, this.#gate) : spawnGroup(plan),
      });
      const pid = await this.#launcher.nextParked();
      if (pid !== undefined && !reap(pid, 'peek') && setpgid(pid, pid) === 0) return pid;
      this.#launcher.close();
      this.#launcher = undefined;
      this.#throwIfClosed();
      if (attempt === RESTART_DELAYS_MS.length) throw new JudgeError(`${this.#shellPath} keeps failing to start the program`);
      await sleep(RESTART_DELAYS_MS[attempt]);
    }
  }

  #throwIfClosed(): void {
    if (this.#closed) throw new JudgeError('the run was cancelled');
  }
}
