import { basename, join } from 'node:path';
import { type ByteSource, textBytes } from '../core/bytes.ts';
import type { CheckResult } from '../core/checker.ts';
import { ends } from '../core/preview.ts';
import type { CheckerProgram } from '../core/program.ts';
import { FULL_SCORE } from '../core/subtask.ts';
import type { ProblemTest } from '../core/test.ts';
import { KIB } from '../core/units.ts';
import type { Execution, Job } from '../exec/executor.ts';
import { type Jury, type JuryProgram, wordsOf } from '../exec/jury.ts';
import { fileBytes } from '../files/file-bytes.ts';
import { leftFile } from '../runner/files.ts';
import { protocolOf } from './protocols/index.ts';
import { ANSWER, INPUT, OUTPUT } from './protocols/protocol.ts';

/** A verdict line may be long, and may follow much debugging text. */
const SEARCHED_END_BYTES = 64 * KIB;

/** A JE has `hung` where the program did not end by itself: true if it took all of the jury's time, and may again. */
export type Ruling = CheckResult & { readonly hung?: boolean };

/** A checker or an interactor, and the protocol that it speaks. */
export class Referee {
  readonly program: JuryProgram;
  readonly spec: CheckerProgram;

  constructor(program: JuryProgram, spec: CheckerProgram) {
    this.program = program;
    this.spec = spec;
  }

  /** Names the program and how it is called, alike on every machine. */
  get identity(): unknown {
    const { protocol, args, scores } = this.spec;
    return [this.program.built.digest(), protocol, args, ...(scores ? [scores] : [])];
  }

  /** An interactor gets no `output`. */
  job(test: ProblemTest, output?: ByteSource): Job {
    const { args, outputOnStdin, sourceName } = protocolOf(this.spec);
    const files = new Map([
      ...(this.spec.program.extraPaths ?? []).map((path) => [basename(path), fileBytes(path)] as const),
      [INPUT, test.input],
      [ANSWER, test.answer],
    ]);
    if (output && !outputOnStdin) files.set(OUTPUT, output);
    if (output && sourceName && test.submittedSource) files.set(sourceName, test.submittedSource);
    return {
      input: (outputOnStdin && output) || [],
      args: [...args(test.points ?? FULL_SCORE), ...(this.spec.args ?? []), ...(test.checkerArgs ?? [])],
      files,
    };
  }

  ruling(test: ProblemTest, { run, fault, brokeLimit, folder }: Execution): Ruling {
    const { name } = this.program;
    const stderr = wordsOf(run.stderr);
    if (brokeLimit || run.exitCode === null) {
      const message = `${name} failed: ${fault?.message}${stderr && `: ${stderr}`}`;
      return { verdict: 'JE', message, hung: fault?.verdict === 'TLE' };
    }
    const file = (fileName: string): string | undefined => {
      const bytes = leftFile(join(folder, fileName));
      return bytes && wordsOf(bytes);
    };
    const untrimmedStderr = ends(run.stderr, SEARCHED_END_BYTES);
    const reply = {
      exitCode: run.exitCode,
      stdout: wordsOf(run.stdout),
      stderr: untrimmedStderr.trim(),
      untrimmedStderr,
      file,
    };
    const result = protocolOf(this.spec).read(reply, test.points ?? FULL_SCORE);
    if (result.verdict === 'AC') return result;
    return {
      ...result,
      message: wordsOf(textBytes(result.verdict === 'JE' ? `${name} ${result.message}` : result.message)),
    };
  }

  check(test: ProblemTest, output: ByteSource): Promise<Ruling> {
    return this.program.executor.executeOnce(this.job(test, output), (execution) => this.ruling(test, execution));
  }
}

export async function openReferee(jury: Jury, role: 'checker' | 'interactor', spec: CheckerProgram): Promise<Referee> {
  return new Referee(await jury.start(role, spec.program), spec);
}
