// The system calls that a confined program may not make. Landlock guards the contents of files; this filter closes
// what Landlock leaves open, and does so alike on every Landlock version.
import { constants as fileConstants } from 'node:fs';
import { constants } from 'node:os';
import { dlsym, O_ACCMODE, O_PATH } from './libc.ts';
import { AT_EMPTY_PATH, PATH_CALLS, type Seeker } from './path-calls.ts';
import { AUDIT_ARCH, type SyscallName, syscallNumber } from './syscall-numbers.ts';

const ALLOW = 0x7fff0000;
const KILL_PROCESS = 0x80000000;
/** The call waits for the judge's answer: see gate.ts. */
const ASK_JUDGE = 0x7fc00000;
const failWith = (name: keyof typeof constants.errno): number => 0x00050000 | constants.errno[name];

interface Rule {
  readonly calls: readonly SyscallName[];
  readonly action: number;
  /** For calls that the stand-in which sets the filter may make, when the judge waits for it and cannot answer. */
  readonly sparesJudge?: boolean;
  /** Applies the action only if the argument's masked low word is (`oneOf`) or is not (`noneOf`) among the values. */
  readonly when?: { readonly argument: number; readonly mask?: number } & (
    | { readonly oneOf: readonly number[] }
    | { readonly noneOf: readonly number[] }
  );
}

/**
 * What keeps a program's signals to its own processes: the gate, or a scope of the kernel's. With neither, it may only
 * send `harmless` ones.
 */
export type SignalRule = 'gate' | 'scoped' | 'harmless';

/** What a filter is for. Without `confines` it refuses nothing. */
export interface FilterOptions {
  readonly confines: boolean;
  /** Without it, the next three are off. */
  readonly hasGate: boolean;
  readonly hidesPathsFrom: Seeker | undefined;
  readonly servesOwnProc: boolean;
  readonly countsExits: boolean;
  readonly signals: SignalRule;
}

/** Without the O_DIRECTORY that goes with it. */
export const O_TMPFILE = 0o20000000;
const [CLONE_FILES, CLONE_THREAD, CLONE_NEWUSER] = [0x400, 0x10000, 0x10000000];
const [CLOSE_RANGE_UNSHARE, PR_SET_DUMPABLE, SO_SNDBUF] = [2, 4, 7];
/** More than the code of any C library. */
const LIBRARY_BYTES = 2 ** 21;
const [SOCK_STREAM, SOCK_SEQPACKET, SOCK_TYPE_MASK] = [1, 5, 0xf];
const [F_SETOWN, F_SETSIG, F_SETOWN_EX, F_SETLEASE, F_SETPIPE_SZ] = [8, 10, 15, 1024, 1031];
const { O_DIRECTORY, O_TRUNC } = fileConstants;
const HARMLESS_IOCTLS = { FIONREAD: 0x541b, FIONBIO: 0x5421, FIONCLEX: 0x5450, FIOCLEX: 0x5451 };
// Before its third version, Landlock lets an open that asks for no write access truncate.
const OPEN_WITHOUT_WRITING = { mask: O_ACCMODE | O_TRUNC, oneOf: [O_TRUNC, O_ACCMODE, O_ACCMODE | O_TRUNC] };

/** The flags of `open` and `openat` are different arguments. */
function onOpen(action: number, flags: { mask: number; oneOf: readonly number[] }): Rule[] {
  return [
    { calls: ['openat'], action, when: { argument: 2, ...flags } },
    { calls: ['open'], action, when: { argument: 1, ...flags } },
  ];
}

const refuse = failWith('EPERM');
const refused = (...calls: SyscallName[]): Rule => ({ calls, action: refuse });

function signalRules(rule: SignalRule): Rule[] {
  const calls: SyscallName[] = ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo'];
  if (rule !== 'harmless') return rule === 'gate' ? [{ calls, action: ASK_JUDGE }] : [];
  const { SIGABRT, SIGURG } = constants.signals;
  return [
    // Its own process group; the signal by which Go preempts, which others ignore; and `abort`, in glibc and musl.
    { calls: ['kill'], action: ALLOW, when: { argument: 0, oneOf: [0] } },
    { calls: ['tgkill'], action: ALLOW, when: { argument: 2, oneOf: [SIGURG] } },
    { calls: ['tgkill'], action: KILL_PROCESS, when: { argument: 2, oneOf: [SIGABRT] } },
    { calls: ['tkill'], action: KILL_PROCESS, when: { argument: 1, oneOf: [SIGABRT] } },
    refused(...calls),
  ];
}

