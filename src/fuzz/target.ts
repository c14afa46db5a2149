import { textBytes } from '../core/bytes.ts';
import { UsageError } from '../core/errors.ts';
import type { Problem } from '../core/problem.ts';
import { checkShard, type Shard } from '../core/shard.ts';
import { Contestant } from '../judge/contestant.ts';
import type { ReportHeader, TestResult } from '../judge/results.ts';
import { limitsFor, openSession, type RunOptions, type Session } from '../judge/session.ts';
import { loadProblem } from '../problems/load.ts';
import type { DepthRange, PuzzleCase } from '../problems/sliding/case.ts';
import { openSpace, type PuzzleSpace } from '../problems/sliding/space.ts';
import { type Board, cellCount } from '../puzzle/board.ts';
import { BoardError, parseBoard } from '../puzzle/notation.ts';
import { ORACLE_MAX_CELLS } from '../puzzle/oracle.ts';
import { PROGRAM_FOLDER } from '../runner/runner.ts';
import { referenceSolver, type SolverFunction, solverSubject } from './solver-subject.ts';

export interface SearchOptions extends RunOptions {
  /** A source, executable or script. With neither this nor `solver`, the reference solver is checked. */
  readonly program?: string;
  /** A function to check in this process, instead of a program. */
  readonly solver?: SolverFunction;
  /** Default: p1379. */
  readonly problem?: Problem;
  readonly depth?: DepthRange;
  /** For problems whose inputs bring their own goal. */
  readonly goal?: string;
  readonly shard?: Shard;
  /** The most runs to spend on shrinking a failure. */
  readonly shrinkRuns?: number;
  /** Where counterexamples are saved, in a subfolder for each problem. Default: they are not. */
  readonly saveFolder?: string;
}

export type Attempt = (cases: readonly PuzzleCase[]) => Promise<TestResult>;

/** Something that answers inputs. */
export interface Subject {
  readonly name: string;
  readonly lanes: number;
  /** A run takes about a millisecond or less, where an interpreter's start takes dozens. */
  readonly startsQuickly: boolean;
  readonly compilerOutput: string;
  /** Names the subject and its settings: on any machine, and as built on this one. Null for a function. */
  readonly identity: (() => { readonly portable: unknown; readonly local: unknown }) | null;
  /** Undefined after a compile error. */
  readonly attempt: Attempt | undefined;
  close(): Promise<void>;
}

export interface Target {
  readonly problem: Problem;
  readonly space: PuzzleSpace;
  readonly goal: Board | undefined;
  readonly subject: Subject;
  readonly header: Pick<ReportHeader, 'problem' | 'limits' | 'timeFactor' | 'runner' | 'shard'>;
}

export async function programSubject(path: string, session: Session, space: PuzzleSpace): Promise<Subject> {
  const program = await session.build(path);
  const executor = session.start(program);
  const contestant = executor && new Contestant(executor, session.rules);
  return {
    name: path,
    lanes: session.pool.size,
    startsQuickly: executor?.command.argv[0].startsWith(PROGRAM_FOLDER) ?? false,
    compilerOutput: program.compilerOutput,
    identity: () => ({ portable: [session.settings, program.digest()], local: program.buildDigest() }),
    attempt:
      contestant &&
      ((cases) =>
        contestant.judge({
          name: 'counterexample',
          input: textBytes(space.formatInput(cases)),
          answer: textBytes(space.answer(cases)),
        })),
    close: async () => executor?.close(),
  };
}

function parseGoal(text: string, space: PuzzleSpace): Board {
  try {
    return parseBoard(text, space.rules);
  } catch (error) {
    throw error instanceof BoardError ? new UsageError(`--goal: ${error.message}`) : error;
  }
}

/** `anyGoal` widens the reference's inputs from the problem's own to every pair of boards, solvable or not. */
export async function openTarget(options: SearchOptions, anyGoal: boolean): Promise<Target> {
  const { program, solver, timeFactor = 1 } = options;
  if (program !== undefined && solver) throw new UsageError('give a program or a solver, not both');
  const shard = options.shard ? checkShard(options.shard) : null;
  const problem = options.problem ?? (await loadProblem());
  const { puzzle } = problem;
  if (!puzzle) throw new UsageError(`${problem.id} is no sliding puzzle, so its inputs are not known`);
  const isReference = program === undefined && !solver;
  if (isReference && cellCount(puzzle) > ORACLE_MAX_CELLS) {
    throw new UsageError(`the boards of ${problem.id} are too large for the oracle; name a program to check`);
  }
  const widens = isReference && anyGoal;
  // A function takes one board and returns a count, whatever the problem's framing.
  const functionRules = {
    ...puzzle,
    goalTiles: widens ? undefined : puzzle.goalTiles,
    samples: [],
    input: { ...puzzle.input, cases: 'one', maxCases: 1, casesPerRun: 1 },
    output: {
      ...puzzle.output,
      ask: 'count',
      format: '{count}',
      unsolvable: widens || puzzle.output.unsolvable !== undefined ? '-1' : undefined,
    },
  } as const;
  const space = await openSpace(program === undefined ? functionRules : puzzle, options);
  const goal = options.goal === undefined ? undefined : parseGoal(options.goal, space);
  const header = { problem: problem.id, limits: limitsFor(problem, options), timeFactor, shard };
  if (program === undefined) {
    const subject = solver
      ? solverSubject(solver, space)
      : solverSubject(referenceSolver, space, 'the reference solver');
    return { problem, space, goal, subject, header: { ...header, runner: null } };
  }
  const session = await openSession(problem, options, options.saveFolder ? [options.saveFolder] : []);
  const subject = await programSubject(program, session, space);
  return { problem, space, goal, subject, header: { ...header, runner: session.runner.info } };
}
