import { Readable, Transform, Writable } from 'node:stream';
import { copiedChunks } from '../../core/bytes.ts';
import { MIB } from '../../core/units.ts';
import type { Partner } from '../../exec/executor.ts';
import type { RunHandle, Wire } from '../../runner/runner.ts';
import type { LiveMode } from './mode.ts';

const MAX_KEPT_BYTES = 64 * MIB;

/** An input that is still being typed or piped, and who gets the output as it is written. */
export class LiveStreams {
  /** What has come so far. It stands for the input in a test, and lets the run be repeated. */
  readonly kept: Uint8Array[] = [];
  readonly onOutput: (chunk: Uint8Array) => void;
  #source: Readable | undefined;
  #sizeBytes = 0;

  constructor(source: Readable, onOutput: (chunk: Uint8Array) => void) {
    this.#source = source;
    this.onOutput = onOutput;
  }

  get isKeptWhole(): boolean {
    return this.#sizeBytes <= MAX_KEPT_BYTES;
  }

  /** The input, for the first run only. Destroying it lets go of the source. */
  take(): Readable | undefined {
    const source = this.#source;
    this.#source = undefined;
    const keeping = new Transform({
      transform: (chunk: Buffer, _, done) => {
        this.#sizeBytes += chunk.length;
        if (this.isKeptWhole) this.kept.push(chunk);
        done(null, chunk);
      },
    });
    return source?.on('error', () => keeping.end()).pipe(keeping);
  }
}

function partnerOf(input: Readable, limitBytes: number, onOutput: (chunk: Buffer) => void): Partner {
  const startedAtMs = performance.now();
  let [outputBytes, writingMs] = [0, 0];
  let endedAtMs: number | undefined;
  let program: RunHandle | undefined;
  input.once('end', () => (endedAtMs = performance.now()));
  const output = new Writable({
    write(chunk: Buffer, _, done) {
      const atMs = performance.now();
      outputBytes += chunk.length;
      if (outputBytes > limitBytes) program?.stop('output');
      else onOutput(chunk);
      if (endedAtMs !== undefined) writingMs += performance.now() - atMs;
      done();
    },
  });
  // A person may take any time to type, and a pager to read.
  const excusedMs = (): number => (endedAtMs ?? performance.now()) - startedAtMs + writingMs;
  const wire: Wire = { input, output, onStart: (handle) => (program = handle), onOutputEnd: () => {}, excusedMs };
  return { wire, close: async () => void input.destroy() };
}

/** For an interactive command that is to get its test's input in silence, as any other program does. */
export const throughWire: LiveMode = (check) => (executor, test, limits, inspect) => {
  let output: Buffer[] = [];
  const converse = (): Partner => {
    const input = Readable.from(copiedChunks(test.input));
    output = [];
    return partnerOf(input, limits.outputBytes, (chunk) => output.push(chunk));
  };
  return executor.execute({ input: [], limits, converse }, async ({ run, fault }) =>
    inspect({ run, output, outcome: fault ?? (await check(test, output)) }),
  );
};

/** The first run talks to the live streams. A later one, such as a diagnosis makes, gets its test's input in silence. */
export function throughLiveStreams(live: LiveStreams): LiveMode {
  return (check) => (executor, test, limits, inspect) => {
    const input = live.take();
    if (!input) return throughWire(check)(executor, test, limits, inspect);
    const output: Buffer[] = [];
    const converse = (): Partner =>
      partnerOf(input, limits.outputBytes, (chunk) => {
        output.push(chunk);
        live.onOutput(chunk);
      });
    return executor.executeOnce({ input: [], limits, converse }, async ({ run, fault }) =>
      inspect({ run, output, outcome: fault ?? (await check(test, output)) }),
    );
  };
}
