// A Kattis package may name constants, such as `{{max_n}}`, in its programs and its settings.

import { mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { sha256Of } from '../core/digest.ts';
import { unwritable } from '../core/errors.ts';
import { showAs, shownPath } from '../core/shown-path.ts';
import { cachePath } from './paths.ts';
import { replaceFile } from './put-file.ts';

/** Values by what stands between the braces. */
export type Constants = Readonly<Record<string, string>>;

export function filled(bytes: Buffer, constants: Constants): Buffer {
  const fill = (whole: string, name: string): string =>
    Object.hasOwn(constants, name) ? Buffer.from(constants[name]).toString('latin1') : whole;
  return Buffer.from(bytes.toString('latin1').replace(/\{\{([\w.]+)\}\}/g, fill), 'latin1');
}

/** The path of the file, or if it names any constant of a filled copy, which messages call by the file's own path. */
export function filledFile(path: string, constants: Constants | undefined): string {
  if (!constants) return path;
  const bytes = readFileSync(path);
  const content = filled(bytes, constants);
  if (content.equals(bytes)) return path;
  const copy = join(cachePath('filled', sha256Of([Buffer.from(`${shownPath(path)}\0`), content])), basename(path));
  try {
    mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    replaceFile(copy, [content]);
  } catch (error) {
    throw unwritable(copy, error);
  }
  showAs(copy, shownPath(path));
  return copy;
}
