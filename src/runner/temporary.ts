import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, UsageError } from '../core/errors.ts';

/** A new private folder, which the caller removes. */
export function temporaryFolder(): string {
  try {
    return realpathSync.native(mkdtempSync(join(tmpdir(), 'tilejudge-')));
  } catch (error) {
    throw new UsageError(`${tmpdir()}: cannot make a temporary folder here (${errorCode(error)}); set TMPDIR`);
  }
}
