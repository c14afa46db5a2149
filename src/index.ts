export { type CheckOptions, check } from './commands/check/check.ts';
export {
  type CheckContestOptions,
  checkContest,
  type ExportContestOptions,
  exportContest,
  type JudgeContestOptions,
  judgeContest,
} from './commands/contest/index.ts';
export { type DoctorOptions, doctor } from './commands/doctor/doctor.ts';
export { openHost, type ProblemOptions, type RunOptions } from './commands/entrance.ts';
export { type ExportOptions, exportProblem } from './commands/export.ts';
export { assertSolver, type FuzzOptions, fuzz } from './commands/fuzz.ts';
export { type AgainstOptions, generateAgainst } from './commands/gen/against.ts';
export { type GenerateOptions, generateTests } from './commands/gen/gen.ts';
export { type InferOptions, infer } from './commands/infer.ts';
export { type JudgeOptions, judge } from './commands/judge.ts';
export type { ReceivedProblem } from './commands/listen/folder.ts';
export { type Listener, type ListenOptions, listen } from './commands/listen/listen.ts';
export { newProblem } from './commands/new.ts';
export { run } from './commands/run/run.ts';
export type { RunProgramOptions } from './commands/run/runs.ts';
export { type ShrinkOptions, shrink } from './commands/shrink.ts';
export { type VerifyOptions, verify } from './commands/verify/verify.ts';
export type { Checker, CheckerFiles, CheckResult } from './core/checker.ts';
export { type ErrorKind, JudgeError, UsageError } from './core/errors.ts';
export type { TilejudgeEvent, WorkOptions } from './core/events.ts';
export type { Limits } from './core/limits.ts';
export type { Verdict } from './core/verdict.ts';
export type { Host, HostOptions } from './exec/host.ts';
export { type InputConstraints, inputArbitrary } from './inputs/format/arbitrary.ts';
export { listProblems, openProblem } from './problem/open.ts';
export type { Problem } from './problem/problem.ts';
export { readStatement } from './problem/statement.ts';
export { csvReport } from './report/csv.ts';
export type { FeedbackPage } from './report/html/feedback.ts';
export { feedbackPages, htmlReport } from './report/html/index.ts';
export { junitReport } from './report/junit.ts';
export { merge } from './report/merge.ts';
export type { CheckedSolution, CheckReport, CheckStep, Finding, TimeLimitSuggestion } from './report/schema/check.ts';
export type { Failure, TestResult } from './report/schema/common.ts';
export type { ContestReport, ContestStanding, ContestSummary, JobReport } from './report/schema/contest.ts';
export type { DoctorReport, LanguageHealth, Trial } from './report/schema/doctor.ts';
export type { AgainstReport, ExportResult, GeneratedTests } from './report/schema/gen.ts';
export type { JudgeReport, SubmissionResult, SubtaskResult } from './report/schema/judge.ts';
export type { ProgramRun, RunReport } from './report/schema/run.ts';
export type { Counterexample, FuzzReport, Report, ShrinkReport, VerifyReport } from './report/schema/search.ts';
export { formatReport } from './report/text.ts';
export type { Board, Shape } from './sliding/board/board.ts';
export { BoardError, formatBoard, parseBoard } from './sliding/board/notation.ts';
export { type Oracle, oracleFor } from './sliding/board/oracle.ts';
export { isSolvable } from './sliding/board/parity.ts';
export { boardArbitrary, type CaseConstraints, puzzleCaseArbitrary } from './sliding/inputs/arbitraries.ts';
export type { DepthRange, PuzzleCase } from './sliding/puzzle/case.ts';
export type { SolverFunction } from './sliding/solver-function.ts';
export type { Solution } from './sliding/solvers/solution.ts';
export { type CompareOptions, type Comparison, compareAlgorithms } from './sliding/solving/compare.ts';
export { ALGORITHMS, type Algorithm, HEURISTICS, type HeuristicName } from './sliding/solving/methods.ts';
export { loadOptimalSolver } from './sliding/solving/optimal.ts';
export type { BatchOptions, BoardInput, SolveOptions } from './sliding/solving/plan.ts';
export { solve, solveAll, solveEach } from './sliding/solving/solve.ts';
