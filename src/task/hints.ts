import type { BuiltProgram } from '../build/builder.ts';
import { readBytes } from '../core/bytes.ts';
import { fileIoOf } from '../core/file-io.ts';
import { isWhole } from '../core/preview.ts';
import type { ProblemTest } from '../core/test.ts';
import type { Problem } from '../problem/problem.ts';
import type { Failure } from '../report/schema/common.ts';
import type { Command } from '../runner/runner.ts';
import { isAlreadySolved } from '../sliding/already-solved.ts';
import { type FileUse, fileUseOf, strayFilesHint, wrongFilesHint } from './diagnosis/file-use.ts';
import { nearMiss } from './diagnosis/near-miss.ts';
import type { Ending } from './modes/mode.ts';

/** To a program, a file that is hidden is either forbidden or absent. Only a whole path can have meant one. */
const HIDDEN_FILE = /permission denied|EACCES|cannot open shared object|^(?=.*no such file).*(?:^|[\s'"])\/\w/im;

function sandboxHint(stderr: string = ''): string | undefined {
  if (HIDDEN_FILE.test(stderr)) {
    return 'The sandbox hides your files from the program; --allow-read PATH shows it one.';
  }
  if (/Operation not permitted|EPERM/.test(stderr)) return 'The sandbox refused a system call; --no-sandbox allows it.';
  return undefined;
}

/** What can be said of one program's failures without running it again. A hint states only what is certain. */
export class Hints {
  readonly #problem: Problem;
  readonly #fileUse: () => FileUse;

  constructor(problem: Problem, built: BuiltProgram, command: Command) {
    let fileUse: FileUse | undefined;
    this.#problem = problem;
    this.#fileUse = () => (fileUse ??= fileUseOf(built, command));
  }

  for(test: ProblemTest, ending: Ending, failure: Failure, stderr: string | undefined): string | undefined {
    const { output, outcome } = ending;
    const { puzzle } = this.#problem;
    if (outcome.verdict === 'JE') return undefined;
    const isSolved = (): boolean => !!puzzle && isWhole(failure.input) && isAlreadySolved(test.input, puzzle);
    return (
      (output && failure.difference && nearMiss(test, output, failure)) ??
      this.#filesHint(ending, failure) ??
      sandboxHint(stderr) ??
      (isSolved() ? 'In this input the start equals the goal.' : undefined)
    );
  }

  #filesHint({ run, output }: Ending, failure: Failure): string | undefined {
    // It is the grader that opens the files.
    if (this.#problem.graders?.some(({ sources }) => sources.length > 0)) return undefined;
    const io = fileIoOf(this.#problem.io);
    const wroteNothing = failure.actual.sizeBytes === 0;
    if (!io.input && !io.output) return strayFilesHint(this.#fileUse(), wroteNothing);
    if (io.orStreams && !wroteNothing) return undefined;
    return wrongFilesHint(this.#fileUse(), io, !output && readBytes(run.stdout, 1).length > 0);
  }
}
