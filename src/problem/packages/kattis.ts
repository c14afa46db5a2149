// The Kattis problem package format, which ICPC contests use: legacy, 2025-09, and the drafts between them.

import { join } from 'node:path';
import { parseDecimal } from '../../../checkers/support/decimal.ts';
import { type TokenOptions, tokenChecker } from '../../../checkers/support/token-rule.ts';
import { type Checker, identified } from '../../core/checker.ts';
import { sum } from '../../core/numbers.ts';
import type { ProblemTest } from '../../core/test.ts';
import { isFolder } from '../../files/paths.ts';
import type { Format, PackageProblem } from './format.ts';
import { readData } from './kattis/data.ts';
import { readIncludes } from './kattis/include.ts';
import { METADATA, readMetadata } from './kattis/metadata.ts';
import { KATTIS_CPP_STD, readInputValidators, readOutputValidator } from './kattis/programs.ts';
import { readScoring } from './kattis/scoring.ts';
import { readSubmissions } from './kattis/submissions.ts';
import { writeBapctools, writeKattis } from './kattis/write.ts';
import type { Package } from './package.ts';

function defaultValidator(folder: Package, flags: readonly string[]): Checker {
  let options: TokenOptions = { ignoreCase: true };
  for (const rest = [...flags]; rest.length > 0; ) {
    const flag = rest.shift() ?? '';
    const [isTolerance, kind] = /^float_(?:(absolute|relative)_)?tolerance$/.exec(flag) ?? [];
    if (isTolerance) {
      const bound = parseDecimal(rest.shift() ?? '');
      if (!(bound >= 0)) throw folder.fault(METADATA, `the validator flag ${flag} needs a number after it`);
      const given = kind ? { [kind]: bound } : { absolute: bound, relative: bound };
      options = {
        ...options,
        tolerance: { absolute: 0, relative: 0, likeKattis: true, ...options.tolerance, ...given },
      };
    } else if (flag === 'case_sensitive') options = { ...options, ignoreCase: false };
    else if (flag === 'space_change_sensitive') options = { ...options, spaceSensitive: true };
    else throw folder.fault(METADATA, `the default output validator has no flag ${flag}`);
  }
  return tokenChecker(options);
}

function defaultChecker(folder: Package, common: readonly string[], tests: readonly ProblemTest[]): Checker {
  const flagSets = new Map(tests.map(({ checkerArgs = [] }) => [checkerArgs.join(' '), checkerArgs]));
  const checkers = new Map([...flagSets].map(([key, flags]) => [key, defaultValidator(folder, [...common, ...flags])]));
  if (checkers.size === 1) return [...checkers.values()][0];
  return identified(['kattis', common], (files) =>
    (checkers.get(files.args?.join(' ') ?? '') ?? defaultValidator(folder, common))(files),
  );
}

function read(folder: Package): PackageProblem {
  const metadata = readMetadata(folder);
  if (folder.filesIn('static_validator').some((file) => !/^readme|\.md$/i.test(file)))
    throw folder.unsupported('static_validator', 'static validators');
  const validator = readOutputValidator(folder, metadata);
  const data = readData(folder, metadata, validator?.spec.program.path);
  const { subtasks, worth, scores } = readScoring(folder, data, metadata, validator?.writesScores ?? false);
  const custom = validator && { ...validator.spec, scores };
  const { validators, skipped } = readInputValidators(folder);
  const selfTests = folder
    .namesIn('data')
    .filter((name) => /^(in)?valid_/.test(name))
    .map((name) => `data/${name}`);
  const statements = folder
    .filesIn('')
    .filter((file) => /^((problem_)?statement\/)?problem(\.[\w-]+)?\.(md|tex|pdf)$/.test(file) && folder.holds(file));
  return {
    title: metadata.title,
    limits: metadata.limits,
    timing: metadata.timing,
    checker: custom ?? defaultChecker(folder, metadata.validatorFlags, data.tests),
    interactor: metadata.isInteractive ? custom : undefined,
    graders: readIncludes(folder),
    runsAmongFiles: true,
    outputOnly: metadata.isSubmitAnswer ? {} : undefined,
    passes: metadata.passCount === undefined ? undefined : { count: metadata.passCount, style: 'kattis' },
    tests: data.tests.map((test) => ({ ...test, points: worth?.get(test.name) })),
    subtasks,
    validators,
    statementPaths: statements.map((file) => folder.path(file)),
    solutions: () => {
      const unchecked = [...skipped, ...selfTests];
      if (unchecked.length > 0)
        folder.notice(`Not checked, since tilejudge does not support them: ${unchecked.join(', ')}.`);
      const fullScore = metadata.isScoring ? sum(subtasks.map(({ points }) => points)) : undefined;
      const subtaskNames = subtasks.map(({ name }) => name);
      return readSubmissions(folder, { data, isLegacy: metadata.isLegacy, fullScore, subtaskNames });
    },
  };
}

function marker(folder: Package): string | undefined {
  if (!folder.firstOf(METADATA)) return undefined;
  if (['sample', 'secret'].some((name) => isFolder(join(folder.root, 'data', name)))) return 'data/';
  return /^problem_format_version\b/m.exec(folder.text(METADATA))?.[0];
}

const LAYOUT = { zipsFolder: true, bansHiddenFiles: true };

export const kattis: Format = { name: 'kattis', marker, read, write: writeKattis, cppStd: KATTIS_CPP_STD, ...LAYOUT };

/** What it writes opens as any other Kattis package. */
export const bapctools: Format = { name: 'bapctools', write: writeBapctools, cppStd: 'gnu++20', ...LAYOUT };
