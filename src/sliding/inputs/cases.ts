import { UsageError } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { maxOf, sum } from '../../core/numbers.ts';
import { type Random, seededRandom } from '../../core/sequences.ts';
import { type Board, cellCount, sameBoard, sameShape } from '../board/board.ts';
import { formatBoard, formatShape } from '../board/notation.ts';
import { ORACLE_MAX_CELLS, oracleFor } from '../board/oracle.ts';
import { isSolvable } from '../board/parity.ts';
import { type CaseFilter, fixedGoal, type PuzzleCase, UNSOLVABLE_DEPTH } from '../puzzle/case.ts';
import { formatCases, parseCases } from '../puzzle/input.ts';
import { formatAnswers } from '../puzzle/output.ts';
import type { PuzzleRules } from '../puzzle/rules.ts';
import type { Solution } from '../solvers/solution.ts';
import { loadOptimalSolver } from '../solving/optimal.ts';
import { type CaseSource, drawCases } from './draw.ts';
import { type BoardList, listCases } from './enumerate.ts';
import { casesAround } from './layers.ts';
import { anyGoalSource, fixedGoalSource, plainGoals, tileOrders } from './table-source.ts';
import { walkSource } from './walk-source.ts';

/** Up to here, a search without pattern tables seldom runs out of its allowance. */
const MAX_DEPTH_WITHOUT_TABLES = 36;

/** All valid inputs of one sliding-puzzle problem. An input is a list of cases. */
export interface PuzzleCases {
  readonly rules: PuzzleRules;
  /** Absent where each case brings its own. */
  readonly goal: Board | undefined;
  readonly maxCasesPerInput: number;
  /** How many cases a reasonable right solution answers well within the time limit. */
  readonly casesPerRun: number;
  /**
   * Builds the pattern tables that such cases will need, in other threads. Otherwise the first hard case builds them,
   * with no progress shown and no way to stop.
   */
  prepare(filter: CaseFilter): Promise<void>;
  formatInput(cases: readonly PuzzleCase[]): string;
  /** Throws a UsageError that gives the line and the fault. */
  parseInput(text: string): PuzzleCase[];
  answer(cases: readonly PuzzleCase[]): string;
  /** The fewest moves, or -1 where the case is unsolvable. */
  depthOf(puzzleCase: PuzzleCase): number;
  /** The largest `depthOf` among the cases. */
  deepestOf(cases: readonly PuzzleCase[]): number;
  /** The shortest path that comes first in dictionary order, in the letters `udlr` whatever the problem's are. */
  pathOf(puzzleCase: PuzzleCase): string | undefined;
  isValid(puzzleCase: PuzzleCase): boolean;
  /**
   * Distinct cases, lazily: edge cases first, then evenly over the depths and the blank's cells. It ends when none is
   * left or, on boards too large for the oracle, after 100,000 of each depth.
   */
  draw(options: CaseFilter & { readonly seed: number }): Iterable<PuzzleCase>;
  /** Throws a UsageError that says why, where the cases are too many to list. */
  enumerate(filter?: CaseFilter): BoardList;
  /** How many cases `draw` gives in all. Unknown on boards too large for the oracle. */
  countCases(filter?: CaseFilter): number | undefined;
  /** The solvable cases in order of depth: all of them, or 350,000 at most on boards too large for the oracle. */
  shallowestCases(goal: Board): Iterable<PuzzleCase>;
}

type Measures = Pick<PuzzleCases, 'depthOf' | 'pathOf'>;

export const ORACLE_MEASURES: Measures = {
  depthOf: ({ start, goal }) => oracleFor(goal).distance(start),
  pathOf: ({ start, goal }) => oracleFor(goal).path(start),
};

