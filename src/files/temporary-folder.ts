import { mkdirSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { errorCode, fileErrorCause, JudgeError, UsageError } from '../core/errors.ts';
import { type Janitor, type StartJanitor, startJanitor } from './janitor.ts';
import { removePath } from './remove.ts';

export const TEMP_VARIABLE: string = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
const NAME = /^tilejudge-(.+-)?[0-9a-f]{12}$/;

export interface TemporaryFolder {
  readonly folder: string;
  readonly janitor: Janitor;
  readonly remove: () => void;
}

/** A new private folder, with `purpose` in its name. No confined program can read it, and it never outlives the judge. */
export function temporaryFolder(purpose: string, start: StartJanitor = startJanitor): TemporaryFolder {
  const suffix = Math.floor(2 ** 48 * (1 + Math.random()))
    .toString(16)
    .slice(-12);
  const folder = resolve(tmpdir(), ['tilejudge', purpose, suffix].filter(Boolean).join('-'));
  // First, so that the folder is never without one.
  const janitor = start(folder);
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    janitor.dismiss();
    if (isDiskFull(error)) throw diskFull();
    throw new UsageError(
      `cannot make a temporary folder in ${tmpdir()}: ${fileErrorCause(error)}; set ${TEMP_VARIABLE}`,
    );
  }
  const remove = (): void => {
    try {
      removePath(folder);
    } catch (error) {
      // There a virus scanner may still have a file open, which must not cost the user the result.
      if (process.platform !== 'win32') throw error;
    }
    janitor.dismiss();
  };
  return { folder, janitor, remove };
}

/** Those that exist now, also of other judges. */
export function temporaryFolders(): string[] {
  return readdirSync(tmpdir())
    .filter((name) => NAME.test(name))
    .map((name) => join(tmpdir(), name));
}

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(errorCode(error) ?? '');
}

export function diskFull(folder: string = tmpdir()): JudgeError {
  const otherwise = folder === tmpdir() ? `, or set ${TEMP_VARIABLE} to a folder on another disk` : '';
  return new JudgeError(`the disk that holds ${folder} is full: free some space${otherwise}`);
}

/** Matches the folder that a program was run from, as its runtime's messages give it, with either kind of slash. */
export const PROGRAM_PATH: string = String.raw`[^\s"'(]{0,200}[\\/]tilejudge-[\w-]+[\\/](?:work[\\/]\.\.[\\/])?program[\\/]`;
