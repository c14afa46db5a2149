// Landlock, seccomp, credentials and namespaces cannot be undone, so the judge never takes them itself. A stand-in does:
// a process that shares the judge's memory and descriptors, and runs a function of the judge's while the calling thread
// is suspended, as after vfork(2). That costs a hundredth of what a worker thread does.
import { checked, clone, dlsym, prctl, SIGKILL, setSignalMask, sigaction, ualarm, visitLibraries } from './libc.ts';
import { reap } from './reap.ts';

const [CLONE_VM, CLONE_FILES, CLONE_VFORK] = [0x100, 0x400, 0x4000];
const [PR_SET_PDEATHSIG, SIG_UNBLOCK, SIG_SETMASK, SIGALRM] = [1, 1, 2, 14];
const [SIGSET_BYTES, SIGACTION_BYTES] = [128, 152];
const MAX_WAIT_MICROSECONDS = 20_000;
/** Room for the suspended call's own frames. */
const STACK_GAP_BYTES = 2n ** 15n;

/**
 * koffi runs C on a stack of its own, and calls back into JavaScript only from there. So the stand-in gets the unused
 * part of that stack, which is found by a C function that shows one of its local variables.
 */
function freeStack(): bigint {
  let local = 0n;
  visitLibraries((address) => {
    local = BigInt(address);
    return 1;
  }, null);
  return (local - STACK_GAP_BYTES) & ~15n;
}

/** A change of user undoes this. */
export function dieWithJudge(): void {
  prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
}

/**
 * Makes a call of the stand-in's fail if it waits. One that went to the gate would wait for ever, since the judge is
 * suspended, and the C library may open a file when it frees memory.
 */
export function interruptWaits(): void {
  const [action, signals] = [Buffer.alloc(SIGACTION_BYTES), Buffer.alloc(SIGSET_BYTES)];
  // The handler comes first. Any function that does no harm will do.
  action.writeBigUInt64LE(BigInt(dlsym(null, 'getpid')));
  signals.writeUInt32LE(1 << (SIGALRM - 1));
  sigaction(SIGALRM, action, null);
  setSignalMask(SIG_UNBLOCK, signals, null);
  ualarm(MAX_WAIT_MICROSECONDS, MAX_WAIT_MICROSECONDS);
}

/** `work` must start nothing asynchronous. `namespaces` are flags of clone(2). The stand-in is gone on return. */
export function byStandIn<Result>(work: () => Result, namespaces: number = 0): Result {
  let outcome: { result: Result } | { error: unknown } = { error: new Error('its stand-in did not run') };
  const enter = (): number => {
    try {
      dieWithJudge();
      outcome = { result: work() };
    } catch (error) {
      outcome = { error };
    }
    return 0;
  };
  // Ctrl-C reaches the stand-in too, and would end it halfway through the judge's own code.
  const mask = Buffer.alloc(SIGSET_BYTES);
  setSignalMask(SIG_SETMASK, Buffer.alloc(SIGSET_BYTES, 0xff), mask);
  try {
    reap(checked('clone', clone(enter, freeStack(), CLONE_VM | CLONE_FILES | CLONE_VFORK | namespaces, null)), 'block');
  } finally {
    setSignalMask(SIG_SETMASK, mask, null);
  }
  if ('result' in outcome) return outcome.result as Result;
  throw outcome.error;
}
