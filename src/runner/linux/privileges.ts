import { capget, capset, checked, prctl, syscall } from './libc.ts';
import { syscallNumber } from './syscall-numbers.ts';

const CAPABILITY_VERSION_3 = 0x20080522;
const [CAP_DAC_OVERRIDE, CAP_KILL, CAP_SETGID, CAP_SETUID, CAP_SETPCAP] = [1, 5, 6, 7, 8];
const [PR_SET_SECUREBITS, PR_SET_NO_NEW_PRIVS, PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE] = [28, 38, 47, 2];
const SECBIT_NO_SETUID_FIXUP = 1 << 2;
const NOBODY = 65534;

/**
 * Gives up this thread's privileges for good. These are raw system calls, since the C library's wrappers would
 * change every thread of the judge.
 *
 * Root becomes `nobody`, because the kernel does not hold root to a limit on processes. It keeps the one capability
 * that passes file modes, so that a toolchain under /root still works; Landlock decides what it can open.
 */
export function dropThreadPrivileges(): void {
  const header = Uint32Array.of(CAPABILITY_VERSION_3, 0);
  // Effective, permitted and inheritable sets: the low words, then the high words.
  const sets = new Uint32Array(6);
  checked('capget', capget(header, sets));
  const has = (capability: number): boolean => (sets[0] & (1 << capability)) !== 0;
  const isRoot = process.getuid?.() === 0;
  // In a container that maps no such user this fails, but the limit on processes applies there anyway.
  const becameNobody =
    isRoot &&
    [CAP_DAC_OVERRIDE, CAP_KILL, CAP_SETGID, CAP_SETUID, CAP_SETPCAP].every(has) &&
    prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0) === 0 &&
    syscall(syscallNumber('setgroups'), 0, 0, 0) === 0 &&
    syscall(syscallNumber('setresgid'), NOBODY, NOBODY, NOBODY) === 0 &&
    syscall(syscallNumber('setresuid'), NOBODY, NOBODY, NOBODY) === 0;
  const kept = becameNobody ? 1 << CAP_DAC_OVERRIDE : 0;
  checked('capset', capset(header, Uint32Array.of(kept, kept, kept, 0, 0, 0)));
  if (becameNobody) checked('prctl', prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0));
  checked('prctl', prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
}
