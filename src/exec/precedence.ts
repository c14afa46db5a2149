import type { Limits } from '../core/limits.ts';
import { ends } from '../core/preview.ts';
import { formatDuration, formatSize, KIB } from '../core/units.ts';
import type { Verdict } from '../core/verdict.ts';
import { exitText } from '../runner/crashes.ts';
import type { RunResult } from '../runner/runner.ts';

export interface Fault {
  readonly verdict: 'TLE' | 'MLE' | 'OLE' | 'RE';
  readonly message: string;
}

/** A runtime's last words can be followed by a long native stack trace. */
const LAST_WORDS_BYTES = 16 * KIB;

/** The time that the limit applies to. */
export function chargedMs(run: Pick<RunResult, 'cpuMs' | 'wallMs'>): number {
  return run.cpuMs ?? run.wallMs;
}

/**
 * The precedence of verdicts for one run: TLE, MLE, OLE, RE, and only then what the checker says. Limits come before
 * the exit status because breaking one is what kills a program.
 */
export function faultOf(run: RunResult, limits: Limits, outOfMemory: RegExp | undefined): Fault | undefined {
  if (run.stoppedFor === 'wall' || chargedMs(run) > limits.timeMs) {
    const cpu = run.cpuMs === null ? '' : `${formatDuration(run.cpuMs)} of CPU time and `;
    const how = run.stoppedFor === 'wall' || run.stoppedFor === 'cpu' ? 'stopped after' : 'took';
    const message = `${how} ${cpu}${formatDuration(run.wallMs)} of wall time; the limit is ${formatDuration(limits.timeMs)}`;
    return { verdict: 'TLE', message };
  }
  const memoryLimit = (): string => `the limit is ${formatSize(limits.memoryKiB * KIB)}`;
  if (run.memoryKiB !== null && run.memoryKiB > limits.memoryKiB) {
    return { verdict: 'MLE', message: `reached ${formatSize(run.memoryKiB * KIB)}; ${memoryLimit()}` };
  }
  if (run.exitCode !== 0 && outOfMemory?.test(ends(run.stderr, LAST_WORDS_BYTES))) {
    return { verdict: 'MLE', message: `ran out of memory; ${memoryLimit()}` };
  }
  if (run.stoppedFor === 'output') {
    return { verdict: 'OLE', message: `wrote more than ${formatSize(limits.outputBytes)}, or too many files` };
  }
  if (run.stoppedFor === 'tasks') return { verdict: 'RE', message: 'started too many processes or threads' };
  return run.exitCode === 0 ? undefined : { verdict: 'RE', message: exitText(run) };
}

/** For many tests: JE if the judge failed on any, else the first rejection in test order, with PC the mildest. */
export function overallVerdict(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes('JE')) return 'JE';
  return verdicts.find((verdict) => verdict !== 'AC' && verdict !== 'PC') ?? (verdicts.includes('PC') ? 'PC' : 'AC');
}
