import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, parse } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { asciiPath } from '../files/ascii-path.ts';
import { packagePath } from '../files/paths.ts';
import { runsOnCygwin } from './cygwin.ts';
import { fileStamp } from './headers.ts';
import { PYTHON_HOOK } from './hooks/python.ts';
import { installAdvice } from './install-advice.ts';
import type { Language } from './language.ts';
import { expandText, type Placeholders } from './placeholders.ts';
import type { RoomyRuntime } from './roomy-runtime.ts';
import { toolCandidates } from './tool-places.ts';

export interface Toolchain {
  /** As it is installed. `values` may name a copy. */
  readonly tool: string;
  readonly values: Placeholders;
  readonly readable: readonly string[];
  /** For the helpers that a compiler or a script starts. */
  readonly searchPath: string;
  /** Changes when the tool is replaced or upgraded. */
  readonly identity: string;
  /** It cannot start in the sandbox. */
  readonly needsFullRights?: boolean;
  /** What it cannot do here, for people. */
  readonly remark?: string;
}

const EXE: string = process.platform === 'win32' ? '.exe' : '';
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
// Not all of a prefix: ~/.local/share, for one, is the user's data.
const PREFIX_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];
const LOCATE_TIMEOUT_MS = 60_000;
/** macOS links nothing statically, and gives a stack of over 64 MiB only to a program that asks for it: 512 at most. */
const LINK_FLAGS: string[] = process.platform === 'darwin' ? ['-Wl,-stack_size,0x20000000'] : ['-static'];

export function missingToolchain(language: Language, missing: string): UsageError {
  return new UsageError(`${language.name} needs ${missing}, which was not found. ${installAdvice(language)}`);
}

function esbuildPath(): string {
  const binary = `@esbuild/${process.platform}-${process.arch}/${EXE ? 'esbuild.exe' : 'bin/esbuild'}`;
  try {
    return createRequire(createRequire(packagePath('package.json')).resolve('esbuild')).resolve(binary);
  } catch {
    return 'esbuild';
  }
}

/** Asks a shim of pyenv, rustup and their like for the real tool, once, so that runs need neither it nor its files. */
async function locate(language: Language, tool: string): Promise<string> {
  if (!language.locate) return tool;
  const { execa } = await import('execa');
  const result = await execa(tool, language.locate, {
    // A shim obeys files in its working folder, such as rust-toolchain.toml, and that may be a stranger's.
    cwd: parse(tool).root,
    all: true,
    reject: false,
    stdin: 'ignore',
    timeout: LOCATE_TIMEOUT_MS,
  });
  const pattern = new RegExp(language.locatePattern ?? '^(.+)');
  const path = (pattern.exec(result.stdout) ?? pattern.exec(result.stderr))?.[1].trim();
  if (result.failed || !path || !existsSync(path)) {
    throw new UsageError(`${tool} does not work. ${installAdvice(language)}\n${result.all}`.trim());
  }
  return statSync(path).isDirectory() ? join(path, 'bin', EXE ? parse(tool).name + EXE : basename(tool)) : path;
}

function matchingPaths(pattern: string): string[] {
  if (!pattern.endsWith('*')) return [pattern];
  const folder = dirname(pattern);
  const start = basename(pattern).slice(0, -1);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(start)).map((name) => join(folder, name));
}

/** What a tool needs from the prefix that it is installed in. A virtual environment has two: its own and its base's. */
function installedFiles(tool: string, extraPatterns: readonly string[]): string[] {
  return [tool, realpathSync(tool)].flatMap((path) => {
    const prefix = dirname(dirname(path));
    // For a script in ~/bin or in a project, the folders around it are the user's files.
    const isInstalled = basename(dirname(path)) === 'bin' && prefix !== homedir() && prefix !== '/';
    const patterns = extraPatterns.filter((pattern) => isInstalled || !pattern.includes('{prefix}'));
    return [
      path,
      ...(isInstalled ? PREFIX_FOLDERS.map((name) => join(prefix, name)) : []),
      ...patterns.flatMap((pattern) => matchingPaths(expandText(pattern, { prefix }))),
    ];
  });
}

/** The real tool, and the files that led to it. */
async function chooseTool(language: Language, names: readonly string[]): Promise<[tool: string, found: string[]]> {
  let firstFailure: unknown;
  for await (const found of toolCandidates(names)) {
    try {
      return [asciiPath(await locate(language, found[0])), found];
    } catch (error) {
      // Windows comes with a python3.exe that only advertises the Store. Elsewhere the user has chosen the first.
      if (process.platform !== 'win32') throw error;
      firstFailure ??= error;
    }
  }
  throw firstFailure ?? missingToolchain(language, names.join(' or '));
}

/** On Windows, what takes the place of an interpreter whose stack is small. */
async function runtimeFor(language: Language, tool: string, usesNode: boolean): Promise<RoomyRuntime | undefined> {
  if (process.platform !== 'win32' || !(usesNode || language.hook === PYTHON_HOOK)) return undefined;
  const { copyNode, copyPython, roomyRuntime } = await import('./roomy-runtime.ts');
  return usesNode ? roomyRuntime(process.execPath, copyNode) : roomyRuntime(tool, copyPython);
}

async function findToolchain(language: Language): Promise<Toolchain> {
  const bundled = { node: process.execPath, esbuild: esbuildPath, exe: EXE };
  const names = language.tools.map((template) => expandText(template, bundled));
  const [tool, found] = await chooseTool(language, names);
  const usesNode = language.run.includes('{node}');
  const runtime = await runtimeFor(language, tool, usesNode);
  const copied = runtime && { [usesNode ? 'node' : 'tool']: runtime.path };
  // It links statically in half the time.
  const gold = existsSync(join(dirname(tool), 'ld.gold')) ? ['-fuse-ld=gold'] : [];
  const systemPath = process.platform === 'win32' ? (process.env.PATH ?? '').split(delimiter) : SYSTEM_PATH;
  return {
    tool,
    values: { ...bundled, tool, gold, linkFlags: LINK_FLAGS, prefix: dirname(dirname(realpathSync(tool))), ...copied },
    readable: [...installedFiles(tool, language.readable ?? []), ...(usesNode ? installedFiles(bundled.node, []) : [])],
    searchPath: [...(runtime ? [runtime.home] : []), dirname(tool), ...systemPath.filter(isAbsolute)].join(delimiter),
    // The later matches count too, since a wrapper such as ccache hands over to one of them.
    identity: [tool, ...found].map((path) => fileStamp(realpathSync(path))).join('\n'),
    needsFullRights: runsOnCygwin(tool),
    remark: runtime?.remark,
  };
}

/** Finds each language's tools once. */
export class Toolchains {
  readonly #found = new Map<Language, Promise<Toolchain>>();

  of(language: Language): Promise<Toolchain> {
    const toolchain = this.#found.get(language) ?? findToolchain(language);
    this.#found.set(language, toolchain);
    return toolchain;
  }
}
