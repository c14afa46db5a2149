export {
  type AgainstOptions,
  type CheckOptions,
  check,
  type ExportOptions,
  exportProblem,
  type FuzzOptions,
  fuzz,
  type GenerateOptions,
  generateAgainst,
  generateTests,
  type JudgeOptions,
  judge,
  type VerifyOptions,
  verify,
  type WithProblemName,
} from './api.ts';
export { assertSolver } from './assert-solver.ts';
export type { Checker } from './core/checker.ts';
export { JudgeError, UsageError } from './core/errors.ts';
export type { TilejudgeEvent, WorkOptions } from './core/events.ts';
export type { Limits } from './core/limits.ts';
export type { Problem } from './core/problem.ts';
export type { Verdict } from './core/verdict.ts';
export type { ExportResult } from './formats/export.ts';
export type { AgainstReport } from './fuzz/against.ts';
export { boardArbitrary, type CaseConstraints, puzzleCaseArbitrary } from './fuzz/arbitraries.ts';
export { merge } from './fuzz/merge.ts';
export type { FuzzReport, Report, VerifyReport } from './fuzz/results.ts';
export type { SolverFunction } from './fuzz/solver-subject.ts';
export type { StressOptions } from './fuzz/stress/options.ts';
export type { SearchOptions } from './fuzz/target.ts';
export type { CheckReport } from './judge/check/results.ts';
export type { JudgeReport } from './judge/results.ts';
export type { RunOptions } from './judge/session.ts';
export { listProblems, loadProblem } from './problems/load.ts';
export { newProblem } from './problems/scaffold.ts';
export type { DepthRange, PuzzleCase } from './problems/sliding/case.ts';
export { readStatement } from './problems/statement.ts';
export type { Board, Shape } from './puzzle/board.ts';
export { BoardError, formatBoard, parseBoard } from './puzzle/notation.ts';
export { type Oracle, oracleFor } from './puzzle/oracle.ts';
export { isSolvable } from './puzzle/parity.ts';
export type { Solution } from './puzzle/solvers/solution.ts';
export { csvReport } from './reporters/csv.ts';
export { htmlReport } from './reporters/html/index.ts';
export { junitReport } from './reporters/junit.ts';
export { formatReport } from './reporters/text.ts';
export { type CompareOptions, type Comparison, compareAlgorithms } from './solving/compare.ts';
export { ALGORITHMS, type Algorithm, HEURISTICS, type HeuristicName } from './solving/methods.ts';
export { loadOptimalSolver } from './solving/optimal.ts';
export type { BatchOptions, BoardInput, SolveOptions } from './solving/plan.ts';
export { solve, solveAll, solveEach } from './solving/solve.ts';
export type { GeneratedTests } from './testdata/generate.ts';
