// A Polygon package's programs.

import { posix } from 'node:path';
import { languageOfExtension } from '../../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../../build/table.ts';
import type { ProgramSource } from '../../../core/program.ts';
import type { Package } from '../package.ts';
import type { XmlElement } from '../xml.ts';

/** Polygon's source types, such as `cpp.g++17`. One that is not here is a language that tilejudge lacks. */
const LANGUAGES: readonly (readonly [RegExp, string])[] = [
  [/^cpp\b/, 'cpp'],
  [/^c(\.|$)/, 'c'],
  [/^java\d*$/, 'java'],
  [/^python\.(pypy)?2/, 'python2'],
  [/^python\b/, 'python'],
  [/^pas\.fpc/, 'pascal'],
  [/^rust/, 'rust'],
  [/^go\b/, 'go'],
  [/^(js|javascript|nodejs)/, 'javascript'],
];

export function languageOfType(type: string): string | undefined {
  return LANGUAGES.find(([pattern]) => pattern.test(type))?.[1];
}

export function cppStdOf(type: string): string | undefined {
  const year = type === 'cpp.g++' ? '98' : /\+\+(\d\d)/.exec(type)?.[1];
  // Compilers knew C++23 by this name before they knew its number.
  return year && `gnu++${year === '23' ? '2b' : year}`;
}

const WRITTEN_TYPES: Readonly<Record<string, string | undefined>> = {
  c: 'c.gcc',
  java: 'java21',
  python: 'python.3',
  python2: 'python.2',
  pypy: 'python.pypy3',
  pascal: 'pas.fpc',
  rust: 'rust',
  go: 'go',
};

/** Undefined for a language that Polygon lacks. */
export function typeOf({ path, language, std, cppStd }: ProgramSource): string | undefined {
  const byExtension = languageOfExtension(path, BUILT_IN_LANGUAGES);
  const id = language ?? Object.entries(BUILT_IN_LANGUAGES).find(([, each]) => each === byExtension)?.[0];
  if (id !== 'cpp') return WRITTEN_TYPES[id ?? ''];
  const year = /\d\w$/.exec(std ?? cppStd ?? '')?.[0] ?? '';
  if (/^2[03ab]$/.test(year)) return /[0a]$/.test(year) ? 'cpp.gcc13-64-winlibs-g++20' : 'cpp.gcc14-64-msys2-g++23';
  return year === '11' || year === '14' ? `cpp.g++${year}` : 'cpp.g++17';
}

export function programOf(folder: Package, root: XmlElement, owner: XmlElement): ProgramSource {
  const source = owner.one('source');
  const type = source.attribute('type') ?? '';
  const headers = root
    .all('files/resources/file')
    .map((file) => file.attribute('path') ?? '')
    .filter((path) => /\.(h|hpp)$/.test(path));
  return {
    path: folder.path(source.required('path')),
    includeFolders: [...new Set(headers.map((path) => posix.dirname(path)))].map((name) => folder.programPath(name)),
    cppStd: cppStdOf(type),
    language: languageOfType(type) ?? (type || undefined),
  };
}
