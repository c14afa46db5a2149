import { renameSync } from 'node:fs';
import { errorCode } from '../core/errors.ts';

const PAUSES_MS = [10, 30, 100, 300, 1000];
const IN_USE = ['EPERM', 'EACCES', 'EBUSY', 'ENOTEMPTY'];

/** On Windows a file cannot be moved or removed while it is open, and a virus scanner opens each new one for a moment. */
export function patiently(change: () => void): void {
  for (const pauseMs of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      change();
      return;
    } catch (error) {
      if (!IN_USE.includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  change();
}

export function renamePatiently(from: string, to: string): void {
  patiently(() => renameSync(from, to));
}
