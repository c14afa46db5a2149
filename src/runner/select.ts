import { errorMessage, UsageError } from '../core/errors.ts';
import { portableRunner } from './portable.ts';
import type { BackendName, Runner } from './runner.ts';

export interface RunnerOptions {
  /** Default: `linux` where it works, else `portable`. */
  readonly backend?: BackendName;
  /** False runs programs with all of the user's rights. Default: true, where the system can confine. */
  readonly sandbox?: boolean;
}

export async function selectRunner({ backend, sandbox = true }: RunnerOptions): Promise<Runner> {
  if (backend === 'portable') return portableRunner('it was asked for');
  try {
    if (process.platform !== 'linux') throw new Error(`this is ${process.platform}`);
    const { linuxRunner } = await import('./linux/linux-runner.ts');
    return linuxRunner(sandbox);
  } catch (error) {
    const reason = `the Linux back end cannot start (${errorMessage(error).split('\n')[0]})`;
    if (backend === 'linux') throw new UsageError(reason);
    return portableRunner(reason);
  }
}
