// Writes LemonLime's contest, with one task. Whole contests are read in ../contest/lemon.ts.

import { posix } from 'node:path';
import { lines } from '../../../checkers/lines.ts';
import { luogu } from '../../../checkers/luogu.ts';
import { tokenOptionsOf } from '../../../checkers/support/token-rule.ts';
import { languageOfExtension } from '../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../build/table.ts';
import { type ByteSource, readText, textBytes } from '../../core/bytes.ts';
import { fileIoOf } from '../../core/file-io.ts';
import type { GraderFile } from '../../core/task-types.ts';
import type { ProblemTest } from '../../core/test.ts';
import { wholePoints } from './export-groups.ts';
import { graderFiles, judgingSource, mayScorePartly } from './export-programs.ts';
import { cppGrader, testStems } from './export-types.ts';
import type { Export, TestGroup } from './exported.ts';
import type { ExportFiles, Format } from './format.ts';
import {
  COMPARISON,
  DEPENDENCY_MARK,
  DIFF_ARGUMENTS,
  lemonDiff,
  lemonLines,
  lemonWords,
  TASK_TYPE,
} from './lemon-checkers.ts';

/** Lemon's comparison of reals fails on any other token. */
function digitsOfReals({ problem, tests }: Export): number | undefined {
  const { absolute = 0, relative } = tokenOptionsOf(problem.checker)?.tolerance ?? {};
  const digitCount = Math.round(-Math.log10(absolute));
  if (absolute !== relative || absolute !== Number(`1e-${digitCount}`)) return undefined;
  const holdsNumbers = ({ answer }: ProblemTest): boolean =>
    readText(answer)
      .split(/\s+/)
      .every((token) => Number.isFinite(Number(token)));
  return tests.every(holdsNumbers) ? digitCount : undefined;
}

function comparisonKeys(from: Export, files: ExportFiles): object {
  const { checker, id } = from.problem;
  if (checker === lemonLines) return { comparisonMode: COMPARISON.lines };
  if (checker === lemonDiff) return { comparisonMode: COMPARISON.diff };
  const isByLine = checker === lines || checker === luogu;
  if (isByLine) from.notes.add("Lemon's comparison also lets extra spaces before and between words pass.");
  if (isByLine || checker === lemonWords) return { comparisonMode: COMPARISON.words };
  const realPrecision = digitsOfReals(from);
  if (realPrecision !== undefined) return { comparisonMode: COMPARISON.reals, realPrecision };
  const { protocol, extension, source, headers } = judgingSource(from, ['testlib', 'lemon']);
  if (!languageOfExtension(`checker${extension}`, BUILT_IN_LANGUAGES))
    throw from.cannot('a checker that has no source');
  for (const [name, content] of [...headers, [`checker${extension}`, source] as const])
    files.set(`data/${id}/${name}`, content);
  from.notes.add(`Lemon runs only a built checker: build data/${id}/checker${extension} as checker, beside it.`);
  return {
    comparisonMode: protocol === 'lemon' ? COMPARISON.lemon : COMPARISON.testlib,
    specialJudge: `${id}/checker`,
  };
}

/** Lemon's test case is scored by its worst file, so a subtask that adds up becomes one for each test. */
function casesOf(from: Export, group: TestGroup): { tests: readonly ProblemTest[]; fullScore: number }[] {
  const points = wholePoints(from, group);
  if (group.scoring === 'sum' || group.tests.length === 1)
    return group.tests.map((test, position) => ({ tests: [test], fullScore: points[position] }));
  if (group.scoring === 'max') throw from.cannot(`subtask ${group.name}, which its best test decides`);
  if (new Set(points).size > 1) throw from.cannot(`the unequal points of the tests of subtask ${group.name}`);
  return [{ tests: group.tests, fullScore: group.points }];
}

/** Lemon numbers by position, from 1. So subtask 0 goes last, unless another needs its result. */
function inLemonOrder(groups: readonly TestGroup[]): TestGroup[] {
  const goesLast = ({ name, number }: TestGroup): boolean =>
    number === 0 && !groups.some(({ dependsOn }) => dependsOn.includes(name));
  return [...groups.filter((group) => !goesLast(group)), ...groups.filter(goesLast)];
}

/** That of the outputs to hand in. */
function endingOf({ tests }: Export): string {
  return posix.extname(tests[0].outputName ?? '') || '.out';
}

