// What a setter declares of each solution: by the folder that it lies in, in problem.yaml, or both.

import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import * as v from 'valibot';
import { fileError } from '../../core/errors.ts';
import type { DeclaredSolution, Expectation } from '../../core/program.ts';
import type { Subtask } from '../../core/subtask.ts';
import { VERDICTS, type Verdict } from '../../core/verdict.ts';
import { isFolder, liesWithin } from '../../files/paths.ts';
import { entriesOf } from '../../files/walk.ts';
import { mapOf, oneOf, parsed, section, words } from '../../files/yaml/fields.ts';
import type { YamlFile } from '../../files/yaml/file.ts';

const DECLARABLE = VERDICTS.filter((verdict) => verdict !== 'JE');
const OF_A_RUN = DECLARABLE.filter((verdict) => verdict !== 'CE');
const NO_PROGRAM = /^__pycache__$|(~|\.(h|hh|hpp|hxx|md|txt))$/i;

interface Declaration extends Pick<Expectation, 'score' | 'solves'> {
  readonly verdicts?: readonly Verdict[];
}

type Declarations = Readonly<Record<string, Declaration>>;

function parseScore(written: string): { min: number; max: number } {
  const [, least, most = least] = /^(\d+(?:\.\d+)?)(?:\s*\.\.\s*(\d+(?:\.\d+)?))?$/.exec(written) ?? [];
  if (Number(least) <= Number(most)) return { min: Number(least), max: Number(most) };
  throw new Error(`"${written}" is neither a score nor a range, such as 30..60`);
}

export function solutionsField(): v.GenericSchema<unknown, Declarations> {
  const verdicts = v.pipe(
    words(),
    v.transform((names) => names.map((name) => name.toUpperCase())),
    v.array(oneOf(DECLARABLE)),
    v.nonEmpty('name at least one verdict'),
  );
  const declaration = v.pipe(
    section({ score: v.optional(parsed(parseScore)), solves: v.optional(words()), verdicts: v.optional(verdicts) }),
    v.check((keys) => Object.keys(keys).length > 0, 'give a score, the subtasks that it solves, or its verdicts'),
  );
  return mapOf(declaration, 'brute.cpp: { score: 40 }');
}

function namesIn(folder: string): string[] {
  return entriesOf(folder, NO_PROGRAM)
    .map(({ name }) => name)
    .sort();
}

/** A name is looked for in `solutions/`, then in the problem's folder, then in each folder of `solutions/`. */
function locate(name: string, problemFolder: string, folders: readonly string[], file: YamlFile): string {
  const within = (places: readonly string[]): string[] =>
    places.map((place) => join(place, name.replaceAll('\\', '/').replace(/\/+$/, ''))).filter(existsSync);
  const [direct] = within([join(problemFolder, 'solutions'), problemFolder]);
  const [path, twin] = direct ? [direct] : within(folders);
  const fault = (message: string): Error => file.fault(['solutions', name], message);
  if (!path) throw fault(`there is no ${name} in solutions/ or in the problem's folder`);
  if (twin) throw fault(`write ${relative(problemFolder, path)} or ${relative(problemFolder, twin)}`);
  if (!liesWithin(path, problemFolder)) throw fault(`${name} lies outside the problem's folder`);
  return path;
}

function checkSolves(name: string, { solves }: Declaration, subtasks: readonly Subtask[], file: YamlFile): void {
  const fault = (message: string): Error => file.fault(['solutions', name, 'solves'], message);
  if (solves && subtasks.length === 0) throw fault('the problem has no subtasks');
  const unknown = solves?.find((solved) => !subtasks.some((subtask) => subtask.name === solved));
  if (unknown !== undefined) throw fault(`no subtask is named ${unknown}`);
}

function expectationOf({ verdicts, ...points }: Declaration): Expectation {
  return { required: verdicts ?? [], tolerated: verdicts ? ['AC'] : OF_A_RUN, ...points };
}

/** `solutions/<VERDICT>/<program>` declares that verdict, unless problem.yaml gives it others. */
export function declaredSolutions(
  problemFolder: string,
  written: Declarations,
  subtasks: readonly Subtask[],
  file: YamlFile,
): DeclaredSolution[] {
  const root = join(problemFolder, 'solutions');
  const folders = (isFolder(root) ? namesIn(root) : []).map((name) => join(root, name)).filter(isFolder);
  const listed = new Map<string, Declaration>();
  for (const [name, declaration] of Object.entries(written)) {
    checkSolves(name, declaration, subtasks, file);
    const path = locate(name, problemFolder, folders, file);
    if (listed.has(path)) throw file.fault(['solutions', name], 'this solution is declared twice');
    listed.set(path, declaration);
  }
  const all = new Map<string, Declaration>();
  for (const folder of folders) {
    const verdict = DECLARABLE.find((name) => name === relative(root, folder).toUpperCase());
    if (verdict) for (const name of namesIn(folder)) all.set(join(folder, name), { verdicts: [verdict] });
    else if (![...listed.keys()].some((path) => liesWithin(path, folder)))
      throw fileError(folder, `name it after a verdict (${DECLARABLE.join(', ')}), or declare it in problem.yaml`);
  }
  for (const [path, declaration] of listed) all.set(path, { ...all.get(path), ...declaration });
  return Array.from(all, ([path, declaration]) => ({
    name: relative(path.startsWith(root + sep) ? root : problemFolder, path).replaceAll(sep, '/'),
    program: { path },
    expectations: [expectationOf(declaration)],
  }));
}
