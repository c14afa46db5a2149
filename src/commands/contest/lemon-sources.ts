// What contestants handed in, laid out as LemonLime wants it.

import { extname, join, posix } from 'node:path';
import { languageOfExtension } from '../../build/source.ts';
import type { Host } from '../../exec/host.ts';
import { isFolder } from '../../files/paths.ts';
import type { Contest, ContestProblem } from '../../problem/contest/contest.ts';
import type { ExportFiles } from '../../problem/packages/format.ts';
import { leftFile } from '../../runner/files.ts';
import { classEntries, filesUnder } from '../class/listing.ts';

/** Stands in an empty folder, which an export cannot hold, so that its contestant is still in the standings. */
const PLACEHOLDER = '.keep';

/** The contestants' sources and their files with one of `endings`, by their paths in the export. Links are left behind. */
export function sourcesOf({ sourceFolder }: Contest, { languages }: Host, endings: readonly string[]): ExportFiles {
  const isWanted = (path: string): boolean =>
    !!languageOfExtension(path, languages) || /\.h(pp)?$/i.test(path) || endings.includes(extname(path));
  const folders = isFolder(sourceFolder) ? classEntries(sourceFolder).filter((entry) => entry.isDirectory()) : [];
  const files: ExportFiles = new Map();
  for (const { name } of folders) {
    const countBefore = files.size;
    for (const path of filesUnder(join(sourceFolder, name)).filter(isWanted)) {
      const content = leftFile(join(sourceFolder, name, path));
      if (content) files.set(`source/${name}/${path}`, content);
    }
    if (files.size === countBefore) files.set(`source/${name}/${PLACEHOLDER}`, []);
  }
  return files;
}

/**
 * Lemon looks either in a contestant's folder or in its subfolder for the task. Where the contest takes both, this
 * chooses what most contestants did, and moves the files of the others there. `outputs` are the names to hand in, if the
 * task is output-only. Returns whether it is the subfolder.
 */
export function settlePlace({ name, place }: ContestProblem, files: ExportFiles, outputs?: readonly string[]): boolean {
  if (place) return place.includes('/');
  const handedIn = [...files].flatMap(([path, content]) => {
    const [top, contestant, ...rest] = path.split('/');
    const { dir, base, name: stem } = posix.parse(rest.join('/'));
    const isWanted = top === 'source' && (dir === '' || dir === name) && (outputs?.includes(base) ?? stem === name);
    return isWanted ? [{ path, content, contestant, base, isNested: dir === name }] : [];
  });
  const nestedCount = handedIn.filter(({ isNested }) => isNested).length;
  // The outputs of two tasks may have the same names.
  const usesSubfolder = nestedCount > (outputs ? 0 : handedIn.length - nestedCount);
  for (const { path, content, contestant, base } of handedIn) {
    const wanted = posix.join('source', contestant, usesSubfolder ? name : '', base);
    if (!files.has(wanted)) files.set(wanted, content).delete(path);
  }
  return usesSubfolder;
}
