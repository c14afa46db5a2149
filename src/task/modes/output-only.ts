// No program is handed in, but a folder or a zip with an output for each test. Only the checker runs.

import { statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { ByteSource } from '../../core/bytes.ts';
import { digestOf } from '../../core/digest.ts';
import { fileError, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatSize } from '../../core/units.ts';
import { describeFailure } from '../../exec/failure.ts';
import { cleanFile, decodedBytes } from '../../files/clean.ts';
import { fileBytes } from '../../files/file-bytes.ts';
import { isFile, isFolder, isZipName } from '../../files/paths.ts';
import { listFiles } from '../../files/walk.ts';
import { unpackZip } from '../../files/zip/unpack.ts';
import type { Problem } from '../../problem/problem.ts';
import { OUTPUT_ENDINGS, outputNames, outputsAmong } from '../../problem/tests/outputs.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { SubmissionResult } from '../../report/schema/judge.ts';
import { type Judging, judgeTests } from '../judge-tests.ts';
import type { Ruling } from '../referee.ts';
import type { Task } from '../task.ts';
import { refuseOutputOnly } from './mode.ts';
import { withAnswer } from './open.ts';

const MAX_ENTRIES = 200_000;

/** A link could lead to the answers, so none counts. */
export function plainFilesIn(folder: string): string[] {
  const files = listFiles(folder, { followsLinks: false, maxEntries: MAX_ENTRIES });
  return files.filter(({ isRegular }) => isRegular).map(({ path }) => path);
}

/** The paths of the outputs in a folder, by test. `only` leaves out the files that are for another task. */
function outputsIn(
  task: Task,
  folder: string,
  tests: readonly ProblemTest[],
  only: ReadonlySet<string> | undefined,
): Map<string, string> {
  const files = plainFilesIn(folder).filter((file) => only?.has(file) ?? true);
  if (task.problem.outputOnly?.isOneFile && files.length !== 1)
    throw fileError(folder, `${task.problem.id} takes one file, and this holds ${files.length}`, 'program');
  const found = task.problem.outputOnly?.isOneFile
    ? tests.map(({ name }) => [name, files[0]])
    : outputsAmong(files, tests);
  return new Map([...found].map(([test, file]) => [test, join(folder, file)]));
}

/** Lends `work` the paths of the outputs, by test. */
async function withOutputs<Result>(
  task: Task,
  path: string,
  only: ReadonlySet<string> | undefined,
  work: (outputs: ReadonlyMap<string, string>) => Promise<Result>,
): Promise<Result> {
  const { tests } = await task.tests();
  if (isFolder(path)) return work(outputsIn(task, path, tests, only));
  if (!isFile(path)) throw fileError(path, 'no such file or folder', 'program');
  if (!isZipName(path)) {
    const found = outputsAmong([basename(path)], tests);
    const served = tests.filter(({ name }) => task.problem.outputOnly?.isOneFile || found.has(name));
    if (served.length === 0) refuseOutputOnly(task);
    return work(new Map(served.map(({ name }) => [name, path])));
  }
  const { folder, remove } = await unpackZip(path, task.host).catch((error) => {
    throw error instanceof UsageError ? new UsageError(error.message, 'program', path) : error;
  });
  try {
    return await work(outputsIn(task, folder, tests, only));
  } finally {
    remove();
  }
}

/** Whether a declared solution is outputs, and not a program that makes them. */
export async function holdsOutputs(task: Task, path: string): Promise<boolean> {
  const files = isFolder(path) ? plainFilesIn(path) : [basename(path)];
  if (isZipName(path) || outputsAmong(files, (await task.tests()).tests).size > 0) return true;
  return !!task.problem.outputOnly?.isOneFile && files.every((file) => OUTPUT_ENDINGS.includes(posix.extname(file)));
}

/**
 * A person saved it, perhaps with Notepad or PowerShell, so it is read like a test. A checker program may want binary
 * files, so it keeps their line ends. Another judge would compare the bytes as they are.
 */
function outputAt(path: string, { origin, checker }: Problem): ByteSource {
  if (origin === 'package') return fileBytes(path);
  return typeof checker === 'function' ? cleanFile(path) : decodedBytes(fileBytes(path));
}

/** Checks what was handed in, and scores it. `digest` names the outputs, if `isDigested`. */
export async function judgeOutputs(
  task: Task,
  path: string,
  judging: Judging,
  { only, isDigested }: { only?: ReadonlySet<string>; isDigested?: boolean } = {},
): Promise<{ result: SubmissionResult; digest: string }> {
  const checker = await task.checker();
  const names = outputNames((await task.tests()).tests);
  const cache = checker.mayChangeUnseen ? undefined : task.host.cache;
  const program = cache ? digestOf(['outputs', await task.key(), task.jury.limits, shownPath(path)]) : '';
  const { outputBytes } = task.limits;
  let juryHung = false;

  function check(test: ProblemTest, output: ByteSource): Ruling | Promise<Ruling> {
    const run = async (): Promise<Ruling> => withAnswer(checker)({ ...test, submittedSource: output }, output);
    const wanted = {
      program,
      settings: [test.points, test.checkerArgs, test.unanswered],
      contents: [test.input, test.answer, test.savedAnswer ?? [], output],
      isLasting: ({ verdict }: Ruling) => verdict !== 'JE',
    };
    return cache?.result(wanted, run) ?? run();
  }

  async function judge(test: ProblemTest, file: string | undefined): Promise<TestResult> {
    const unmeasured = { name: test.name, cpuMs: null, wallMs: 0, memoryKiB: null };
    if (file === undefined)
      return { ...unmeasured, verdict: 'WA', message: `no file ${names.get(test.name)?.[0]} was handed in` };
    if (statSync(file).size > outputBytes)
      return { ...unmeasured, verdict: 'OLE', message: `${basename(file)} is over ${formatSize(outputBytes)}` };
    const output = outputAt(file, task.problem);
    const ruling = await check(test, output);
    juryHung ||= !!ruling.hung;
    if (ruling.verdict === 'AC') return { ...unmeasured, verdict: 'AC' };
    return {
      ...unmeasured,
      verdict: ruling.verdict,
      credit: ruling.verdict === 'PC' ? ruling.credit : undefined,
      message: ruling.message,
      failure: describeFailure(test, output, 'difference' in ruling ? ruling.difference : undefined),
    };
  }

  return withOutputs(task, path, only, async (outputs) => {
    const judged = await judgeTests(task, path, judging, {
      judge: (test) => judge(test, outputs.get(test.name)),
      hasJuryHung: () => juryHung,
    });
    return {
      result: { ...judged, language: null, compilerOutput: '' },
      digest: isDigested ? digestOf([...outputs.keys()], [...outputs.values()].map(fileBytes)) : '',
    };
  });
}
