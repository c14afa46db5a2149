// On Windows the stack is fixed in an executable's header, and those of Python and Node.js hold only a few MiB. So
// programs run on a copy with another header. It is kept in the cache, once it has shown that it works.
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, delimiter, dirname, join, parse } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { errorMessage } from '../core/errors.ts';
import { GIB, KIB } from '../core/units.ts';
import { asciiPath } from '../files/ascii-path.ts';
import { cachePath } from '../files/paths.ts';
import { patiently } from '../files/patiently.ts';
import { removePath } from '../files/remove.ts';
import { createFile } from '../runner/files.ts';
import { withStack } from '../runner/windows/stack.ts';
import { fileStamp } from './headers.ts';

/** One copy serves every memory limit. */
const STACK_KIB = GIB / KIB;
const ANSWER_TIMEOUT_MS = 120_000;
/** Names the executable that was copied. */
const ORIGIN = 'origin';

export interface RoomyRuntime {
  readonly path: string;
  /** Holds its DLLs, so it belongs on PATH. */
  readonly home: string;
  readonly remark?: string;
}

/** Lays a working copy in a folder, and returns the executable that it was made from. Throws if it does not work. */
type Copier = (tool: string, folder: string) => Promise<string>;

const copyIn = (folder: string, original: string): string => join(folder, 'Scripts', basename(original));
const writeText = (path: string, text: string): number => createFile(path, [Buffer.from(text)]);

function copyWithStack(original: string, folder: string): string {
  const bytes = withStack(readFileSync(original), STACK_KIB);
  if (!bytes) throw new Error('it is no executable');
  createFile(copyIn(folder, original), [bytes]);
  return copyIn(folder, original);
}

async function answerOf(executable: string, args: readonly string[], home: string): Promise<string> {
  const { execa } = await import('execa');
  const env = { PATH: [home, process.env.PATH].join(delimiter) };
  const settings = { cwd: parse(executable).root, env, stdin: 'ignore', timeout: ANSWER_TIMEOUT_MS } as const;
  const { failed, stdout } = await execa(executable, args, { ...settings, reject: false });
  if (failed) throw new Error('it does not start');
  return stdout;
}

export const copyNode: Copier = async (tool, folder) => {
  await answerOf(copyWithStack(tool, folder), ['-e', '0'], dirname(tool));
  return tool;
};

/** A virtual environment's python.exe only starts its base's. `setUp` is one line, for a .pth file. */
const DESCRIBE_PYTHON = `import json, os, site, sys
base = getattr(sys, "_base_executable", sys.executable)
set_up = "import os, site; getattr(os, 'add_dll_directory', str)(%a); list(map(site.addsitedir, %a))"
print(json.dumps({
  "base": base,
  "isVirtual": sys.prefix != sys.base_prefix,
  "setUp": set_up % (os.path.dirname(base), site.getsitepackages()),
  "folders": [os.path.normcase(os.path.realpath(path)) for path in sys.path if os.path.isdir(path) and os.listdir(path)],
}))`;

async function describePython(
  executable: string,
  home: string,
): Promise<{ base: string; isVirtual: boolean; setUp: string; folders: string[] }> {
  return JSON.parse(await answerOf(executable, ['-I', '-c', DESCRIBE_PYTHON], home));
}

/** The copy is a virtual environment that sees the same packages. */
export const copyPython: Copier = async (tool, folder) => {
  const { base, isVirtual, setUp, folders } = await describePython(tool, dirname(tool));
  writeText(join(folder, 'pyvenv.cfg'), `home = ${dirname(base)}\ninclude-system-site-packages = ${!isVirtual}\n`);
  writeText(join(folder, 'Lib/site-packages/original.pth'), `${setUp}\n`);
  const copy = await describePython(copyWithStack(base, folder), dirname(base));
  if (!folders.every((path) => copy.folders.includes(path))) throw new Error('it does not find its modules');
  return base;
};

function removeUnlessBusy(path: string): void {
  try {
    removePath(path);
  } catch {
    // Another judge is running it.
  }
}

/** The executable whose copy is there. A virus scanner may have taken that away. */
function originalOf(folder: string): string | undefined {
  const original = existsSync(join(folder, ORIGIN)) && readFileSync(join(folder, ORIGIN), 'utf8');
  return original && existsSync(copyIn(folder, original)) ? original : undefined;
}

async function fill(folder: string, tool: string, copy: Copier): Promise<string> {
  const draft = `${folder}-${crypto.randomUUID().slice(0, 8)}`;
  let original: string;
  try {
    original = await copy(tool, draft);
    writeText(join(draft, ORIGIN), original);
    // Another judge may have been quicker.
    if (existsSync(folder) && !originalOf(folder)) removePath(folder);
    patiently(() => existsSync(folder) || renameSync(draft, folder));
  } finally {
    removeUnlessBusy(draft);
  }
  // These were made before the tool was upgraded.
  for (const name of readdirSync(dirname(folder)))
    if (!name.startsWith(basename(folder))) removeUnlessBusy(join(dirname(folder), name));
  return original;
}

/** Where no copy works, as for the Microsoft Store's Python, it is the tool itself, with a remark. */
export async function roomyRuntime(tool: string, copy: Copier): Promise<RoomyRuntime> {
  const folder = cachePath('runtimes', ...[tool, fileStamp(tool)].map((text) => digestOf(text).slice(0, 16)));
  try {
    const original = originalOf(folder) ?? (await fill(folder, tool, copy));
    return { path: asciiPath(copyIn(folder, original)), home: dirname(original) };
  } catch (error) {
    const remark = `Deep recursion may crash: ${tool} has a small stack, and a copy with a larger one failed (${errorMessage(error)}).`;
    return { path: tool, home: dirname(tool), remark };
  }
}
