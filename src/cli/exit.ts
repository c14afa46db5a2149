import { constants } from 'node:os';
import { errorMessage, JudgeError, statusOfError, UsageError } from '../core/errors.ts';
import { maxOf } from '../core/numbers.ts';
import type { Verdict } from '../core/verdict.ts';
import { unjudgedTests } from '../report/found-text.ts';
import { jsonLine } from '../report/json.ts';
import { say } from '../report/say.ts';
import type { JobReport } from '../report/schema/contest.ts';
import { eventStream, type OutputFlags } from './output.ts';

export class Interrupted extends Error {
  readonly exitStatus: number;

  constructor(signal: NodeJS.Signals) {
    super('interrupted');
    this.exitStatus = 128 + constants.signals[signal];
  }
}

export function statusOfVerdict(verdict: Verdict): number {
  if (verdict === 'JE') return 3;
  return verdict === 'AC' ? 0 : 1;
}

export function statusOfReport(report: JobReport): number {
  if (report.command === 'contest')
    return maxOf(report.problems.map((one) => (one.report ? statusOfReport(one.report) : (one.error?.status ?? 0))));
  if (report.command !== 'judge') return statusOfVerdict(report.verdict);
  const statuses = report.submissions.map(({ verdict, error, tests }) => {
    // A missing answer is bad input, and no failure of the judge.
    const failedCount = tests.filter((test) => test.verdict === 'JE').length;
    const onlyLacksAnswers = failedCount > 0 && failedCount === unjudgedTests(report, tests).length;
    return error?.status ?? (onlyLacksAnswers ? 2 : statusOfVerdict(verdict));
  });
  return Math.max(report.unanswered ? 2 : 0, ...statuses);
}

/** Of several outcomes, the gravest gives the exit status. */
export function raiseExitStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

export function reportError(error: unknown, flags: OutputFlags = {}): void {
  const detail = process.env.TILEJUDGE_DEBUG && error instanceof Error ? error.stack : undefined;
  const isOurs = error instanceof UsageError || error instanceof JudgeError;
  const { kind = 'judge', path } = isOurs ? error : {};
  eventStream(flags)?.write(jsonLine({ type: 'error', kind, path, message: errorMessage(error) }));
  say(`tilejudge: ${detail ?? errorMessage(error)}`);
  raiseExitStatus(error instanceof Interrupted ? error.exitStatus : statusOfError(error));
}
