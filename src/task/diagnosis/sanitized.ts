import type { BuiltProgram } from '../../build/builder.ts';
import type { BuildOptions } from '../../build/options.ts';
import type { Limits } from '../../core/limits.ts';
import type { ProblemTest } from '../../core/test.ts';
import { GIB, KIB, MIB } from '../../core/units.ts';
import { withCommand } from '../../exec/with-command.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { RunResult } from '../../runner/runner.ts';
import { limitsOf, type OutputSaver, Submission } from '../submission.ts';
import type { Task } from '../task.ts';
import { findingIn, traceText } from './findings.ts';
import { ownWords } from './native-trace.ts';
import { OwnCode } from './own-code.ts';
import { afterShell } from './shell.ts';

const TIME_FACTOR = 10;
/** Frames and blocks grow by the guard zones around them. */
const MEMORY_FACTOR = 4;
/** The address sanitizer tracks no larger stack. */
const MAX_STACK_KIB = GIB / KIB;
const SANITIZER_KIB = (256 * MIB) / KIB;

const stackKiBFor = ({ memoryKiB }: Limits): number => Math.min(MEMORY_FACTOR * memoryKiB, MAX_STACK_KIB);

/** Room for the sanitizers' cost, and for the whole stack, so that it overflows before the memory runs out. */
export function widened(limits: Limits): Limits {
  const memoryKiB = MEMORY_FACTOR * limits.memoryKiB + stackKiBFor(limits) + SANITIZER_KIB;
  return { ...limits, timeMs: TIME_FACTOR * limits.timeMs, memoryKiB };
}

/** A sanitized build, with the stack that `widened` leaves room for. */
export function withStack(built: BuiltProgram, limits: Limits): BuiltProgram {
  const roomy = afterShell(built, `ulimit -s ${stackKiBFor(limits)} 2>/dev/null`);
  // Without its memory map, a runtime cannot tell where the stack ends.
  return withCommand(roomy, () => ({ readsOwnProc: true }));
}

/** Judges tests under the sanitizers. A finding is RE, with its diagnosis. */
export interface Sanitized {
  /** Whether the checker or the interactor has hung. */
  readonly juryHung: boolean;
  judge(test: ProblemTest, saveOutput?: OutputSaver): Promise<TestResult>;
  close(): Promise<void>;
}

/** For a build that was made with `sanitized`. No test may have more than `limits`. */
export async function sanitizedOf(
  task: Task,
  built: BuiltProgram,
  options: BuildOptions,
  limits: Limits,
): Promise<Sanitized | undefined> {
  const submission = built.sanitized && (await Submission.start(task, withStack(built, limits), widened(limits)));
  if (!submission) return undefined;
  const code = new OwnCode(built.path, options, task.host.languages);
  let plain: Promise<Submission | undefined> | undefined;
  const judgePlainly = async (test: ProblemTest, saveOutput?: OutputSaver): Promise<TestResult | undefined> => {
    plain ??= task
      .build(built.path, { ...options, sanitized: false })
      .then((one) => Submission.start(task, one, limits));
    return (await plain)?.judge(test, saveOutput);
  };
  const read = (test: ProblemTest, result: TestResult, run: RunResult): TestResult => {
    const finding = result.verdict === 'JE' || run.exitCode === 0 ? undefined : findingIn(traceText(run.stderr));
    const judged = { ...result, limits: test.limits, stderr: ownWords(result.stderr ?? '') || undefined };
    if (!finding) return judged;
    return { ...judged, verdict: 'RE', message: 'stopped at its first mistake', diagnosis: code.diagnosisOf(finding) };
  };
  return {
    get juryHung() {
      return submission.juryHung;
    },
    async judge(test, saveOutput) {
      const roomy = { ...test, limits: widened(limitsOf(task, test)) };
      const result = await submission.examine(roomy, saveOutput, (...ending) => read(test, ...ending));
      if (result.diagnosis?.kind !== 'stack-overflow') return result;
      // The sanitizers themselves may be to blame, so the ordinary build decides.
      const ordinary = await judgePlainly(test, saveOutput);
      return ordinary && !mayOverflowStack(ordinary) ? ordinary : result;
    },
    async close() {
      await submission.close();
      await plain?.then(
        (one) => one?.close(),
        () => {},
      );
    },
  };
}

/** A run that gave an answer had stack enough, whatever the sanitizers' larger frames need. */
export function mayOverflowStack({ verdict }: TestResult): boolean {
  return !['AC', 'WA', 'PC'].includes(verdict);
}

/** Undefined where the program's language or toolchain has no sanitizer. The caller closes it. */
export async function startSanitized(
  task: Task,
  path: string,
  options: BuildOptions,
  limits: Limits = task.limits,
): Promise<Sanitized | undefined> {
  return sanitizedOf(task, await task.build(path, { ...options, sanitized: true }), options, limits);
}

/** A sanitized build that is made when it is first wanted, if ever. */
export class SanitizedOnDemand {
  readonly #start: () => Promise<Sanitized | undefined>;
  #started: Promise<Sanitized | undefined> | undefined;

  constructor(start: () => Promise<Sanitized | undefined>) {
    this.#start = start;
  }

  get(): Promise<Sanitized | undefined> {
    this.#started ??= this.#start();
    return this.#started;
  }

  /** A failure to start was for the caller of `get` to report. */
  async close(): Promise<void> {
    await (await this.#started?.catch(() => undefined))?.close();
  }
}
