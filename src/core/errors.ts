/** The user asked for something impossible, or gave a bad file. The message names the file and the cause. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

/** The judge's own side failed: a checker, the reference or the runner. Never the contestant's fault. */
export class JudgeError extends Error {
  override readonly name: string = 'JudgeError';
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
