// An answer is written only after a second method has had its say. Up to 10 cells the two are the oracle and the
// reference. Above that the first is the optimal solver, and the second the reference while it has the memory, then
// IDA* with the plain Manhattan distance while it has the time.

import type { ByteSource } from '../../core/bytes.ts';
import type { Checker } from '../../core/checker.ts';
import { JudgeError } from '../../core/errors.ts';
import type { CheckerProgram } from '../../core/program.ts';
import { cellCount } from '../board/board.ts';
import { formatBoard, SearchLimitError } from '../board/notation.ts';
import { ORACLE_MAX_CELLS } from '../board/oracle.ts';
import { manhattan } from '../heuristics/tile-costs.ts';
import type { PuzzleCases } from '../inputs/cases.ts';
import type { PuzzleInput } from '../inputs/puzzle-input.ts';
import { solveBidirectional } from '../solvers/bidirectional.ts';
import { solveIdaStar } from '../solvers/idastar.ts';
import type { Solution } from '../solvers/solution.ts';
import type { PuzzleCase } from './case.ts';

/** On a board too large for the oracle, the reference needs about twice the memory for every two moves more. */
const REFERENCE_MAX_DEPTH = 28;
const IDA_STAR_MAX_NODES = 50_000_000;

function firstShortest({ start, goal }: PuzzleCase): Solution | undefined {
  // Above the oracle's size, the optimal solver itself may have used the default heuristic.
  const heuristic = cellCount(goal) > ORACLE_MAX_CELLS ? manhattan(goal) : undefined;
  try {
    return solveIdaStar(start, goal, { heuristic, maxNodes: IDA_STAR_MAX_NODES });
  } catch (error) {
    if (error instanceof SearchLimitError) return undefined;
    throw error;
  }
}

/** False where the case is too hard to confirm. */
function confirmCase(puzzle: PuzzleCases, puzzleCase: PuzzleCase): boolean {
  const { start, goal } = puzzleCase;
  const compare = (first: number | string | undefined, second: number | string | undefined): void => {
    if (first === second) return;
    const boards = `from ${formatBoard(start)} to ${formatBoard(goal)}`;
    throw new JudgeError(`nothing was written: ${boards}, one solver gives ${first} and another ${second}`);
  };
  const depth = puzzle.depthOf(puzzleCase);
  const usesReference = cellCount(start) <= ORACLE_MAX_CELLS || depth <= REFERENCE_MAX_DEPTH;
  const needsFirstPath = puzzle.rules.output.ask === 'first-shortest-path';
  if (usesReference) compare(depth, solveBidirectional(start, goal).moves);
  if (usesReference && !needsFirstPath) return true;
  // Unlike the reference, IDA* finds the path that comes first in dictionary order.
  const solution = firstShortest(puzzleCase);
  if (solution) compare(puzzle.pathOf(puzzleCase), solution.path);
  return solution !== undefined;
}

/**
 * Returns how many boards were too hard for the second method. Throws a JudgeError where two methods disagree, or where
 * a path does not replay.
 */
export function confirmAnswer(
  puzzle: PuzzleCases,
  checker: Checker | CheckerProgram,
  input: PuzzleInput,
  answer: ByteSource,
): number {
  const unconfirmed = input.cases.filter((puzzleCase) => !confirmCase(puzzle, puzzleCase)).length;
  if (puzzle.rules.output.ask !== 'count' && typeof checker === 'function') {
    const result = checker({ input: input.bytes, answer, output: answer });
    if (result.verdict !== 'AC')
      throw new JudgeError(`nothing was written: the checker rejects an answer: ${result.message}`);
  }
  return unconfirmed;
}
