// For a back end that cannot see whether a program is waiting for a core. The load average takes a minute to show a
// sudden load, so `ps` also counts the threads that want a core just now.
import { execFile } from 'node:child_process';
import { availableParallelism, loadavg } from 'node:os';

/** Most runs are over by then, and `ps` is not free. */
const FIRST_LOOK_MS = 100;
const BETWEEN_LOOKS_MS = 250;
const MAX_LOOK_MS = 20_000;
/** Both give a line for each thread, in which its state follows its share of the CPU. */
const PS_ARGS = process.platform === 'linux' ? ['-A', '-L', '-o', 'pcpu,stat'] : ['-A', '-M'];
const WANTS_CORE = /^.{0,60}?\d +R[<>+A-Za-z]*(?: |$)/gm;

/** For one run. */
export class MachineLoad {
  #peakCount = 0;
  #nextLookAtMs: number = performance.now() + FIRST_LOOK_MS;
  #isLooking = false;

  /** The most tasks that have wanted each core. Infinite during a look, which the load itself may be holding up. */
  peakPerCore(): number {
    if (!this.#isLooking && performance.now() >= this.#nextLookAtMs) this.#look();
    return this.#isLooking ? Number.POSITIVE_INFINITY : this.#peakCount / availableParallelism();
  }

  #look(): void {
    this.#isLooking = true;
    const options = { timeout: MAX_LOOK_MS, maxBuffer: Number.POSITIVE_INFINITY };
    execFile('ps', PS_ARGS, options, (_, listing) => {
      // One of them is `ps`.
      const count = (listing.match(WANTS_CORE)?.length ?? 0) - 1;
      this.#peakCount = Math.max(this.#peakCount, count, loadavg()[0]);
      this.#nextLookAtMs = performance.now() + BETWEEN_LOOKS_MS;
      this.#isLooking = false;
    });
  }
}
