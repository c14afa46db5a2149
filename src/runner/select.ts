import { errorMessage, UsageError } from '../core/errors.ts';
import type { Backend } from './backend.ts';
import type { BackendName, Runner } from './runner.ts';
import { supervise } from './supervisor.ts';

export interface RunnerOptions {
  /** Default: `linux` or `windows` where it works, else `portable`. */
  readonly backend?: BackendName;
  /** False runs programs with all of the user's rights. Default: true, where the system can confine. */
  readonly sandbox?: boolean;
}

export async function selectRunner(options: RunnerOptions): Promise<Runner> {
  return supervise(await selectBackend(options));
}

/** The back end that each system has of its own. */
const OWN: Partial<Record<NodeJS.Platform, BackendName>> = { linux: 'linux', win32: 'windows' };

/** Throws, saying why, if it cannot work here. */
async function ownBackend(name: BackendName, sandbox: boolean): Promise<Backend> {
  if (name !== OWN[process.platform]) throw new Error(`this is ${process.platform}`);
  if (name === 'linux') return (await import('./linux/linux-backend.ts')).linuxBackend(sandbox);
  if (!['x64', 'arm64'].includes(process.arch)) throw new Error('it needs a 64-bit Node.js');
  return (await import('./windows/windows-backend.ts')).windowsBackend(sandbox);
}

async function portableBackend(reason: string): Promise<Backend> {
  return (await import('./portable.ts')).portableBackend(reason);
}

async function selectBackend({ backend, sandbox = true }: RunnerOptions): Promise<Backend> {
  if (backend === 'portable') return portableBackend('it was asked for');
  const name = backend ?? OWN[process.platform];
  if (!name) return portableBackend(`${process.platform} has no other`);
  try {
    return await ownBackend(name, sandbox);
  } catch (error) {
    const system = name === 'linux' ? 'Linux' : 'Windows';
    const reason = `the ${system} back end cannot start (${errorMessage(error).split('\n')[0]})`;
    if (backend) throw new UsageError(reason);
    return portableBackend(reason);
  }
}
