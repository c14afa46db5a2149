import { type ByteSource, textBytes } from '../core/bytes.ts';
import type { Checker } from '../core/checker.ts';
import { isKind, UsageError } from '../core/errors.ts';
import type { WorkOptions } from '../core/events.ts';
import { once } from '../core/once.ts';
import { forEachPaced } from '../core/pace.ts';
import type { CheckerProgram } from '../core/program.ts';
import type { InputModel } from '../inputs/space.ts';
import { type Board, cellCount, type Shape } from './board/board.ts';
import { BoardError, parseBoard } from './board/notation.ts';
import { PuzzleInput } from './inputs/puzzle-input.ts';
import type { DepthRange, PuzzleCase } from './puzzle/case.ts';
import { confirmAnswer } from './puzzle/confirm.ts';
import { readCases } from './puzzle/input.ts';
import type { PuzzleRules } from './puzzle/rules.ts';

/** Solving a larger board optimally can take days. */
const MAX_STUDIED_CELLS = 16;

export interface PuzzleOptions {
  /** Only boards that need this many moves. */
  readonly depth?: DepthRange;
  /** For problems whose inputs bring their own goal. */
  readonly goal?: string;
}

function parseGoal(text: string | undefined, shape: Shape): Board | undefined {
  try {
    return text === undefined ? undefined : parseBoard(text, shape);
  } catch (error) {
    throw error instanceof BoardError ? new UsageError(`--goal: ${error.message}`) : error;
  }
}

/** The cases of an input, or what is wrong with it. */
function casesOrComplaint(input: ByteSource, rules: PuzzleRules): PuzzleCase[] | string {
  try {
    return readCases(input, rules);
  } catch (error) {
    if (isKind(error, 'input')) return error.message;
    throw error;
  }
}

/** All that the rest of tilejudge asks about a sliding puzzle. */
export function puzzleModel(
  {
    id,
    puzzle: rules,
    checker,
  }: { readonly id: string; readonly puzzle: PuzzleRules; readonly checker: Checker | CheckerProgram },
  { depth, goal }: PuzzleOptions,
  work: WorkOptions,
): InputModel {
  const opened = once(async () => (await import('./inputs/cases.ts')).openCases(rules, work));
  const prepared = once(async () => {
    const puzzle = await opened();
    await puzzle.prepare({ depth, goal: parseGoal(goal, rules) });
    return puzzle;
  });
  return {
    complaint(input) {
      const cases = casesOrComplaint(input, rules);
      return typeof cases === 'string' ? cases : undefined;
    },
    async space() {
      const { puzzleSpace } = await import('./inputs/space.ts');
      return puzzleSpace(id, await prepared(), { depth, goal: parseGoal(goal, rules) }, work);
    },
    async oracle() {
      const puzzle = await prepared();
      return {
        isOracle: true,
        identity: undefined,
        startsQuickly: true,
        answer: (input) => textBytes(puzzle.answer(PuzzleInput.from(puzzle, input).cases)),
        confirm(input, answer) {
          const parsed = PuzzleInput.from(puzzle, input);
          return { cases: parsed.cases.length, unconfirmed: confirmAnswer(puzzle, checker, parsed, answer) };
        },
      };
    },
    illustrate(result) {
      const { failure } = result;
      // The preview of a long input is cut short, and has too many boards to draw anyway.
      const cases = failure && casesOrComplaint(textBytes(failure.input.text), rules);
      return failure && Array.isArray(cases) && cases.length === 1
        ? { ...result, failure: { ...failure, board: cases[0].start } }
        : result;
    },
    async study(tests) {
      if (cellCount(rules) > MAX_STUDIED_CELLS) return (result) => result;
      const puzzle = await opened();
      const solved = new Map<string, { depth: number; path: string | undefined }>();
      await forEachPaced(tests, { ...work, label: 'Solving the tests', total: tests.length }, ({ name, input }) => {
        const cases = readCases(input, rules);
        solved.set(name, {
          depth: puzzle.deepestOf(cases),
          path: cases.length === 1 ? puzzle.pathOf(cases[0]) : undefined,
        });
      });
      return (result) => {
        const found = solved.get(result.name);
        return { ...result, depth: found?.depth, failure: result.failure && { ...result.failure, path: found?.path } };
      };
    },
  };
}
