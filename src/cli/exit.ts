import { constants } from 'node:os';
import { errorMessage, JudgeError, statusOfError, UsageError } from '../core/errors.ts';
import type { Verdict } from '../core/verdict.ts';
import { jsonLine } from '../report/json.ts';
import { say } from '../report/say.ts';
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

/** Of several outcomes, the gravest gives the exit status. */
export function raiseExitStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

function exitStatusOf(error: unknown): number {
  if (error instanceof Interrupted) return error.exitStatus;
  return statusOfError(error);
}

export function reportError(error: unknown, flags: OutputFlags = {}): void {
  const detail = process.env.TILEJUDGE_DEBUG && error instanceof Error ? error.stack : undefined;
  const isOurs = error instanceof UsageError || error instanceof JudgeError;
  const { kind = 'judge', path } = isOurs ? error : {};
  eventStream(flags)?.write(jsonLine({ type: 'error', kind, path, message: errorMessage(error) }));
  say(`tilejudge: ${detail ?? errorMessage(error)}`);
  raiseExitStatus(exitStatusOf(error));
}
