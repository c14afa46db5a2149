// Luogu's upload: numbered tests with no folders, an optional config.yml with an entry for each, and checker.cpp.

import { extname } from 'node:path';
import * as v from 'valibot';
import { lines } from '../../../checkers/lines.ts';
import { luogu as luoguChecker } from '../../../checkers/luogu.ts';
import { sha256Of } from '../../core/digest.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import { maxOf, sum } from '../../core/numbers.ts';
import type { ProgramSource } from '../../core/program.ts';
import { aggregated, type Subtask } from '../../core/subtask.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatSize, KIB } from '../../core/units.ts';
import { cleanFile } from '../../files/clean.ts';
import { section, wholeNumber } from '../../files/yaml/fields.ts';
import { inNaturalOrder } from '../tests/names.ts';
import { independentGroups, wholePoints } from './export-groups.ts';
import { isCpp, judgingSource } from './export-programs.ts';
import { cppGrader, testStems, withHeadersInside } from './export-types.ts';
import { type Export, yamlBytes } from './exported.ts';
import { amount, descriptive, maybe, positive } from './fields.ts';
import type { ExportFiles, Format, PackageProblem } from './format.ts';
import type { Package } from './package.ts';

const CONFIG = 'config.yml';
const CHECKER = 'checker.cpp';
/** It is linked with each submission. If it is empty, it only makes the checker an interactor. */
const LIBRARY = 'interactive_lib.cpp';
const TEST_FILE = /^(.+)\.(in|out|ans)$/i;
const CPP_STD = 'c++14';
const MEGABYTE = 1e6;
/** Luogu keeps a subtask's scoring on its website. This comment tells the person who uploads, and tilejudge. */
const SCORING_COMMENT = /^#\s*subtask (\d+): (min|max)\b/gim;
/** The website also keeps whether outputs are handed in. */
const OUTPUT_ONLY = 'type: output-only';

const entrySchema = section({
  timeLimit: maybe(positive),
  memoryLimit: maybe(positive),
  score: maybe(amount),
  subtaskId: maybe(wholeNumber(0, 1_000_000)),
  ...descriptive('isPretest'),
});

type Entry = v.InferOutput<typeof entrySchema>;

/** Hydro reads a config.yml too, whose keys are never the names of tests. */
export function hasLuoguConfig(folder: Package): boolean {
  if (!folder.firstOf(CONFIG)) return false;
  const keys = Object.keys(folder.yaml(CONFIG).read(v.unknown()) ?? {});
  return keys.length === 0 || keys.some((key) => key.includes('.'));
}

function hint(folder: Package): string | undefined {
  if (hasLuoguConfig(folder)) return CONFIG;
  return folder.firstOf('problem.yaml') ? undefined : folder.topNames.find((name) => /\d.*\.in$/i.test(name));
}

function readTests(folder: Package): (ProblemTest & { subtaskId: number })[] {
  const files = folder.namesIn('').filter((name) => TEST_FILE.test(name));
  const config = folder.has(CONFIG) ? folder.yaml(CONFIG) : undefined;
  const entries = config?.read(maybe(v.record(v.string(), maybe(entrySchema), 'expected a key for each test'))) ?? {};
  const stray = Object.keys(entries).find((key) => !folder.has(key) || !TEST_FILE.test(key));
  if (config && stray !== undefined) throw config.fault([stray], 'no test has this file');
  const filesByStem = new Map<string, string[]>();
  for (const file of files) {
    const stem = file.slice(0, -extname(file).length);
    filesByStem.set(stem, [...(filesByStem.get(stem) ?? []), file]);
  }
  // A lone input with a number is a test that has lost its answer. Any other lone file is left from trying a program.
  const strays = [...filesByStem].filter(
    ([, group]) => group.length === 1 && !/\d.*\.in$/i.test(group[0]) && !entries[group[0]],
  );
  for (const [stem] of strays) filesByStem.delete(stem);
  folder.noticeStrays(
    strays.map(([, [file]]) => file).filter((file) => file !== 'a.out'),
    'they make no pair',
  );
  return inNaturalOrder(filesByStem, ([stem]) => stem).map(([stem, pair]) => {
    const [input, answer] = [/\.in$/i, /\.(out|ans)$/i].map((role) => pair.find((file) => role.test(file)));
    const answers = new Set(
      pair.length > 2
        ? pair.filter((file) => file !== input).map((file) => sha256Of(cleanFile(folder.path(file))))
        : [],
    );
    if (!input || !answer || answers.size > 1)
      throw folder.fault(pair[0], 'a test needs one .in, and one .out or .ans');
    const {
      timeLimit,
      memoryLimit,
      score,
      subtaskId = 0,
    }: Entry = Object.assign({}, ...pair.map((file) => entries[file]), entries[input]);
    const limits = { ...(timeLimit && { timeMs: timeLimit }), ...(memoryLimit && { memoryKiB: memoryLimit }) };
    return { ...folder.test(stem, input, answer), limits, points: score, subtaskId };
  });
}

