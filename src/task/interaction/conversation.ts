import { type ByteSource, textBytes } from '../../core/bytes.ts';
import type { ProblemTest } from '../../core/test.ts';
import type { Execution } from '../../exec/executor.ts';
import type { Fault } from '../../exec/precedence.ts';
import type { RunResult, Wire } from '../../runner/runner.ts';
import type { Ruling } from '../referee.ts';
import { Exchange, type Interaction } from './exchange.ts';
import type { Relay } from './relay.ts';

/** Relaying adds microseconds to the CPU time of a turn, and on a busy machine far more to its wall time. */
const MANY_TURNS = 1000;
const MANY_TURNS_IF_STOPPED = 100;
const UNHEARD = '\n[the rest is not shown]\n';

/**
 * A program against the interactor on one test. The judge relays what they say, for the transcript. That slows each
 * turn, so a talk of many turns is held again over direct pipes, and the second one gives the verdict and the time.
 */
export class Conversation {
  readonly #begin: (earlier?: Relay) => Exchange;
  readonly #relayed: Exchange;
  #current: Exchange;
  #wasCutShort = false;

  constructor(interaction: Interaction, test: ProblemTest, outputLimitBytes: number) {
    this.#begin = (earlier) => new Exchange(interaction, test, outputLimitBytes, earlier);
    this.#relayed = this.#begin();
    this.#current = this.#relayed;
  }

  /** The program's end. */
  get wire(): Wire {
    return this.#current.wire;
  }

  /** Settles once the interactor runs. */
  get ready(): Promise<unknown> {
    return this.#current.ready;
  }

  get transcript(): ByteSource {
    return [...this.#relayed.relay.transcript.bytes, ...textBytes(this.#wasCutShort ? UNHEARD : '')];
  }

  async wantsSecondRun({ stoppedFor }: RunResult): Promise<boolean> {
    const { relay, isDecided, hasDirectLine } = this.#relayed;
    const wasTooSlow = stoppedFor === 'cpu' || stoppedFor === 'wall';
    if (!hasDirectLine || isDecided || (stoppedFor && !wasTooSlow)) return false;
    if (relay.turnCount < (wasTooSlow ? MANY_TURNS_IF_STOPPED : MANY_TURNS)) return false;
    this.#wasCutShort = stoppedFor === 'cpu' || (wasTooSlow && relay.isSlow);
    await this.#relayed.close();
    this.#current = this.#begin(relay);
    await this.#current.ready;
    return true;
  }

  /** The outcome, given how the program ended. */
  settle(execution: Execution): Promise<Ruling | Fault> {
    return this.#current.settle(execution);
  }

  close(): Promise<void> {
    return this.#current.close();
  }
}
