// Makes the inputs and the answers that a package leaves out, with its own generators and its main solution.

import { join } from 'node:path';
import type { ByteSource } from '../../core/bytes.ts';
import { identified } from '../../core/checker.ts';
import { digestOf } from '../../core/digest.ts';
import { JudgeError } from '../../core/errors.ts';
import { progressCounter } from '../../core/events.ts';
import { workInOrder } from '../../core/in-order.ts';
import type { MissingFiles } from '../../core/program.ts';
import type { ProblemTest } from '../../core/test.ts';
import { cleanFile } from '../../files/clean.ts';
import { madeFolder } from '../../files/made-folder.ts';
import { replaceFile } from '../../files/put-file.ts';
import { leftFile } from '../../runner/files.ts';
import { judgeOwnProgram } from '../judge-submission.ts';
import type { Overrides } from '../overrides.ts';
import { type Task, withTask } from '../task.ts';

async function generate(
  task: Task,
  { program, args = [], fileName }: MissingFiles['generators'][number],
  path: string,
): Promise<void> {
  const generator = await task.jury.start('generator', program);
  await generator.executor.executeOnce({ args, input: [] }, (execution) => {
    if (execution.fault) throw generator.failure(execution, args, []);
    const written = (zeros: string): ByteSource | undefined => leftFile(join(execution.folder, zeros + fileName));
    const input = fileName === undefined ? execution.run.stdout : ['', '0', '00'].map(written).find(Boolean);
    if (!input) throw new JudgeError(`${generator.name} wrote no file ${fileName}`, program.path);
    replaceFile(path, input);
  });
}

/** The solution is judged as any other, by a checker that keeps what it is shown. So files and interactors work too. */
async function answer(
  task: Task,
  { answerer }: MissingFiles,
  tests: readonly ProblemTest[],
  folder: string,
  overrides: Overrides,
): Promise<void> {
  const names = new Map(tests.map(({ input, name }) => [input, name]));
  const checker = identified('keeps', ({ input, output }) => {
    replaceFile(join(folder, `${names.get(input)}.a`), output);
    return { verdict: 'AC' };
  });
  const { problem, jury, host } = task;
  const interactor = problem.interactor && { ...problem.interactor, thenCheck: true };
  // With no interactor, only the package's checker could lead to a second pass. The answer is the first one's output.
  const passes = interactor && problem.passes;
  const answering = { ...problem, tests, subtasks: undefined, limits: jury.limits, checker, interactor, passes };
  const result = await withTask(answering, overrides, host, (inner) => judgeOwnProgram(inner, 'Answering', answerer));
  if (result.verdict === 'AC') return;
  const failed = result.tests.find(({ verdict }) => verdict !== 'AC');
  const cause = failed
    ? `gets ${failed.verdict} on test ${failed.name}: ${failed.message}`
    : `does not compile:\n${result.compilerOutput}`;
  throw new JudgeError(`the main solution ${result.program} cannot make the answers: it ${cause}`, answerer.path);
}

/** All the tests, with the missing files made or taken from the cache. */
export async function withMissingFiles(
  task: Task,
  missing: MissingFiles,
  overrides: Overrides,
): Promise<ProblemTest[]> {
  const { tests = [], interactor, io, graders = [], passes } = task.problem;
  const { generators, unanswered, answerer } = missing;
  const programs = [...generators.map(({ program }) => program), answerer, ...(interactor ? [interactor.program] : [])];
  const distinct = new Map(programs.map((program) => [program.path, program]));
  const digests = await Promise.all(
    [...distinct.values()].map(async (program) =>
      (await (program === answerer ? task.buildSolution(program) : task.build(program))).digest(),
    ),
  );
  const calls = generators.map(({ testName, program, args, fileName }) => [
    testName,
    [...distinct.keys()].indexOf(program.path),
    args,
    fileName,
  ]);
  const graderFiles = graders.flatMap(({ sources, headers }) => [...sources, ...headers]);
  const key = digestOf(
    [digests, calls, unanswered, io, passes],
    [...tests.map(({ input }) => input), ...graderFiles.map(({ path }) => cleanFile(path))],
  );
  const [isGenerated, isUnanswered] = [new Set(generators.map(({ testName }) => testName)), new Set(unanswered)];
  const testsIn = (folder: string): ProblemTest[] =>
    tests.map((test) => {
      const [inputPath, answerPath] = [join(folder, test.name), join(folder, `${test.name}.a`)];
      return {
        ...test,
        ...(isGenerated.has(test.name) && { input: cleanFile(inputPath), inputPath }),
        ...(isUnanswered.has(test.name) && { answer: cleanFile(answerPath), answerPath }),
      };
    });
  const made = await madeFolder(key, async (folder) => {
    const { jobs: lanes, signal } = task.host;
    const advance = progressCounter('Generating', generators.length, task.host);
    await workInOrder({
      items: generators,
      lanes,
      signal,
      work: (call) => generate(task, call, join(folder, call.testName)),
      collect: () => advance(1),
    });
    const open = testsIn(folder)
      .filter(({ name }) => isUnanswered.has(name))
      .map((test) => ({ ...test, answer: [], answerPath: undefined }));
    if (open.length > 0) await answer(task, missing, open, folder, overrides);
  });
  return testsIn(made);
}
