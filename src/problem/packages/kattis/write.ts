// Writes the version 2023-07-draft, which is the newest that problemtools reads, or 2025-09 for BAPCtools.

import { textBytes } from '../../../core/bytes.ts';
import { sha256Of } from '../../../core/digest.ts';
import { KIB } from '../../../core/units.ts';
import { type Export, yamlBytes } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { writeIncludes } from './include.ts';
import { isPassFail, writeData, writePassFailData } from './write-data.ts';
import { addFolder, outputValidatorOf, writeInputValidators } from './write-programs.ts';
import { writeSubmissions } from './write-submissions.ts';

/** The same problem keeps its uuid from one export to the next. */
function uuidOf({ problem }: Export): string {
  const hex = sha256Of(textBytes(`${problem.id}\n${problem.title}`));
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function typesOf({ problem: { interactor, passes, outputOnly } }: Export, isScored: boolean): string[] {
  const others = [interactor && 'interactive', passes && 'multi-pass', outputOnly && 'submit-answer'];
  return [isScored ? 'scoring' : 'pass-fail', ...others.flatMap((name) => name ?? [])];
}

function limitKeys(from: Export): object {
  const { timing, passes } = from.problem;
  const { timeMs, memoryKiB, outputBytes } = from.limitsOf(from.tests[0]);
  return {
    time_limit: timeMs / 1000,
    // A limit must be a multiple of the resolution, which is otherwise a second.
    time_resolution: timeMs % 1000 === 0 ? undefined : timeMs / 1000,
    time_multipliers: timing && { ac_to_time_limit: timing.acceptedFactor, time_limit_to_tle: timing.tooSlowFactor },
    memory: from.wholeMiB(memoryKiB),
    output: from.wholeMiB(outputBytes / KIB),
    validation_passes: passes?.count,
  };
}

/** An empty `\problemname` takes the name from problem.yaml. Nothing in the text can end the quotation. */
function verbatimLatex(text: string): string {
  return `\\problemname{}\n\n\\begin{verbatim}\n${text.replaceAll('\\end{verbatim}', '\\end {verbatim}')}\\end{verbatim}\n`;
}

function writePackage(
  from: Export,
  files: ExportFiles,
  { version, isScored, isLatex }: { version: string; isScored: boolean; isLatex?: boolean },
): ExportFiles {
  const { problem, packageName } = from;
  if (!/^[a-z0-9]+$/.test(packageName))
    from.notes.add(`Kattis wants a name of only a-z and 0-9, which ${packageName} is not.`);
  if (writeInputValidators(from, files) === 0)
    from.notes.add('Kattis requires an input validator: add one to input_validators/.');
  writeSubmissions(from, files, isScored);
  const names: Record<string, string> = {};
  const statements = from.statements();
  if (isLatex && statements.size === 0) statements.set('en', '');
  for (const [language, statement] of statements) {
    // The judge prints the name above the statement.
    const [heading = '', name = problem.title] = /^# (.+)\n+/.exec(statement) ?? [];
    names[language] = language === 'en' ? problem.title : name;
    const body = statement.slice(heading.length);
    if (isLatex) files.set(`statement/problem.${language}.tex`, textBytes(verbatimLatex(body)));
    else files.set(`statement/problem.${language}.md`, textBytes(body));
  }
  const metadata = {
    problem_format_version: version,
    type: typesOf(from, isScored),
    name: Object.keys(names).length > 0 ? names : problem.title,
    uuid: uuidOf(from),
    limits: limitKeys(from),
    languages: writeIncludes(from, files),
  };
  return files.set('problem.yaml', yamlBytes(metadata));
}

export function writeKattis(from: Export): ExportFiles {
  from.allowOnly('interactor', 'checkerArgs', 'stopOnFailure', 'graders', 'outputOnly', 'passes');
  if (from.problem.outputOnly?.isOneFile) throw from.cannot('one handed-in file for all the tests');
  const files: ExportFiles = new Map();
  const { contents, flags } = outputValidatorOf(from);
  // problemtools takes each entry of output_validator/ for a program of its own.
  if (contents) addFolder(files, contents.size > 1 ? 'output_validator/checker' : 'output_validator', contents);
  const isScored = writeData(from, files, {
    rootKeys: flags.length > 0 ? { output_validator_flags: flags.join(' ') } : {},
  });
  return writePackage(from, files, { version: '2023-07-draft', isScored });
}

export function writeBapctools(from: Export): ExportFiles {
  from.allowOnly('interactor', 'checkerArgs', 'stopOnFailure', 'passes');
  const files: ExportFiles = new Map();
  const { contents, flags } = outputValidatorOf(from);
  if (contents) addFolder(files, 'output_validator', contents);
  if (from.problem.passes)
    from.notes.add('BAPCtools warns until answer_validators/ has a validator for the .ans files.');
  if (!isPassFail(from)) from.notes.add('Subtasks and points are left out: BAPCtools gives no score.');
  for (const group of writePassFailData(from, files))
    if (flags.length > 0) files.set(`${group}/test_group.yaml`, yamlBytes({ output_validator_args: flags }));
  from.notes.add('BAPCtools reads only LaTeX, so statement/ holds any Markdown as plain text, to be rewritten.');
  return writePackage(from, files, { version: '2025-09', isScored: false, isLatex: true });
}