function testCases(from: Export, files: ExportFiles): object[] {
  const names = testStems(from, from.tests, /^\w[\w.-]*$/, endingOf(from));
  const stems = new Map(from.tests.map((test, position) => [test, `${from.problem.id}/${names[position]}`]));
  for (const [{ input, answer }, stem] of stems) files.set(`data/${stem}.in`, input).set(`data/${stem}.out`, answer);
  const cases = inLemonOrder(from.groups).flatMap((group) => casesOf(from, group).map((one) => ({ ...one, group })));
  for (const group of from.groups) {
    const ends = [cases.findIndex((one) => one.group === group), cases.findLastIndex((one) => one.group === group)];
    from.subtaskNames.set(group.name, [...new Set(ends)].map((position) => position + 1).join('..'));
  }
  return cases.map(({ tests, fullScore, group }, position) => {
    const needed = cases.flatMap((other, index) => (group.dependsOn.includes(other.group.name) ? index : []));
    if (needed.some((index) => index >= position))
      throw from.cannot(`subtask ${group.name}, which depends on a later one`);
    if (needed.length > 0 && mayScorePartly(from))
      from.notes.add('In Lemon, a partial score in a dependency earns the same share of what depends on it.');
    const [{ timeMs, memoryKiB }, ...others] = tests.map((test) => from.limitsOf(test));
    if (others.some((other) => other.timeMs !== timeMs || other.memoryKiB !== memoryKiB))
      throw from.cannot(`limits that differ within subtask ${group.name}`);
    return {
      fullScore,
      timeLimit: timeMs,
      memoryLimit: from.wholeMiB(memoryKiB),
      inputFiles: [
        ...tests.map((test) => `${stems.get(test)}.in`),
        ...needed.map((index) => `${index + 1}${DEPENDENCY_MARK}`),
      ],
      outputFiles: tests.map((test) => `${stems.get(test)}.out`),
    };
  });
}

/** One source and one header make an interactive task, and anything more a communication task. */
function typeKeys(from: Export, files: ExportFiles): object {
  const { id, outputOnly, graders } = from.problem;
  if (!graders) return { taskType: outputOnly ? TASK_TYPE.answersOnly : TASK_TYPE.ordinary };
  const grader = cppGrader(from);
  const { sources, headers, submitted, style } = grader;
  const odd = [...sources, ...headers].find(({ name }) => /[/\s]/.test(name));
  if (odd) throw from.cannot(`a grader with the file ${odd.name}`);
  const pathOf = ({ name }: Pick<GraderFile, 'name'>): string => `${id}/grader/${name}`;
  for (const [name, content] of graderFiles(from, grader)) files.set(`data/${pathOf({ name })}`, content);
  if (!submitted && sources.length === 1 && headers.length <= 1) {
    const [header] = headers;
    return {
      taskType: TASK_TYPE.interaction,
      grader: pathOf(sources[0]),
      interactor: header ? pathOf(header) : '',
      interactorName: header?.name ?? '',
    };
  }
  const handedIn = submitted ?? [{ name: `${id}.cpp`, path: `${id}.cpp` }];
  const all = [...sources, ...headers];
  const twin = handedIn.find(({ name }) => all.some((file) => file.name === name));
  if (twin) throw from.cannot(`a grader with the submission's own name, ${twin.name}`);
  return {
    taskType: style === 'programs' ? TASK_TYPE.programs : TASK_TYPE.communication,
    sourceFilesPath: handedIn.map(({ path }) => path),
    sourceFilesName: handedIn.map(({ name }) => name),
    graderFilesPath: all.map(pathOf),
    graderFilesName: all.map(({ name }) => name),
  };
}

export function cdfBytes(contestTitle: string, tasks: readonly object[]): ByteSource {
  return textBytes(`${JSON.stringify({ version: '1.0', contestTitle, contestants: [], tasks }, null, 2)}\n`);
}

function write(from: Export): ExportFiles {
  from.allowOnly('io', 'ioNames', 'testLimits', 'graders', 'severalSources', 'outputOnly');
  from.noteOutputLimit();
  const { id, title, io } = from.problem;
  const { input, output, orStreams } = fileIoOf(io);
  if (orStreams) from.notes.add('In Lemon, programs must use the files, and not the standard streams.');
  const files: ExportFiles = new Map();
  const task = {
    problemTitle: title,
    sourceFileName: id,
    subFolderCheck: false,
    ...typeKeys(from, files),
    inputFileName: input ?? `${id}.in`,
    outputFileName: output ?? `${id}.out`,
    standardInputCheck: input === undefined,
    standardOutputCheck: output === undefined,
    answerFileExtension: endingOf(from).slice(1),
    compilerConfiguration: {},
    diffArguments: DIFF_ARGUMENTS,
    realPrecision: 3,
    specialJudge: '',
    ...comparisonKeys(from, files),
    testCases: testCases(from, files),
  };
  return files.set(`${from.packageName}.cdf`, cdfBytes(title, [task]));
}

export const lemon: Format = { name: 'lemon', write };
