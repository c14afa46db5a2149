import type { ByteSource } from './bytes.ts';
import type { Limits } from './limits.ts';
import type { ValidatorProgram } from './program.ts';

/** Both sources are cleaned: no BOM, LF line ends. */
export interface TestCase {
  readonly name: string;
  readonly input: ByteSource;
  readonly answer: ByteSource;
  /** Where the user can find the two files, for messages. Absent for a test that was made in memory. */
  readonly inputPath?: string;
  readonly answerPath?: string;
  /** It has no answer yet, and `answer` is empty. No output passes it. */
  readonly unanswered?: true;
}

/** A test with the rules that a package may set for it alone. */
export interface ProblemTest extends TestCase {
  /** Shown in the statement. A sample may repeat another test. */
  readonly sample?: boolean;
  /** Each replaces the problem's, and gives way to the user's. */
  readonly limits?: Partial<Pick<Limits, 'timeMs' | 'memoryKiB'>>;
  /**
   * Its worth in a `sum` subtask, or in a problem with no subtasks. Default: an even share of what the others leave.
   * It is also the full mark of a checker that awards points rather than a share.
   */
  readonly points?: number;
  /** In an output-only problem, the file to hand in. Default: its name with .out, .ans or .txt, or its answer's name. */
  readonly outputName?: string;
  /** The answer file as it was saved. Default: the file at `answerPath`. */
  readonly savedAnswer?: ByteSource;
  /** The source under judgement, for a checker that reads it. */
  readonly submittedSource?: ByteSource;
  /** Laid in the submission's working folder, by relative path. */
  readonly programFiles?: ReadonlyMap<string, ByteSource>;
  readonly programArgs?: readonly string[];
  /** Follow the checker's or the interactor's own arguments. A built-in checker gets them as `args`. */
  readonly checkerArgs?: readonly string[];
  /** Follow that validator's own arguments. */
  readonly validatorArgs?: (validator: ValidatorProgram) => readonly string[];
}
