import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileErrorCause, UsageError } from '../core/errors.ts';
import { fileBytes } from '../files/file-bytes.ts';
import { isFile, packagePath } from '../files/paths.ts';
import { isSystemLitter } from '../files/walk.ts';
import { createFile } from '../runner/files.ts';

/** Fills a new or empty folder with a small, sound problem to start from. */
export function newProblem(folder: string): void {
  try {
    if (existsSync(folder) && readdirSync(folder).some((name) => name !== '.git' && !isSystemLitter(name))) {
      throw new Error('it is not empty');
    }
    // Not with cpSync, which in Node.js 22 on Windows garbles a name that is not ASCII.
    const example = packagePath('docs', 'examples', 'sum');
    for (const name of readdirSync(example, { recursive: true, encoding: 'utf8' })) {
      if (isFile(join(example, name))) createFile(join(folder, name), fileBytes(join(example, name)));
    }
  } catch (error) {
    throw new UsageError(`cannot start a problem in ${folder}: ${fileErrorCause(error)}`);
  }
}
