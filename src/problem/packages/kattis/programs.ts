// A Kattis package's programs: each is one source file, or a folder of them.

import { posix } from 'node:path';
import { isPython2 } from '../../../build/lacking.ts';
import type { CheckerProgram, ProgramSource, ValidatorProgram } from '../../../core/program.ts';
import type { Package } from '../package.ts';
import { VALID_PATH } from './data.ts';
import { METADATA, type Metadata } from './metadata.ts';

/** C++23, by the name that more compilers know. */
export const KATTIS_CPP_STD = 'gnu++2b';

/** Where the format's code for a language is not tilejudge's id. */
export const LANGUAGE_IDS: ReadonlyMap<string, string> = new Map(
  Object.entries({ python3: 'python', python3numpy: 'python', bash: 'shell', cppgmp: 'cpp', cgmp: 'c' }),
);

/** The endings in the format's table of languages. Any other file is no program, be it a note, a header or a binary. */
const SOURCE = new RegExp(
  '\\.(adb|a68|apl|sh|bash|c|cob|cc|cpp|cxx|c\\+\\+|C|cr|cs|d|dart|ex|erl|fth|f90|f95|fs|ss|go|hs|java|js|jl|kt|lisp|cl|lua|' +
    'mod|nim|m|ml|odin|pas|pm|php|pl|py|py2|py3|rkt|rb|rs|scala|sim|st|sno|swift|ts|vb|zig|R|ctd|viva)$',
);

/** The files of a program that could hold its code. */
export function sourcesOf(folder: Package, program: string): string[] {
  const files = folder.has(program) ? [program] : folder.filesIn(program).map((file) => `${program}/${file}`);
  return files.filter((file) => SOURCE.test(file) || (file !== program && /\/(build|run)$/.test(file)));
}

function programsIn(folder: Package, parent: string): string[] {
  const names = folder.namesIn(parent).filter((name) => VALID_PATH.test(name.replace(/\+\+$/, '')));
  return names.map((name) => posix.join(parent, name)).filter((name) => sourcesOf(folder, name).length > 0);
}

/** Python 3 compiles these names, and fails only when it gets there. A source that serves both defines them. */
function isPython2Text(text: string): boolean {
  const [, version] = /^#!.*(?:python|pypy)([23])/.exec(text) ?? [];
  if (version) return version === '2';
  const code = text.replace(/#.*/g, '');
  const servesBoth = /\b(raw_input|xrange) *=|def (raw_input|xrange)\b|\bNameError\b|\bversion_info\b/.test(code);
  return isPython2(Buffer.from(code), '') || (/\b(raw_input|xrange)\b/.test(code) && !servesBoth);
}

/** For programs that change no verdict. One with a link that is broken or leads outside is passed over. */
export function usablePrograms(folder: Package, parent: string): string[] {
  return programsIn(folder, parent).filter((name) => {
    const isUsable = folder.holds(name);
    if (!isUsable) folder.notice(`Not used: ${name}, which has a link to no file of the package.`);
    return isUsable;
  });
}

export function programAt(folder: Package, name: string): ProgramSource {
  const common = { path: folder.programPath(name), constants: folder.constants };
  if (!name.startsWith('submissions/') && hasScripts(folder, name))
    return { ...common, entry: 'run', buildScript: folder.has(`${name}/build`) ? 'build' : undefined };
  const isOld = sourcesOf(folder, name).some(
    (file) => file.endsWith('.py2') || (file.endsWith('.py') && isPython2Text(folder.text(file))),
  );
  return { ...common, language: isOld ? 'python2' : undefined, cppStd: KATTIS_CPP_STD };
}

function hasScripts(folder: Package, program: string): boolean {
  return folder.has(`${program}/build`) || folder.has(`${program}/run`);
}

export interface OutputValidator {
  readonly spec: CheckerProgram & { readonly protocol: 'kattis' };
  readonly writesScores: boolean;
}

export function readOutputValidator(folder: Package, metadata: Metadata): OutputValidator | undefined {
  const { isLegacy, isInteractive, passCount, validation, validatorFlags } = metadata;
  const isNeeded = isInteractive || passCount !== undefined || validation.includes('custom');
  const parent = ['output_validator', 'output_validators'].find((name) => sourcesOf(folder, name).length > 0);
  // DOMjudge takes the type `interactive`, or the newer folder, in a package with no version.
  const isCustom = !isLegacy || isNeeded || (parent === 'output_validator' && validation.length === 0);
  if (!parent && isNeeded)
    throw folder.fault(METADATA, 'the problem needs an output validator, and the package has none');
  if (!parent || !isCustom) return undefined;
  const inner = programsIn(folder, parent);
  // The newer format's folder is itself the program, yet the drafts put another folder inside it.
  const isWhole =
    parent === 'output_validator' && (hasScripts(folder, parent) || inner.some((name) => folder.has(name)));
  const [program, ...others] = isWhole ? [parent] : inner;
  if (program === undefined) return undefined;
  if (others.length > 0) throw folder.unsupported(parent, 'several output validators');
  // Kattis's stock header can write a score, which matters only if that function is called.
  const texts = folder
    .filesIn(parent)
    .filter((file) => (SOURCE.test(file) || /\.h(pp)?$/.test(file)) && posix.basename(file) !== 'validate.h');
  return {
    spec: { program: programAt(folder, program), protocol: 'kattis', args: validatorFlags },
    writesScores: texts.some((file) => /score\.txt|accept_with_score/.test(folder.text(`${parent}/${file}`))),
  };
}

/** `skipped` names those that are scripts for other tools. */
export function readInputValidators(folder: Package): { validators: ValidatorProgram[]; skipped: string[] } {
  const names = ['input_validators', 'input_format_validators'].flatMap((parent) => usablePrograms(folder, parent));
  const skipped = names.filter((name) => /\.(ctd|viva)$/.test(name));
  const runnable = names.filter((name) => !skipped.includes(name));
  return { validators: runnable.map((name) => ({ program: programAt(folder, name), protocol: 'kattis' })), skipped };
}
