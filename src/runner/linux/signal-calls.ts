// Signals must not undo the hiding of paths (see path-calls.ts), nor make it show.
import { readSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { ERRNO } from './libc.ts';
import type { Handlers } from './path-calls.ts';

const { SIGCONT, SIGKILL } = constants.signals;
const [SA_NOCLDSTOP, SA_RESTART] = [1, 0x10000000];
/** In struct sigevent, and in the kernel's struct sigaction. */
const [SIGNAL_AT, FLAGS_AT] = [8n, 8n];

function intAt(memory: number, address: bigint): number {
  const value = new Int32Array(1);
  readSync(memory, value, 0, value.byteLength, address);
  return value[0];
}

export const SIGNAL_CALLS: Handlers = {
  /** A timer could end a standstill: by itself, or through a child whose end sends SIGCONT. */
  timer_create({ memory, args: [, event] }) {
    return event !== 0n && [SIGCONT, SIGKILL].includes(intAt(memory, event + SIGNAL_AT)) ? -ERRNO.EPERM : 'recheck';
  },
  /**
   * Only for SIGCHLD. A call that waits for the gate fails if a handler runs meanwhile, which a shell does not expect
   * of `execve` or `stat`. With these flags the call is repeated, and a standstill sends no signal at all.
   */
  rt_sigaction({ memory, args: [, action] }) {
    if (action === 0n) return 'proceed';
    const flags = Int32Array.of(intAt(memory, action + FLAGS_AT) | SA_NOCLDSTOP | SA_RESTART);
    writeSync(memory, flags, 0, flags.byteLength, Number(action + FLAGS_AT));
    return 'proceed';
  },
};
