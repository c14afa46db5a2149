// What /proc says about processes that are still running; see proc(5). Any of them may end at any moment.
import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../../core/numbers.ts';
import { getpgid, sysconf } from './libc.ts';

/** USER_HZ is 100 on both supported processors. */
const MS_PER_TICK = 10;
const SC_PAGESIZE = 30;
const PF_FORKNOEXEC = 0x40;

export interface ProcessState {
  readonly pid: number;
  readonly parent: number;
  /** Blocked in the kernel, as the parent of a vfork is. */
  readonly isBlocked: boolean;
  readonly hasExeced: boolean;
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

function numberedEntries(folder: string): number[] {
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

export function processState(pid: number): ProcessState | undefined {
  const text = read(`/proc/${pid}/stat`);
  if (!text) return undefined;
  // The program chooses its name, which may hold spaces and brackets. Fields are numbered as in the manual.
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    pid,
    parent: field(4),
    isBlocked: fields[0] === 'D',
    hasExeced: (field(9) & PF_FORKNOEXEC) === 0,
    threadCount: field(20),
    ownCpuMs: (field(14) + field(15)) * MS_PER_TICK,
    waitedForCpuMs: (field(16) + field(17)) * MS_PER_TICK,
    // A main thread that has ended shows no memory, though the other threads still use it.
    residentKiB: (fields[0] === 'Z' ? residentPagesOfThreads(pid) : field(24)) * (sysconf(SC_PAGESIZE) / 1024),
  };
}

function residentPagesOfThreads(pid: number): number {
  const pages = (thread: number): number => Number(read(`/proc/${pid}/task/${thread}/statm`).split(' ')[1] ?? 0);
  return Math.max(0, ...numberedEntries(`/proc/${pid}/task`).map(pages));
}

/** Resident memory with each shared page split among its users. Undefined where the judge may not read it. */
export function proportionalKiB(pid: number): number | undefined {
  const [, kib] = /^Pss:\s*(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`)) ?? [];
  return kib === undefined ? undefined : Number(kib);
}

/** How long the threads of a process have been ready to run while no core was free. */
export function starvedMs(pid: number): number {
  const waitedNs = (thread: number): number => Number(read(`/proc/${pid}/task/${thread}/schedstat`).split(' ')[1] ?? 0);
  return sum(numberedEntries(`/proc/${pid}/task`).map(waitedNs)) / 1e6;
}
