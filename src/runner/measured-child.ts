// Only the parent that collects a process learns its CPU time and peak memory, and Node.js throws those figures away.
// So this starts the process, and collects it, by calls whose numbers and layouts 64-bit macOS and Linux have in common.
import { closeSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';
import { JudgeError } from '../core/errors.ts';
import { KIB } from '../core/units.ts';
import { type Child, type ChildPlan, type Exit, killGroup, shellArgv } from './portable-child.ts';
import { exitOfStatus } from './wait-status.ts';

const libc = koffi.load(null);
const pipe = libc.func('int pipe(void *)');
// Apple's processors pass the last argument of this one differently from a fixed one.
const fcntl = libc.func('int fcntl(int, int, ...)');
const wait4 = libc.func('int wait4(int, void *, int, void *)');
const actionsInit = libc.func('int posix_spawn_file_actions_init(void *)');
const actionsDup2 = libc.func('int posix_spawn_file_actions_adddup2(void *, int, int)');
const actionsDestroy = libc.func('int posix_spawn_file_actions_destroy(void *)');
const attributesInit = libc.func('int posix_spawnattr_init(void *)');
const setFlags = libc.func('int posix_spawnattr_setflags(void *, short)');
const setDefaultSignals = libc.func('int posix_spawnattr_setsigdefault(void *, void *)');
const attributesDestroy = libc.func('int posix_spawnattr_destroy(void *)');
const posixSpawn = libc.func('int posix_spawn(void *, const char *, void *, void *, const char **, const char **)');

const [F_SETFD, FD_CLOEXEC, WNOHANG] = [2, 1, 1];
const [SETPGROUP, SETSIGDEF, SETSIGMASK] = [2, 4, 8];
/** Larger than the opaque posix_spawn structures and sigset_t of any C library. */
const OPAQUE_BYTES = 512;
/** struct rusage, in 32-bit words. */
const USAGE_WORDS = 36;
const POLL_EVERY_MS = 1;
/** Linux keeps only a rough count of resident pages. */
const PEAK_MARGIN = 1.1;

function failure(call: string, code: number = koffi.errno()): JudgeError {
  return new JudgeError(`cannot run a program: ${call} failed with ${getSystemErrorName(-code)}`);
}

/** The end to read from, and the end to write to. No other child inherits them. */
function openPipe(): number[] {
  const ends = new Int32Array(2);
  if (pipe(ends) < 0) throw failure('pipe');
  for (const end of ends) fcntl(end, F_SETFD, 'int', FD_CLOEXEC);
  return [...ends];
}

/** In a new group, with no signal ignored or blocked. */
function spawn(plan: ChildPlan, descriptors: readonly number[]): number {
  const [actions, attributes] = [Buffer.alloc(OPAQUE_BYTES), Buffer.alloc(OPAQUE_BYTES)];
  actionsInit(actions);
  for (const [target, descriptor] of descriptors.entries()) actionsDup2(actions, descriptor, target);
  attributesInit(attributes);
  setFlags(attributes, SETPGROUP | SETSIGDEF | SETSIGMASK);
  setDefaultSignals(attributes, Buffer.alloc(OPAQUE_BYTES, 0xff));
  const [pid, argv] = [new Int32Array(1), shellArgv(plan)];
  const assignments = Object.entries(plan.env).map(([name, value]) => `${name}=${value}`);
  const code = posixSpawn(pid, argv[0], actions, attributes, [...argv, null], [...assignments, null]);
  actionsDestroy(actions);
  attributesDestroy(attributes);
  if (code !== 0) throw failure('posix_spawn', code);
  return pid[0];
}

/** Starts the shell, and lets it go on to the program once its pid has been told. */
function launch(plan: ChildPlan, streams: readonly number[]): Child {
  const [go, toGo] = openPipe();
  try {
    const pid = spawn(plan, [...streams, go]);
    plan.onSpawn(pid);
    writeSync(toGo, '\n');
    return { pid, exited: collect(pid), kill: () => killGroup(pid) };
  } finally {
    for (const end of [go, toGo]) closeSync(end);
  }
}

/** macOS counts in bytes. Linux counts in KiB, and starts a child at its parent's peak, below which it tells nothing. */
export function peakKiB(maxResident: number, platform: string, ownPeakKiB: number): number | null {
  if (platform === 'darwin') return Math.ceil(maxResident / KIB);
  return maxResident > PEAK_MARGIN * ownPeakKiB ? maxResident : null;
}

function exitOf(status: number, usage: Uint32Array): Exit {
  return {
    ...exitOfStatus(status),
    // User and system time, each as seconds and microseconds. macOS leaves the high word of the latter undefined.
    cpuMs: (usage[0] + usage[4]) * 1000 + (usage[2] + usage[6]) / 1000,
    memoryKiB: peakKiB(usage[8] + usage[9] * 2 ** 32, process.platform, process.resourceUsage().maxRSS),
  };
}

/** By polling, since a call that blocks would hold one of Node's four spare threads for each run. */
function collect(pid: number): Promise<Exit> {
  const [status, usage] = [new Int32Array(1), new Uint32Array(USAGE_WORDS)];
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      const found = wait4(pid, status, WNOHANG, usage);
      if (found === 0) return;
      if (found < 0) reject(failure('wait4'));
      else resolve(exitOf(status[0], usage));
      clearInterval(timer);
    }, POLL_EVERY_MS);
  });
}

export function startMeasuredChild(plan: ChildPlan): Child {
  if (!plan.hasPipes) return launch(plan, plan.descriptors);
  const [[input, toInput], [fromOutput, output]] = [openPipe(), openPipe()];
  try {
    const child = launch(plan, [input, output, plan.descriptors[2]]);
    const stdin = new Socket({ fd: toInput, readable: false, writable: true });
    return { ...child, stdin, stdout: new Socket({ fd: fromOutput, readable: true, writable: false }) };
  } catch (error) {
    for (const end of [toInput, fromOutput]) closeSync(end);
    throw error;
  } finally {
    for (const end of [input, output]) closeSync(end);
  }
}
