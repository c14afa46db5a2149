// The system calls that a confined program may not make. Landlock guards the contents of files; this filter closes
// what Landlock leaves open, and does so alike on every Landlock version.
import { constants } from 'node:os';
import { AUDIT_ARCH, type SyscallName, syscallNumber } from './syscall-numbers.ts';

const ALLOW = 0x7fff0000;
const KILL_PROCESS = 0x80000000;
/** The call waits for the judge's answer: see gate.ts. */
const ASK_JUDGE = 0x7fc00000;
const failWith = (name: keyof typeof constants.errno): number => 0x00050000 | constants.errno[name];

interface Rule {
  readonly calls: readonly SyscallName[];
  readonly action: number;
  /** Applies the action only if the argument's masked low word is (`oneOf`) or is not (`noneOf`) among the values. */
  readonly when?: { readonly argument: number; readonly mask?: number } & (
    | { readonly oneOf: readonly number[] }
    | { readonly noneOf: readonly number[] }
  );
}

const CLONE_NEWUSER = 0x10000000;
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];
const [F_SETOWN, F_SETOWN_EX, F_SETLEASE] = [8, 15, 1024];
const [O_ACCMODE, O_TRUNC] = [3, 0x200];
const HARMLESS_IOCTLS = { FIONREAD: 0x541b, FIONBIO: 0x5421, FIONCLEX: 0x5450, FIOCLEX: 0x5451 };
// Before its third version, Landlock lets an open that asks for no write access truncate.
const OPEN_WITHOUT_WRITING = { mask: O_ACCMODE | O_TRUNC, oneOf: [O_TRUNC, O_ACCMODE, O_ACCMODE | O_TRUNC] };

function rules(): readonly Rule[] {
  const refuse = failWith('EPERM');
  const refused = (...calls: SyscallName[]): Rule => ({ calls, action: refuse });
  return [
    // Files outside the working folder. A filter cannot see paths, so these are refused inside it too.
    { calls: ['openat'], action: refuse, when: { argument: 2, ...OPEN_WITHOUT_WRITING } },
    { calls: ['open'], action: refuse, when: { argument: 1, ...OPEN_WITHOUT_WRITING } },
    { calls: ['ioctl'], action: failWith('ENOTTY'), when: { argument: 1, noneOf: Object.values(HARMLESS_IOCTLS) } },
    refused('chmod', 'fchmod', 'fchmodat', 'chown', 'fchown', 'lchown', 'fchownat', 'truncate'),
    refused('utime', 'utimes', 'futimesat', 'utimensat', 'inotify_add_watch', 'fanotify_init'),
    refused('setxattr', 'lsetxattr', 'fsetxattr', 'removexattr', 'lremovexattr', 'fremovexattr'),
    { calls: ['getxattr', 'lgetxattr', 'fallocate'], action: failWith('EOPNOTSUPP') },
    // The network. A datagram pair could send to any named socket.
    refused('socket'),
    {
      calls: ['socketpair'],
      action: refuse,
      when: { argument: 1, mask: SOCK_TYPE_MASK, noneOf: [SOCK_STREAM, SOCK_SEQPACKET] },
    },
    // Other processes, and leaving the process group by which a run is measured and ended.
    { calls: ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo', 'setpgid'], action: ASK_JUDGE },
    { calls: ['fcntl'], action: refuse, when: { argument: 1, oneOf: [F_SETOWN, F_SETOWN_EX, F_SETLEASE] } },
    { calls: ['sched_setaffinity', 'sched_setparam', 'sched_setscheduler'], action: ASK_JUDGE },
    { calls: ['prlimit64'], action: refuse, when: { argument: 0, noneOf: [0] } },
    refused('setsid', 'ptrace', 'process_vm_readv', 'process_vm_writev', 'migrate_pages', 'move_pages'),
    refused('setpriority', 'ioprio_set', 'sched_setattr'),
    // Memory that is not resident in the program, or that would outlive it.
    { calls: ['memfd_create'], action: failWith('ENOSYS') },
    refused('shmget', 'shmat', 'shmctl', 'semget', 'semop', 'semtimedop', 'semctl'),
    refused('msgget', 'msgsnd', 'msgrcv', 'msgctl', 'mq_open', 'mq_unlink', 'add_key', 'request_key', 'keyctl'),
    // The kernel itself.
    { calls: ['clone'], action: refuse, when: { argument: 0, mask: CLONE_NEWUSER, noneOf: [0] } },
    refused('unshare', 'setns', 'bpf', 'perf_event_open', 'userfaultfd', 'syslog'),
    { calls: ['close_range', 'faccessat2', 'epoll_pwait2'], action: ALLOW },
  ];
}

/** A classic BPF instruction: opcode, instructions to skip if true and if false, and an operand. */
type Instruction = readonly [number, number, number, number];

// Offsets in struct seccomp_data.
const [NUMBER_OFFSET, ARCH_OFFSET, ARGUMENTS_OFFSET] = [0, 4, 16];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const maskWith = (mask: number): Instruction => [0x54, 0, 0, mask];
const ifEqual = (value: number, skipIf: number, skipElse: number): Instruction => [0x15, skipIf, skipElse, value];
const ifAtLeast = (value: number, skipIf: number, skipElse: number): Instruction => [0x35, skipIf, skipElse, value];
const decide = (action: number): Instruction => [0x06, 0, 0, action];

function decision({ action, when }: Rule): Instruction[] {
  if (!when) return [decide(action)];
  const [values, onMatch, otherwise] = 'oneOf' in when ? [when.oneOf, action, ALLOW] : [when.noneOf, ALLOW, action];
  return [
    load(ARGUMENTS_OFFSET + 8 * when.argument),
    maskWith(when.mask ?? 0xffffffff),
    ...values.map((value, index) => ifEqual(value, values.length - index, 0)),
    decide(otherwise),
    decide(onMatch),
  ];
}

/** The filter, as an array of struct sock_filter. */
export function seccompFilter(): Uint32Array {
  const program: Instruction[] = [
    load(ARCH_OFFSET),
    ifEqual(AUDIT_ARCH ?? 0, 1, 0),
    decide(KILL_PROCESS),
    load(NUMBER_OFFSET),
  ];
  for (const rule of rules()) {
    const body = decision(rule);
    const numbers = rule.calls.map(syscallNumber).filter((number) => number >= 0);
    numbers.forEach((number, index) => {
      const later = numbers.length - 1 - index;
      program.push(ifEqual(number, later, later === 0 ? body.length : 0));
    });
    if (numbers.length > 0) program.push(...body);
  }
  // Calls from Linux 5.1 on (io_uring, clone3, openat2, any added in future, and all of x32) appear to be missing.
  // C libraries then use the older calls, which the rules above can inspect.
  program.push(ifAtLeast(syscallNumber('pidfd_send_signal'), 0, 1), decide(failWith('ENOSYS')), decide(ALLOW));
  return Uint32Array.from(
    program.flatMap(([opcode, skipIf, skipElse, operand]) => [opcode | (skipIf << 16) | (skipElse << 24), operand]),
  );
}
