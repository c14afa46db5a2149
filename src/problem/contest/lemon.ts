// LemonLime's contest: NAME.cdf, which is JSON and names the files in data/.

import { posix } from 'node:path';
import * as v from 'valibot';
import { languageOfExtension } from '../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../build/table.ts';
import { readText } from '../../core/bytes.ts';
import { errorMessage, fileError, type UsageError } from '../../core/errors.ts';
import { parseIo } from '../../core/file-io.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import { maxOf, sum } from '../../core/numbers.ts';
import type { Subtask } from '../../core/subtask.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatSize, KIB, MIB, plural } from '../../core/units.ts';
import { cleanFile } from '../../files/clean.ts';
import {
  COMPARISON,
  DEPENDENCY_MARK,
  DIFF_ARGUMENTS,
  lemonDiff,
  lemonLines,
  lemonReals,
  lemonWords,
  TASK_TYPE,
} from '../packages/lemon-checkers.ts';
import { Package, unsupported } from '../packages/package.ts';
import type { Problem } from '../problem.ts';
import type { ContestProblem, ContestSettings } from './contest.ts';
import { lemonGraders } from './lemon-types.ts';

/** It also holds every result of the last judging. */
const MAX_FILE_BYTES = 256 * MIB;

const whole = (least: number): v.GenericSchema<number> => v.pipe(v.number(), v.safeInteger(), v.minValue(least));
const textOr = (fallback: string): v.GenericSchema<unknown, string> => v.optional(v.string(), fallback);
const flag = v.optional(v.boolean(), false);
const texts = v.optional(v.array(v.string()), []);

const contestSchema = v.object({
  version: v.optional(v.literal('1.0', ({ received }) => `only "1.0" is known, not ${received}`)),
  contestTitle: textOr(''),
  tasks: v.array(
    v.looseObject({
      problemTitle: textOr(''),
      sourceFileName: textOr(''),
      subFolderCheck: flag,
      sourceFilesPath: v.fallback(texts, []),
    }),
  ),
});

const taskSchema = v.object({
  problemTitle: textOr(''),
  taskType: v.optional(whole(0), 0),
  inputFileName: textOr(''),
  outputFileName: textOr(''),
  standardInputCheck: flag,
  standardOutputCheck: flag,
  comparisonMode: v.optional(v.picklist(Object.values(COMPARISON)), COMPARISON.words),
  diffArguments: textOr(DIFF_ARGUMENTS),
  realPrecision: v.optional(whole(0), 3),
  specialJudge: textOr(''),
  answerFileExtension: textOr('out'),
  interactor: textOr(''),
  interactorName: textOr(''),
  grader: textOr(''),
  sourceFilesPath: texts,
  sourceFilesName: texts,
  graderFilesPath: texts,
  graderFilesName: texts,
  testCases: v.array(
    v.object({
      fullScore: whole(0),
      timeLimit: whole(1),
      memoryLimit: whole(1),
      inputFiles: v.array(v.string()),
      outputFiles: v.array(v.string()),
    }),
  ),
});

type LemonTask = v.InferOutput<typeof taskSchema>;
type Fault = (message: string) => UsageError;

function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, fault: Fault): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw fault(`${v.getDotPath(result.issues[0]) ?? 'the document'}: ${result.issues[0].message}`);
}

/** Most contests are made on Windows, where either slash and either letter case will do. */
function fileIn(data: Package, written: string): string {
  const name = posix.normalize(written.replaceAll('\\', '/'));
  return data.has(name) ? name : (data.filesIn('').find((file) => file.toLowerCase() === name.toLowerCase()) ?? name);
}

/** Lemon runs a built checker, which may be for another system. So its source is taken, where that lies beside it. */
function checkerPath(data: Package, written: string, fault: Fault): string {
  const file = fileIn(data, written);
  const stem = file.replace(/\.(exe|out)$/i, '');
  const source = data
    .filesIn('')
    .find((other) => other === stem + posix.extname(other) && languageOfExtension(other, BUILT_IN_LANGUAGES));
  if (source === undefined && !data.has(file))
    throw fault(`its checker "${written}" is not in data/, nor is its source`);
  return data.path(source ?? file);
}

function checkerOf(task: LemonTask, data: Package, fault: Fault): Problem['checker'] {
  const { comparisonMode: mode, diffArguments } = task;
  if (mode === COMPARISON.lines) return lemonLines;
  if (mode === COMPARISON.words) return lemonWords;
  if (mode === COMPARISON.reals) return lemonReals(task.realPrecision);
  if (mode === COMPARISON.diff) {
    if (diffArguments.trim() === DIFF_ARGUMENTS) return lemonDiff;
    throw fault(unsupported(`comparing by diff ${diffArguments}`));
  }
  const program = { path: checkerPath(data, task.specialJudge, fault) };
  return { program, protocol: mode === COMPARISON.lemon ? 'lemon' : 'testlib' };
}

