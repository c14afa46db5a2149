import { join, sep } from 'node:path';
import { shownPath } from './shown-path.ts';

/**
 * What is at fault: an `option` or the command line; a `file` that cannot be read, understood or written; a `program`
 * that cannot be built here, whatever it says; a test's `input` that breaks the problem's rules; or the `judge`'s side.
 */
export type ErrorKind = 'option' | 'file' | 'program' | 'input' | 'judge';

/** The user asked for something impossible, or gave a bad file. The message names the file and the cause. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
  readonly kind: ErrorKind;
  /** The file at fault, as the message names it. */
  readonly path: string | undefined;

  constructor(message: string, kind: ErrorKind = 'option', path?: string) {
    super(message);
    this.kind = kind;
    this.path = path && shownPath(path);
  }
}

/** The judge's own side failed: a checker, the reference or the runner. Never the contestant's fault. */
export class JudgeError extends Error {
  override readonly name: string = 'JudgeError';
  readonly kind: ErrorKind = 'judge';
  /** The program that failed, if it was one. */
  readonly path: string | undefined;

  constructor(message: string, path?: string) {
    super(message);
    this.path = path && shownPath(path);
  }
}

/** An error whose message is the path and then the cause. */
export function fileError(path: string, cause: string, kind: ErrorKind = 'file'): UsageError {
  return new UsageError(`${shownPath(path)}: ${cause}`, kind, path);
}

export function isKind(error: unknown, ...kinds: ErrorKind[]): error is UsageError | JudgeError {
  return (error instanceof UsageError || error instanceof JudgeError) && kinds.includes(error.kind);
}

/** The exit status that it calls for: 2 where it is the user's to mend, and else 3. */
export function statusOfError(error: unknown): 2 | 3 {
  return error instanceof UsageError ? 2 : 3;
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a system call failed, such as `permission denied`, without the code and the path that Node adds. */
export function fileErrorCause(error: unknown): string {
  if (errorCode(error) === 'EBUSY' && process.platform === 'win32') return 'another program has it open';
  const message = errorMessage(error);
  return /^[A-Z0-9]+: ([^,]+),/.exec(message)?.[1] ?? message;
}

export function unreadable(path: string, error: unknown): UsageError {
  const cause = path.includes('\ufffd') ? 'its name is not UTF-8; rename it' : fileErrorCause(error);
  return new UsageError(`cannot read ${shownPath(path)}: ${cause}`, 'file', path);
}

/** A failed system call as the user's to mend. Any other error is given back as it is. */
export function unwritable(path: string, error: unknown): unknown {
  return errorCode(error) ? new UsageError(`cannot write ${path}: ${fileErrorCause(error)}`, 'file', path) : error;
}

const MAX_LISTED_FILES = 10;
/** Indented lines to go under a message's heading, cut short when there are many. */
export function fileList(lines: readonly string[]): string {
  const hidden = lines.length - MAX_LISTED_FILES;
  const shown = hidden > 0 ? [...lines.slice(0, MAX_LISTED_FILES), `and ${hidden} more`] : lines;
  return shown.map((line) => `\n  ${line}`).join('');
}

/** Whether the error says that this program, be it a file or a folder, cannot be built here. */
export function isUnbuildable(error: unknown, path: string): error is UsageError {
  return isKind(error, 'program') && join(error.path ?? '', sep).startsWith(join(shownPath(path), sep));
}
