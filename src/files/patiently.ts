import { renameSync } from 'node:fs';
import { errorCode } from '../core/errors.ts';
import { pause } from '../core/pause.ts';

const PAUSES_MS = [10, 30, 100, 300, 1000];
const IN_USE = ['EPERM', 'EACCES', 'EBUSY', 'ENOTEMPTY'];

/** On Windows a file may not be read, moved or removed while it is open, and a virus scanner opens each new one for a moment. */
export function patiently<Result>(change: () => Result): Result {
  for (const pauseMs of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      return change();
    } catch (error) {
      if (!IN_USE.includes(errorCode(error) ?? '')) throw error;
      pause(pauseMs);
    }
  }
  return change();
}

export function renamePatiently(from: string, to: string): void {
  patiently(() => renameSync(from, to));
}
