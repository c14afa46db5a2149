// A process's peak memory survives exec, so a program started by Node would report at least Node's. Programs are
// therefore forked from a small resident shell. But only a parent learns a process's exact status and usage, so
// they must become the judge's children, which orphans do: the judge is a child subreaper.
//
// The shell forks a subshell, which forks a pipeline of parked processes and which the judge kills when they are needed.
// A batch spreads the extra fork over many runs, and a pipeline, unlike `&`, leaves SIGINT as it is. The pipes also
// keep order: each parked process waits for the end of its input, which comes when the one before it execs. It then
// reports its pid, and waits for a line of extra arguments as the sign to exec.
//
// The resident shell is itself such an orphan, since the judge can only give a process group to a child that has not
// called exec. Asking for one while it is spawned would need the gate, and a child that waits there before its exec
// holds the gate open by itself, for ever, if the judge dies.

import { closeSync, openSync } from 'node:fs';
import { type ByteSource, readText } from '../../core/bytes.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { ulimitCommands } from '../ulimits.ts';
import { Channel } from './channel.ts';
import { getpgid, kill, SIGKILL, setpgid } from './libc.ts';
import { processState, systemTasks } from './proc.ts';
import { PYTHON_BATCHES, pythonArguments, START_PYTHON_BATCH } from './python-batch.ts';
import { endGroup, reap } from './reap.ts';
import { leakedDescriptors, type SpawnPlan } from './spawn.ts';

const SHELL_BATCHES = { first: 2, max: 32, areForkedAhead: true };
/** The kernel's own bound, for processes that multiply faster than the judge can look. It counts the whole user. */
const SPARE_TASKS = 4096;
/** Only a shell that somebody else has stopped or maimed is silent for this long. */
const SILENCE_MS = 20_000;

const START_BATCH = `cd -P /proc/self || exit
  batch='{ read -r line <&7 && echo "\${PWD##*/}" >&7 && park "$@"; } |'
  while [ $((count -= 1)) -gt 1 ]; do batch=$batch' park "$@" |'; done
  eval "$batch"' { echo forked >&7; park "$@"; }'`;

// Descriptors 3 to 5 are the program's standard streams; 6 reaches the parked process and 7 the shell.
const scriptWith = (startBatch: string): string => `
folder=$1 cpu_s=$2 newline='
'
shift 2
tasks_flag=u; ulimit -u || tasks_flag=p
park() {
  while read -r line; do :; done
  cd -P /proc/self && echo "\${PWD##*/}" >&6 && read -r line <&6 && cd "$folder" || exit
  [ -z "$line" ] || eval "set -- \\"\\$@\\" $line"
  exec "$@" <&3 >&4 2>&5 3<&- 4<&- 5<&- 6<&- 7<&-
}
serve() {
  while read -r count tasks <&7; do
    (
      ulimit -t $cpu_s; ulimit -$tasks_flag $tasks
      ${startBatch}
    )
    echo $? >&7
  done
}
( cd -P /proc/self && echo "$$ \${PWD##*/}" >&7 && serve "$@" )
exit`;

const KILLED_STATUS = String(128 + SIGKILL);

/** Starts the shell's own messages. A program cannot learn it, so it cannot pose as a failure of the judge. */
const SHELL_NAME = `sh-${Math.random().toString(36).slice(2)}`;

/** The shell's complaint, if a run ended because its exec failed. */
export function execFailure(exitCode: number | null, stderr: ByteSource): string | undefined {
  if (exitCode !== 126 && exitCode !== 127) return undefined;
  const [line] = readText(stderr, 1024).split('\n');
  return line.startsWith(SHELL_NAME) ? line.replace(/^.*?\d: (exec: )?/, '') : undefined;
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`).replaceAll('\n', `'"$newline"'`)}'`;
}

export interface LaunchSite {
  readonly shellPath: string;
  readonly scratch: Scratch;
  /** Standard input, output and error of every run. */
  readonly streams: readonly number[];
  /** The hard limit on processes. */
  readonly maxTasks: number;
  /** See python-batch.ts. */
  readonly forksPython: boolean;
  /** Its one run reads this file, in place of the first stream. */
  readonly inputPath: string | undefined;
  readonly spawn: (plan: SpawnPlan) => number;
}

/** What an interpreter had used when it forked a batch. The kernel counts none of it for the forks. */
export interface SharedStart {
  readonly cpuMs: number;
  readonly residentKiB: number;
}

