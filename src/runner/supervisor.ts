import { existsSync, statSync } from 'node:fs';
import { JudgeError } from '../core/errors.ts';
import type { Backend, Starter } from './backend.ts';
import { explained, machineFault } from './machine-faults.ts';
import { RunWatch } from './run-watch.ts';
import type { Box, Command, Runner, RunRequest, RunResult } from './runner.ts';
import { Scratch } from './scratch.ts';
import { SAMPLE_EVERY_MS, startWatchdog, WatchdogPost } from './watchdog.ts';

const LONG_RUN_MS = 100;
const TICKS_PER_COMPILER_SAMPLE = 5;

/** All that a box is made from, but for what its files hold. A sandbox's rules do not follow a folder that is replaced. */
function settingsOf({ files, ...settings }: Command): string {
  const { readable, writable = [], hidden } = settings;
  const inodes = [...readable, ...writable, ...hidden].map((path) => existsSync(path) && statSync(path).ino);
  return JSON.stringify([settings, !!files?.size, inodes]);
}

/** Runs programs on a back end, under the same limits on every one. */
export function supervise(backend: Backend): Runner {
  return { info: backend.info, open: (command) => new SupervisedBox(backend, command) };
}

class SupervisedBox implements Box {
  readonly folder: string;
  readonly #backend: Backend;
  #command: Command;
  readonly #settings: string;
  readonly #scratch: Scratch;
  readonly #starter: Starter;
  // One timer for all runs, since setting one up costs a few per cent of a short run.
  readonly #sampler: NodeJS.Timeout;
  readonly #post: WatchdogPost | undefined;
  #watch: RunWatch | undefined;
  #lastRun: Promise<unknown> = Promise.resolve();
  #cancelled = false;
  #folderIsEmpty = true;
  /** Nothing is under way, and nothing has gone wrong. */
  #isAtRest = true;
  #tickCount = 0;

  constructor(backend: Backend, command: Command) {
    this.#backend = backend;
    this.#command = command;
    this.#settings = settingsOf(command);
    this.#scratch = new Scratch(command, backend.startJanitor, backend.streamsAreOnDisk ?? false);
    this.folder = this.#scratch.workFolder;
    try {
      this.#scratch.install(command);
      this.#starter = backend.open(command, this.#scratch);
    } catch (error) {
      this.#scratch.remove();
      throw explained(error);
    }
    if (backend.info.measuresMemory) this.#post = new WatchdogPost(command.limits, this.#scratch.root, this.folder);
    this.#sampler = setInterval(() => this.#sample(), SAMPLE_EVERY_MS).unref();
  }

  run(request: RunRequest): Promise<RunResult> {
    const result = this.#run(request);
    this.#lastRun = result;
    return result;
  }

  get isSwitchable(): boolean {
    return this.#backend.confinesAlike !== undefined && this.#isAtRest && !this.#cancelled;
  }

  switchTo(command: Command): boolean {
    const isAlike = this.isSwitchable && settingsOf(command) === this.#settings;
    if (!isAlike || !this.#backend.confinesAlike?.(this.#command, command)) return false;
    this.#isAtRest = false;
    try {
      this.#scratch.uninstall();
      this.#scratch.install(command);
    } catch (error) {
      throw explained(error);
    }
    this.#command = command;
    this.#folderIsEmpty = true;
    this.#isAtRest = true;
    return true;
  }

  readonly cancel = (): void => {
    this.#cancelled = true;
    this.#watch?.stop();
    this.#starter.interrupt();
  };

  async close(): Promise<void> {
    this.cancel();
    await this.#lastRun.catch(() => {});
    clearInterval(this.#sampler);
    this.#post?.close();
    this.#starter.close();
    this.#scratch.remove();
  }

  async #run(request: RunRequest): Promise<RunResult> {
    this.#throwIfCancelled();
    const wasAtRest = this.#isAtRest;
    this.#isAtRest = false;
    try {
      const wasEmpty = this.#folderIsEmpty;
      this.#folderIsEmpty = false;
      this.#scratch.reset(request.files, wasEmpty);
      const run = await this.#starter.start(request);
      const watch = new RunWatch(run, request, this.#command.limits, this.#scratch);
      this.#watch = watch;
      this.#post?.begin(run.group ?? 0, watch.allowance);
      if (this.#cancelled) watch.stop();
      request.wire?.onStart(watch);
      const ending = await run.ended;
      this.#folderIsEmpty = ending.leftFolderEmpty;
      const result = watch.result(ending, this.#post?.end());
      const fault = watch.brokeLimit ? undefined : machineFault(this.#backend, this.#command, request, ending);
      if (fault) throw fault;
      this.#isAtRest = wasAtRest;
      return result;
    } catch (error) {
      throw explained(error);
    } finally {
      this.#watch = undefined;
      this.#post?.end();
      this.#throwIfCancelled();
    }
  }

  #sample(): void {
    this.#post?.tick();
    const wallMs = this.#watch?.wallMs ?? 0;
    if (wallMs > LONG_RUN_MS) startWatchdog();
    if (this.#command.isCompiler && ++this.#tickCount % TICKS_PER_COMPILER_SAMPLE !== 0) return;
    // Most runs are over in a millisecond, and are never worth a look.
    if (wallMs >= SAMPLE_EVERY_MS / 2) this.#watch?.sample();
  }

  #throwIfCancelled(): void {
    if (this.#cancelled) throw new JudgeError('the run was cancelled');
  }
}
