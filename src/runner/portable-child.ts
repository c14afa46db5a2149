import type { Duplex, Readable, Writable } from 'node:stream';
import { errorMessage, JudgeError } from '../core/errors.ts';
import { windowsExit } from './crashes.ts';
import type { RunResult } from './runner.ts';

export interface ChildPlan {
  readonly argv: readonly string[];
  /** POSIX shell commands that set its limits. Windows has no use for them. */
  readonly setUp: string;
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
  /** Its standard input, output and error. */
  readonly descriptors: readonly number[];
  /** Pipes take the place of the first two. */
  readonly hasPipes: boolean;
  /** Gets its pid while it still waits to start the program. */
  readonly onSpawn: (pid: number) => void;
}

export type Exit = Pick<RunResult, 'exitCode' | 'signal' | 'cpuMs' | 'memoryKiB'>;

/** A process that leads a group of its own, where the system has groups. */
export interface Child {
  readonly pid: number;
  readonly stdin?: Writable | null;
  readonly stdout?: Readable | null;
  /** Its pipes may still hold output then. */
  readonly exited: Promise<Exit>;
  /** Ends all that it has started, too. */
  kill(): void;
}

/** The shell waits for a line on descriptor 3, so that no program runs unguarded if the judge is killed meanwhile. */
export function shellArgv({ argv, setUp, folder }: ChildPlan): string[] {
  const script = `{ ${setUp}; } 2>/dev/null; read -r go <&3 && cd "$1" && shift && unset OLDPWD && exec "$@" 3<&-`;
  return ['/bin/sh', '-c', script, 'sh', folder, ...argv];
}

export function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // The whole group has ended already.
  }
}

/** Starts it as Node.js does, which learns nothing of its CPU time or memory. */
export async function startPlainChild(plan: ChildPlan): Promise<Child> {
  const { execa, execaSync } = await import('execa');
  const { folder, env, descriptors, hasPipes } = plan;
  const isOnWindows = process.platform === 'win32';
  const [file, ...words] = isOnWindows ? plan.argv : shellArgv(plan);
  const streams = hasPipes ? ['pipe', 'pipe', descriptors[2]] : descriptors;
  const subprocess = execa(file, words, {
    cwd: folder,
    // Node.js would add the user's own.
    env: isOnWindows ? { ...env, TEMP: folder, TMP: folder } : env,
    extendEnv: false,
    // execa's types list only descriptors up to 9, but it passes any on.
    stdio: [...streams, isOnWindows ? 'ignore' : 'pipe'] as [0, 1, 2, 'pipe'] | ['pipe', 'pipe', 2, 'pipe'],
    buffer: false,
    detached: !isOnWindows,
    reject: false,
  });
  const { pid, stdin, stdout } = subprocess;
  if (pid === undefined) throw new JudgeError(`cannot start ${file}: ${errorMessage((await subprocess).cause)}`);
  plan.onSpawn(pid);
  (subprocess.stdio[3] as Duplex | null)?.end('\n');
  const exited = new Promise<Exit>((resolve) =>
    subprocess.once('exit', (exitCode, signal) => {
      const exit = isOnWindows && exitCode !== null ? windowsExit(exitCode) : { exitCode, signal };
      resolve({ ...exit, cpuMs: null, memoryKiB: null });
    }),
  );
  const killTree = (): void => {
    if (subprocess.exitCode !== null) return;
    execaSync('taskkill', ['/pid', `${pid}`, '/t', '/f'], { reject: false });
    // That tool may be missing or refused.
    subprocess.kill('SIGKILL');
  };
  return { pid, stdin, stdout, exited, kill: isOnWindows ? killTree : () => killGroup(pid) };
}
