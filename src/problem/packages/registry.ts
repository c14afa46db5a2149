// To add a format, write a file that exports a `Format`, with `marker`, `read` and perhaps `write`, and list it here.
// oj.ts is the shortest example.

import { fileError, UsageError } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { Problem } from '../problem.ts';
import { domjudge } from './domjudge.ts';
import type { Format } from './format.ts';
import { hydro } from './hydro.ts';
import { bapctools, kattis } from './kattis.ts';
import { lemon } from './lemon.ts';
import { luogu } from './luogu.ts';
import { oj } from './oj.ts';
import { Package } from './package.ts';
import { polygon } from './polygon.ts';

export const FORMATS: readonly Format[] = [luogu, hydro, kattis, domjudge, bapctools, polygon, oj, lemon];
/** From the most telling hint to the least. */
const HINTED: readonly Format[] = [domjudge, hydro, luogu];

/** The problem in another judge's package, or undefined if the folder is in none of their formats. */
export async function readPackage(path: string, id: string, options: WorkOptions): Promise<Problem | undefined> {
  const folder = new Package(path, options);
  const matches = FORMATS.map((format) => ({ format, marker: format.marker?.(folder) })).filter(({ marker }) => marker);
  if (matches.length > 1) {
    const candidates = matches.map(({ format, marker }) => `${format.name} by its ${marker}`).join(', and ');
    throw new UsageError(
      `${shownPath(path)} could be a package of ${candidates}; move away what does not belong`,
      'file',
      path,
    );
  }
  const format = matches.at(0)?.format ?? HINTED.find(({ hint }) => hint?.(folder));
  if (!format?.read) return undefined;
  const problem = await format.read(folder);
  if (!problem.tests?.length) throw fileError(path, `this ${format.name} package has no tests`);
  return { ...problem, id, title: problem.title || id, aliases: [], folder: folder.root, origin: 'package' };
}
