import { JudgeError } from '../../core/errors.ts';
import type { ProgramSource } from '../../core/program.ts';
import type { ProblemTest } from '../../core/test.ts';
import { JuryFailure } from '../../exec/jury.ts';
import type { Reference } from '../../inputs/space.ts';
import { isDialogue } from '../../problem/problem.ts';
import type { CheckStep, Finding } from '../../report/schema/check.ts';
import { judgeOwnProgram } from '../../task/judge-submission.ts';
import { rulingDescriber } from '../../task/reuse.ts';
import type { Task } from '../../task/task.ts';
import { findInEachTest, skipped, step } from './step.ts';

/** A dialogue has no answers, so its reference must satisfy the interactor or the checker, under the jury's limits. */
async function inDialogue(task: Task, reference: ProgramSource): Promise<Finding[]> {
  const { limits } = task.jury;
  const tests = (await task.tests()).tests.map((test) => ({ ...test, limits }));
  const result = await judgeOwnProgram(task, 'Judging the reference', reference, { tests, widestLimits: limits });
  if (result.verdict === 'CE')
    throw new JudgeError(`the reference ${result.program} does not compile:\n${result.compilerOutput}`);
  return result.tests
    .filter(({ verdict }) => verdict !== 'AC')
    .map(({ name, verdict, message }) => ({
      message: `the reference gets ${verdict} on test ${name}: ${message}`,
      status: 3,
    }));
}

async function againstAnswers(task: Task, reference: Reference): Promise<Finding[]> {
  const { check } = await task.checker();
  async function complain(test: ProblemTest): Promise<string | undefined> {
    const shown = test.answerPath ?? `the answer of ${test.name}`;
    try {
      const ruling = await check(test, await reference.answer({ bytes: test.input }));
      if (ruling.verdict === 'AC') return undefined;
      const sentence = reference.isOracle
        ? `${shown} disagrees with the optimal solver`
        : `the reference gets ${ruling.verdict} against ${shown}`;
      return `${sentence}: ${ruling.message}`;
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      return `the reference gets ${error instanceof JuryFailure ? error.verdict : 'JE'} against ${shown}: ${error.message}`;
    }
  }
  const { cache } = task.host;
  const describe = cache && (await rulingDescriber(task, ['reference', reference.identity]));
  if (!describe) return findInEachTest(task, 'Answering', 3, complain);
  return findInEachTest(task, 'Answering', 3, (test) => {
    const wanted = { ...describe(test), isLasting: (complaint: string | undefined) => complaint === undefined };
    // An earlier agreement stands for a run of the reference, which counts itself whenever it is asked for.
    return cache.result(wanted, () => complain(test), !reference.isOracle && cache.has(wanted));
  });
}

export async function checkAnswers(task: Task): Promise<CheckStep> {
  const { reference: source } = task.problem;
  try {
    if (isDialogue(task.problem) && source)
      return step('answers', 'all agree with the reference', await inDialogue(task, source));
    const reference = isDialogue(task.problem) ? undefined : await task.reference();
    if (!reference) return skipped('answers', 'there is no reference');
    const name = reference.isOracle ? 'the optimal solver' : 'the reference';
    return step('answers', `all agree with ${name}`, await againstAnswers(task, reference));
  } catch (error) {
    if (error instanceof JudgeError) return step('answers', '', [{ message: error.message, status: 3 }]);
    throw error;
  }
}
