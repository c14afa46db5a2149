import { readdirSync } from 'node:fs';
import * as libc from './libc.ts';

export interface SpawnPlan {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The judge's descriptors that become the child's 0, 1, 2 and so on. At most ten. */
  readonly descriptors: readonly number[];
  /** From `leakedDescriptors`, which a confined stand-in cannot call. */
  readonly leaked: readonly number[];
  /** Not for a confined process, which may not change its group. */
  readonly leadsGroup?: boolean;
  /** Where to put the path that `execve` is given, for a filter that knows the call by that address. */
  readonly pathRoom?: Buffer;
}

const [F_GETFD, F_DUPFD_CLOEXEC] = [1, 1030];
const [SETPGROUP, SETSIGDEF, SETSIGMASK] = [2, 4, 8];
/** Larger than the opaque posix_spawn structures and sigset_t of any C library. */
const OPAQUE_BYTES = 512;

/** Descriptors that would survive an exec, such as one that the judge's caller left open. */
export function leakedDescriptors(): number[] {
  return readdirSync('/proc/self/fd')
    .map(Number)
    .filter((descriptor) => libc.fcntl(descriptor, F_GETFD, 0) === 0);
}

/** Starts a process from the calling thread, with no signal ignored or blocked. */
export function spawnProcess({ argv, env, descriptors, leaked, leadsGroup, pathRoom }: SpawnPlan): number {
  const actions = Buffer.alloc(OPAQUE_BYTES);
  const attributes = Buffer.alloc(OPAQUE_BYTES);
  libc.spawnActionsInit(actions);
  libc.spawnAttributesInit(attributes);
  libc.spawnSetFlags(attributes, (leadsGroup ? SETPGROUP : 0) | SETSIGDEF | SETSIGMASK);
  libc.spawnSetDefaultSignals(attributes, Buffer.alloc(OPAQUE_BYTES, 0xff));
  // Copies above the target range, so that no dup2 overwrites the source of a later one.
  const copies = descriptors.map((descriptor) => libc.checked('fcntl', libc.fcntl(descriptor, F_DUPFD_CLOEXEC, 10)));
  for (const descriptor of leaked) if (!copies.includes(descriptor)) libc.spawnActionsClose(actions, descriptor);
  for (const [target, copy] of copies.entries()) libc.spawnActionsDup2(actions, copy, target);
  const pid = new Int32Array(1);
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const path = Buffer.from(`${argv[0]}\0`);
  pathRoom?.set(path);
  const failure = libc.posixSpawn(pid, pathRoom ?? path, actions, attributes, [...argv, null], [...assignments, null]);
  libc.spawnActionsDestroy(actions);
  for (const copy of copies) libc.close(copy);
  if (failure === libc.ERRNO.EAGAIN) throw new Error('the limit on processes is reached (ulimit -u)');
  if (failure !== 0) throw libc.systemError(`starting ${argv[0]}`, failure);
  return pid[0];
}
