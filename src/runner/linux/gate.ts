import { closeSync, openSync } from 'node:fs';
import { close, ERRNO, getpgid, ioctl, O_ACCMODE, O_CLOEXEC, syscall } from './libc.ts';
import { type Answer, PATH_CALLS, type Seeker } from './path-calls.ts';
import { POLLIN, unwatch, watch } from './poller.ts';
import { withRightsOver } from './privileges.ts';
import { O_TMPFILE } from './seccomp.ts';
import { openOwnProc, openUnnamedFile } from './served-files.ts';
import type { Caller, ShownTree } from './shown-tree.ts';
import { SIGNAL_CALLS } from './signal-calls.ts';
import { atStandstill } from './standstill.ts';
import { syscallName, syscallNumber } from './syscall-numbers.ts';

const [NOTIF_RECV, NOTIF_SEND, NOTIF_ID_VALID, NOTIF_ADDFD] = [0xc0502100, 0xc0182101, 0x80082102, 0x40182103];
const [NOTIF_SET_FLAGS, FLAG_SYNC_WAKE_UP, FLAG_CONTINUE] = [0x40082104, 1, 1];
/** In struct seccomp_notif, as 32-bit words. The first two are its id, and each argument takes two. */
const [THREAD, CALL, ARGUMENTS] = [2, 4, 8];

export interface GateRules {
  readonly servesOwnProc: boolean;
  /** For a program that has no tree of its own: see path-calls.ts. */
  readonly hiding?: { readonly tree: ShownTree; readonly seeker: Seeker };
  /** See standstill.ts. */
  readonly needsStandstill?: boolean;
}

/** Undefined for any call but an `open`. */
function opening(request: Int32Array): { pathAddress: bigint; flags: number } | undefined {
  const pathIndex = [syscallNumber('open'), syscallNumber('openat')].indexOf(request[CALL]);
  if (pathIndex < 0) return undefined;
  return { pathAddress: argumentsOf(request)[pathIndex], flags: request[ARGUMENTS + 2 * pathIndex + 2] };
}

function argumentsOf(request: Int32Array): bigint[] {
  const words = new BigUint64Array(request.buffer, 4 * ARGUMENTS);
  return [words[0], words[1], words[2], words[3], words[4]];
}

/**
 * Answers the calls that a seccomp filter cannot decide alone. A program may signal and schedule its own processes
 * and no others, not even the shell that shares its sandbox. That is decided by registers, which the program cannot
 * change while it waits. An `open` that proceeds is still subject to Landlock.
 */
export class Gate {
  /** The wall time that its answers to the latest run have taken. */
  servedMs = 0;
  /** The process group of the run in progress. Between runs only the judge's own launcher is alive to ask. */
  #group: number | undefined;
  /** Until its first exec, a run that the shell has forked is one process, and the shell's own code. */
  #awaitsExec = false;
  #onCall: (() => void) | undefined;
  readonly #folder: string;
  #rules: GateRules = { servesOwnProc: false };
  #listener = -1;

  /** Temporary files are made in `folder`. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  listen(listener: number, rules: GateRules): void {
    this.close();
    this.#listener = listener;
    this.#rules = rules;
    // From Linux 6.6 on, the caller and the judge then take turns on one core, which is faster than waking another.
    if (rules.hiding) syscall(syscallNumber('ioctl'), listener, NOTIF_SET_FLAGS, FLAG_SYNC_WAKE_UP);
    watch(listener, (events) => (events & POLLIN ? this.#receive() : this.close()));
  }

  /** `onCall` is called while a process of the run waits, perhaps to end or to end another. */
  begin(group: number, isShellsFork: boolean, onCall: (() => void) | undefined): void {
    this.#group = group;
    this.#awaitsExec = isShellsFork && this.#rules.hiding?.seeker === 'program';
    this.#onCall = onCall;
    this.servedMs = 0;
  }

  end(): void {
    this.#group = undefined;
  }

