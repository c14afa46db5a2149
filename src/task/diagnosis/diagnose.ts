import type { BuiltProgram } from '../../build/builder.ts';
import type { BuildOptions } from '../../build/options.ts';
import type { ByteSource } from '../../core/bytes.ts';
import { JudgeError, UsageError } from '../../core/errors.ts';
import type { Limits } from '../../core/limits.ts';
import type { ProblemTest } from '../../core/test.ts';
import { withCommand } from '../../exec/with-command.ts';
import type { Diagnosis, TestResult } from '../../report/schema/common.ts';
import type { RunResult } from '../../runner/runner.ts';
import { runDescriber } from '../reuse.ts';
import { limitsOf, Submission } from '../submission.ts';
import type { Task } from '../task.ts';
import { crashCause } from './crash.ts';
import { findingIn, traceText } from './findings.ts';
import { OwnCode } from './own-code.ts';
import { mayOverflowStack, widened, withStack } from './sanitized.ts';
import { afterShell } from './shell.ts';
import { Interruption } from './timeout.ts';
import { warningsIn } from './warnings.ts';

/** The CPU time of any one run that looks for a cause. */
const MAX_RUN_MS = 5000;
/** These print a trace when the system refuses them memory. */
const REFUSES_MEMORY = /^(Python|PyPy|Go)$/;
const LINE_END = 0x0a;

/** One failure that is being looked into. */
interface Inquiry {
  readonly task: Task;
  readonly test: ProblemTest;
  readonly result: TestResult;
  readonly code: OwnCode;
  readonly flags: BuildOptions['flags'];
  readonly build: (changes: BuildOptions) => Promise<BuiltProgram>;
}

async function runOnce<Result>(
  { task, test }: Inquiry,
  built: BuiltProgram,
  changes: { readonly limits: Limits; readonly input?: ByteSource },
  inspect: (result: TestResult, run: RunResult) => Result,
): Promise<Result | undefined> {
  const limits = { ...changes.limits, timeMs: Math.min(changes.limits.timeMs, MAX_RUN_MS) };
  // The run is wanted as it was set up, even if it ends as MLE.
  const asItIs = withCommand(built, () => ({ frugal: undefined }));
  const submission = await Submission.start(task, asItIs, limits);
  return submission?.examine({ ...test, ...changes, limits }, undefined, inspect).finally(() => submission.close());
}

function lacksLineEnd(input: ByteSource): boolean {
  let lastByte = LINE_END;
  for (const chunk of input) lastByte = chunk.at(-1) ?? lastByte;
  return lastByte !== LINE_END;
}

/** Tries the input with the line end that it lacks. */
async function byLineEnd(inquiry: Inquiry): Promise<Diagnosis | undefined> {
  const { task, test, result } = inquiry;
  if (result.transcript !== undefined || !lacksLineEnd(test.input)) return undefined;
  const [built, usual] = [await inquiry.build({ sanitized: false }), limitsOf(task, test)];
  // Half the time, or a program at the edge of the limit would pass by luck.
  const limits = { ...usual, timeMs: result.verdict === 'TLE' ? Math.ceil(usual.timeMs / 2) : usual.timeMs };
  const verdictOn = (input: ByteSource) => runOnce(inquiry, built, { limits, input }, ({ verdict }) => verdict);
  const mended = await verdictOn({
    *[Symbol.iterator]() {
      yield* test.input;
      yield Uint8Array.of(LINE_END);
    },
  });
  const hasEnded = result.verdict === 'TLE' && mended === 'WA';
  // A program that fails only now and then proves nothing.
  if (!hasEnded && (mended !== 'AC' || (result.verdict !== 'TLE' && (await verdictOn(test.input)) === 'AC')))
    return undefined;
  const outcome = hasEnded ? 'ends in time' : 'passes';
  return { kind: 'input', message: `the input's last line has no line end; with one, the program ${outcome}` };
}

/** The program and the limits with which a failure is most likely to explain itself. */
function secondRunOf({ task, test, result }: Inquiry, built: BuiltProgram): [BuiltProgram, Limits] {
  const usual = limitsOf(task, test);
  if (built.sanitized) return [withStack(built, usual), widened(usual)];
  if (result.verdict !== 'MLE') return [built, { ...usual, timeMs: widened(usual).timeMs }];
  // The runtime is to run out of heap or stack, and say where, before the judge stops it.
  const { command } = REFUSES_MEMORY.test(built.language) ? afterShell(built, `ulimit -d ${usual.memoryKiB}`) : built;
  return [
    { ...built, command: command && ((limits) => ({ ...command(usual), limits })) },
    { ...widened(usual), timeMs: MAX_RUN_MS / 2 },
  ];
}

