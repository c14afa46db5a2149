import type { BuildOptions } from '../../build/options.ts';
import { progressCounter } from '../../core/events.ts';
import { workInOrder } from '../../core/in-order.ts';
import type { ProblemTest } from '../../core/test.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { Task } from '../../task/task.ts';

/** A program's results, and how it was built. */
export interface Suspect {
  readonly path: string;
  readonly buildOptions: BuildOptions;
  readonly results: readonly TestResult[];
}

/** The first failure of each kind, which are those that a report shows in full. */
function leadingFailures({ results }: Suspect): TestResult[] {
  const failures = results.filter(({ verdict }) => verdict !== 'AC' && verdict !== 'JE');
  return [...new Set(failures.map(({ verdict }) => verdict))].flatMap(
    (verdict) => failures.find((result) => result.verdict === verdict) ?? [],
  );
}

/** Looks into the leading failures. The function that it gives adds to a result the cause that was found for it. */
export async function findCauses(
  task: Task,
  suspects: readonly Suspect[],
  tests: readonly ProblemTest[],
): Promise<(result: TestResult) => TestResult> {
  const diagnosed = new Map<TestResult, TestResult>();
  const failing = suspects.filter((suspect) => leadingFailures(suspect).length > 0);
  if (failing.length > 0) {
    const { diagnose } = await import('../../task/diagnosis/diagnose.ts');
    const testsByName = new Map(tests.map((test) => [test.name, test]));
    const advance = progressCounter('Looking for the cause', failing.length, task.host);
    advance(0);
    await workInOrder({
      items: failing,
      lanes: task.host.jobs,
      signal: task.host.signal,
      // One after another, so that they share a build.
      async work(suspect) {
        for (const result of leadingFailures(suspect)) {
          const test = testsByName.get(result.name);
          if (test) diagnosed.set(result, await diagnose(task, suspect.path, suspect.buildOptions, test, result));
        }
      },
      collect: () => advance(1),
    });
  }
  return (result) => diagnosed.get(result) ?? result;
}