function read(folder: Package): PackageProblem {
  const listed = readTests(folder);
  const scores = listed.flatMap(({ points }) => points ?? []);
  const evenShare = Math.max(0, 100 - sum(scores)) / (listed.length - scores.length);
  const comments = folder.has(CONFIG) ? [...folder.text(CONFIG).matchAll(SCORING_COMMENT)] : [];
  const ids = [...new Set(listed.map(({ subtaskId }) => subtaskId))].sort((left, right) => left - right);
  const subtasks = ids.map((id): Subtask => {
    const members = listed.filter(({ subtaskId }) => subtaskId === id);
    const points = members.map((test) => test.points ?? evenShare);
    const said = comments.find(([, number]) => Number(number) === id)?.[2].toLowerCase();
    const scoring = said === 'min' || said === 'max' ? said : 'sum';
    return {
      name: String(id),
      scoring,
      points: aggregated(scoring, points),
      byTestPoints: true,
      tests: members.map(({ name }) => name),
    };
  });
  if (ids.length > 1 && comments.length === 0) {
    folder.notice(
      `Each subtask is scored as a sum. To change one, add a line such as "# subtask 1: min" to ${CONFIG}.`,
    );
  }
  const hasLibrary = folder.has(LIBRARY) && folder.text(LIBRARY).trim() !== '';
  const talks = (): boolean =>
    folder.has(CHECKER) && !/\bregisterTestlibCmd\b/.test(folder.text(CHECKER).replace(/\/\/.*/g, ''));
  const isInteractive = hasLibrary ? talks() : folder.has(LIBRARY);
  const library = hasLibrary && { name: LIBRARY, path: folder.path(LIBRARY) };
  const testlib = (file: string): { program: ProgramSource; protocol: 'testlib' } => ({
    program: { path: folder.path(file), cppStd: CPP_STD },
    protocol: 'testlib',
  });
  const largest = (key: 'timeMs' | 'memoryKiB', fallback: number): number =>
    maxOf(listed.map(({ limits }) => limits?.[key] ?? fallback));
  const defaults = { timeMs: 1000, memoryKiB: 128 * KIB };
  return {
    limits: {
      ...DEFAULT_LIMITS,
      timeMs: largest('timeMs', defaults.timeMs),
      memoryKiB: largest('memoryKiB', defaults.memoryKiB),
    },
    checker: folder.has(CHECKER) && !isInteractive ? testlib(CHECKER) : luoguChecker,
    interactor: isInteractive ? testlib(CHECKER) : undefined,
    graders: library ? [{ languages: ['cpp', 'c'], sources: [library], headers: [], cppStd: CPP_STD }] : undefined,
    outputOnly:
      folder.has(CONFIG) && new RegExp(`^#\\s*${OUTPUT_ONLY}`, 'im').test(folder.text(CONFIG)) ? {} : undefined,
    validators: folder.has('validator.cpp') ? [testlib('validator.cpp')] : [],
    tests: listed.map(({ subtaskId, ...test }) => ({
      ...test,
      points: comments.length > 0 ? (test.points ?? evenShare) : test.points,
      limits: { ...defaults, ...test.limits },
    })),
    subtasks: ids.length > 1 || comments.length > 0 ? subtasks : undefined,
  };
}

