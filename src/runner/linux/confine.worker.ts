// Landlock, seccomp and credentials bind per thread and are inherited. This thread restricts itself, starts one
// process and ends, so that the process is confined and the judge is not. After it is restricted it must do nothing
// asynchronous: a pool thread that it started would inherit the restrictions.

import { parentPort } from 'node:worker_threads';
import { addressOf, checked, close, syscall, syscallWithMemoryLast } from './libc.ts';
import { barNewPrivileges, dropThreadPrivileges } from './privileges.ts';
import { allowingFilter, type FilterOptions, seccompFilter } from './seccomp.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { syscallNumber } from './syscall-numbers.ts';

export interface ConfineRequest {
  /** Only for a filter that confines. */
  readonly ruleset: number;
  readonly options: FilterOptions;
  readonly plan: SpawnPlan;
}

export interface ConfineReply {
  /** Only for a filter with a gate. */
  readonly listener: number;
  readonly pid: number;
}

const SET_MODE_FILTER = 1;
// Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down with speculation barriers.
const [FLAG_SPEC_ALLOW, FLAG_NEW_LISTENER] = [4, 8];

/** Kept here, since the kernel is only given its address. */
let filter: Uint32Array;

/** Returns the listener, if there is to be one. */
function setFilter(instructions: Uint32Array, listens: boolean): number {
  filter = instructions;
  // struct sock_fprog
  const program = BigUint64Array.of(BigInt(filter.length / 2), addressOf(filter));
  const flags = FLAG_SPEC_ALLOW | (listens ? FLAG_NEW_LISTENER : 0);
  return syscallWithMemoryLast(syscallNumber('seccomp'), SET_MODE_FILTER, flags, program, 0);
}

/** The filter that this leaves allows everything, and a listener that is closed no longer counts. */
function canListen(): boolean {
  barNewPrivileges();
  const listener = setFilter(allowingFilter(), true);
  close(listener);
  return listener >= 0;
}

function confine({ ruleset, options, plan }: ConfineRequest): ConfineReply {
  const instructions = seccompFilter(options);
  barNewPrivileges();
  if (options.confines) {
    dropThreadPrivileges();
    checked('landlock_restrict_self', syscall(syscallNumber('landlock_restrict_self'), ruleset, 0, 0));
  }
  const listener = checked('seccomp', setFilter(instructions, options.hasGate));
  return { listener, pid: spawnProcess(plan) };
}

/** The thread ends once it no longer waits for a message. */
function serve(request: ConfineRequest | 'canListen' | null): void {
  if (request) parentPort?.postMessage(request === 'canListen' ? canListen() : confine(request));
  if (request === 'canListen') parentPort?.once('message', serve);
}

parentPort?.once('message', serve);
