// The elements <files> and <assets> of an export, and the sources that they name.

import { basename, extname } from 'node:path';
import { type ByteSource, readBytes, textBytes } from '../../../core/bytes.ts';
import type { CheckerProgram } from '../../../core/program.ts';
import {
  builtInCheckerSource,
  exportedValidators,
  graderFiles,
  importedAs,
  mayScorePartly,
  programFiles,
  withPlainVerdict,
} from '../export-programs.ts';
import type { Export } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { xmlLines } from '../xml.ts';
import { typeOf } from './programs.ts';
import { writeSolutions } from './write-solutions.ts';

/** Polygon always runs a checker, also where the interactor has decided. */
const ACCEPTING_CHECKER = '#include <cstdio>\n\nint main() { std::fputs("ok the interactor accepted\\n", stderr); }\n';

/** Polygon has one folder of resources, which all programs share. */
class Resources {
  /** The element of each, by its path. */
  readonly elements = new Map<string, string[]>();
  readonly #from: Export;
  readonly #files: ExportFiles;

  constructor(from: Export, files: ExportFiles) {
    this.#from = from;
    this.#files = files;
  }

  /** Returns its path. */
  put(name: string, content: ByteSource): string {
    const path = `files/${name}`;
    const earlier = this.#files.get(path);
    if (name.includes('/')) throw this.#from.cannot(`${name}, which lies in a folder of its own`);
    if (earlier && !readBytes(earlier).equals(readBytes(content))) throw this.#from.cannot(`two files named ${name}`);
    this.#files.set(path, content);
    return path;
  }

  addHeaders(headers: Iterable<readonly [string, ByteSource]>): void {
    for (const [name, content] of headers) {
      if (!/\.(h|hpp)$/.test(name)) throw this.#from.cannot(`${name}: a program is one source, with headers`);
      const path = this.put(name, content);
      if (!this.elements.has(path)) this.elements.set(path, xmlLines('file', { path, type: 'h.g++' }));
    }
  }

  /** Returns the element <source>. */
  addProgram(
    role: string,
    [[name, source], ...headers]: ExportFiles,
    type: string | undefined = typeOf({ path: name }),
  ): string[] {
    this.addHeaders(headers);
    if (!type) this.#from.notes.add(`Polygon does not have the language of the ${role}.`);
    return xmlLines('source', { path: this.put(role + extname(name), source), type });
  }

  addGraders(): void {
    const marks = [
      xmlLines('stages', {}, [xmlLines('stage', { name: 'compile' })]),
      xmlLines('assets', {}, [xmlLines('asset', { name: 'solution' })]),
    ];
    const servedTypes = new Map<string, string[]>();
    for (const grader of this.#from.problem.graders ?? []) {
      const { languages, entry, cppStd } = grader;
      const submissionName = importedAs(this.#from, grader) ?? 'solution.py';
      const types =
        languages?.flatMap((language) => typeOf({ path: '', language })?.replace(/\..*|\d+$/, '') ?? []) ?? [];
      for (const [name, content] of graderFiles(this.#from, grader)) {
        if (types.length === 0 || submissionName !== 'solution.py')
          throw this.#from.cannot(`${name}, which is for no language of Polygon's, or does not import solution.py`);
        const path = this.put(name, content);
        servedTypes.set(path, [...new Set([...(servedTypes.get(path) ?? []), ...types])]);
        const patterns = servedTypes.get(path)?.map((type) => (type === 'java' ? 'java*' : `${type}.*`));
        const attributes = {
          'for-types': patterns?.join(';'),
          main: (name === entry && /\.(java|py)$/.test(name)) || undefined,
          path,
          type: typeOf({ path, cppStd }),
        };
        this.elements.set(path, xmlLines('file', attributes, marks));
      }
    }
  }
}

function addJudging(from: Export, resources: Resources, role: string, { program, protocol }: CheckerProgram): string[] {
  if (!['testlib', 'hydro', 'polygon'].includes(protocol))
    throw from.cannot(`${basename(program.path)}, which speaks the ${protocol} protocol`);
  if (protocol !== 'polygon' && mayScorePartly(from)) throw from.cannot('partial scores that are a share of a test');
  const files = programFiles(from, program);
  return resources.addProgram(role, protocol === 'polygon' ? files : withPlainVerdict(files), typeOf(program));
}

function addChecker(from: Export, resources: Resources): string[] {
  const { checker, interactor } = from.problem;
  const written = (source: ByteSource): string[] => resources.addProgram('check', new Map([['check.cpp', source]]));
  if (interactor && !interactor.thenCheck) return written(textBytes(ACCEPTING_CHECKER));
  if (typeof checker === 'function') return written(builtInCheckerSource(from, 'testlib'));
  return addJudging(from, resources, 'check', checker);
}

export function writePrograms(from: Export, files: ExportFiles): string[][] {
  const { interactor, passes } = from.problem;
  const resources = new Resources(from, files);
  resources.addGraders();
  const checker = addChecker(from, resources);
  const talker = interactor ? addJudging(from, resources, 'interactor', interactor) : [];
  const runs =
    passes && !passes.interactsOnce
      ? xmlLines(
          'runs',
          {},
          [1, 2].map((run) => xmlLines('run', {}, run)),
        )
      : [];
  const validators = exportedValidators(from, 'testlib').flatMap(
    ({ name, protocol, isSpecial, files: own }, position) => {
      if (protocol === 'testlib' && !isSpecial) return [resources.addProgram(`validator${position || ''}`, own())];
      from.notes.add(`The validator ${name} is left out: it takes arguments, or is not testlib's.`);
      return [];
    },
  );
  const solutions = writeSolutions(from, files);
  const executables = [talker, ...validators].filter(({ length }) => length > 0);
  return [
    xmlLines('files', {}, [
      xmlLines('resources', {}, [...resources.elements.values()]),
      xmlLines(
        'executables',
        {},
        executables.map((source) => xmlLines('executable', {}, [source])),
      ),
    ]),
    xmlLines('assets', {}, [
      xmlLines('checker', { type: 'testlib' }, [checker]),
      interactor ? xmlLines('interactor', {}, [talker, runs]) : [],
      xmlLines(
        'validators',
        {},
        validators.map((source) => xmlLines('validator', {}, [source])),
      ),
      xmlLines('solutions', {}, solutions),
    ]),
  ];
}
