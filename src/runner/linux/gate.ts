import { closeSync, openSync } from 'node:fs';
import { answerStatus, statusQuestion } from './file-status.ts';
import { close, ERRNO, getpgid, ioctl } from './libc.ts';
import { POLLIN, unwatch, watch } from './poller.ts';
import { withRightsOver } from './privileges.ts';
import { O_TMPFILE } from './seccomp.ts';
import { openOwnProc, openUnnamedFile } from './served-files.ts';
import { syscallNumber } from './syscall-numbers.ts';

const [NOTIF_RECV, NOTIF_SEND, NOTIF_ID_VALID, NOTIF_ADDFD] = [0xc0502100, 0xc0182101, 0x80082102, 0x40182103];
const FLAG_CONTINUE = 1;
const O_CLOEXEC = 0o2000000;
/** In struct seccomp_notif, as 32-bit words. The first two are its id, and each argument takes two. */
const [THREAD, CALL, ARGUMENTS] = [2, 4, 8];

/** What the call returns, or `proceed` to let the kernel carry it out. */
type Answer = number | 'proceed';

/**
 * Answers the calls that a seccomp filter cannot decide alone. A program may signal and schedule its own processes
 * and no others, not even the shell that shares its sandbox. That is decided by registers, which the program cannot
 * change while it waits. An `open` that proceeds is still subject to Landlock.
 */
export class Gate {
  /** The process group of the run in progress. Between runs only the judge's own launcher is alive to ask. */
  group: number | undefined;
  /** Called while a process of that run waits, perhaps to end or to end another. */
  onCall: (() => void) | undefined;
  /** The real paths of the files and folders whose sizes a program may learn. */
  visible: readonly string[] = [];
  readonly #folder: string;
  #listener = -1;

  /** Temporary files are made in `folder`. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  listen(listener: number): void {
    this.close();
    this.#listener = listener;
    watch(listener, (events) => (events & POLLIN ? this.#receive() : this.close()));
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
    const answer = this.group === undefined ? 'proceed' : this.#answer(request, this.group);
    // struct seccomp_notif_resp: the id, a value of 64 bits, an error and flags.
    const outcome = answer === 'proceed' ? [0, 0, 0, FLAG_CONTINUE] : [Math.max(answer, 0), 0, Math.min(answer, 0), 0];
    ioctl(this.#listener, NOTIF_SEND, Int32Array.of(request[0], request[1], ...outcome));
  }

  #answer(request: Int32Array, group: number): Answer {
    const call = request[CALL];
    if (call === syscallNumber('open')) return this.#open(request, ARGUMENTS, group);
    if (call === syscallNumber('openat')) return this.#open(request, ARGUMENTS + 2, group);
    const question = statusQuestion(call, new BigUint64Array(request.buffer, 4 * ARGUMENTS));
    if (question) {
      const answer = (memory: number): number => answerStatus(request[THREAD], memory, question, this.visible);
      return this.#inMemory(request, answer) ?? -ERRNO.EFAULT;
    }
    this.onCall?.();
    if (call === syscallNumber('exit') || call === syscallNumber('exit_group')) return 'proceed';
    const target = request[ARGUMENTS];
    const isOwn = target > 0 ? getpgid(target) === group : target === 0 || target === -group;
    return isOwn ? 'proceed' : -ERRNO.EPERM;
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

  /** The path's address is the argument at `pathWord`, and the flags are the next. */
  #open(request: Int32Array, pathWord: number, group: number): Answer {
    const address = new BigUint64Array(request.buffer)[pathWord / 2];
    const flags = request[pathWord + 2];
    let file: number | undefined;
    try {
      file =
        flags & O_TMPFILE
          ? openUnnamedFile(this.#folder)
          : this.#inMemory(request, (memory) => openOwnProc(request[THREAD], memory, address, group));
    } catch {
      // The kernel gives the program an error of its own.
    }
    if (file === undefined) return 'proceed';
    // struct seccomp_notif_addfd: the id, flags, the judge's descriptor, an unused target and its flags.
    const copy = ioctl(
      this.#listener,
      NOTIF_ADDFD,
      Int32Array.of(request[0], request[1], 0, file, 0, flags & O_CLOEXEC),
    );
    closeSync(file);
    return copy < 0 ? -ERRNO.EMFILE : copy;
  }
}
