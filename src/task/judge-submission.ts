import type { BuildOptions, BuiltProgram } from '../build/builder.ts';
import { progressCounter } from '../core/events.ts';
import type { Limits } from '../core/limits.ts';
import type { ProgramSource } from '../core/program.ts';
import { formatSize, KIB } from '../core/units.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { SubmissionResult } from '../report/schema/judge.ts';
import { type Judging, judgeTests, type TestJudge } from './judge-tests.ts';
import { Submission } from './submission.ts';
import type { Task } from './task.ts';
import { forProgram, type TestSet } from './test-set.ts';

export type { Judging };

/** How `--debug` builds a program. */
export function debugging(options: BuildOptions): BuildOptions {
  return { ...options, sanitized: true, defines: [...(options.defines ?? []), 'LOCAL'] };
}

/** Only the memory that a program touches counts here, but many judges count all that it declares. */
function staticMemoryRemark(
  { staticMemoryKiB = 0, sanitized }: BuiltProgram,
  { memoryKiB }: Limits,
): string | undefined {
  if (sanitized || staticMemoryKiB <= memoryKiB) return undefined;
  const [size, limit] = [staticMemoryKiB, memoryKiB].map((sizeKiB) => formatSize(sizeKiB * KIB));
  return `Its static arrays take ${size}, over the limit of ${limit}. Without --rules noi, only what it touches counts here; a judge that counts all of it rejects it.`;
}

/** MinGW, for one, has none. */
function noSanitizerRemark({ host }: Task, { language, command, sanitized }: BuiltProgram): string | undefined {
  const hasFlags = Object.values(host.languages).some(
    ({ name, sanitizerFlags }) => name === language && sanitizerFlags,
  );
  return hasFlags && command && !sanitized
    ? 'This compiler has no sanitizers, so --debug finds no more than a plain run.'
    : undefined;
}

/** With the user's own `-fsanitize=undefined`, a program goes on after a mistake, and may well pass. */
async function ignoredFindingRemark(results: readonly TestResult[]): Promise<string | undefined> {
  const passed = results.find(({ verdict, stderr }) => verdict === 'AC' && stderr?.includes(': runtime error: '));
  const finding = passed?.stderr && (await import('./diagnosis/native-trace.ts')).undefinedBehaviour(passed.stderr);
  if (!finding) return undefined;
  const [{ path, line }] = finding.frames;
  return `Test ${passed.name} passed, but at ${path}:${line}, ${finding.message}. --debug makes that an RE.`;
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
