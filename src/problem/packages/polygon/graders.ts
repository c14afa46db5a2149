// A resource that Polygon marks for the solution is compiled with each submission of the types that it names.

import { posix } from 'node:path';
import { languageOfExtension } from '../../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../../build/table.ts';
import type { Grader } from '../../../core/task-types.ts';
import { hasMain, importedName } from '../grader-code.ts';
import type { Package } from '../package.ts';
import type { XmlElement } from '../xml.ts';
import { cppStdOf, languageOfType } from './programs.ts';

/** `for-types` is a list such as `cpp.*;c.gcc`. */
function languagesOf(resource: XmlElement): string[] {
  const patterns = (resource.attribute('for-types') ?? '').split(/[;,\s]+/);
  return patterns.flatMap((pattern) => languageOfType(pattern.replace(/\.?\*.*/, '')) ?? []);
}

function graderOf(folder: Package, id: string, resources: readonly XmlElement[], modules: readonly string[]): Grader {
  const files = resources.map((resource) => {
    const path = resource.required('path');
    const isSource = languageOfExtension(path, BUILT_IN_LANGUAGES) !== undefined;
    const code = isSource ? folder.text(path) : '';
    const imported = id === 'python' ? importedName(path, code, modules) : undefined;
    const starts = id === 'python' ? imported !== undefined : hasMain(code);
    return { file: { name: posix.basename(path), path: folder.path(path) }, isSource, starts, imported, resource };
  });
  const starters = files.filter(({ starts }) => starts);
  const entry = starters.find(({ resource }) => resource.attribute('main') === 'true') ?? starters.at(0);
  const sources = files.filter((each) => (id === 'python' ? each === entry : each.isSource));
  return {
    languages: id === 'python' ? [id, 'pypy'] : [id],
    sources: sources.map(({ file }) => file),
    headers: files.filter((each) => !sources.includes(each)).map(({ file }) => file),
    entry: entry?.file.name,
    submissionName: entry?.imported,
    cppStd: cppStdOf(sources.at(0)?.resource.attribute('type') ?? ''),
  };
}

/** A submission in any other language is built alone. */
export function readGraders(folder: Package, root: XmlElement): Grader[] | undefined {
  const resources = root
    .all('files/resources/file')
    .filter((file) => file.all('assets/asset').some((asset) => asset.attribute('name') === 'solution'));
  if (resources.length === 0) return undefined;
  const serving = (id: string): XmlElement[] => resources.filter((each) => languagesOf(each).includes(id));
  const solutions = root.all('assets/solutions/solution/source').map((source) => source.required('path'));
  const modules = [`${root.attribute('short-name')}.py`, 'solution.py', ...solutions];
  const ids = [...new Set(resources.flatMap(languagesOf))];
  return [...ids.map((id) => graderOf(folder, id, serving(id), modules)), { sources: [], headers: [] }];
}