/** Runs the test again, under the sanitizers where there are any, and reads all that the program says. */
async function bySecondRun(inquiry: Inquiry, built: BuiltProgram): Promise<Diagnosis | undefined> {
  const { task, test, result, code } = inquiry;
  const { verdict, stderr } = result;
  const interruption = verdict === 'TLE' ? Interruption.of(built, result, limitsOf(task, test)) : undefined;
  // A trace that the report has cut may be worth reading whole.
  const mayTellMore = verdict === 'MLE' || (verdict !== 'TLE' && stderr?.includes(' not shown]'));
  if (!built.sanitized && !interruption && !mayTellMore) return undefined;
  const [program, limits] = secondRunOf(inquiry, built);
  return runOnce(inquiry, interruption?.applyTo(program) ?? program, { limits }, (_, run) => {
    const finding = findingIn(traceText(run.stderr));
    const isArtefact = built.sanitized && finding?.kind === 'stack-overflow' && !mayOverflowStack(result);
    return finding && !isArtefact ? code.diagnosisOf(finding) : interruption?.diagnosisOf(run, code);
  });
}

async function byCrash(inquiry: Inquiry, built: BuiltProgram): Promise<Diagnosis | undefined> {
  const { task, test, result } = inquiry;
  if (process.platform !== 'win32' || result.verdict !== 'RE') return undefined;
  return runOnce(inquiry, built, { limits: limitsOf(task, test) }, (_, { signal }) => crashCause(signal));
}

async function causeOf(inquiry: Inquiry): Promise<Diagnosis | undefined> {
  const { result, code, build } = inquiry;
  const lineEnd = await byLineEnd(inquiry);
  if (lineEnd) return lineEnd;
  const finding = findingIn(result.stderr ?? '');
  const told = finding && code.diagnosisOf(finding);
  // A panic in Rust may follow from an overflow that only its checked build sees.
  if (told?.line !== undefined && !result.stderr?.includes(' panicked at ')) return told;
  const built = await build({ sanitized: true });
  let found = await bySecondRun(inquiry, built);
  if (
    built.sanitized &&
    built.language === 'C++' &&
    result.verdict === 'RE' &&
    (found?.kind ?? 'bad-access') === 'bad-access'
  ) {
    // The library's debug mode sees stale iterators and bad comparators. It needs a slow build, so it comes last.
    const flags = [...(inquiry.flags ?? []), '-D_GLIBCXX_DEBUG'];
    found = (await bySecondRun(inquiry, await build({ sanitized: true, flags }))) ?? found;
  }
  return (
    (found?.line === undefined ? told : undefined) ??
    found ??
    warningsIn(built.compilerOutput, code) ??
    byCrash(inquiry, built)
  );
}

/** In a class, a failure that has not changed keeps the cause that was found for it, or the lack of one. */
async function reusedCauseOf(inquiry: Inquiry, path: string): Promise<Diagnosis | undefined> {
  const { task, test, result, build } = inquiry;
  const { cache } = task.host;
  const run = cache && (await runDescriber(task, await build({ digestsOnly: true }), limitsOf(task, test)))?.(test);
  if (!run) return causeOf(inquiry);
  const settings = ['cause', path, result.verdict, result.stderr, run.settings];
  return cache.result({ ...run, settings, isLasting: undefined }, () => causeOf(inquiry), false);
}

/** The same result, with the cause of its failure where one is found. */
export async function diagnose(
  task: Task,
  path: string,
  options: BuildOptions,
  test: ProblemTest,
  result: TestResult,
): Promise<TestResult> {
  if (result.diagnosis || ['AC', 'CE', 'JE'].includes(result.verdict)) return result;
  try {
    const code = new OwnCode(path, options, task.host.languages);
    const build = (changes: BuildOptions): Promise<BuiltProgram> => task.build(path, { ...options, ...changes });
    const diagnosis = await reusedCauseOf({ task, test, result, code, flags: options.flags, build }, path);
    return diagnosis ? { ...result, diagnosis } : result;
  } catch (error) {
    task.host.signal?.throwIfAborted();
    // The verdict stands, even if the source has gone since or the disk is full.
    if (error instanceof UsageError || error instanceof JudgeError) return result;
    throw error;
  }
}
