import type { BuildOptions } from '../../build/options.ts';
import { errorMessage, isUnbuildable, statusOfError, UsageError } from '../../core/errors.ts';
import type { SubmissionError, SubmissionResult } from '../../report/schema/judge.ts';
import { debugging, judgeSubmission } from '../../task/judge-submission.ts';
import type { Judging } from '../../task/judge-tests.ts';
import type { Task } from '../../task/task.ts';
import type { SubmissionFile } from '../class/listing.ts';

export interface Judged {
  readonly result: SubmissionResult;
  /** Names the source, for the fingerprint. */
  readonly digest: string;
}

function unjudged({ path, contestant }: SubmissionFile, error: SubmissionError, judging: Judging): Judged {
  judging.advance(judging.tests.length);
  const verdict = error.fault ? 'CE' : 'JE';
  const result = {
    program: path,
    contestant,
    language: null,
    verdict,
    score: 0,
    compilerOutput: '',
    error,
    tests: [],
  } as const;
  return { result, digest: '' };
}

export function buildOptionsOf(
  task: Task,
  { contestant, sharesFolder, buildOptions }: SubmissionFile,
  debug: boolean | undefined,
): BuildOptions {
  const options = {
    ...task.sourceOptions,
    ...buildOptions,
    ...(contestant !== undefined && { localHeaders: !sharesFolder }),
  };
  return debug ? debugging(options) : options;
}

/** What goes wrong with one member of a class becomes that member's result. */
export async function judgeFile(
  task: Task,
  file: SubmissionFile,
  buildOptions: BuildOptions,
  judging: Judging,
  isSharded: boolean,
): Promise<Judged> {
  const { path, contestant } = file;
  if (file.error) return unjudged(file, file.error, judging);
  try {
    if (task.problem.outputOnly) {
      const { judgeOutputs } = await import('../../task/modes/output-only.ts');
      const { result, digest } = await judgeOutputs(task, path, judging, {
        only: file.outputs?.all,
        isDigested: isSharded,
      });
      return { result: { ...result, contestant, remark: file.misplaced }, digest };
    }
    const built = await (contestant === undefined
      ? task.build(path, buildOptions)
      : (await import('../../task/deferred.ts')).buildOrDefer(task, path, buildOptions));
    const result = await judgeSubmission(task, built, { ...judging, foregone: file.foregone });
    const remarks = contestant !== undefined && (await import('../contest/remarks.ts'));
    const remark = remarks && (await remarks.contestRemark(task, { file, built, buildOptions, result }, judging));
    return {
      result: remark === false ? result : { ...result, contestant, remark },
      digest: isSharded ? built.digest() : '',
    };
  } catch (error) {
    task.host.signal?.throwIfAborted();
    // A bad test or option would fail everybody alike.
    if (contestant === undefined || (error instanceof UsageError && !isUnbuildable(error, path))) throw error;
    return unjudged(file, { message: errorMessage(error), status: statusOfError(error) }, judging);
  }
}
