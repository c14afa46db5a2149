// A precompiled header takes longer to make than a whole build, and 100 MB. So a process of its own makes it, which
// may outlive the command by some seconds, and these headers are kept apart from the builds.

import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { readText } from '../core/bytes.ts';
import { digestOf } from '../core/digest.ts';
import { errorCode } from '../core/errors.ts';
import { MIB } from '../core/units.ts';
import { asciiPath } from '../files/ascii-path.ts';
import { evictLeastRecent } from '../files/cache-entries.ts';
import { cachePath, workerPath } from '../files/paths.ts';
import { patiently, renamePatiently } from '../files/patiently.ts';
import { createFile, leftFile, removeTree } from '../runner/files.ts';
import { type RunnerOptions, selectRunner } from '../runner/select.ts';
import { fileStamp } from './headers.ts';
import { type CompilerJob, runCompiler } from './run-compiler.ts';

/** Where the compiler is told to list the files that it read. */
export const INPUT_LIST = 'inputs.d';
const [RECORD, ORDER] = ['record.json', 'order'];
const MAX_HEADERS = 6;
const MIN_FREE_BYTES = 2048 * MIB;
const MAX_MAKING_MS = 3 * 60_000;
/** How long a try that failed or was killed keeps others from being made. */
const RETRY_AFTER_MS = 2 * MAX_MAKING_MS;

export interface HeaderOrder {
  readonly job: CompilerJob;
  readonly runner: RunnerOptions;
  readonly folder: string;
  /** As it is included, and the text that a compiler finds under that name. */
  readonly name: string;
  readonly text: Uint8Array;
}

export const headerFolder = (key: string): string => cachePath('headers', key);
/** Also the lock, and the maker's TMPDIR. */
const workFolder = (folder: string): string => `${folder}.0`;

/** Any write changes a stamp, and reading 100 MB for a checksum would cost a fifth of what the header saves. */
function stampOf(folder: string, name: string, inputs: readonly string[]): string {
  return digestOf([join(folder, name), join(folder, `${name}.gch`), ...inputs].map(fileStamp));
}

/** The system's headers that went into it. Undefined if it is not there, or if it or any of them has changed since. */
export function inputsOfEntry(folder: string, name: string): string[] | undefined {
  try {
    const { inputs, stamp } = JSON.parse(fs.readFileSync(join(folder, RECORD), 'utf8'));
    if (stamp !== stampOf(folder, name, inputs)) return undefined;
    fs.utimesSync(folder, new Date(), new Date());
    return inputs;
  } catch {
    return undefined;
  }
}

/** Does nothing if it is being made already. A cache that cannot be written only costs time, so that is no error. */
export function startMaking(order: HeaderOrder): ChildProcess | undefined {
  const work = workFolder(order.folder);
  try {
    fs.mkdirSync(dirname(work), { recursive: true, mode: 0o700 });
    const { bavail, bsize } = fs.statfsSync(dirname(work));
    if (bavail * bsize < MIN_FREE_BYTES) return undefined;
    if (fs.existsSync(work) && Date.now() - fs.statSync(work).mtimeMs > RETRY_AFTER_MS) removeTree(work);
    fs.mkdirSync(work);
    fs.writeFileSync(join(work, ORDER), serialize(order));
    const { spawn } = process.getBuiltinModule('node:child_process');
    const env = { PATH: process.env.PATH, NODE_PATH: process.env.NODE_PATH, TMPDIR: work, TEMP: asciiPath(work) };
    const args = [workerPath('precompile'), join(work, ORDER)];
    const maker = spawn(process.execPath, args, {
      cwd: dirname(work),
      env,
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    });
    maker.on('error', () => {}).unref();
    return maker;
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}

/** Resolves however it ends, and at once when the signal aborts. It goes on all the same. */
export async function waitForMaker(maker: ChildProcess, signal: AbortSignal | undefined): Promise<void> {
  maker.ref();
  await Promise.allSettled([once(maker, 'exit', { signal })]);
  maker.unref();
}

function store(made: string, { folder, name, text }: HeaderOrder): boolean {
  const header = ['main', 'main.exe'].map((file) => join(made, file)).find(leftFile);
  // Only GCC looks for these along the include path.
  if (!header || readText(leftFile(header) ?? [], 4) !== 'gpch') return false;
  const words = readText(leftFile(join(made, INPUT_LIST)) ?? []).split(/(?<!\\)\s+/);
  const inputs = [...new Set(words.map((word) => word.replaceAll('\\ ', ' ')).filter((word) => isAbsolute(word)))];
  // Put in place whole, so that the maker never brings back a cache that was deleted meanwhile.
  const entry = join(made, '..', 'entry');
  createFile(join(entry, name), [text]);
  const stored = join(entry, `${name}.gch`);
  // There a file that is moved keeps its low integrity, and any program could rewrite it.
  if (process.platform === 'win32') createFile(stored, leftFile(header) ?? []);
  else fs.renameSync(header, stored);
  // Or a power cut could leave zeros under a good stamp.
  const descriptor = patiently(() => fs.openSync(stored, 'r+'));
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
  removeTree(folder);
  renamePatiently(entry, folder);
  fs.writeFileSync(join(folder, RECORD), JSON.stringify({ inputs, stamp: stampOf(folder, name, inputs) }));
  return true;
}

/** The work of the process that `startMaking` starts. */
export async function makeHeader(orderPath: string): Promise<void> {
  const order: HeaderOrder = deserialize(fs.readFileSync(orderPath));
  const site = { runner: await selectRunner(order.runner), signal: AbortSignal.timeout(MAX_MAKING_MS) };
  const { made } = await runCompiler(order.job, site, (folder) => store(folder, order));
  if (made) removeTree(workFolder(order.folder));
  evictLeastRecent(dirname(order.folder), MAX_HEADERS, ({ name }) => (name.includes('.') ? 0 : 1));
}