/** See path-calls.ts. The shell is started while the judge cannot answer, by a path that lies at `shellPathAddress`. */
function pathRules(seeker: Seeker, shellPathAddress: bigint): Rule[] {
  const { SIGCHLD } = constants.signals;
  const asked: Rule[] = [
    { calls: Object.keys(PATH_CALLS[seeker]) as SyscallName[], action: ASK_JUDGE },
    { calls: ['rt_sigaction'], action: ASK_JUDGE, when: { argument: 0, oneOf: [SIGCHLD] }, sparesJudge: true },
  ];
  // An honest caller sets this flag only to ask about a file that it has open.
  const onOwnFile = { mask: AT_EMPTY_PATH, oneOf: [AT_EMPTY_PATH] };
  if (seeker === 'compiler')
    return [
      { calls: ['newfstatat'], action: ALLOW, when: { argument: 3, ...onOwnFile } },
      { calls: ['statx'], action: ALLOW, when: { argument: 2, ...onOwnFile } },
      ...asked,
    ];
  return [
    { calls: ['execve'], action: ALLOW, when: { argument: 0, oneOf: [Number(BigInt.asUintN(32, shellPathAddress))] } },
    // Landlock does not guard a descriptor that only names a file. Without a standstill, one could tell a hidden size.
    ...onOpen(refuse, { mask: O_PATH | O_DIRECTORY, oneOf: [O_PATH] }),
    ...asked,
    { calls: ['faccessat2', 'execveat', 'uselib', 'io_setup'], action: failWith('ENOSYS') },
    { calls: ['listxattr', 'llistxattr', 'name_to_handle_at'], action: failWith('EOPNOTSUPP') },
    refused('bind', 'connect', 'chroot', 'pivot_root', 'mount', 'umount2', 'swapon', 'swapoff', 'acct', 'quotactl'),
    // See standstill.ts. The two who open a FIFO could never meet, and a timer or a file's signal could wake the run.
    refused('mknod', 'mknodat'),
    { calls: ['timer_create'], action: ASK_JUDGE },
    { calls: ['fcntl'], action: refuse, when: { argument: 1, oneOf: [F_SETSIG] } },
  ];
}

/** The first rule that applies decides. */
function confiningRules(options: FilterOptions, shellPathAddress: bigint): readonly Rule[] {
  const { hasGate, hidesPathsFrom, servesOwnProc, signals } = options;
  return [
    // Files outside the working folder. A filter cannot see paths, so these are refused inside it too.
    ...onOpen(refuse, OPEN_WITHOUT_WRITING),
    ...(hidesPathsFrom ? pathRules(hidesPathsFrom, shellPathAddress) : []),
    ...(hasGate ? onOpen(ASK_JUDGE, { mask: O_TMPFILE, oneOf: [O_TMPFILE] }) : []),
    ...(servesOwnProc ? onOpen(ASK_JUDGE, { mask: O_ACCMODE, oneOf: [0] }) : []),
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
    ...signalRules(signals),
    { calls: ['fcntl'], action: refuse, when: { argument: 1, oneOf: [F_SETOWN, F_SETOWN_EX, F_SETLEASE] } },
    {
      calls: ['sched_setaffinity', 'sched_setparam', 'sched_setscheduler'],
      action: hasGate ? ASK_JUDGE : refuse,
      when: { argument: 0, noneOf: [0] },
    },
    { calls: ['prlimit64'], action: refuse, when: { argument: 0, noneOf: [0] } },
    refused('setsid', 'setpgid', 'ptrace', 'process_vm_readv', 'process_vm_writev', 'migrate_pages', 'move_pages'),
    refused('setpriority', 'ioprio_set', 'sched_setattr'),
    // Memory that is not resident in the program, or that would outlive it.
    { calls: ['memfd_create'], action: failWith('ENOSYS') },
    refused('shmget', 'shmat', 'shmctl', 'semget', 'semop', 'semtimedop', 'semctl'),
    refused('msgget', 'msgsnd', 'msgrcv', 'msgctl', 'mq_open', 'mq_unlink', 'add_key', 'request_key', 'keyctl'),
    // Ways to hold files and buffers that the judge could not see or count: see holdings.ts.
    refused('sendmsg', 'sendmmsg', 'vmsplice'),
    { calls: ['fcntl'], action: refuse, when: { argument: 1, oneOf: [F_SETPIPE_SZ] } },
    { calls: ['setsockopt'], action: refuse, when: { argument: 2, oneOf: [SO_SNDBUF] } },
    { calls: ['prctl'], action: refuse, when: { argument: 0, oneOf: [PR_SET_DUMPABLE] } },
    {
      calls: ['clone'],
      action: refuse,
      when: { argument: 0, mask: CLONE_THREAD | CLONE_FILES, oneOf: [CLONE_THREAD] },
    },
    { calls: ['close_range'], action: refuse, when: { argument: 2, mask: CLOSE_RANGE_UNSHARE, noneOf: [0] } },
    // The kernel itself.
    { calls: ['clone'], action: refuse, when: { argument: 0, mask: CLONE_NEWUSER, noneOf: [0] } },
    refused('unshare', 'setns', 'bpf', 'perf_event_open', 'userfaultfd', 'syslog'),
    { calls: ['close_range', 'faccessat2', 'epoll_pwait2'], action: ALLOW },
  ];
}

