import { fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { readText } from '../../core/bytes.ts';
import { JudgeError } from '../../core/errors.ts';
import { KIB } from '../../core/units.ts';
import type { Ending, Run, Starter, StartRequest } from '../backend.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import type { HardLimits } from '../ulimits.ts';
import { unwrappedUsage, wrappedCommand } from './bubblewrap.ts';
import { spawnConfined } from './confine.ts';
import type { Confinement } from './confinement.ts';
import { shareCore } from './cores.ts';
import { BLIND_TRACER, FaultTracer, type Tracer } from './fault-tracer.ts';
import { Gate } from './gate.ts';
import { GroupMeter } from './group-meter.ts';
import { execFailure, Launcher } from './launcher.ts';
import { copyOrLend, LENT_PATH } from './lent-input.ts';
import { checked, close, setpgid, syscall } from './libc.ts';
import { MemoryFile } from './memory-file.ts';
import { OpenFolder } from './open-folder.ts';
import { coverEntry, coverFolder, makeCover } from './own-entry.ts';
import type { Seeker } from './path-calls.ts';
import { makeFifos, Pipes } from './pipes.ts';
import { readable } from './poller.ts';
import { installPythonBatch } from './python-batch.ts';
import { reap } from './reap.ts';
import { readsOwnProc } from './served-files.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { syscallNumber } from './syscall-numbers.ts';

/** A shell can be killed from outside, or fail to fork while a neighbouring run is multiplying. */
const RESTART_DELAYS_MS = [0, 200, 2000];

export interface LinuxSite {
  readonly confinement: Confinement;
  readonly shellPath: string;
  readonly hardLimits: HardLimits;
}

/** What is fixed for all of a launcher's runs. */
interface Manner {
  readonly countsExits: boolean;
  readonly forksPython: boolean;
  readonly lentPath?: string;
}

export class LinuxStarter implements Starter {
  readonly #command: Command;
  readonly #site: LinuxSite;
  readonly #scratch: Scratch;
  readonly #held: { close(): void }[] = [];
  readonly #openFolder: OpenFolder;
  readonly #streams: readonly MemoryFile[];
  readonly #gate: Gate;
  readonly #hidesPathsFrom: Seeker | undefined;
  readonly #coversEntry: boolean;
  readonly #isWrapped: boolean;
  #canForkPython: boolean;
  #manner: Manner = { countsExits: false, forksPython: false };
  #launcher: Launcher | undefined;
  #interrupted = false;

  constructor(command: Command, scratch: Scratch, site: LinuxSite) {
    this.#site = site;
    this.#scratch = scratch;
    const { files, hasGate, hasTree } = site.confinement;
    this.#isWrapped = typeof files === 'object';
    this.#coversEntry = hasTree && !hasGate && readsOwnProc(command);
    const seeker = command.isCompiler ? 'compiler' : 'program';
    this.#hidesPathsFrom = site.confinement.hidesPaths ? seeker : undefined;
    this.#gate = new Gate(scratch.root);
    this.#canForkPython = !!command.isPlainPython && !command.interactive && !this.#isWrapped;
    try {
      if (this.#coversEntry) makeCover(scratch);
      if (this.#canForkPython) installPythonBatch(scratch);
      if (command.interactive) makeFifos(scratch);
      const readable = [...command.readable, site.shellPath, ...(this.#coversEntry ? [coverFolder(scratch)] : [])];
      this.#command = { ...command, readable };
      if (typeof files === 'object')
        this.#command = wrappedCommand(files.bubblewrap, site.shellPath, this.#command, scratch);
      this.#openFolder = this.#hold(new OpenFolder(scratch.workFolder));
      this.#streams = [0, 1, 2].map(() => this.#hold(new MemoryFile()));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  async start(request: StartRequest): Promise<Run> {
    const { args = [], wire, countsExits } = request;
    const [, stdout, stderr] = this.#streams;
    const pid = await this.#parkedProcess(request);
    const meter = new GroupMeter(pid, this.#scratch.root, 'parent');
    if (wire?.directLine) shareCore(pid, wire.directLine);
    this.#gate.begin(pid, !this.#manner.forksPython, countsExits ? meter.sampleCpu : undefined);
    this.#scratch.janitor.guard(pid);
    const tracer = this.#tracerFor(pid);
    let exit = -1;
    let pipes: Pipes | undefined;
    try {
      exit = checked('pidfd_open', syscall(syscallNumber('pidfd_open'), pid, 0, 0));
      if (this.#coversEntry) coverEntry(pid, exit, this.#scratch);
      pipes = wire && new Pipes(this.#scratch, wire);
      const isReleased = pipes ? await this.#launcher?.releaseOnto(pipes.paths, args) : this.#launcher?.release(args);
      if (!isReleased) meter.kill();
      pipes?.connect();
    } catch (error) {
      meter.kill();
      this.#finish(meter, exit, pipes, tracer);
      throw error;
    }
    return {
      group: pid,
      hasDirectLine: true,
      ended: readable(exit).then(() => this.#finish(meter, exit, pipes, tracer)),
      kill: () => meter.kill(),
      measure: () => ({
        ...meter.sample(),
        servedMs: this.#hidesPathsFrom && this.#gate.servedMs,
        streamBytes: Math.max(fstatSync(stdout.descriptor).size, fstatSync(stderr.descriptor).size),
      }),
    };
  }

  interrupt(): void {
    this.#interrupted = true;
    this.#launcher?.interrupt();
  }

  close(): void {
    this.#launcher?.close();
    this.#gate.close();
    for (const held of this.#held) held.close();
  }

  #hold<Held extends { close(): void }>(held: Held): Held {
    this.#held.push(held);
    return held;
  }

  #tracerFor(pid: number): Tracer | undefined {
    const [givenBytes, promisedBytes] = [this.#site.hardLimits.stackBytes, this.#command.limits.memoryKiB * KIB];
    if (givenBytes >= promisedBytes) return undefined;
    return this.#isWrapped ? BLIND_TRACER : new FaultTracer(pid, givenBytes, promisedBytes);
  }

  #finish(meter: GroupMeter, exit: number, pipes: Pipes | undefined, tracer: Tracer | undefined): Ending {
    close(exit);
    const measured = meter.finish();
    const unwrapped = this.#isWrapped ? unwrappedUsage(measured, this.#scratch) : measured;
    const usage = unwrapped ?? measured;
    const { exitCode, cpuMs, memoryKiB } = usage;
    // A filter that allows only harmless signals ends a program that aborts with a signal of its own.
    const signal =
      usage.signal === 'SIGSYS' && this.#site.confinement.signals === 'harmless' ? 'SIGABRT' : usage.signal;
    const ranOutOfStack = tracer?.finish(usage);
    pipes?.close();
    this.#gate.end();
    this.#scratch.janitor.guard(0);
    const [, stdoutFile, stderrFile] = this.#streams;
    const [stdoutBytes, stderrBytes] = [stdoutFile.finalSizeBytes(), stderrFile.finalSizeBytes()];
    const stderr = stderrFile.bytes(stderrBytes);
    const failure = unwrapped ? execFailure(exitCode, stderr) : readText(stderr, KIB).trim();
    if (failure !== undefined) throw new JudgeError(`the program cannot be started: ${failure}`);
    const sharedStart = this.#launcher?.sharedStart;
    return {
      exitCode,
      signal,
      cpuMs: cpuMs + (sharedStart?.cpuMs ?? 0),
      missedCpu: usage.missedCpu && !this.#manner.countsExits,
      memoryKiB: Math.max(memoryKiB, sharedStart?.residentKiB ?? 0),
      missedKiB: sharedStart?.residentKiB,
      stdout: stdoutFile.bytes(stdoutBytes),
      stderr,
      streamBytes: Math.max(stdoutBytes, stderrBytes),
      wasKilled: signal === 'SIGKILL',
      ranOutOfStack,
      leftFolderEmpty: this.#openFolder.isEmpty(),
    };
  }

  #dropLauncher(): void {
    this.#launcher?.close();
    this.#launcher = undefined;
  }

  #spawnShell(plan: SpawnPlan): number {
    const { files, hasGate, hasTree, hasStandstill, signals } = this.#site.confinement;
    const [confines, countsExits] = [files === 'landlock', hasGate && this.#manner.countsExits];
    if (!confines && !countsExits) return spawnProcess(plan);
    const [command, scratch, gate] = [this.#command, this.#scratch, this.#gate];
    const servesOwnProc = confines && hasGate && readsOwnProc(command);
    const options = { confines, hasGate, hidesPathsFrom: this.#hidesPathsFrom, servesOwnProc, countsExits, signals };
    const site = { command, scratch, gate, options, hasTree, hasStandstill, lentPath: this.#manner.lentPath };
    return spawnConfined(plan, site);
  }

  /** Makes the streams ready for a run, and drops a launcher that does not suit it. */
  #prepare({ input, countsExits = false, startsAfresh }: StartRequest, takesShortcuts: boolean): void {
    const { hasTree, hasGate } = this.#site.confinement;
    const [stdin, stdout, stderr] = this.#streams;
    let lentPath: string | undefined;
    // Without the gate, /proc may be open to the program, and names the file.
    if (takesShortcuts && hasTree && hasGate) lentPath = copyOrLend(input, stdin);
    else stdin.reset(input);
    stdout.reset();
    stderr.reset();
    const forksPython = takesShortcuts && this.#canForkPython && !startsAfresh && !lentPath;
    const last = this.#manner;
    if (lentPath || last.lentPath || countsExits !== last.countsExits || forksPython !== last.forksPython)
      this.#dropLauncher();
    this.#manner = { countsExits, forksPython, lentPath };
  }

  /** A live child that leads a process group of its own, and is about to exec the command. */
  async #parkedProcess(request: StartRequest): Promise<number> {
    for (let attempt = 0; ; attempt++) {
      // The interpreter may be one that declines, and the file one that only the judge may read.
      this.#prepare(request, attempt === 0);
      const { forksPython, lentPath } = this.#manner;
      this.#launcher ??= await Launcher.start(this.#command, {
        shellPath: this.#site.shellPath,
        scratch: this.#scratch,
        streams: this.#streams.map(({ descriptor }) => descriptor),
        maxTasks: this.#site.hardLimits.tasks,
        forksPython,
        inputPath: lentPath && LENT_PATH,
        spawn: (plan) => this.#spawnShell(plan),
      });
      const pid = this.#interrupted ? undefined : await this.#launcher?.nextParked();
      if (pid !== undefined && !reap(pid, 'peek') && setpgid(pid, pid) === 0) return pid;
      this.#dropLauncher();
      if (this.#interrupted || attempt === RESTART_DELAYS_MS.length) {
        throw new JudgeError(`${this.#site.shellPath} keeps failing to start the program`);
      }
      if (forksPython) this.#canForkPython = false;
      await sleep(RESTART_DELAYS_MS[attempt]);
    }
  }
}
