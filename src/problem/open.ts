import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { lines } from '../../checkers/lines.ts';
import { readText } from '../core/bytes.ts';
import { UsageError } from '../core/errors.ts';
import type { WorkOptions } from '../core/events.ts';
import { DEFAULT_LIMITS } from '../core/limits.ts';
import { MIB } from '../core/units.ts';
import { cleanFile } from '../files/clean.ts';
import { isFile, isFolder, packagePath } from '../files/paths.ts';
import { unpackZip } from '../files/zip/unpack.ts';
import type { Problem } from './problem.ts';

export const DEFAULT_PROBLEM = 'p1379';
/** Naming one of these names its folder. */
const MAIN_FILE = /^(problem\.(yaml|xml)|config\.ya?ml)$/;

export function holdsProblemFile(folder: string): boolean {
  return existsSync(join(folder, 'problem.yaml'));
}

function builtInIds(): string[] {
  return readdirSync(packagePath('problems'))
    .filter((id) => holdsProblemFile(packagePath('problems', id)))
    .sort();
}

async function readOwn(folder: string, id: string): Promise<Problem> {
  const { readProblemFile } = await import('./folder/problem-file.ts');
  const real = realpathSync(folder);
  return readProblemFile(
    dirname(real) === realpathSync(packagePath('problems'))
      ? { id, folder, origin: 'built-in', testsPath: packagePath('testdata', basename(real)) }
      : { id, folder, origin: 'folder', testsPath: join(folder, 'tests') },
  );
}

/** Kattis and Hydro have a problem.yaml too, but none with our version in it. */
export function isOwnFolder(folder: string): boolean {
  const path = join(folder, 'problem.yaml');
  return isFile(path) && /^[^\w#\r\n]*formatVersion\W/m.test(readText(cleanFile(path), MIB));
}

async function readFolder(folder: string, id: string, work: WorkOptions): Promise<Problem> {
  if (isOwnFolder(folder)) return readOwn(folder, id);
  const problem = await (await import('./packages/registry.ts')).readPackage(folder, id, work);
  if (problem) return problem;
  const { unknownFormat, withTestsAdvice } = await import('./packages/unknown-format.ts');
  if (!holdsProblemFile(folder)) throw unknownFormat(folder);
  return readOwn(folder, id).catch((error) => Promise.reject(withTestsAdvice(error, folder)));
}

async function readZip(path: string, work: WorkOptions): Promise<Problem> {
  const { folder, remove } = await unpackZip(path, work);
  try {
    return { ...(await readFolder(folder, basename(path, extname(path)), work)), zipPath: path, close: remove };
  } catch (error) {
    remove();
    throw error;
  }
}

/** The built-in problems, in order of id. */
export function listProblems(): Promise<Problem[]> {
  return Promise.all(builtInIds().map((id) => readOwn(packagePath('problems', id), id)));
}

/**
 * A built-in problem by its id or alias, or a problem folder or another judge's package, zipped or not. `./p1379` is
 * always a folder. The caller calls its `close`, if it has one.
 */
export async function openProblem(idOrPath: string = DEFAULT_PROBLEM, work: WorkOptions = {}): Promise<Problem> {
  const name = idOrPath.toLowerCase();
  if (builtInIds().includes(name)) return readOwn(packagePath('problems', name), name);
  if (isFile(idOrPath) && /\.(zip|kpp)$/.test(name)) return readZip(idOrPath, work);
  const folder = resolve(isFile(idOrPath) && MAIN_FILE.test(basename(idOrPath)) ? dirname(idOrPath) : idOrPath);
  if (isFolder(folder)) return readFolder(folder, basename(folder), work);
  const builtIns = await listProblems();
  const aliased = builtIns.find(({ aliases }) => aliases.includes(name));
  if (aliased) return aliased;
  if (existsSync(folder))
    throw new UsageError(`${idOrPath} is not a problem folder: it has no problem.yaml`, 'file', idOrPath);
  const known = builtIns.flatMap(({ id, aliases }) => [id, ...aliases]).join(', ');
  throw new UsageError(`"${idOrPath}" is neither a folder nor a built-in problem. The built-in ones are ${known}.`);
}

/** The problem of tests or a generator that come with none. `path` only names it in messages. */
export function anonymousProblem(path: string): Problem {
  const id = basename(path);
  return { id, title: id, aliases: [], origin: 'anonymous', limits: DEFAULT_LIMITS, checker: lines };
}
