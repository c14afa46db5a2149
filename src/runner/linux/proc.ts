// What /proc says about processes that are still running; see proc(5). Any of them may end at any moment.
import { readdirSync, readFileSync } from 'node:fs';
import { clockGettime, getpgid, sysconf } from './libc.ts';

/** USER_HZ is 100 on both supported processors. */
const MS_PER_TICK = 10;
const SC_PAGESIZE = 30;
const SIGCHLD_BIT = 1 << 16;
const PF_FORKNOEXEC = 0x40;

export interface ProcessState {
  readonly pid: number;
  /** A thread that is still there. The main one shows no memory and no files once it has ended. */
  readonly liveThread: number;
  readonly parent: number;
  /** Of its main thread. */
  readonly isRunnable: boolean;
  /** Blocked in the kernel, as the parent of a vfork is. */
  readonly isBlocked: boolean;
  readonly hasExeced: boolean;
  readonly ignoresChildren: boolean;
  readonly threadCount: number;
  readonly ownCpuMs: number;
  readonly waitedForCpuMs: number;
  readonly residentKiB: number;
}

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export function numberedEntries(folder: string): number[] {
  try {
    return readdirSync(folder).map(Number).filter(Number.isInteger);
  } catch {
    return [];
  }
}

/** The machine's number of threads, and the newest pid. */
export function systemTasks(): { count: number; newestPid: number } {
  const [, count, newestPid] = /\/(\d+) (\d+)/.exec(read('/proc/loadavg')) ?? [];
  return { count: Number(count), newestPid: Number(newestPid) };
}

export function groupMembers(group: number): number[] {
  return numberedEntries('/proc').filter((pid) => getpgid(pid) === group);
}

/** From the third on. The second is a name of the program's choice, which may hold spaces and brackets. */
function statFields(entry: number | string): string[] {
  const text = read(`/proc/${entry}/stat`);
  return text.slice(text.lastIndexOf(')') + 2).split(' ');
}

export function processState(pid: number): ProcessState | undefined {
  const fields = statFields(pid);
  if (!fields[0]) return undefined;
  // Numbered as in the manual.
  const field = (number: number): number => Number(fields[number - 3]);
  const hasEnded = fields[0] === 'Z';
  const liveThread = hasEnded ? (numberedEntries(`/proc/${pid}/task`).at(-1) ?? pid) : pid;
  const residentPages = hasEnded ? Number(read(`/proc/${liveThread}/statm`).split(' ')[1] ?? 0) : field(24);
  return {
    pid,
    liveThread,
    parent: field(4),
    isRunnable: fields[0] === 'R',
    isBlocked: fields[0] === 'D',
    hasExeced: (field(9) & PF_FORKNOEXEC) === 0,
    ignoresChildren: (field(33) & SIGCHLD_BIT) !== 0,
    threadCount: field(20),
    ownCpuMs: ownCpuMs(pid),
    waitedForCpuMs: (field(16) + field(17)) * MS_PER_TICK,
    residentKiB: residentPages * (sysconf(SC_PAGESIZE) / 1024),
  };
}

/** From the process's CPU clock, since /proc rounds down to whole ticks. */
function ownCpuMs(pid: number): number {
  const time = new BigInt64Array(2);
  // The clock's id, as clock_getcpuclockid(3) makes it.
  return clockGettime((~pid << 3) | 2, time) < 0 ? 0 : Number(time[0]) * 1000 + Number(time[1]) / 1e6;
}

/** The letter that proc(5) gives it, or none if it is gone. */
export function threadState(thread: number): string {
  return statFields(`${thread}/task/${thread}`)[0];
}

/** The number of the system call that a thread is blocked in. */
export function callInProgress(thread: number): number | undefined {
  const [number] = /^\d+/.exec(read(`/proc/${thread}/syscall`)) ?? [];
  return number === undefined ? undefined : Number(number);
}

export function processOfThread(thread: number): number {
  return Number(/^Tgid:\s*(\d+)/m.exec(read(`/proc/${thread}/status`))?.[1]);
}

/**
 * Resident memory with each shared page split among its users: all of it, or only what belongs to no file and no
 * shared mapping. Undefined where the judge may not read it.
 */
export function proportionalKiB(pid: number, kind: 'Pss' | 'Pss_Anon'): number | undefined {
  const [, kib] = new RegExp(`^${kind}:\\s*(\\d+)`, 'm').exec(read(`/proc/${pid}/smaps_rollup`)) ?? [];
  return kib === undefined ? undefined : Number(kib);
}

/** Whether any thread of a process is on a core, or waiting for one. */
export function wantsCore({ pid, isRunnable, threadCount }: ProcessState): boolean {
  if (isRunnable || threadCount === 1) return isRunnable;
  // A thread that is gone was running a moment ago.
  const isAwake = (thread: number): boolean => ['R', ''].includes(threadState(thread));
  return numberedEntries(`/proc/${pid}/task`).some(isAwake);
}

export interface Mapping {
  /** As /proc/PID/map_files names it. */
  readonly range: string;
  readonly end: number;
  /** How far into its file it reaches. */
  readonly reachBytes: number;
  readonly inode: number;
  readonly name: string;
}

/** The stack, and the mappings of shared memory and of other files that have no name. */
export function mappings(pid: number): Mapping[] {
  const lines = read(`/proc/${pid}/maps`).split('\n');
  return lines
    .filter((line) => line.endsWith(' (deleted)') || line.endsWith('[stack]'))
    .map((line) => {
      const [range, , offset, , inode, ...name] = line.split(/ +/);
      const [start, end] = range.split('-').map((digits) => Number.parseInt(digits, 16));
      return {
        range: `${start.toString(16)}-${end.toString(16)}`,
        end,
        reachBytes: Number.parseInt(offset, 16) + end - start,
        inode: Number(inode),
        name: name.join(' '),
      };
    });
}
