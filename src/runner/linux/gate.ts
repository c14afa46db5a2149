import { close, ERRNO, getpgid, ioctl } from './libc.ts';
import { POLLIN, unwatch, watch } from './poller.ts';
import { syscallNumber } from './syscall-numbers.ts';

const [NOTIF_RECV, NOTIF_SEND] = [0xc0502100, 0xc0182101];
const FLAG_CONTINUE = 1;

/**
 * Answers the calls that a seccomp filter cannot decide alone, because the answer depends on who the target is.
 * A program may signal and schedule its own processes and no others, not even the shell that shares its sandbox. Every argument
 * that is looked at is a register, which the program cannot change while it waits.
 */
export class Gate {
  /** The process group of the run in progress. Between runs only the judge's own shell is alive to ask. */
  group: number | undefined;
  #listener = -1;

  listen(listener: number): void {
    this.close();
    this.#listener = listener;
    watch(listener, (events) => (events & POLLIN ? this.#answer() : this.close()));
  }

  close(): void {
    if (this.#listener < 0) return;
    unwatch(this.#listener);
    close(this.#listener);
    this.#listener = -1;
  }

  #answer(): void {
    // struct seccomp_notif and struct seccomp_notif_resp, as 32-bit words.
    const request = new Int32Array(20);
    // This fails if the caller has died meanwhile.
    if (ioctl(this.#listener, NOTIF_RECV, request) < 0) return;
    const allowed = this.#allows(request[4], request[8]);
    const response = Int32Array.of(
      request[0],
      request[1],
      0,
      0,
      allowed ? 0 : -ERRNO.EPERM,
      allowed ? FLAG_CONTINUE : 0,
    );
    ioctl(this.#listener, NOTIF_SEND, response);
  }

  #allows(call: number, target: number): boolean {
    if (this.group === undefined) return true;
    if (call === syscallNumber('setpgid')) return false;
    return target > 0 ? getpgid(target) === this.group : target === 0 || target === -this.group;
  }
}
