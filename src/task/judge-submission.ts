import type { BuiltProgram } from '../build/builder.ts';
import type { BuildOptions } from '../build/options.ts';
import { progressCounter } from '../core/events.ts';
import type { ProgramSource } from '../core/program.ts';
import type { SubmissionResult } from '../report/schema/judge.ts';
import { type Judging, judgeTests, type TestJudge } from './judge-tests.ts';
import { ignoredFindingRemark, noSanitizerRemark, staticMemoryRemark } from './remarks.ts';
import { Submission } from './submission.ts';
import type { Task } from './task.ts';
import { forProgram, type TestSet } from './test-set.ts';

/** How `--debug` builds a program. */
export function debugging(options: BuildOptions): BuildOptions {
  return { ...options, sanitized: true, defines: [...(options.defines ?? []), 'LOCAL'] };
}

/** Runs a built program on the tests, and scores it. */
export async function judgeSubmission(task: Task, built: BuiltProgram, judging: Judging): Promise<SubmissionResult> {
  const set = forProgram(judging, built, task.problem, task.limits, task.host.languages);
  const { widestLimits } = set;
  const { saveOutput, debug, foregone } = judging;
  const { cache } = task.host;
  // Saving an output takes a run.
  const reuses = cache && !debug && !saveOutput && (built.command ?? built.deferred);
  const describe = reuses && (await (await import('./reuse.ts')).runDescriber(task, built, widestLimits));
  const submission =
    debug && built.sanitized
      ? await (await import('./diagnosis/sanitized.ts')).sanitizedOf(task, built, debug, widestLimits)
      : built.deferred
        ? (await import('./deferred.ts')).deferredSubmission(task, built.deferred, widestLimits)
        : await Submission.start(task, built, widestLimits);
  const judge: TestJudge | undefined = submission && {
    judge: (test) =>
      foregone?.(built, test) ??
      (describe ? cache.result(describe(test), () => submission.judge(test)) : submission.judge(test, saveOutput)),
    hasJuryHung: () => submission.juryHung,
  };
  const judged = judgeTests(task, built.path, { ...judging, ...set }, judge);
  const { program, tests, ...scores } = await judged.finally(() => submission?.close());
  return {
    program,
    language: built.language,
    ...scores,
    compilerOutput: built.compilerOutput,
    remark:
      staticMemoryRemark(built, widestLimits) ??
      (debug && noSanitizerRemark(task, built)) ??
      (await ignoredFindingRemark(tests)),
    tests,
  };
}

/** Judges one of the problem's own programs on all jobs. `changes` may choose other tests and limits. */
export async function judgeOwnProgram(
  task: Task,
  label: string,
  program: ProgramSource,
  changes: Partial<TestSet & Pick<Judging, 'isNeedless'>> = {},
): Promise<SubmissionResult> {
  const set = { ...(await task.tests()), ...changes };
  const advance = progressCounter(label, set.tests.length, task.host);
  const judging = { ...set, lanes: task.host.jobs, advance };
  const outputOnly = task.problem.outputOnly && (await import('./modes/output-only.ts'));
  if (outputOnly && (await outputOnly.holdsOutputs(task, program.path)))
    return (await outputOnly.judgeOutputs(task, program.path, judging)).result;
  return judgeSubmission(task, await task.buildSolution(program), judging);
}
