import { constants } from 'node:os';
import type { RunResult } from './runner.ts';

export function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, candidate]) => candidate === number)?.[0] ?? `signal ${number}`;
}

/** How a process ended, from a status as wait(2) encodes it. */
export function exitOfStatus(status: number): Pick<RunResult, 'exitCode' | 'signal'> {
  const signalNumber = status & 0x7f;
  if (signalNumber === 0) return { exitCode: (status >> 8) & 0xff, signal: null };
  return { exitCode: null, signal: signalName(signalNumber) };
}
