// Whether a run is waiting for a core. Wine does not give a thread's state, so two readings stand in for it: nothing
// waits while a core is idle, and what waits for a core gets one now and then, so that its CPU time grows.
import { TICKS_PER_MS } from './abi.ts';
import { GetSystemTimes } from './win32.ts';

/** Several steps of the clock that counts idle time. */
const IDLE_SPAN_MS = 100;
const MAX_IDLE_CORES = 0.5;
/** A run that is excused gains a step of 16 ms this often, so it cannot put off its CPU limit without end. */
const MAX_TURN_GAP_MS = 1500;

function machineIdleMs(): number {
  const [idle, kernel, user] = Array.from({ length: 3 }, () => new BigInt64Array(1));
  GetSystemTimes(idle, kernel, user);
  return Number(idle[0]) / TICKS_PER_MS;
}

/** For one run. */
export class CoreDemand {
  #spanStartMs: number = performance.now();
  #idleMs: number = machineIdleMs();
  #isCrowded = true;
  #cpuMs = 0;
  #grewAtMs: number = performance.now();

  wantsCore(cpuMs: number): boolean {
    const nowMs = performance.now();
    if (nowMs - this.#spanStartMs >= IDLE_SPAN_MS) {
      const idleMs = machineIdleMs();
      this.#isCrowded = idleMs - this.#idleMs < MAX_IDLE_CORES * (nowMs - this.#spanStartMs);
      this.#idleMs = idleMs;
      this.#spanStartMs = nowMs;
    }
    const hasGrown = cpuMs > this.#cpuMs;
    if (hasGrown) [this.#cpuMs, this.#grewAtMs] = [cpuMs, nowMs];
    return hasGrown || (this.#isCrowded && nowMs - this.#grewAtMs < MAX_TURN_GAP_MS);
  }
}
