import { basename, dirname, join } from 'node:path';
import { type ByteSource, readBytes } from '../core/bytes.ts';
import { fileError, UsageError } from '../core/errors.ts';
import type { OptionNames } from '../core/options.ts';
import { cleanFile } from '../files/clean.ts';
import { entriesOf } from '../files/walk.ts';
import type { Input } from '../inputs/input.ts';
import { anonymousProblem } from '../problem/open.ts';
import { parseTestFileName } from '../problem/tests/names.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { ShrinkReport } from '../report/schema/search.ts';
import { refuseOutputOnly } from '../task/modes/mode.ts';
import { noReferenceError } from '../task/reference.ts';
import type { Task } from '../task/task.ts';
import { requireValidInputs } from '../task/validators.ts';
import { enter, timed } from './entrance.ts';
import { toCounterexample } from './search/counterexample.ts';
import { SEARCH_OPTIONS, type SearchOptions, searchReport, type Target, withProgram } from './search/target.ts';
import { judgeWithAnswers, runWithoutAnswer, type TrialResult } from './search/trial.ts';
import { stressFinder } from './surroundings.ts';

export interface ShrinkOptions extends Omit<SearchOptions, 'solver' | 'shard' | 'depth' | 'goal'> {
  readonly program: string;
  /** The file of the failing input. An answer beside it spares the reference that input. */
  readonly test: string;
}

const { solver: _solver, shard: _shard, depth: _depth, goal: _goal, ...SHARED_OPTIONS } = SEARCH_OPTIONS;
const OPTION_NAMES: OptionNames<ShrinkOptions> = { ...SHARED_OPTIONS, test: true };

function answerBeside(path: string): ByteSource | undefined {
  const wanted = parseTestFileName(basename(path))?.testName;
  const answer = entriesOf(dirname(path)).find(({ name }) => {
    const { testName, role } = parseTestFileName(name) ?? {};
    return role === 'answer' && testName === wanted;
  });
  return answer && cleanFile(join(dirname(path), answer.name));
}

/** The given input's own verdict, and the way to judge smaller ones. */
async function firstResult(input: Input, path: string, target: Target): Promise<TrialResult> {
  const { answers, judgeWith, reference } = target;
  // A crash or a timeout needs no answer, and shrinks much faster without a brute force.
  const unanswered = await runWithoutAnswer(input, target);
  const own = answerBeside(path);
  if (unanswered.result.verdict !== 'AC' || !(reference || own)) return unanswered;
  const judgeGiven = async (): Promise<TestResult> =>
    (await judgeWith(input, async () => own ?? answers.of(input))) ?? unanswered.result;
  const result = await judgeGiven();
  if (!reference && result.verdict !== 'AC') throw noReferenceError(target.task.problem);
  const judgeSmaller = judgeWithAnswers(target);
  answers.assumeAble();
  return { input, result, check: 'answer', judge: (one) => (one === input ? judgeGiven() : judgeSmaller(one)) };
}

async function shrinkTarget(target: Target, options: ShrinkOptions): Promise<Omit<ShrinkReport, 'durationMs'>> {
  const { task, space } = target;
  const test = { name: options.test, input: [readBytes(cleanFile(options.test))], inputPath: options.test };
  // A format forgives stray blanks when it reads, so only what it cannot read is blamed as it is.
  const input = await space.parse(test);
  await requireValidInputs([{ ...test, input: input?.bytes ?? test.input }], await task.validators(), task.host);
  if (!input) throw fileError(options.test, 'this input lies outside --where', 'input');
  const found = target.judge && (await firstResult(input, options.test, target));
  const counterexample =
    found && found.result.verdict !== 'AC' ? await toCounterexample(found, target, found.judge, options) : null;
  const runs = Number(found !== undefined) + (counterexample?.shrinkRuns ?? 0);
  return {
    command: 'shrink',
    ...(await searchReport(target, undefined, null, counterexample)),
    test: options.test,
    runs,
    cases: input.caseCount ?? 1,
  };
}

async function requireWayToShrink(task: Task): Promise<void> {
  refuseOutputOnly(task);
  if (!(await task.validators()).isEmpty) return;
  throw new UsageError('a smaller input must be a valid one: describe the inputs with --input, or give a --validator');
}

/** Cuts a failing input that the user already has. */
export function shrink(options: ShrinkOptions): Promise<ShrinkReport> {
  const { program, test, problem, input, validator } = options;
  const call = { name: 'shrink', optionNames: OPTION_NAMES, find: stressFinder(options), demand: requireWayToShrink };
  // A validator alone describes a problem of its own, and not the default one.
  const named = {
    ...options,
    problem: problem ?? (input === undefined && validator !== undefined ? anonymousProblem(validator) : undefined),
  };
  return timed(async () => {
    if (program === undefined || test === undefined)
      throw new UsageError('name a program, and the input that it fails on');
    return enter(call, named, (task) => {
      task.hide(options.saveFolder);
      return withProgram(task, program, (target) => shrinkTarget(target, options));
    });
  });
}
