import { availableParallelism } from 'node:os';
import type { Reading } from './backend.ts';
import type { StopReason } from './runner.ts';

/** Runtimes start a few threads per core. */
export const maxTasks = (): number => 256 + 4 * availableParallelism();

/** A run that reaches this many times the memory limit would break it every time. */
export const FAR_OVER_MEMORY = 1.1;

/** What one run may use, apart from wall time. */
export interface Allowance {
  readonly cpuMs: number;
  readonly memoryKiB: number;
  readonly streamBytes: number;
  /** With the files that the judge supplied. */
  readonly fileBytes: number;
}

export function brokenLimit(reading: Reading, folderBytes: number, allowance: Allowance): StopReason | undefined {
  const { cpuMs = 0, peakKiB = 0, taskCount = 0, streamBytes = 0, unnamedFileBytes = 0 } = reading;
  if (taskCount > maxTasks()) return 'tasks';
  if (peakKiB > allowance.memoryKiB) return 'memory';
  if (cpuMs > allowance.cpuMs) return 'cpu';
  const floods = streamBytes > allowance.streamBytes || folderBytes + unnamedFileBytes > allowance.fileBytes;
  return floods ? 'output' : undefined;
}
