import { errorMessage, UsageError } from './errors.ts';

/** Why a system call failed, such as `permission denied`, without the code and the path that Node adds. */
export function fileErrorCause(error: unknown): string {
  const message = errorMessage(error);
  return /^[A-Z0-9]+: ([^,]+),/.exec(message)?.[1] ?? message;
}

export function unreadable(shownPath: string, error: unknown): UsageError {
  const cause = shownPath.includes('\ufffd') ? 'its name is not UTF-8; rename it' : fileErrorCause(error);
  return new UsageError(`cannot read ${shownPath}: ${cause}`);
}
