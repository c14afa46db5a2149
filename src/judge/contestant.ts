import { join } from 'node:path';
import type { ByteSource } from '../core/bytes.ts';
import type { Checker, CheckResult, Difference } from '../core/checker.ts';
import { errorMessage, UsageError } from '../core/errors.ts';
import type { TestCase } from '../core/test-case.ts';
import { KIB } from '../core/units.ts';
import { leftFile } from '../runner/files.ts';
import type { Execution, Executor } from './executor.ts';
import { fileIoName, hintFor } from './hints.ts';
import { ends, preview } from './preview.ts';
import type { Failure, TestResult } from './results.ts';

const PREVIEW_BYTES = KIB;
const STDERR_END_BYTES = 2 * KIB;

export interface JudgingRules {
  readonly checker: Checker;
  readonly io: string | undefined;
}

/** Stores all that a run wrote, and returns the path of its output. */
export type OutputSaver = (testName: string, output: ByteSource, stderr: ByteSource) => string;

export function describeFailure(test: TestCase, output: ByteSource, difference?: Difference): Failure {
  return {
    input: preview(test.input, PREVIEW_BYTES),
    expected: preview(test.answer, PREVIEW_BYTES),
    actual: preview(output, PREVIEW_BYTES),
    difference,
    inputPath: test.inputPath,
    answerPath: test.answerPath,
  };
}

function toMicroseconds(durationMs: number): number {
  return Math.round(durationMs * 1000) / 1000;
}

/** The one path from "this program on this input" to a verdict. */
export class Contestant {
  readonly executor: Executor;
  readonly #rules: JudgingRules;
  #expectedIo: { name: string | undefined } | undefined;

  constructor(executor: Executor, rules: JudgingRules) {
    this.executor = executor;
    this.#rules = rules;
  }

  judge(test: TestCase, saveOutput?: OutputSaver): Promise<TestResult> {
    const { io } = this.#rules;
    const job = io ? { input: [], files: new Map([[`${io}.in`, test.input]]) } : { input: test.input };
    return this.executor.execute(job, (execution) => this.#resultOf(test, execution, saveOutput));
  }

  #resultOf(test: TestCase, { run, fault, folder }: Execution, saveOutput: OutputSaver | undefined): TestResult {
    const { io } = this.#rules;
    const output = io ? leftFile(join(folder, `${io}.out`)) : run.stdout;
    const outcome = fault ?? this.#check(test, output);
    const stderr = ends(run.stderr, STDERR_END_BYTES) || undefined;
    const result: TestResult = {
      name: test.name,
      verdict: outcome.verdict,
      cpuMs: run.cpuMs === null ? null : toMicroseconds(run.cpuMs),
      wallMs: toMicroseconds(run.wallMs),
      memoryKiB: run.memoryKiB,
      stderr,
    };
    if (outcome.verdict === 'AC') return result;
    const failure = describeFailure(test, output ?? [], 'difference' in outcome ? outcome.difference : undefined);
    this.#expectedIo ??= { name: fileIoName(this.executor.command) };
    return {
      ...result,
      message: outcome.message,
      hint: hintFor({ io, expectedIo: this.#expectedIo.name, wroteNothing: failure.actual.sizeBytes === 0, stderr }),
      outputPath: saveOutput?.(test.name, output ?? [], run.stderr),
      failure,
    };
  }

  #check({ input, answer }: TestCase, output: ByteSource | undefined): CheckResult {
    if (!output) return { verdict: 'WA', message: `the program wrote no file ${this.#rules.io}.out` };
    try {
      return this.#rules.checker({ input, answer, output });
    } catch (error) {
      // A test file that cannot be read is the user's to mend.
      if (error instanceof UsageError) throw error;
      return { verdict: 'JE', message: `the checker failed: ${errorMessage(error)}` };
    }
  }
}
