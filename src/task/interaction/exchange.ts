// One run of a program against the interactor. The judge sits between them, so neither ever gets SIGPIPE, and it
// decides when the interactor learns that the program has gone. That makes "who failed first" a matter of cause
// rather than of scheduling: a rejection counts against the program's own fault only if it came without that news.
import { join } from 'node:path';
import type { ByteSource } from '../../core/bytes.ts';
import type { ProblemTest } from '../../core/test.ts';
import type { Execution } from '../../exec/executor.ts';
import type { Fault } from '../../exec/precedence.ts';
import { leftFile } from '../../runner/files.ts';
import type { RunHandle, Wire } from '../../runner/runner.ts';
import { OUTPUT } from '../protocols/protocol.ts';
import type { Referee, Ruling } from '../referee.ts';
import { Relay } from './relay.ts';

/** How long the interactor gets to judge a failed program's last words, before it is told that they were the last. */
const LAST_WORDS_MS = 300;
/** How long it then gets to show that it was waiting for the program, and not stuck by itself. */
const SIGN_OF_LIFE_MS = 2000;

export interface Interaction {
  readonly referee: Referee;
  /** Judges the file that an accepting interactor wrote. */
  readonly thenCheck?: (test: ProblemTest, output: ByteSource) => Ruling | Promise<Ruling>;
}

/** Whether it happened in time. */
function within(durationMs: number, event: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, durationMs, false);
    const happened = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    event.then(happened, happened);
  });
}

export class Exchange {
  /** The program's end. */
  readonly wire: Wire;
  /** Settles once the interactor runs. */
  readonly ready: Promise<unknown>;
  readonly relay: Relay;
  readonly #name: string;
  readonly #ruling: Promise<Ruling>;
  #program: RunHandle | undefined;
  #interactor: RunHandle | undefined;
  #programEndedAtMs: number | undefined;
  #endOfInput: NodeJS.Timeout | undefined;
  #onInteractorSpeech: (() => void) | undefined;
  /** The interactor's rejection or failure, if it came while the program was still there as far as it knew. */
  #firstWord: Ruling | undefined;

  /** With the relay of an `earlier` exchange, this one repeats it on a direct line, where the judge hears nothing. */
  constructor({ referee, thenCheck }: Interaction, test: ProblemTest, outputLimitBytes: number, earlier?: Relay) {
    const directLine = earlier && {};
    const { executor, name } = referee.program;
    const juryLimits = executor.command.limits;
    const startedAtMs = performance.now();
    this.#name = name;
    this.relay = new Relay((speaker, totalBytes) => {
      if (speaker === '>' && totalBytes > outputLimitBytes) this.#program?.stop('output');
      if (speaker === '<' && totalBytes > juryLimits.outputBytes) this.#interactor?.stop('output');
      if (speaker === '<') this.#onInteractorSpeech?.();
      else if (this.relay.isSlow && this.hasDirectLine) this.#program?.stop('wall');
    });
    const { fromProgram, fromInteractor } = this.relay;
    let onStarted = (): void => {};
    const started = new Promise<void>((resolve) => (onStarted = resolve));
    const interactorWire: Wire = {
      input: fromProgram,
      output: fromInteractor,
      directLine,
      onStart: (handle) => {
        this.#interactor = handle;
        onStarted();
      },
      // One that is only ending gives its verdict first. One that goes on to listen has said all that the program gets.
      onOutputEnd: () => void within(LAST_WORDS_MS, this.#ruling).then(() => fromInteractor.end()),
      excusedMs: () => (this.#programEndedAtMs ?? performance.now()) - startedAtMs,
    };
    this.wire = {
      input: fromInteractor,
      output: fromProgram,
      directLine,
      onStart: (handle) => {
        this.#program = handle;
        if (this.#firstWord) handle.stop();
      },
      onOutputEnd: () => (this.#endOfInput ??= setTimeout(() => fromProgram.end(), LAST_WORDS_MS)),
      excusedMs: () =>
        Math.min((earlier ?? this.relay).waitedMs, 4 * juryLimits.timeMs) + (this.#interactor?.busyMs() ?? 0),
    };
    const job = { ...referee.job(test), converse: () => ({ wire: interactorWire }) };
    this.#ruling = executor.executeOnce(job, (execution) => {
      const ruling = referee.ruling(test, execution);
      this.#interactorEnded(ruling);
      if (ruling.verdict !== 'AC' || !thenCheck) return ruling;
      return thenCheck(test, leftFile(join(execution.folder, OUTPUT)) ?? []);
    });
    this.ready = Promise.race([started, this.#ruling]);
  }

  /** Whether the back end could repeat it so. */
  get hasDirectLine(): boolean {
    return this.#program?.hasDirectLine ?? false;
  }

  /** Whether the interactor has been told of the program's end, or has ruled without that. */
  get isDecided(): boolean {
    return this.#firstWord !== undefined || this.relay.fromProgram.writableEnded;
  }

  /** The outcome, given how the program ended. */
  async settle({ run, fault }: Execution): Promise<Ruling | Fault> {
    const { fromProgram, fromInteractor } = this.relay;
    this.#programEndedAtMs = performance.now();
    const spoke = new Promise<void>((resolve) => (this.#onInteractorSpeech = resolve));
    fromInteractor.resume();
    if (fault) await within(LAST_WORDS_MS, this.#ruling);
    fromProgram.end();
    if (this.#firstWord) return this.#firstWord;
    if (!fault) return this.#ruling;
    if (run.stoppedFor !== 'wall' || (await within(SIGN_OF_LIFE_MS, Promise.race([this.#ruling, spoke])))) return fault;
    return { verdict: 'JE', message: `${this.#name} hangs: it neither answers nor ends with its input`, hung: true };
  }

  async close(): Promise<void> {
    clearTimeout(this.#endOfInput);
    this.#interactor?.stop();
    await this.#ruling.catch(() => {});
  }

  #interactorEnded(ruling: Ruling): void {
    const { fromProgram, fromInteractor } = this.relay;
    fromInteractor.end();
    fromProgram.resume();
    if (fromProgram.writableEnded || ruling.verdict === 'AC' || ruling.verdict === 'PC') return;
    this.#firstWord = ruling;
    this.#program?.stop();
  }
}
