import type { Checker } from '../core/checker.ts';
import type { Limits } from '../core/limits.ts';
import type {
  CheckerProgram,
  DeclaredSolution,
  FormatSource,
  GeneratorCall,
  InteractorProgram,
  MissingFiles,
  ProgramSource,
  SizedGenerator,
  ValidatorProgram,
} from '../core/program.ts';
import type { Subtask } from '../core/subtask.ts';
import type { Grader, OutputOnly, Passes } from '../core/task-types.ts';
import type { ProblemTest } from '../core/test.ts';
import type { PuzzleRules } from '../sliding/puzzle/rules.ts';

/** A problem as plain data. `openTask` joins it with the user's options, and makes it runnable. */
export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly aliases: readonly string[];
  /** A `package` is another judge's, and keeps its habits. Options such as `--tests` make an `anonymous` problem. */
  readonly origin: 'built-in' | 'folder' | 'package' | 'anonymous';
  /** Hidden from every program that runs in the sandbox. An anonymous problem has none. */
  readonly folder?: string;
  /** The zip that `folder` was unpacked from. */
  readonly zipPath?: string;
  readonly limits: Limits;
  readonly timing?: Timing;
  /** By language id: what the time and the memory limits are multiplied by. */
  readonly limitFactors?: Readonly<Record<string, { readonly time: number; readonly memory: number }>>;
  readonly checker: Checker | CheckerProgram;
  /** Makes the problem interactive. The checker then counts only if the interactor has `thenCheck`. */
  readonly interactor?: InteractorProgram;
  /** If present, a submission in a language that none of them serves does not compile. */
  readonly graders?: readonly Grader[];
  /** A submission finds its other files, and its grader's headers, in its working folder. */
  readonly runsAmongFiles?: boolean;
  readonly outputOnly?: OutputOnly;
  readonly passes?: Passes;
  /** The files that programs use instead of the standard streams: `NAME`, `IN,OUT` and so on, as `fileIoOf` reads it. */
  readonly io?: string;
  /** The tests themselves, in order and with distinct names; or else the folder to find them in. */
  readonly tests?: readonly ProblemTest[];
  readonly testsPath?: string;
  /** If present, some of `tests` have empty files until these are made. */
  readonly missingFiles?: MissingFiles;
  /** Without any, the tests share 100 points, or are worth their own. A test in none of them scores nothing. */
  readonly subtasks?: readonly Subtask[];

  /** All must accept an input. */
  readonly validators?: readonly ValidatorProgram[];
  readonly generators?: readonly GeneratorCall[];
  /** The user's `--gen`, which takes the place of every other source of inputs. */
  readonly sizedGenerator?: SizedGenerator;
  /** A folder of hand-written `NAME.in` files, which `gen` turns into tests. */
  readonly inputsPath?: string;
  /** Writes the answers. */
  readonly reference?: ProgramSource;
  /** Called only by the commands that need them. */
  readonly solutions?: () => readonly DeclaredSolution[];
  /** The main one first. */
  readonly statementPaths?: readonly string[];
  readonly puzzle?: PuzzleRules;
  /** The layout and the constraints of an input, in the notation of docs/input-formats.md. */
  readonly format?: FormatSource;
  /** Removes what was unpacked. The problem cannot be used afterwards. */
  readonly close?: () => void;
}

/** How the time limit relates to the problem's solutions. */
export interface Timing {
  /** The limit is at least this many times the slowest accepted run. */
  readonly acceptedFactor: number;
  /** A solution that is declared too slow needs at least this many times the limit. */
  readonly tooSlowFactor: number;
  /** If present, `limits.timeMs` is a placeholder: the limit is the least multiple of this that fits. */
  readonly deriveInStepsOfMs?: number;
}

export const DEFAULT_TIMING: Timing = { acceptedFactor: 2, tooSlowFactor: 1.5 };

/** Whether the jury takes part in each run, so that no program can write an answer by itself. */
export function isDialogue({ interactor, passes }: Problem): boolean {
  return interactor !== undefined || passes !== undefined;
}

export function needsAnswers(problem: Problem): boolean {
  return !isDialogue(problem) || !!problem.interactor?.thenCheck;
}

export function timingOf({ timing = DEFAULT_TIMING }: Problem): Timing {
  return timing;
}