function writeLibrary(from: Export, files: ExportFiles): void {
  const grader = cppGrader(from);
  const [source, ...others] = grader.sources;
  if (!source || others.length > 0 || !isCpp(source.name))
    throw from.cannot('a grader that is not a single C++ source');
  files.set(LIBRARY, withHeadersInside(from, grader, source, []));
  from.notes.add('On Luogu, give the problem the tag 交互题. The grader is built as C++14.');
  const headers = grader.headers.map(({ name }) => name).join(', ');
  if (headers) from.notes.add(`Luogu has no place for ${headers}: a submission must declare the functions itself.`);
}

function writeChecker(from: Export, files: ExportFiles): void {
  const { checker, interactor, graders } = from.problem;
  if (checker === luoguChecker && !interactor) return;
  // Beside a grader, Luogu runs checker.cpp as an interactor.
  if (graders && !interactor) {
    if (checker !== lines) throw from.cannot('a checker beside a grader');
    from.notes.add("Luogu's own comparison takes the place of `lines`.");
    return;
  }
  const { extension, source, headers } = judgingSource(from, ['testlib']);
  if (extension !== '.cpp' || headers.size > 0) throw from.cannot('a checker that is not a single C++ file');
  from.requireStd('C++14');
  files.set(CHECKER, source);
  if (interactor) files.set(LIBRARY, []);
  const otherwise =
    checker === lines && !interactor ? ' With `checker: luogu` in problem.yaml, it needs no checker.' : '';
  from.notes.add(
    `On Luogu, give the problem the tag Special Judge${interactor ? ' and the tag 交互题' : ''}.${otherwise}`,
  );
}

function write(from: Export): ExportFiles {
  from.allowOnly('interactor', 'testLimits', 'graders', 'outputOnly');
  from.noteOutputLimit();
  const files: ExportFiles = new Map();
  const groups = independentGroups(from);
  const { isScored } = from;
  const stems = testStems(
    from,
    groups.flatMap(({ tests }) => tests),
    /^[A-Za-z_-]*\d+[A-Za-z_-]*$/,
  );
  const entries = new Map<string, Entry>();
  for (const group of groups) {
    const subtaskId = from.problem.subtasks ? group.number : 0;
    from.subtaskNames.set(group.name, String(subtaskId));
    const scores = isScored ? wholePoints(from, group) : [];
    for (const [position, test] of group.tests.entries()) {
      const name = stems[entries.size];
      const { timeMs, memoryKiB } = from.limitsOf(test);
      files.set(`${name}.in`, test.input).set(`${name}.out`, test.answer);
      entries.set(`${name}.in`, {
        timeLimit: timeMs,
        memoryLimit: memoryKiB,
        ...(isScored && { score: scores[position], subtaskId }),
      });
    }
  }
  const comments = groups.flatMap(({ scoring, number }) => (scoring === 'sum' ? [] : `subtask ${number}: ${scoring}`));
  if (comments.length > 0) from.notes.add(`On Luogu, set the scoring by hand: ${comments.join(', ')}.`);
  if (from.problem.outputOnly) {
    comments.push(OUTPUT_ONLY);
    from.notes.add('On Luogu, give the problem the tag 提交答案.');
  }
  files.set(CONFIG, yamlBytes(Object.fromEntries(entries), comments));
  writeChecker(from, files);
  if (from.problem.graders) writeLibrary(from, files);
  let sizeBytes = 0;
  for (const content of files.values()) for (const chunk of content) sizeBytes += chunk.length;
  if (sizeBytes > 100 * MEGABYTE)
    from.notes.add(`Luogu takes up to 100 MB unzipped, and this is ${formatSize(sizeBytes)}.`);
  return files;
}

export const luogu: Format = { name: 'luogu', hint, read, write, cppStd: CPP_STD, maxZipBytes: 50 * MEGABYTE };