async function solverMeasures(rules: PuzzleRules, options: WorkOptions): Promise<Measures> {
  const solve = await loadOptimalSolver(rules, options);
  // A case is measured when it is drawn, and again when it is answered.
  const solutions = new WeakMap<PuzzleCase, Solution>();
  function solutionOf(puzzleCase: PuzzleCase): Solution {
    const solution = solutions.get(puzzleCase) ?? solve(puzzleCase.start, puzzleCase.goal);
    solutions.set(puzzleCase, solution);
    return solution;
  }
  return { depthOf: (puzzleCase) => solutionOf(puzzleCase).moves, pathOf: (puzzleCase) => solutionOf(puzzleCase).path };
}

export async function openCases(rules: PuzzleRules, options: WorkOptions = {}): Promise<PuzzleCases> {
  const hasOracle = cellCount(rules) <= ORACLE_MAX_CELLS;
  const { depthOf, pathOf } = hasOracle ? ORACLE_MEASURES : await solverMeasures(rules, options);
  const ownGoal = fixedGoal(rules);

  function goalOf({ goal }: CaseFilter): Board | undefined {
    if (goal && !sameShape(goal, rules)) {
      throw new UsageError(`the goal is ${formatShape(goal)}, but this problem's boards are ${formatShape(rules)}`);
    }
    if (goal && ownGoal && !sameBoard(goal, ownGoal)) {
      throw new UsageError(`this problem's goal is always ${formatBoard(ownGoal)}, so no other can be chosen`);
    }
    return ownGoal ?? goal;
  }

  function sourceFor(goal: Board | undefined, random: Random): CaseSource {
    if (!hasOracle) return walkSource(rules, goal, depthOf, random);
    return goal ? fixedGoalSource(goal, random) : anyGoalSource(rules, random);
  }

  const enumerate = (filter: CaseFilter = {}): BoardList => listCases(rules, { ...filter, goal: goalOf(filter) });

  return {
    rules,
    goal: ownGoal,
    maxCasesPerInput: rules.input.maxCases,
    casesPerRun: rules.input.casesPerRun,
    formatInput: (cases) => formatCases(cases, rules),
    parseInput: (text) => parseCases(text, rules),
    depthOf,
    deepestOf: (cases) => maxOf(cases.map(depthOf), UNSOLVABLE_DEPTH),
    pathOf,
    enumerate,

    async prepare(filter) {
      const deepest = Math.min(rules.maxDepth ?? 0, filter.depth?.max ?? Number.POSITIVE_INFINITY);
      if (hasOracle || deepest <= MAX_DEPTH_WITHOUT_TABLES) return;
      const goal = goalOf(filter);
      const { SearchThreads } = await import('../solving/threads.ts');
      await SearchThreads.use(options, (threads) => threads.buildTables(goal ? [goal] : plainGoals(rules)));
    },

    answer(cases) {
      const answers = cases.map((puzzleCase) => ({
        moves: depthOf(puzzleCase),
        path: rules.output.ask === 'count' ? undefined : pathOf(puzzleCase),
      }));
      return formatAnswers(answers, rules.output);
    },

    isValid(puzzleCase) {
      const { start, goal } = puzzleCase;
      if (!sameShape(start, rules) || !sameShape(goal, rules) || !sameBoard(goal, ownGoal ?? goal)) return false;
      if (!isSolvable(start, goal)) return rules.output.unsolvable !== undefined;
      return rules.maxDepth === undefined || depthOf(puzzleCase) <= rules.maxDepth;
    },

    draw({ seed, ...filter }) {
      const goal = goalOf(filter);
      const random = seededRandom(seed);
      return drawCases({ rules, depth: filter.depth, goal, source: sourceFor(goal, random), random, depthOf });
    },

    countCases(filter = {}) {
      if (!hasOracle) return undefined;
      if (goalOf(filter)) return enumerate(filter).count;
      return tileOrders(rules) * sum(plainGoals(rules).map((goal) => enumerate({ ...filter, goal }).count));
    },

    shallowestCases: (goal) => casesAround(goal, rules.maxDepth),
  };
}
