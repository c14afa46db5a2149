// Several runs of a program on one test. Each starts in an emptied folder, and gets only what the jury hands over.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ByteSource, readBytes } from '../../core/bytes.ts';
import { UsageError } from '../../core/errors.ts';
import { isWhole, preview } from '../../core/preview.ts';
import type { CheckerProgram } from '../../core/program.ts';
import type { Passes } from '../../core/task-types.ts';
import type { ProblemTest } from '../../core/test.ts';
import type { Execution, Job } from '../../exec/executor.ts';
import type { Jury } from '../../exec/jury.ts';
import { withCommand } from '../../exec/with-command.ts';
import { removePath } from '../../files/remove.ts';
import { listFiles } from '../../files/walk.ts';
import type { Problem } from '../../problem/problem.ts';
import { leftFile } from '../../runner/files.ts';
import type { RunResult } from '../../runner/runner.ts';
import type { TaskChecker } from '../checker.ts';
import { KATTIS_ACCEPTED, NEXT_INPUT } from '../protocols/kattis.ts';
import { ANSWER, INPUT, OUTPUT } from '../protocols/protocol.ts';
import { openReferee, Referee, type Ruling } from '../referee.ts';
import { throughFilesOrStreams } from './files.ts';
import { conversing } from './interactive.ts';
import { throughWire } from './live.ts';
import { type Ending, type TaskMode, withFiles } from './mode.ts';

const HYDRO_STATE = 'state.txt';
const SHOWN_INPUT_BYTES = 200;
const ACCEPTED: Ruling = { verdict: 'AC' };

type Files = ReadonlyMap<string, ByteSource>;

/** All that one pass gets from the one before it. */
interface Handover {
  readonly input: ByteSource;
  /** For the checker or the interactor. */
  readonly kept: Files;
}

function filesLeftIn(folder: string, { style }: Passes): Files {
  const names =
    style === 'hydro'
      ? [HYDRO_STATE]
      : [...readdirSync(folder), ...listFiles(folder, { followsLinks: false }).map(({ path }) => path)];
  return new Map(
    [...new Set(names)].flatMap((name) => {
      const file = ![INPUT, OUTPUT, ANSWER].includes(name) && leftFile(join(folder, name));
      return file ? [[name, [readBytes(file)]]] : [];
    }),
  );
}

/** The checker or the interactor in one pass of one test. */
class PassReferee extends Referee {
  /** What its latest run asked for. */
  next: Handover | undefined;
  readonly #passes: Passes;
  readonly #kept: Files;
  readonly #isLast: boolean;

  constructor({ program, spec }: Referee, passes: Passes, kept: Files, isLast: boolean) {
    super(program, spec);
    this.#passes = passes;
    this.#kept = kept;
    this.#isLast = isLast;
  }

