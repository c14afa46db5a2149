// The same tests run on Windows itself, and from Linux under Wine.
import { join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../../src/files/paths.ts';

export const UNDER_WINE = process.platform !== 'win32';

/** The package under test: an installed one, or else the checkout. */
export const PACKAGE = process.env.TILEJUDGE_PACKAGE ?? packagePath('.');

export interface Place {
  readonly cwd?: string;
  /** Under Wine, WINEPATH is PATH, WINE_MORE_PATH adds to it, and WINE_LOCALE chooses the code page. */
  readonly env?: Record<string, string>;
}

/** How Windows programs name an absolute path of this machine. */
export const windowsPath = (path: string) => (UNDER_WINE ? `Z:${path.replaceAll('/', '\\')}` : path);

/** Runs Node.js for Windows. A non-zero exit status is a result, not an exception. */
export function node(args: string[], { cwd, env }: Place = {}) {
  const cache = windowsPath(process.env.TILEJUDGE_CACHE_DIR);
  const options = { cwd, env: { TILEJUDGE_CACHE_DIR: cache, ...env }, reject: false, stdin: 'ignore' } as const;
  if (!UNDER_WINE) return execa(process.execPath, args, options);
  return execa(packagePath('.ci/wine'), ['node', ...args], options);
}

export function tilejudge(args: string[], place?: Place) {
  return node([windowsPath(join(PACKAGE, 'dist/bin/tilejudge.cjs')), ...args], place);
}

/** With `--json`, and the parsed document as `report`. */
export async function tilejudgeJson(args: string[], place?: Place) {
  const result = await tilejudge([...args, '--json'], place);
  if (!result.stdout) throw new Error(`no report, status ${result.exitCode}: ${result.stderr}`);
  return { ...result, report: JSON.parse(result.stdout) };
}

/** Builds a Windows program with a recent g++, from this machine's side. */
export async function buildExe(cwd: string, source: string, exe: string, flags = ['-O1', '-static']) {
  await execa(UNDER_WINE ? 'x86_64-w64-mingw32-g++-posix' : 'g++', [source, '-o', exe, ...flags], { cwd });
}