/** Each of Lemon's test cases is a subtask, scored by its worst file. */
function testsOf(task: LemonTask, data: Package, fault: Fault): Pick<Problem, 'subtasks'> & { tests: ProblemTest[] } {
  const isSimple = task.testCases.every(({ inputFiles }) => inputFiles.length === 1);
  const roundsDown = task.comparisonMode >= COMPARISON.lemon || undefined;
  const tests = new Map<string, ProblemTest>();
  const names = new Set<string>();
  const subtasks: Subtask[] = [];
  for (const { fullScore, timeLimit, memoryLimit, inputFiles, outputFiles } of task.testCases) {
    const number = subtasks.length + 1;
    const inputs = inputFiles.filter((file) => !file.endsWith(DEPENDENCY_MARK));
    const needed = inputFiles.flatMap((file) => {
      if (!file.endsWith(DEPENDENCY_MARK)) return [];
      const earlier = subtasks[Number.parseInt(file, 10) - 1];
      if (!earlier) throw fault(`test case ${number} depends on one that does not come before it`);
      return earlier;
    });
    if (inputs.length !== outputFiles.length || inputs.length + needed.length === 0)
      throw fault(
        `test case ${number} has ${plural(inputs.length, 'input')} and ${plural(outputFiles.length, 'answer')}`,
      );
    const own = inputs.map((written, position) => {
      const [input, answer] = [written, outputFiles[position]].map((file) => fileIn(data, file));
      // Subtasks that list the same files under the same limits share one run.
      const key = JSON.stringify([input, answer, timeLimit, memoryLimit, isSimple && number]);
      const known = tests.get(key);
      if (known) return known.name;
      const stem = posix.parse(input).name;
      const name = names.has(stem) ? `${stem} (${number}.${position + 1})` : stem;
      const limits = { timeMs: timeLimit, memoryKiB: memoryLimit * KIB };
      names.add(name);
      const outputName = task.taskType === TASK_TYPE.answersOnly ? `${stem}.${task.answerFileExtension}` : undefined;
      tests.set(key, {
        ...data.test(name, input, answer),
        outputName,
        limits,
        points: isSimple ? fullScore : undefined,
      });
      return name;
    });
    // In Lemon, a share earned in a dependency is the most that this one can earn, just as if it held those tests.
    const holdsOthers = task.comparisonMode >= COMPARISON.lemon || own.length === 0;
    subtasks.push({
      name: String(number),
      points: fullScore,
      scoring: 'min',
      roundsDown,
      tests: holdsOthers ? [...needed.flatMap((other) => other.tests), ...own] : own,
      dependsOn: task.comparisonMode >= COMPARISON.lemon ? [] : needed.map(({ name }) => name),
    });
  }
  if (!isSimple) return { tests: [...tests.values()], subtasks };
  const points = sum(subtasks.map((subtask) => subtask.points));
  const all: Subtask = { name: 'all', points, scoring: 'sum', tests: [...names], roundsDown };
  return { tests: [...tests.values()], subtasks: task.comparisonMode === COMPARISON.testlib ? [all] : undefined };
}

function readTask(task: LemonTask, id: string, data: Package, fault: Fault): Problem {
  const { taskType, standardInputCheck, standardOutputCheck } = task;
  if (/[\\/]|^\.\.?$/.test(id)) throw fault('the name of its source is no plain file name');
  const pathOf = (written: string): string => {
    if (!data.has(fileIn(data, written))) throw fault(`its grader file "${written}" is not in data/`);
    return data.path(fileIn(data, written));
  };
  const graders = lemonGraders(task, pathOf, fault);
  const { tests, subtasks } = testsOf(task, data, fault);
  if (tests.length === 0) throw fault('it has no tests');
  const largest = (key: 'timeMs' | 'memoryKiB'): number => maxOf(tests.map(({ limits }) => limits?.[key] ?? 0));
  const limits = { ...DEFAULT_LIMITS, timeMs: largest('timeMs'), memoryKiB: largest('memoryKiB') };
  const isUsual = (test: ProblemTest): boolean =>
    test.limits?.timeMs === limits.timeMs && test.limits.memoryKiB === limits.memoryKiB;
  const input = standardInputCheck ? 'stdin' : task.inputFileName || `${id}.in`;
  const output = standardOutputCheck ? 'stdout' : task.outputFileName || `${id}.out`;
  return {
    id,
    title: task.problemTitle || id,
    aliases: [],
    origin: 'package',
    folder: data.root,
    limits,
    io: parseIo(`${input},${output}`),
    checker: checkerOf(task, data, fault),
    graders,
    outputOnly: taskType === TASK_TYPE.answersOnly ? {} : undefined,
    tests: tests.map((test) => (isUsual(test) ? { ...test, limits: undefined } : test)),
    subtasks,
  };
}

function readDocument(path: string, fault: Fault): unknown {
  const text = readText(cleanFile(path), MAX_FILE_BYTES + 1);
  if (text.length > MAX_FILE_BYTES) throw fault(`it is larger than ${formatSize(MAX_FILE_BYTES)}`);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw fault(
      text.includes('\0') ? "it is in Lemon's old binary format; open and save it in LemonLime" : errorMessage(error),
    );
  }
}

export function readLemonContest(path: string, dataFolder: string): ContestSettings {
  const contestFault: Fault = (message) => fileError(path, message);
  const { contestTitle: title, tasks } = checked(contestSchema, readDocument(path, contestFault), contestFault);
  const problems = tasks.map((task, position): ContestProblem => {
    const name = task.sourceFileName || task.problemTitle || `task ${position + 1}`;
    const fault: Fault = (message) => contestFault(`${name}: ${message}`);
    const [first] = Number(task.taskType) >= TASK_TYPE.communication ? task.sourceFilesPath : [];
    const sourceName = first === undefined ? name : posix.parse(first).name;
    return {
      name,
      place: task.subFolderCheck ? `${name}/${sourceName}` : sourceName,
      open: (work) => readTask(checked(taskSchema, task, fault), name, new Package(dataFolder, work), fault),
    };
  });
  return { title, problems };
}
