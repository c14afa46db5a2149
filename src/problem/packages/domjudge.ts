// DOMjudge imports a legacy Kattis package with its files at the zip's root, and that opens as any other. What is read
// here is its older layout: domjudge-problem.ini, with the tests and the solutions beside it.

import { extname } from 'node:path';
import { float } from '../../../checkers/float.ts';
import { ignoreCase } from '../../../checkers/ignore-case.ts';
import { readBytes, textBytes } from '../../core/bytes.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import type { DeclaredSolution } from '../../core/program.ts';
import { FULL_SCORE } from '../../core/subtask.ts';
import { KIB, MIB } from '../../core/units.ts';
import { singleSource } from './export-programs.ts';
import { type Export, yamlBytes } from './exported.ts';
import type { ExportFiles, Format, PackageProblem } from './format.ts';
import { annotatedExpectation } from './kattis/annotations.ts';
import { sideTimeLimitSeconds } from './kattis/metadata.ts';
import { usablePrograms } from './kattis/programs.ts';
import { writeData } from './kattis/write-data.ts';
import { ADAPTER, addFolder, outputValidatorOf, writeInputValidators } from './kattis/write-programs.ts';
import { writeDomjudgeSubmissions } from './kattis/write-submissions.ts';
import type { Package } from './package.ts';

const SETTINGS = 'domjudge-problem.ini';
const CPP_STD = 'gnu++20';
const DEFAULT_TIME_SECONDS = 10;

function declaredSolutions(folder: Package): DeclaredSolution[] {
  return usablePrograms(folder, '').flatMap((name) => {
    const expectation = folder.has(name) && annotatedExpectation([folder.text(name)]);
    if (!expectation) return [];
    // The versions that read this layout ran .py with Python 2, and .py3 with Python 3.
    const language = name.endsWith('.py') && !/^#!.*python3/.test(folder.text(name)) ? 'python2' : undefined;
    return [{ name, program: { path: folder.path(name), language }, expectations: [expectation] }];
  });
}

function read(folder: Package): PackageProblem {
  const setting = (key: string): string | undefined =>
    new RegExp(`^\\s*${key}[ \\t]*=[ \\t]*(['"]?)(.*?)\\1[ \\t]*$`, 'm').exec(folder.text(SETTINGS))?.[2] || undefined;
  const [compare = 'compare', run = 'run'] = [setting('special_compare'), setting('special_run')];
  if (!['compare', 'float'].includes(compare) || run !== 'run') {
    const name = run === 'run' ? compare : run;
    throw folder.fault(
      SETTINGS,
      `the program ${name} lies on the DOMjudge server, not in the package; judge with --tests and --checker`,
    );
  }
  const inputs = folder.namesIn('').filter((name) => name.endsWith('.in'));
  const answerOf = (input: string): string => `${input.slice(0, -'.in'.length)}.out`;
  folder.noticeStrays(
    inputs.filter((input) => !folder.has(answerOf(input))),
    'they have no .out',
  );
  const tests = inputs
    .filter((input) => folder.has(answerOf(input)))
    .map((input) => folder.test(input.slice(0, -'.in'.length), input, answerOf(input)));
  const timeMs = Math.max(1, Math.round(1000 * (sideTimeLimitSeconds(folder) ?? DEFAULT_TIME_SECONDS)));
  return {
    title: setting('name'),
    limits: { ...DEFAULT_LIMITS, timeMs, memoryKiB: 2048 * KIB, outputBytes: 8 * MIB },
    checker: compare === 'float' ? float('1e-7') : ignoreCase,
    tests,
    subtasks: [{ name: 'all', points: FULL_SCORE, scoring: 'min', tests: tests.map(({ name }) => name) }],
    solutions: () => declaredSolutions(folder),
  };
}

/** DOMjudge compiles one source of a validator and passes over any other, so an adapter goes in front of it. */
function asOneSource(from: Export, contents: ExportFiles): ExportFiles {
  const [[name, source]] = contents;
  const adapter = contents.get(ADAPTER) ?? [];
  contents.delete(ADAPTER);
  const { extension } = singleSource(from, contents);
  if (!['.c', '.cpp', '.java', '.py'].includes(extension)) throw from.cannot(`a checker that ends in ${extname(name)}`);
  return contents.set(name, [readBytes(adapter), readBytes(source)]);
}

function write(from: Export): ExportFiles {
  from.allowOnly('interactor', 'checkerArgs', 'passes');
  const { title, interactor, passes } = from.problem;
  const files: ExportFiles = new Map();
  const { contents, flags } = outputValidatorOf(from);
  if (contents) addFolder(files, 'output_validators/checker', asOneSource(from, contents));
  const isScored = writeData(from, files, { scoresOnlyGroups: true });
  writeInputValidators(from, files);
  writeDomjudgeSubmissions(from, files, isScored);
  const statements = from.statements();
  const statement = statements.get('en') ?? [...statements.values()].at(0);
  if (statement) files.set('problem_statement/problem.txt', textBytes(statement));
  const { timeMs, memoryKiB, outputBytes } = from.limitsOf(from.tests[0]);
  const metadata = {
    name: title,
    // DOMjudge adds the one type that `validation` names.
    type: (isScored ? 'scoring' : 'pass-fail') + (interactor && passes ? ' multi-pass' : ''),
    validation: interactor ? 'custom interactive' : passes ? 'custom multi-pass' : contents ? 'custom' : 'default',
    validator_flags: flags.join(' ') || undefined,
    limits: {
      memory: from.wholeMiB(memoryKiB),
      output: from.wholeMiB(outputBytes / KIB),
      validation_passes: passes?.count,
    },
  };
  return files.set('problem.yaml', yamlBytes(metadata)).set(SETTINGS, textBytes(`timelimit = ${timeMs / 1000}\n`));
}

export const domjudge: Format = {
  name: 'domjudge',
  hint: (folder: Package) => folder.firstOf(SETTINGS),
  read,
  write,
  cppStd: CPP_STD,
  bansHiddenFiles: true,
};
