import { renameSync } from 'node:fs';
import { errorCode } from '../core/errors.ts';

const PAUSES_MS = [10, 30, 100, 300, 1000];

/** On Windows a file cannot be moved or replaced while it is open, and a virus scanner opens every new one for a moment. */
export function renamePatiently(from: string, to: string): void {
  for (const pauseMs of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  renameSync(from, to);
}
