import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { addAbortSignal, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type ByteSource, readBytes } from '../../core/bytes.ts';
import type { Checker } from '../../core/checker.ts';
import { UsageError, unreadable } from '../../core/errors.ts';
import { DEFAULT_LIMITS, type Limits } from '../../core/limits.ts';
import type { ProblemTest } from '../../core/test.ts';
import { GIB, KIB } from '../../core/units.ts';
import { cleanBytes, cleanFile } from '../../files/clean.ts';
import { anonymousProblem } from '../../problem/open.ts';
import type { TestResult } from '../../report/schema/common.ts';
import type { ProgramRun, RunReport } from '../../report/schema/run.ts';
import { sanitizedOf } from '../../task/diagnosis/sanitized.ts';
import { debugging } from '../../task/judge-submission.ts';
import { LiveStreams, throughLiveStreams } from '../../task/modes/live.ts';
import { Submission } from '../../task/submission.ts';
import type { Task } from '../../task/task.ts';
import { withTimeLimit } from '../../task/time-limit.ts';
import { type Call, type DebugOptions, enter, type RunOptions } from '../entrance.ts';
import { findCauses } from '../judging/causes.ts';

/** With no problem to set them, the limits are only there to end a runaway. */
const FREE_LIMITS: Limits = { ...DEFAULT_LIMITS, timeMs: 10_000, memoryKiB: GIB / KIB };
const UNCHECKED = 'nothing checks the output';
/** Only a rejected run hands over all that it wrote, and gets hints. */
const rejectAll: Checker = () => ({ verdict: 'WA', message: UNCHECKED });

export interface RunProgramOptions extends Omit<RunOptions, 'checker' | 'checkerProtocol'>, DebugOptions {
  /** A source, an executable or a script. */
  readonly program: string;
  /** It is run on each of these in turn. */
  readonly files?: readonly string[];
  /** Without `files`, its input. A stream reaches it as it comes. Default: none. */
  readonly stdin?: string | Uint8Array | Readable;
  /** Gets what it writes, which the report then leaves out. A chunk is valid only during the call. */
  readonly onOutput?: (chunk: Uint8Array, stream: 'stdout' | 'stderr') => void;
  /** Told of each run as it ends, before the cause of a fault is looked for. */
  readonly onRun?: (run: ProgramRun) => void;
}

type Written = Pick<ProgramRun, 'output' | 'stderr'>;

async function fileInput(path: string): Promise<ByteSource> {
  try {
    // A shell's <(...) is a pipe, which can be read only once.
    return statSync(path).isFile() ? cleanFile(path) : cleanBytes([await readFile(path)]);
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function inputsOf(task: Task, options: RunProgramOptions, live: LiveStreams | undefined): Promise<ProblemTest[]> {
  const { files = [], stdin = '' } = options;
  if (files.length > 0) {
    return Promise.all([...new Set(files)].map(async (name) => ({ name, input: await fileInput(name), answer: [] })));
  }
  if (live && (await task.mode()).isLive) return [{ name: 'stdin', input: live.kept, answer: [] }];
  const { signal } = task.host;
  const bytes =
    stdin instanceof Readable ? await buffer(signal ? addAbortSignal(signal, stdin) : stdin) : Buffer.from(stdin);
  return [{ name: 'stdin', input: cleanBytes([bytes]), answer: [] }];
}

function runOf(result: TestResult, written: Written): ProgramRun {
  const { name, cpuMs, wallMs, memoryKiB, hint, diagnosis } = result;
  const { verdict = null, message } = result.message === UNCHECKED ? {} : result;
  return { name, verdict, cpuMs, wallMs, memoryKiB, message, hint, diagnosis, ...written };
}

async function runTask(
  task: Task,
  options: RunProgramOptions,
  live: LiveStreams | undefined,
): Promise<Omit<RunReport, 'durationMs'>> {
  const { program, debug, diagnose = true, onOutput, onRun } = options;
  const { isLive } = await task.mode();
  const buildOptions = debug ? debugging(task.sourceOptions) : task.sourceOptions;
  const built = await task.build(program, buildOptions);
  const judge = await (built.sanitized
    ? sanitizedOf(task, built, buildOptions, task.limits)
    : Submission.start(task, built));
  const ended: [TestResult, Written][] = [];
  let tests: ProblemTest[] = [];
  try {
    tests = judge ? await inputsOf(task, options, live) : [];
    for (const test of tests) {
      let whole: Buffer[] | undefined;
      const result = await judge?.judge(test, (_, ...streams) => {
        whole = streams.map((stream) => readBytes(stream));
        return '';
      });
      if (!result) break;
      const [output, allStderr] = whole ?? [result.transcript, result.stderr].map((text) => Buffer.from(text ?? ''));
      // The diagnosis takes the place of a sanitizer's long report.
      const stderr = result.diagnosis ? Buffer.from(result.stderr ?? '') : allStderr;
      if (!isLive) onOutput?.(output, 'stdout');
      onOutput?.(stderr, 'stderr');
      const written = onOutput ? {} : { output: output.toString(), stderr: stderr.toString() };
      ended.push([result, written]);
      onRun?.(runOf(result, written));
    }
  } finally {
    await judge?.close();
  }
  const faults = ended
    .map(([result]) => result)
    .filter(({ verdict, message }) => verdict !== 'AC' && message !== UNCHECKED);
  const suspects = diagnose && (live?.isKeptWhole ?? true) ? [{ path: program, buildOptions, results: faults }] : [];
  const withCause = await findCauses(task, suspects, tests);
  return {
    command: 'run',
    ...(await task.header()),
    program,
    language: built.language,
    verdict: judge ? (faults.at(0)?.verdict ?? null) : 'CE',
    compilerOutput: built.compilerOutput,
    runs: ended.map(([result, written]) => runOf(withCause(result), written)),
  };
}

export function runProgram(optionNames: object, options: RunProgramOptions): Promise<Omit<RunReport, 'durationMs'>> {
  const { program, files = [], stdin, onOutput } = options;
  if (typeof program !== 'string') throw new UsageError('name a program to run');
  if (!Array.isArray(files)) throw new UsageError('`files` takes a list of paths');
  if (files.length > 0 && stdin !== undefined) throw new UsageError('give files or stdin, not both');
  const live = stdin instanceof Readable ? new LiveStreams(stdin, (chunk) => onOutput?.(chunk, 'stdout')) : undefined;
  const call: Call = {
    name: 'run',
    optionNames,
    find: () => ({
      live: live && throughLiveStreams(live),
      problem: { ...anonymousProblem(program), limits: FREE_LIMITS },
    }),
    prepare: async (problem, overrides, host) => ({
      ...(await withTimeLimit(problem, { ...overrides, live: undefined }, host)),
      checker: rejectAll,
      // Its checker would need an answer.
      interactor: problem.interactor && { ...problem.interactor, thenCheck: false },
      // Without an interactor, it is the checker that makes the next input.
      passes: problem.interactor && !problem.passes?.interactsOnce ? problem.passes : undefined,
    }),
  };
  return enter(call, options, (task) => runTask(task, options, live));
}
