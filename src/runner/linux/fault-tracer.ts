import { KIB } from '../../core/units.ts';
import type { Usage } from './group-meter.ts';
import { ptrace, ptraceInto } from './libc.ts';
import { mappings } from './proc.ts';

const [PTRACE_CONT, PTRACE_GETSIGINFO, PTRACE_SEIZE] = [7, 0x4202, 0x4206];
const SIGSEGV = 11;

export interface Tracer {
  /** Whether the run failed where the promised stack would have been. */
  finish(usage: Usage): boolean;
}

/** For a program that is not the judge's child. Any bad access may be the machine's fault then. */
export const BLIND_TRACER: Tracer = { finish: ({ signal }) => signal === 'SIGSEGV' };

/**
 * Tells a stack overflow from any other bad access, by its address. Only a tracer learns that, and tracing delays
 * every signal, so this is for machines whose hard limit gives programs less stack than they were promised.
 */
export class FaultTracer implements Tracer {
  readonly #pid: number;
  readonly #givenBytes: number;
  readonly #promisedBytes: number;
  #overflowed: boolean | undefined;

  constructor(pid: number, givenBytes: number, promisedBytes: number) {
    this.#pid = pid;
    this.#givenBytes = givenBytes;
    this.#promisedBytes = promisedBytes;
    process.on('SIGCHLD', this.#passSignalOn);
    ptrace(PTRACE_SEIZE, pid, 0, 0);
  }

  finish({ signal, memoryKiB }: Usage): boolean {
    process.off('SIGCHLD', this.#passSignalOn);
    // No address is known for a fault in another thread, or where tracing is barred.
    return this.#overflowed ?? (signal === 'SIGSEGV' && memoryKiB * KIB >= this.#givenBytes);
  }

  readonly #passSignalOn = (): void => {
    // siginfo_t: the signal comes first, and the address is the third word of 64 bits.
    const info = new BigUint64Array(16);
    if (ptraceInto(PTRACE_GETSIGINFO, this.#pid, 0, info) < 0) return;
    const signal = Number(info[0] & 0xffn);
    if (signal === SIGSEGV) {
      const stackTop = mappings(this.#pid).find(({ name }) => name === '[stack]')?.end ?? 0;
      const depthBytes = stackTop - Number(info[2]);
      this.#overflowed ||= depthBytes >= this.#givenBytes && depthBytes <= this.#promisedBytes;
    }
    ptrace(PTRACE_CONT, this.#pid, 0, signal);
  };
}