  close(): void {
    if (this.#listener < 0) return;
    unwatch(this.#listener);
    close(this.#listener);
    this.#listener = -1;
  }

  #receive(): void {
    const request = new Int32Array(20);
    // This fails if the caller has died meanwhile.
    if (ioctl(this.#listener, NOTIF_RECV, request) < 0) return;
    const startedAtMs = performance.now();
    const caller = { thread: request[THREAD], group: this.#group ?? 0 };
    const answer = this.#group === undefined ? 'proceed' : this.#answer(request, caller);
    if (answer === 'recheck' && this.#rules.needsStandstill && !this.#awaitsExec)
      atStandstill(caller, () => this.#send(request, this.#answer(request, caller)));
    else this.#send(request, answer);
    if (answer === 'recheck' && request[CALL] === syscallNumber('execve')) this.#awaitsExec = false;
    this.servedMs += performance.now() - startedAtMs;
  }

  #send(request: Int32Array, answer: Answer): void {
    const value = typeof answer === 'object' ? this.#handOver(request, answer.file) : answer;
    // struct seccomp_notif_resp: the id, a value of 64 bits, an error and flags.
    const outcome =
      typeof value === 'number' ? [Math.max(value, 0), 0, Math.min(value, 0), 0] : [0, 0, 0, FLAG_CONTINUE];
    ioctl(this.#listener, NOTIF_SEND, Int32Array.of(request[0], request[1], ...outcome));
  }

  /** Returns the caller's descriptor for a file, and closes the judge's. */
  #handOver(request: Int32Array, file: number): number {
    const flags = (opening(request)?.flags ?? 0) & O_CLOEXEC;
    // struct seccomp_notif_addfd: the id, flags, the judge's descriptor, an unused target and its flags.
    const copy = ioctl(this.#listener, NOTIF_ADDFD, Int32Array.of(request[0], request[1], 0, file, 0, flags));
    close(file);
    return copy < 0 ? -ERRNO.EMFILE : copy;
  }

  #answer(request: Int32Array, caller: Caller): Answer {
    const [call, { hiding }] = [syscallName(request[CALL]), this.#rules];
    const handler = hiding && (PATH_CALLS[hiding.seeker][call] ?? SIGNAL_CALLS[call]);
    if (handler || call === 'open' || call === 'openat') {
      // The launcher works on beside a run.
      if (getpgid(caller.thread) !== caller.group || (this.#awaitsExec && call === 'chdir')) return 'proceed';
      const file = this.#servedFile(request, caller);
      if (file !== undefined) return { file };
      if (!handler) return 'proceed';
      const [{ tree }, args] = [hiding, argumentsOf(request)];
      return this.#inMemory(request, (memory) => handler({ ...caller, tree, memory, args })) ?? -ERRNO.EFAULT;
    }
    this.#onCall?.();
    if (call === 'exit' || call === 'exit_group') return 'proceed';
    const target = request[ARGUMENTS];
    const isOwn = target > 0 ? getpgid(target) === caller.group : target === 0 || target === -caller.group;
    return isOwn ? 'proceed' : -ERRNO.EPERM;
  }

  /** See served-files.ts. */
  #servedFile(request: Int32Array, { thread, group }: Caller): number | undefined {
    const open = opening(request);
    if (open && open.flags & O_TMPFILE) return openUnnamedFile(this.#folder);
    if (!open || open.flags & O_ACCMODE || !this.#rules.servesOwnProc) return undefined;
    return this.#inMemory(request, (memory) => openOwnProc(thread, memory, open.pathAddress, group));
  }

  /** Undefined if the caller is gone, or has given a bad address. */
  #inMemory<Result>(request: Int32Array, use: (memory: number) => Result): Result | undefined {
    return withRightsOver(request[THREAD], () => {
      let memory: number | undefined;
      try {
        memory = openSync(`/proc/${request[THREAD]}/mem`, 'r+');
        // Had the caller died, its id could now be another process's.
        return ioctl(this.#listener, NOTIF_ID_VALID, request) < 0 ? undefined : use(memory);
      } catch {
        return undefined;
      } finally {
        if (memory !== undefined) closeSync(memory);
      }
    });
  }
}
