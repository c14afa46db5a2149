import { UsageError } from './errors.ts';
import { formatCount } from './units.ts';

/** Room for an input and an answer for each of the 181,440 boards. */
const MAX_ENTRIES = 500_000;
const MAX_DEPTH = 32;

/** Refuses a folder or a zip with too many files and folders, or with folders nested too deeply. */
export function checkTreeLimits(shownPath: string, entries: number, depth: number): void {
  if (entries > MAX_ENTRIES) {
    throw new UsageError(`${shownPath} holds more than ${formatCount(MAX_ENTRIES)} files and folders`);
  }
  if (depth > MAX_DEPTH) throw new UsageError(`${shownPath} has folders nested more than ${MAX_DEPTH} deep`);
}
