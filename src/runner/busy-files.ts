// On Windows a file cannot be removed while any program has it open, and virus scanners open every new one.
import { errorCode, JudgeError } from '../core/errors.ts';
import type { Janitor } from '../files/janitor.ts';
import { removeTree } from './files.ts';

/** Each try goes on for over a second. */
const TRY_COUNT = 4;

const leftOver: (readonly [path: string, janitor: Janitor])[] = [];

/** For what the next run must not find. */
export function removeOrExplain(path: string): void {
  for (let tryCount = 1; ; tryCount++) {
    try {
      removeTree(path);
      return;
    } catch (error) {
      if (tryCount < TRY_COUNT) continue;
      throw new JudgeError(`cannot remove ${path} (${errorCode(error)}): a virus scanner may have it open`);
    }
  }
}

function removeLeftOver(): void {
  for (const [path, janitor] of leftOver) {
    try {
      removeTree(path);
    } catch {
      // The next judge tries again.
    }
    janitor.dismiss();
  }
}

export function removeAtExit(path: string, janitor: Janitor): void {
  if (leftOver.push([path, janitor]) === 1) process.once('exit', removeLeftOver);
}
