import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

// This file, like every bundle that it ends up in, lies two folders below the root.
const packageRoot: string = resolve(dirname(fileURLToPath(import.meta.url)), '..', '..');

/** A file that ships with tilejudge. It may be read-only. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** The bundle of `NAME.worker.ts`. */
export function workerPath(name: string): string {
  return packagePath('dist', 'workers', `${name}.cjs`);
}

/** A place for what can be made again: builds, tables, checkpoints. */
export function cachePath(...parts: string[]): string {
  return resolve(process.env.TILEJUDGE_CACHE_DIR || envPaths('tilejudge', { suffix: '' }).cache, ...parts);
}

export function configPath(...parts: string[]): string {
  return resolve(process.env.TILEJUDGE_CONFIG_DIR || envPaths('tilejudge', { suffix: '' }).config, ...parts);
}

// existsSync comes first, since statSync throws for more than a missing file: a link that loops, or a name too long.

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isZipName(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** By their spelling alone. A folder is not under itself. */
export function isUnder(path: string, folder: string): boolean {
  return path.startsWith(join(folder, sep));
}

/** Whether `path` is `folder` or lies in it, once links are followed. Both must exist. */
export function liesWithin(path: string, folder: string): boolean {
  return isUnder(join(realpathSync(path), sep), realpathSync(folder));
}

/** Where a path that problem.yaml gives leads. Throws, saying why, unless that is something in the problem's folder. */
export function problemPath(folder: string, written: string): string {
  const path = join(folder, written.replaceAll('\\', '/'));
  if (!existsSync(path)) throw new Error(`there is no ${written} in the problem's folder`);
  if (!liesWithin(path, folder)) throw new Error(`${written} lies outside the problem's folder`);
  return path;
}

/** The path itself if it exists, and else the nearest one above it that does. */
export function nearestExisting(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || dirname(whole) === whole ? whole : nearestExisting(dirname(whole));
}