/** A classic BPF instruction: opcode, instructions to skip if true and if false, and an operand. */
type Instruction = readonly [number, number, number, number];

// Offsets in struct seccomp_data.
const [NUMBER_OFFSET, ARCH_OFFSET, ADDRESS_OFFSET, ARGUMENTS_OFFSET] = [0, 4, 8, 16];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const maskWith = (mask: number): Instruction => [0x54, 0, 0, mask];
const ifEqual = (value: number, skipIf: number, skipElse: number): Instruction => [0x15, skipIf, skipElse, value];
const ifAtLeast = (value: number, skipIf: number, skipElse: number): Instruction => [0x35, skipIf, skipElse, value];
const decide = (action: number): Instruction => [0x06, 0, 0, action];

/** Skips `count` instructions for a call from the judge's own C library, which lies elsewhere in any other program. */
function skipIfFromJudge(count: number): Instruction[] {
  const address = Number(dlsym(null, 'open'));
  const [high, low] = [Math.floor(address / 2 ** 32), address % 2 ** 32];
  return [
    load(ADDRESS_OFFSET + 4),
    ifEqual(high, 0, 3),
    load(ADDRESS_OFFSET),
    ifAtLeast(Math.max(0, low - LIBRARY_BYTES), 0, 1),
    ifAtLeast(Math.min(2 ** 32 - 1, low + LIBRARY_BYTES), 0, count),
  ];
}

function decision({ action, when, sparesJudge }: Rule): Instruction[] {
  const body = when ? [...condition(when), decide(action)] : [decide(action)];
  return [...(sparesJudge ? skipIfFromJudge(body.length) : []), ...body, load(NUMBER_OFFSET)];
}

/** Skips one instruction unless it holds. */
function condition(when: NonNullable<Rule['when']>): Instruction[] {
  const isOneOf = 'oneOf' in when;
  const values = isOneOf ? when.oneOf : when.noneOf;
  const last = values.length - 1;
  return [
    load(ARGUMENTS_OFFSET + 8 * when.argument),
    maskWith(when.mask ?? 0xffffffff),
    ...values.map((value, index) =>
      isOneOf ? ifEqual(value, last - index, index === last ? 1 : 0) : ifEqual(value, last - index + 1, 0),
    ),
  ];
}

export function seccompFilter(options: FilterOptions, shellPathAddress: bigint = 0n): Uint32Array {
  const { confines, countsExits } = options;
  const rules: Rule[] = countsExits ? [{ calls: ['exit', 'exit_group'], action: ASK_JUDGE, sparesJudge: true }] : [];
  if (confines) rules.push(...confiningRules(options, shellPathAddress));
  const program: Instruction[] = [
    load(ARCH_OFFSET),
    ifEqual(AUDIT_ARCH ?? 0, 1, 0),
    decide(confines ? KILL_PROCESS : ALLOW),
    load(NUMBER_OFFSET),
  ];
  for (const rule of rules) {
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
  if (confines) program.push(ifAtLeast(syscallNumber('pidfd_send_signal'), 0, 1), decide(failWith('ENOSYS')));
  program.push(decide(ALLOW));
  return encoded(program);
}

export function allowingFilter(): Uint32Array {
  return encoded([decide(ALLOW)]);
}

/** As an array of struct sock_filter. */
function encoded(program: readonly Instruction[]): Uint32Array {
  return Uint32Array.from(
    program.flatMap(([opcode, skipIf, skipElse, operand]) => [opcode | (skipIf << 16) | (skipElse << 24), operand]),
  );
}