export class Launcher {
  /** That of the latest parked process. */
  sharedStart: SharedStart | undefined;
  readonly #toParked: Channel;
  readonly #toShell: Channel;
  readonly #shell: number;
  readonly #site: LaunchSite;
  readonly #batches: typeof SHELL_BATCHES;
  #orderedCount = 0;
  #parkedCount = 0;
  #waitingSinceMs: number = Number.POSITIVE_INFINITY;
  readonly #silenceTimer: NodeJS.Timeout = setInterval(() => {
    if (performance.now() - this.#waitingSinceMs > SILENCE_MS) this.interrupt();
  }, SILENCE_MS / 10).unref();

  private constructor(toParked: Channel, toShell: Channel, shell: number, site: LaunchSite) {
    this.#site = site;
    this.#batches = site.forksPython ? PYTHON_BATCHES : SHELL_BATCHES;
    this.#toParked = toParked;
    this.#toShell = toShell;
    this.#shell = shell;
  }

  /** Undefined if the shell ended at once. */
  static async start(command: Command, site: LaunchSite): Promise<Launcher | undefined> {
    const { shellPath, scratch, streams, forksPython, inputPath, spawn } = site;
    const opening = inputPath ? `exec 3<${quoted(inputPath)}; ` : '';
    const script =
      opening + ulimitCommands(command.limits) + scriptWith(forksPython ? START_PYTHON_BATCH : START_BATCH);
    // The CPU limit here only matters while the judge itself is suspended.
    const cpuSeconds = Math.ceil((4 * command.limits.timeMs) / 1000) + 2;
    const nothing = openSync('/dev/null', 'r+');
    const channels = [new Channel(), new Channel()];
    try {
      let first: number;
      try {
        first = spawn({
          argv: [shellPath, '-c', script, SHELL_NAME, scratch.workFolder, String(cpuSeconds), ...command.argv],
          env: scratch.env,
          descriptors: [nothing, nothing, nothing, ...streams, ...channels.map(({ farEnd }) => farEnd)],
          leaked: leakedDescriptors(),
        });
      } finally {
        for (const channel of channels) channel.releaseFarEnd();
        closeSync(nothing);
      }
      const [parent, shell] = (await channels[1].receiveLine())?.split(' ').map(Number) ?? [0, 0];
      kill(parent > 1 ? parent : first, SIGKILL);
      reap(first, 'block');
      if (shell > 1 && setpgid(shell, shell) === 0) return new Launcher(channels[0], channels[1], shell, site);
    } catch (error) {
      for (const channel of channels) channel.close();
      throw error;
    }
    for (const channel of channels) channel.close();
    return undefined;
  }

  /** The pid of a child of the judge that waits for `release`. Undefined if the shell is broken. */
  async nextParked(): Promise<number | undefined> {
    this.#waitingSinceMs = performance.now();
    try {
      if (this.#parkedCount === 0 && !(await this.#takeBatch())) return undefined;
      this.#parkedCount--;
      return Number(await this.#toParked.receiveLine()) || undefined;
    } finally {
      this.#waitingSinceMs = Number.POSITIVE_INFINITY;
    }
  }

  /** A box that has got past its first batch has more to do. Its next batch is forked while this one runs. */
  get #ordersAhead(): boolean {
    return this.#batches.areForkedAhead && this.#orderedCount > this.#batches.first;
  }

  #orderBatch(): void {
    // Batches grow with use, so that one test does not pay for many.
    this.#orderedCount = Math.min(2 * this.#orderedCount || this.#batches.first, this.#batches.max);
    this.#toShell.sendLine(`${this.#orderedCount} ${Math.min(systemTasks().count + SPARE_TASKS, this.#site.maxTasks)}`);
  }

  async #takeBatch(): Promise<boolean> {
    if (!this.#ordersAhead) this.#orderBatch();
    const [word, startMs] = (await this.#toShell.receiveLine())?.split(' ') ?? [];
    if (word !== 'forked') return false;
    this.#toShell.sendLine('');
    const subshell = Number(await this.#toShell.receiveLine());
    if (!(subshell > 1 && getpgid(subshell) === this.#shell)) return false;
    if (startMs) this.sharedStart = { cpuMs: Number(startMs), residentKiB: processState(subshell)?.residentKiB ?? 0 };
    kill(subshell, SIGKILL);
    if ((await this.#toShell.receiveLine()) !== KILLED_STATUS) return false;
    this.#parkedCount = this.#orderedCount;
    if (this.#ordersAhead) this.#orderBatch();
    return true;
  }

  /** Makes the parked process exec the command. False if it is gone. */
  release(args: readonly string[]): boolean {
    return this.#toParked.sendLine(this.#site.forksPython ? pythonArguments(args) : args.map(quoted).join(' '));
  }

  /** The same, with these FIFOs as its standard input and output. Resolves once it has opened them. */
  async releaseOnto([stdin, stdout]: readonly string[], args: readonly string[]): Promise<boolean> {
    const line = `${args.map(quoted).join(' ')}; exec 3<${quoted(stdin)} 4>${quoted(stdout)}; echo opened >&6`;
    this.#waitingSinceMs = performance.now();
    const isOpen = this.#toParked.sendLine(line) && (await this.#toParked.receiveLine()) === 'opened';
    this.#waitingSinceMs = Number.POSITIVE_INFINITY;
    return isOpen;
  }

  /** Makes a pending `nextParked` return. */
  interrupt(): void {
    kill(-this.#shell, SIGKILL);
  }

  close(): void {
    clearInterval(this.#silenceTimer);
    endGroup(this.#shell);
    this.#toParked.close();
    this.#toShell.close();
  }
}