  override job(test: ProblemTest, output?: ByteSource): Job {
    const job = super.job(test, output);
    return { ...job, files: new Map([...this.#kept, ...(job.files ?? [])]) };
  }

  override ruling(test: ProblemTest, execution: Execution): Ruling {
    const { style, count } = this.#passes;
    const { run, folder } = execution;
    const written = style === 'polygon' ? this.#polygonInput(execution) : leftFile(join(folder, NEXT_INPUT));
    const input = written && [readBytes(written)];
    if (input) removePath(join(folder, NEXT_INPUT));
    this.next = undefined;
    const ruling = super.ruling(test, execution);
    if (!input || ruling.verdict === 'JE') return ruling;
    const isKattis = this.spec.protocol === 'kattis';
    const failed = (what: string): Ruling => ({ verdict: 'JE', message: `${this.program.name} ${what}` });
    // A score that a Kattis program leaves counts only after the last pass.
    if (!(isKattis ? run.exitCode === KATTIS_ACCEPTED : ruling.verdict === 'AC'))
      return isKattis && style === 'kattis' ? failed(`rejects the output, and yet writes ${NEXT_INPUT}`) : ruling;
    if (this.#isLast) return failed(`asks for more than ${count} passes`);
    this.next = { input, kept: style === 'polygon' ? new Map() : filesLeftIn(folder, this.#passes) };
    return ACCEPTED;
  }

  /** An interactor's output file, or what a checker prints. */
  #polygonInput({ run, folder }: Execution): ByteSource | undefined {
    if (this.#isLast) return undefined;
    return this.program.executor.command.interactive ? (leftFile(join(folder, OUTPUT)) ?? []) : run.stdout;
  }
}

/** Hydro tells it the pass in its environment, so it is started anew for each. */
async function hydroReferee(
  jury: Jury,
  role: 'checker' | 'interactor',
  spec: CheckerProgram,
  pass: number,
): Promise<Referee> {
  const source = { ...spec.program, pass };
  const program = await jury.start(role, source, (built) =>
    withCommand(built, ({ env }) => ({ env: { ...env, HYDRO_MULTI_PASS: String(pass) } })),
  );
  return new Referee(program, spec);
}

/** The limits hold for each pass, so the report gives the most that any took. */
function withPeaks(run: RunResult, earlier: RunResult = run): RunResult {
  const peak = (key: 'cpuMs' | 'memoryKiB'): number | null => run[key] && Math.max(run[key], earlier[key] ?? 0);
  return { ...run, cpuMs: peak('cpuMs'), memoryKiB: peak('memoryKiB'), wallMs: Math.max(run.wallMs, earlier.wallMs) };
}

function inputHint(input: ByteSource): string {
  const start = preview(input, SHOWN_INPUT_BYTES);
  return `The input of that pass ${isWhole(start) ? 'was' : 'started with'} ${JSON.stringify(start.text)}.`;
}

function inPass(pass: number, outcome: Ending['outcome']): Ending['outcome'] {
  return outcome.verdict === 'AC' ? outcome : { ...outcome, message: `in pass ${pass}: ${outcome.message}` };
}

export async function inPasses(
  { id, interactor, checker, io }: Problem,
  passes: Passes,
  jury: Jury,
  check: TaskChecker['check'],
): Promise<TaskMode['run']> {
  const { count, style, interactsOnce } = passes;
  const [role, spec] = interactor ? (['interactor', interactor] as const) : (['checker', checker] as const);
  if (typeof spec === 'function')
    throw new UsageError(`${id} has several passes, so its checker must be a program that makes each next input`);
  const usual = await openReferee(jury, role, spec);

  /** The checker that follows an interactor sees the test itself, and not the last pass's input. */
  function runOf(referee: PassReferee, pass: number, test: ProblemTest): TaskMode['run'] {
    if (!interactor) return throughFilesOrStreams(io, (...files) => referee.check(...files));
    if (interactsOnce && pass > 1) return throughWire((_, output) => check(test, output));
    const thenCheck: TaskChecker['check'] = (_, output) => (referee.next ? ACCEPTED : check(test, output));
    return conversing({ referee, thenCheck: interactor.thenCheck ? thenCheck : undefined });
  }

  return async (runs, test, limits, inspect) => {
    let handover: Handover = { input: test.input, kept: new Map() };
    let peaks: RunResult | undefined;
    let transcript = '';
    for (let pass = 1; ; pass++) {
      const { input, kept } = handover;
      const speaker = style === 'hydro' ? await hydroReferee(jury, role, spec, pass) : usual;
      const referee = new PassReferee(speaker, passes, kept, pass === count);
      const given = style === 'hydro' ? withFiles(runs, kept) : runs;
      const step = await runOf(referee, pass, test)(given, { ...test, input }, limits, (ending) => {
        peaks = withPeaks(ending.run, peaks);
        if (ending.extra?.transcript !== undefined)
          transcript += `${pass > 1 ? '---\n' : ''}${ending.extra.transcript}`;
        if (ending.outcome.verdict === 'AC' && referee.next) return { next: referee.next };
        const showsInput = pass > 1 && ending.outcome.verdict !== 'AC';
        const extra = interactor ? { ...ending.extra, transcript } : showsInput ? { hint: inputHint(input) } : {};
        return { result: inspect({ ...ending, run: peaks, outcome: inPass(pass, ending.outcome), extra }) };
      });
      if (!step.next) return step.result;
      handover = step.next;
    }
  };
}
