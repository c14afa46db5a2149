import { join } from 'node:path';
import { textBytes } from '../../core/bytes.ts';
import type { Host } from '../../exec/host.ts';
import { temporaryFolder } from '../../files/temporary-folder.ts';
import type { SubmissionResult } from '../../report/schema/judge.ts';
import { createFile } from '../../runner/files.ts';
import { type JudgeOptions, judge } from '../judge.ts';

export interface TinyProblem extends Pick<JudgeOptions, 'language' | 'limits'> {
  readonly fileName: string;
  readonly source: string;
  /** Inputs and their answers, which come back in this order. */
  readonly tests: readonly (readonly [input: string, answer: string])[];
  /** The same source is the interactor too. */
  readonly isInteractive?: boolean;
}

/** Judges it from files, the way that a user's program is judged. */
export async function judgeTiny(problem: TinyProblem, host: Host): Promise<SubmissionResult> {
  const { fileName, source, tests, isInteractive, ...options } = problem;
  const { folder, remove } = temporaryFolder('doctor');
  try {
    const [program, testsFolder] = [join(folder, fileName), join(folder, 'tests')];
    // A cached build would say nothing of the compiler as it is today. Every language allows white space at the end.
    const unique = Date.now().toString(2).replaceAll('0', ' ').replaceAll('1', '\n');
    createFile(program, textBytes(`${source}\n${unique}\n`));
    for (const [index, [input, answer]] of tests.entries()) {
      createFile(join(testsFolder, `${index + 1}.in`), textBytes(`${input}\n`));
      createFile(join(testsFolder, `${index + 1}.out`), textBytes(`${answer}\n`));
    }
    const interactor = isInteractive ? program : undefined;
    const report = await judge({
      ...options,
      host,
      programs: [program],
      tests: testsFolder,
      interactor,
      diagnose: false,
    });
    return report.submissions[0];
  } finally {
    remove();
  }
}
