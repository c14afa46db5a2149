// Landlock, seccomp and credentials bind per thread and are inherited. This thread restricts itself, starts one
// process and ends, so that the process is confined and the judge is not. After it is restricted it must do nothing
// asynchronous: a pool thread that it started would inherit the restrictions.
import { parentPort } from 'node:worker_threads';
import { addressOf, checked, syscall, syscallWithMemoryLast } from './libc.ts';
import { dropThreadPrivileges } from './privileges.ts';
import { seccompFilter } from './seccomp.ts';
import { type SpawnPlan, spawnGroup } from './spawn.ts';
import { syscallNumber } from './syscall-numbers.ts';

export interface ConfineRequest {
  readonly ruleset: number;
  readonly plan: SpawnPlan;
}

export type ConfineReply = { readonly listener: number } | { readonly pid: number };

const SET_MODE_FILTER = 1;
// Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down with speculation barriers.
const [FLAG_SPEC_ALLOW, FLAG_NEW_LISTENER] = [4, 8];

const filter: Uint32Array = seccompFilter();

function reply(message: ConfineReply): void {
  parentPort?.postMessage(message);
}

parentPort?.once('message', (request: ConfineRequest | null) => {
  if (!request) return;
  const { ruleset, plan } = request;
  dropThreadPrivileges();
  checked('landlock_restrict_self', syscall(syscallNumber('landlock_restrict_self'), ruleset, 0, 0));
  // struct sock_fprog
  const program = BigUint64Array.of(BigInt(filter.length / 2), addressOf(filter));
  const flags = FLAG_SPEC_ALLOW | FLAG_NEW_LISTENER;
  reply({
    listener: checked('seccomp', syscallWithMemoryLast(syscallNumber('seccomp'), SET_MODE_FILTER, flags, program, 0)),
  });
  reply({ pid: spawnGroup(plan) });
});
