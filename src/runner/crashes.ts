// Where Unix has a signal, Windows ends a process with a status code. In a result, such a code takes the signal's place.
import type { RunResult } from './runner.ts';

const WINDOWS_ABORT = '0xC0000409';
const ABORT = 'an abort, a failed assertion or an uncaught exception';
const ILLEGAL = 'an illegal instruction, often a function that returns no value';

const CAUSES: Readonly<Record<string, string>> = {
  SIGSEGV: 'a bad memory access',
  SIGBUS: 'a bad memory access',
  SIGFPE: 'an integer division by zero',
  SIGABRT: ABORT,
  SIGILL: ILLEGAL,
  '0x80000003': 'a breakpoint, often a function that returns no value',
  '0xC0000005': 'an access violation: a bad memory access',
  '0xC0000017': 'Windows has no memory for it',
  '0xC000001D': ILLEGAL,
  '0xC000007B': 'Windows cannot load it: it or a DLL is for another system, or its arrays are too large',
  '0xC0000094': 'an integer division by zero',
  '0xC0000095': 'an integer division that overflows',
  '0xC00000FD': 'a stack overflow',
  '0xC0000135': 'a DLL that it needs is not on PATH',
  '0xC0000139': 'a DLL on PATH is of the wrong version',
  '0xC0000142': 'a DLL that it needs could not start',
  '0xC0000374': 'a damaged heap, often from a write out of bounds',
  [WINDOWS_ABORT]: ABORT,
};

type Exit = Pick<RunResult, 'exitCode' | 'signal'>;

export function windowsExit(status: number): Exit {
  const name = `0x${status.toString(16).toUpperCase()}`;
  const isCrash = name in CAUSES || status >>> 16 === 0xc000;
  // With its sign, as `return -1` gave it.
  return isCrash ? { exitCode: null, signal: name } : { exitCode: status | 0, signal: null };
}

export const isAbort = (signal: string): boolean => signal === 'SIGABRT' || signal === WINDOWS_ABORT;

/** How a run that did not succeed has ended, for people. */
export function exitText({ exitCode, signal }: Exit): string {
  // The C library that MinGW uses has no other way to abort.
  const mayBeAbort = exitCode === 3 && process.platform === 'win32';
  if (!signal) return `exited with code ${exitCode}${mayBeAbort ? ` (often ${ABORT})` : ''}`;
  const cause = CAUSES[signal];
  return `${signal.startsWith('0x') ? 'crashed with' : 'killed by'} ${signal}${cause ? ` (${cause})` : ''}`;
}
