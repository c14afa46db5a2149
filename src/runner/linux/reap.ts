import { ERRNO, errno, kill, SIGKILL, wait4 } from './libc.ts';

export interface Reaped {
  readonly pid: number;
  /** As wait(2) encodes it. */
  readonly status: number;
  /** Both include the children that the process waited for. */
  readonly cpuMs: number;
  readonly peakKiB: number;
}

const [WNOHANG, WALL] = [1, 0x40000000];
const status = new Int32Array(1);
/** struct rusage, as 32-bit words. Of each 64-bit field that is read, the low word is enough. */
const usage = new Uint32Array(36);

/** Collects one ended child: `target` is a pid, or minus a process group. Undefined when there is none. */
export function reap(target: number, mode: 'block' | 'peek'): Reaped | undefined {
  let pid: number;
  do pid = wait4(target, status, mode === 'peek' ? WALL | WNOHANG : WALL, usage);
  while (pid < 0 && errno() === ERRNO.EINTR);
  if (pid <= 0) return undefined;
  const cpuMs = (usage[0] + usage[4]) * 1000 + (usage[2] + usage[6]) / 1000;
  return { pid, status: status[0], cpuMs, peakKiB: usage[8] };
}

/** Kills a process group and collects all of it. As a parent dies its children pass to the judge, so none is missed. */
export function endGroup(group: number): Reaped[] {
  kill(-group, SIGKILL);
  const all: Reaped[] = [];
  for (let next = reap(-group, 'block'); next; next = reap(-group, 'block')) all.push(next);
  return all;
}
