import { statSync } from 'node:fs';
import { capget, capset, checked, prctl, syscall } from './libc.ts';
import { syscallNumber } from './syscall-numbers.ts';

const CAPABILITY_VERSION_3 = 0x20080522;
const [CAP_DAC_OVERRIDE, CAP_KILL, CAP_SETGID, CAP_SETUID, CAP_SETPCAP, CAP_SYS_PTRACE] = [1, 5, 6, 7, 8, 19];
const [PR_SET_SECUREBITS, PR_SET_NO_NEW_PRIVS, PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE] = [28, 38, 47, 2];
const PR_GET_SECUREBITS = 27;
const SECBIT_NO_SETUID_FIXUP = 1 << 2;
const NOBODY = 65534;

const header = (): Uint32Array => Uint32Array.of(CAPABILITY_VERSION_3, 0);

function hasCapability(capability: number): boolean {
  // Effective, permitted and inheritable sets: the low words, then the high words.
  const sets = new Uint32Array(6);
  checked('capget', capget(header(), sets));
  return (sets[0] & (1 << capability)) !== 0;
}

let isBarred: boolean | undefined;

/**
 * Lets `look` see the open files and the memory of a program. Root in a container usually lacks the capability to
 * look into another user's process, but this thread may stand in for that user meanwhile.
 */
export function withRightsOver<Result>(pid: number, look: () => Result): Result {
  isBarred ??= process.geteuid?.() === 0 && !hasCapability(CAP_SYS_PTRACE);
  if (!isBarred || statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid !== NOBODY) return look();
  const bits = prctl(PR_GET_SECUREBITS, 0, 0, 0, 0);
  const become = (user: number, group: number): void => {
    syscall(syscallNumber('setfsgid'), group, 0, 0);
    syscall(syscallNumber('setfsuid'), user, 0, 0);
  };
  prctl(PR_SET_SECUREBITS, bits | SECBIT_NO_SETUID_FIXUP, 0, 0, 0);
  become(NOBODY, NOBODY);
  try {
    return look();
  } finally {
    become(0, process.getegid?.() ?? 0);
    prctl(PR_SET_SECUREBITS, bits, 0, 0, 0);
  }
}

/** The kernel asks for this before it takes a seccomp filter. */
export function barNewPrivileges(): void {
  checked('prctl', prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
}

/**
 * Gives up a stand-in's privileges for good. These are raw system calls, since the C library's wrappers would
 * change every thread of the judge.
 *
 * Root becomes `nobody`, because the kernel does not hold root to a limit on processes. It keeps the one capability
 * that passes file modes, so that a toolchain under /root still works; Landlock decides what it can open.
 */
export function dropPrivileges(): void {
  // In a container that maps no such user this fails, but the limit on processes applies there anyway.
  const becameNobody =
    process.getuid?.() === 0 &&
    [CAP_DAC_OVERRIDE, CAP_KILL, CAP_SETGID, CAP_SETUID, CAP_SETPCAP].every(hasCapability) &&
    prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0) === 0 &&
    syscall(syscallNumber('setgroups'), 0, 0, 0) === 0 &&
    syscall(syscallNumber('setresgid'), NOBODY, NOBODY, NOBODY) === 0 &&
    syscall(syscallNumber('setresuid'), NOBODY, NOBODY, NOBODY) === 0;
  const kept = becameNobody ? 1 << CAP_DAC_OVERRIDE : 0;
  checked('capset', capset(header(), Uint32Array.of(kept, kept, kept, 0, 0, 0)));
  if (becameNobody) checked('prctl', prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0));
}
