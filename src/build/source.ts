import { lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { errorCode, fileError, unreadable } from '../core/errors.ts';
import { formatSize, MIB } from '../core/units.ts';
import { liesWithin } from '../files/paths.ts';
import { lackingLanguage, nameOfLacking, PYTHON_2 } from './lacking.ts';
import type { Language } from './language.ts';
import { plainSource } from './source-text.ts';
import type { LanguageTable } from './table.ts';

export const MAX_PROGRAM_BYTES = 512 * MIB;
export const MAX_SOURCE_BYTES = 32 * MIB;
const MAX_SHEBANG_BYTES = 4096;
const PYTHON_2_TOOL = /^(python|pypy)2/;
const ELF_MACHINES: Readonly<Record<string, number>> = { x64: 62, arm64: 183 };

export interface Source {
  readonly path: string;
  readonly bytes: Buffer;
  /** Undefined for an executable. */
  readonly language: Language | undefined;
}

function readProgram(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw fileError(path, `not a file`, 'program');
    if (stats.size > MAX_PROGRAM_BYTES)
      throw fileError(path, `larger than ${formatSize(MAX_PROGRAM_BYTES)}`, 'program');
    return readFileSync(path);
  } catch (error) {
    const code = errorCode(error);
    if (!code) throw error;
    throw fileError(path, `${code === 'ENOENT' ? 'no such file' : `cannot be read (${code})`}`, 'program');
  }
}

function isExecutable(path: string, bytes: Buffer): boolean {
  if (process.platform !== 'linux') return bytes.subarray(0, 64).includes(0);
  if (bytes.toString('latin1', 0, 4) !== '\x7fELF' || bytes.length < 20) return false;
  if (bytes.readUInt16LE(18) !== (ELF_MACHINES[process.arch] ?? bytes.readUInt16LE(18))) {
    throw fileError(path, `built for another processor than this ${process.arch}`, 'program');
  }
  return true;
}

export function languageOfExtension(path: string, table: LanguageTable): Language | undefined {
  const extension = extname(path);
  // As for GCC, upper case makes this one C++.
  const wanted = extension === '.C' ? '.cpp' : extension.toLowerCase();
  // The user's entries come last, and win.
  return Object.values(table).findLast(({ extensions }) => extensions.includes(wanted));
}

/** The interpreter that the first line names, and its arguments. */
function shebangOf(bytes: Buffer): string[] {
  const words =
    /^#!(.+)/
      .exec(bytes.toString('utf8', 0, MAX_SHEBANG_BYTES))?.[1]
      .trim()
      .split(/\s+/) ?? [];
  return basename(words[0] ?? '') === 'env' ? words.slice(words[1] === '-S' ? 2 : 1) : words;
}

function languageOfShebang([interpreter, ...args]: readonly string[], table: LanguageTable): Language | undefined {
  if (!interpreter) return undefined;
  // The script may name an interpreter, but not choose a file: a tool is trusted, and may be run unconfined.
  const named = /^(\/usr(\/local)?)?\/bin\/[\w.+-]+$/.test(interpreter) ? interpreter : basename(interpreter);
  const family = basename(interpreter).replace(/\.\d+$/, '');
  // A language that can see through its shims is needed for them; the script's choice of interpreter stands.
  const known = Object.values(table).find(({ tools, locate }) => locate && tools.includes(family));
  if (known) return { ...known, tools: [named, ...known.tools] };
  if (family === 'node') return table.javascript;
  const run = ['{tool}', ...args, '{build}/{source}'];
  if (PYTHON_2_TOOL.test(family))
    return { ...table.python, name: PYTHON_2, install: 'it', tools: [named, family], hook: undefined };
  return { name: `This ${family} script`, extensions: [], tools: [named, family], source: 'main', run };
}

function unknownLanguage(path: string, table: LanguageTable): string {
  const lacking = nameOfLacking(path);
  if (lacking) return lackingLanguage(lacking).message;
  const extensions = Object.values(table).flatMap((entry) => entry.extensions.slice(0, 1));
  return `not an executable for this system, a script with a #! line, or a source ending in ${extensions.join(' ')}`;
}

/** Whether the source would run as Python 3, though its first line asks for Python 2. */
export function asksForPython2({ bytes, language }: Source): boolean {
  const isPython3 = language?.tools.some((tool) => /^(python|pypy)3/.test(basename(tool))) ?? false;
  return isPython3 && PYTHON_2_TOOL.test(basename(shebangOf(bytes)[0] ?? ''));
}

/** Reads a program and works out its language: the one named, else by its extension, else by its first bytes. */
export function readSource(path: string, table: LanguageTable, languageId: string | undefined): Source {
  if (languageId !== undefined && !Object.hasOwn(table, languageId)) {
    // Packages give this id, so it is no slip of the user's.
    if (languageId === 'python2') throw fileError(path, `${lackingLanguage(PYTHON_2).message} as python2`, 'program');
    throw fileError(path, `unknown language "${languageId}"; there are ${Object.keys(table).join(', ')}`, 'program');
  }
  const raw = readProgram(path);
  const named = languageId === undefined ? languageOfExtension(path, table) : table[languageId];
  if (!named && isExecutable(path, raw)) return { path, bytes: raw, language: undefined };
  if (raw.length > MAX_SOURCE_BYTES) throw fileError(path, `larger than ${formatSize(MAX_SOURCE_BYTES)}`, 'program');
  const bytes = plainSource(raw);
  const language = named ?? languageOfShebang(shebangOf(bytes), table);
  if (!language) throw fileError(path, unknownLanguage(path, table), 'program');
  return { path, bytes, language };
}

export interface SourceRules {
  readonly languages: LanguageTable;
  readonly language: string | undefined;
}

function leadsOutside(path: string, ownFolder: string | undefined): boolean {
  try {
    if (!lstatSync(path).isSymbolicLink()) return false;
    return ownFolder === undefined || !liesWithin(path, ownFolder);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Reads a stranger's program, or throws a UsageError that says why it cannot be used. */
export function readStrangersSource(path: string, ownFolder: string | undefined, rules: SourceRules): Source {
  if (leadsOutside(path, ownFolder))
    throw fileError(path, `a symbolic link to elsewhere, which is not followed`, 'program');
  return readSource(path, rules.languages, rules.language);
}
