import { basename, extname } from 'node:path';
import { languageOfExtension } from '../../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../../build/table.ts';
import { readBytes, readText } from '../../../core/bytes.ts';
import type { DeclaredSolution } from '../../../core/program.ts';
import { exportedSolutions, importedAs, programFiles } from '../export-programs.ts';
import { type Export, yamlBytes } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { spelledOut } from '../spelled-out.ts';
import { FOLDER_RULES, KATTIS_VERDICTS, RULES_FILE, type Rule } from './submissions.ts';
import { addFolder } from './write-programs.ts';
import { entryOf, folderOf, untimed, verdictRule } from './write-rules.ts';

/** A grader may import the submission by a fixed name. */
function submissionFiles(from: Export, { program }: DeclaredSolution): ExportFiles {
  const [[name, source], ...others] = programFiles(from, program);
  const { graders = [] } = from.problem;
  const names = graders.flatMap((grader) => importedAs(from, grader) ?? []);
  const isGiven = (file: string): boolean =>
    graders.some(({ headers }) => headers.some((header) => header.name === file));
  return new Map([
    [names.find((each) => extname(each) === extname(name)) ?? name, source],
    ...others.filter(([file]) => !isGiven(file)),
  ]);
}

/** Returns its path under submissions/. */
function addSubmission(
  files: ExportFiles,
  folder: string,
  { program }: DeclaredSolution,
  contents: ExportFiles,
): string {
  const own = basename(program.path);
  const isTaken = (name: string): boolean =>
    [...files.keys()].some((path) => `${path}/`.startsWith(`submissions/${folder}/${name}/`));
  let name = own.replace(/^\W|[^\w.-]/g, '_');
  while (isTaken(name)) name = `_${name}`;
  const only = contents.size === 1 && contents.get(own);
  if (only) files.set(`submissions/${folder}/${name}`, only);
  else addFolder(files, `submissions/${folder}/${name}`, contents);
  return `${folder}/${name}`;
}

function noteLeftOut(from: Export, names: readonly string[]): void {
  if (names.length > 0)
    from.notes.add(
      `Left out, since the format has no place for them, or for what is expected of them: ${names.join(', ')}.`,
    );
}

export function writeSubmissions(from: Export, files: ExportFiles, isScored: boolean): void {
  const leftOut: string[] = [];
  const places = new Map(
    from.placesIn(files).map(({ name, paths }) => [name, paths.map((path) => path.replace(/^data\/|\.in$/g, ''))]),
  );
  const folderRules: Record<string, Rule> = {};
  const entries: Record<string, object> = {};
  for (const solution of exportedSolutions(from)) {
    const declared = spelledOut(from, solution);
    const folder = folderOf(declared, isScored);
    // The format does not say what the files of handed-in answers are called.
    const isAnswers = from.problem.outputOnly && !languageOfExtension(solution.program.path, BUILT_IN_LANGUAGES);
    if (!folder || isAnswers) {
      leftOut.push(solution.name);
      continue;
    }
    const path = addSubmission(files, folder, solution, submissionFiles(from, solution));
    if (folder === 'accepted') continue;
    const rule: Rule = Object.assign({}, ...declared.whole.map(verdictRule));
    // A submission's own entry can only add to its folder's rule, so that must allow all that any of them may get.
    const usual = folderRules[folder]?.permitted ?? FOLDER_RULES[folder]?.permitted;
    const permitted = KATTIS_VERDICTS.filter(
      (name) => usual?.includes(name) || (rule.permitted?.includes(name) ?? true),
    );
    if (usual) folderRules[folder] = untimed({ permitted });
    const entry = entryOf(declared, rule, places, isScored ? from.subtaskNames : undefined);
    if (Object.keys(entry).length > 0) entries[path] = entry;
  }
  const rules = { ...folderRules, ...entries };
  if (Object.keys(rules).length > 0) files.set(RULES_FILE, yamlBytes(rules));
  noteLeftOut(from, leftOut);
  if (![...files.keys()].some((path) => path.startsWith('submissions/accepted/')))
    from.notes.add('Kattis requires an accepted submission: add one to submissions/accepted/.');
}

/** DOMjudge reads no submissions.yaml. It takes a score from a comment, or else the first failure from the folder. */
export function writeDomjudgeSubmissions(from: Export, files: ExportFiles, isScored: boolean): void {
  const leftOut: string[] = [];
  for (const solution of exportedSolutions(from)) {
    const declared = spelledOut(from, solution);
    const contents = submissionFiles(from, solution);
    const [[name, source]] = contents;
    const { score } = declared;
    const folder = folderOf(declared, false);
    const isAnnotated = /@EXPECTED_(RESULTS|SCORE)@/i.test(readText(source));
    if (isScored && declared.losesPoints && score && score.min === score.max && !isAnnotated) {
      const comment = `\n${/\.(py\d?|sh)$/.test(name) ? '#' : '//'} @EXPECTED_SCORE@: ${score.min}\n`;
      addSubmission(
        files,
        'partially_accepted',
        solution,
        contents.set(name, [readBytes(source), Buffer.from(comment)]),
      );
    } else if (folder && folder !== 'rejected' && folder !== 'mixed') addSubmission(files, folder, solution, contents);
    else leftOut.push(solution.name);
  }
  noteLeftOut(from, leftOut);
}
