// An answer is only written when two methods that share no search code agree on it.
import { textBytes } from '../core/bytes.ts';
import type { Checker } from '../core/checker.ts';
import { JudgeError } from '../core/errors.ts';
import type { PuzzleCase } from '../problems/sliding/case.ts';
import { type CaseAnswer, formatAnswers } from '../problems/sliding/output.ts';
import type { PuzzleSpace } from '../problems/sliding/space.ts';
import { type Board, cellCount } from '../puzzle/board.ts';
import { applyMove, MOVES, type Move } from '../puzzle/moves.ts';
import { formatBoard } from '../puzzle/notation.ts';
import { ORACLE_MAX_CELLS } from '../puzzle/oracle.ts';
import { solveBidirectional } from '../puzzle/solvers/bidirectional.ts';
import type { PuzzleInput } from './generate-inputs.ts';

/** The fewest moves, or -1. */
export type Reference = (start: Board, goal: Board) => number;

/** Whether no earlier move, at any step of a shortest path, would have done as well. */
function comesFirst(path: string, { start, goal }: PuzzleCase, reference: Reference): boolean {
  let board: Board | undefined = start;
  for (const [step, taken] of ([...path] as Move[]).entries()) {
    for (const move of MOVES.slice(0, MOVES.indexOf(taken))) {
      const other = board && applyMove(board, move);
      if (other && reference(other, goal) < path.length - step) return false;
    }
    board = board && applyMove(board, taken);
  }
  return true;
}

function confirmCase(space: PuzzleSpace, puzzleCase: PuzzleCase, reference: Reference): CaseAnswer {
  const { start, goal } = puzzleCase;
  const failure = (cause: string): JudgeError =>
    new JudgeError(`nothing was written: from ${formatBoard(start)} to ${formatBoard(goal)}, ${cause}`);
  const { ask } = space.rules.output;
  const witness = cellCount(start) <= ORACLE_MAX_CELLS ? 'the oracle' : 'the optimal solver';
  const moves = reference(start, goal);
  const path = ask === 'count' ? undefined : space.pathOf(puzzleCase);
  const confirmed = path?.length ?? space.depthOf(puzzleCase);
  if (moves !== confirmed) throw failure(`the reference gives ${moves} but ${witness} gives ${confirmed}`);
  if (path && ask === 'first-shortest-path' && !comesFirst(path, puzzleCase, reference)) {
    throw failure(`the reference finds a shortest path that comes before ${path}, which ${witness} gives`);
  }
  return { moves, path };
}

export function referenceMoves(start: Board, goal: Board): number {
  return solveBidirectional(start, goal).moves;
}

/** Throws a JudgeError where the reference and the oracle disagree, or where a path does not replay. */
export function confirmedAnswer(
  space: PuzzleSpace,
  checker: Checker,
  { cases, text }: PuzzleInput,
  reference: Reference = referenceMoves,
): string {
  const answers = cases.map((puzzleCase) => confirmCase(space, puzzleCase, reference));
  const answer = formatAnswers(answers, space.rules.output);
  if (space.rules.output.ask === 'count') return answer;
  const result = checker({ input: textBytes(text), answer: textBytes(answer), output: textBytes(answer) });
  if (result.verdict === 'AC') return answer;
  throw new JudgeError(`nothing was written: the checker rejects a generated answer: ${result.message}`);
}
