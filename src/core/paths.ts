import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

// A package can resolve its own name, which finds the root from the source and from any bundle alike.
const packageRoot: string = dirname(createRequire(import.meta.url).resolve('tilejudge/package.json'));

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
