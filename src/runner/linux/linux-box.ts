import { fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { JudgeError } from '../../core/errors.ts';
import type { Box, Command, RunRequest, RunResult, StopReason } from '../runner.ts';
import { Scratch } from '../scratch.ts';
import { spawnConfined } from './confine.ts';
import { Gate } from './gate.ts';
import { GroupMeter } from './group-meter.ts';
import { Janitor } from './janitor.ts';
import { execFailure, Launcher } from './launcher.ts';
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
  readonly #scratch: Scratch;
  readonly #janitor: Janitor;
  readonly #streams: readonly MemoryFile[];
  readonly #gate: Gate = new Gate();
  #launcher: Launcher | undefined;
  #meter: GroupMeter | undefined;
  #lastRun: Promise<unknown> = Promise.resolve();
  #cancelled = false;

  constructor(command: Command, sandboxed: boolean, shellPath: string) {
    this.#shellPath = shellPath;
    this.#command = command;
    this.#sandboxed = sandboxed;
    this.#scratch = new Scratch(command);
    this.folder = this.#scratch.workFolder;
    this.#janitor = new Janitor(this.#scratch.root);
    this.#streams = [new MemoryFile(), new MemoryFile(), new MemoryFile()];
  }

  run(request: RunRequest): Promise<RunResult> {
    const result = this.#run(request);
    this.#lastRun = result;
    return result;
  }

  readonly cancel = (): void => {
    this.#cancelled = true;
    this.#meter?.kill();
    this.#launcher?.interrupt();
  };

  async close(): Promise<void> {
    this.cancel();
    await this.#lastRun.catch(() => {});
    this.#launcher?.close();
    this.#gate.close();
    for (const stream of this.#streams) stream.close();
    this.#scratch.remove();
    this.#janitor.dismiss();
  }

  async #run(request: RunRequest): Promise<RunResult> {
    const [stdin, stdout, stderr] = this.#streams;
    const { memoryKiB, outputBytes } = this.#command.limits;
    this.#throwIfCancelled();
    stdin.reset(request.input);
    stdout.reset();
    stderr.reset();
    this.#scratch.reset(request.files);

    const pid = await this.#parkedProcess();
    const exit = checked('pidfd_open', syscall(syscallNumber('pidfd_open'), pid, 0, 0));
    const meter = new GroupMeter(pid);
    this.#meter = meter;
    this.#gate.group = pid;
    this.#janitor.guard(pid);
    if (this.#cancelled || !this.#launcher?.release(request.args ?? [])) meter.kill();

    let stoppedFor: StopReason | undefined;
    const floods = (): boolean =>
      [stdout, stderr].some(({ descriptor }) => fstatSync(descriptor).size > outputBytes) ||
      this.#scratch.overflows(outputBytes, false);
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
    this.#throwIfCancelled();

    // A program that ended by itself was not stopped, however late the judge came to look.
    if (stoppedFor === 'wall' && usage.signal !== 'SIGKILL') stoppedFor = undefined;
    const [stdoutBytes, stderrBytes] = [stdout.finalSizeBytes(), stderr.finalSizeBytes()];
    const overflowed = this.#scratch.overflows(outputBytes, true) || Math.max(stdoutBytes, stderrBytes) > outputBytes;
    if (overflowed || usage.signal === 'SIGXFSZ') stoppedFor ??= 'output';
    const failure = execFailure(usage.exitCode, stderr.bytes(stderrBytes));
    if (failure) throw new JudgeError(`the program cannot be started: ${failure}`);
    return { ...usage, stoppedFor, stdout: stdout.bytes(stdoutBytes), stderr: stderr.bytes(stderrBytes) };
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
