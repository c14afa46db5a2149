import { type FuzzOptions, fuzz } from './api.ts';
import type { FuzzReport } from './fuzz/results.ts';
import type { SolverFunction } from './fuzz/solver-subject.ts';
import { formatReport } from './reporters/text.ts';

/** For a test suite: fuzzes a function against the oracle, and rejects with the smallest failing board. */
export async function assertSolver(
  solver: SolverFunction,
  options: Omit<FuzzOptions, 'program' | 'solver'> = {},
): Promise<FuzzReport> {
  const report = await fuzz({ ...options, solver });
  if (report.verdict === 'AC') return report;
  const replay = `Replay with the options { seed: ${report.seed}, runs: ${report.replayRuns} }.`;
  throw new Error(`${await formatReport(report)}${replay}`, { cause: report });
}
