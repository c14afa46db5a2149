// Tells a contest from a class and from a problem. Every `judge` asks, so this reads no more than two listings.

import { basename, dirname, join } from 'node:path';
import { fileError } from '../../core/errors.ts';
import { isFile, isFolder, isZipName } from '../../files/paths.ts';
import { entriesOf } from '../../files/walk.ts';

const OWN_FILE = /^contest\.ya?ml$/i;
const LEMON_FILE = /\.cdf$/i;

export interface ContestLayout {
  readonly folder: string;
  /** contest.yaml or Lemon's .cdf. A plain contest has none. */
  readonly settingsPath: string | undefined;
  readonly dataFolder: string;
  readonly sourceFolder: string;
}

export function isLemonFile(path: string): boolean {
  return LEMON_FILE.test(path);
}

/** The folders and zips in a plain contest's `data`. */
export function problemEntries(dataFolder: string): string[] {
  const names = isFolder(dataFolder) ? entriesOf(dataFolder).map(({ name }) => name) : [];
  return names.filter((name) => isZipName(name) || isFolder(join(dataFolder, name)));
}

/** Undefined unless `path` is a contest's folder or its file of settings. */
export function contestLayout(path: string): ContestLayout | undefined {
  const isSettings = (OWN_FILE.test(basename(path)) || isLemonFile(path)) && isFile(path);
  if (!isSettings && !isFolder(path)) return undefined;
  const folder = isSettings ? dirname(path) : path;
  const names = entriesOf(folder).map(({ name }) => name);
  const [dataFolder, sourceFolder] = ['data', 'source'].map((wanted) =>
    join(folder, names.find((name) => name.toLowerCase() === wanted) ?? wanted),
  );
  const layout = { folder, dataFolder, sourceFolder };
  if (isSettings) return { ...layout, settingsPath: path };
  if (names.includes('problem.yaml')) return undefined;
  const ownFile = names.find((name) => OWN_FILE.test(name));
  if (ownFile) return { ...layout, settingsPath: join(folder, ownFile) };
  const lemonFiles = isFolder(dataFolder) ? names.filter(isLemonFile).sort() : [];
  if (lemonFiles.length > 1) throw fileError(folder, `it holds ${lemonFiles.join(' and ')}; name one of them`);
  if (lemonFiles.length === 1) return { ...layout, settingsPath: join(folder, lemonFiles[0]) };
  const isPlain = isFolder(sourceFolder) && problemEntries(dataFolder).length > 0;
  return isPlain ? { ...layout, settingsPath: undefined } : undefined;
}

export function isContest(path: string | undefined): path is string {
  return path !== undefined && contestLayout(path) !== undefined;
}
