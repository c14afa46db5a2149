import { errorMessage, UsageError } from '../core/errors.ts';
import type { Backend } from './backend.ts';
import { portableBackend } from './portable.ts';
import type { BackendName, Runner } from './runner.ts';
import { supervise } from './supervisor.ts';

export interface RunnerOptions {
  /** Default: `linux` where it works, else `portable`. */
  readonly backend?: BackendName;
  /** False runs programs with all of the user's rights. Default: true, where the system can confine. */
  readonly sandbox?: boolean;
}

export async function selectRunner(options: RunnerOptions): Promise<Runner> {
  return supervise(await selectBackend(options));
}

async function selectBackend({ backend, sandbox = true }: RunnerOptions): Promise<Backend> {
  if (backend === 'portable') return portableBackend('it was asked for');
  try {
    if (process.platform !== 'linux') throw new Error(`this is ${process.platform}`);
    const { linuxBackend } = await import('./linux/linux-backend.ts');
    return await linuxBackend(sandbox);
  } catch (error) {
    const reason = `the Linux back end cannot start (${errorMessage(error).split('\n')[0]})`;
    if (backend === 'linux') throw new UsageError(reason);
    return portableBackend(reason);
  }
}
