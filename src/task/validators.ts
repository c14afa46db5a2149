import type { ByteSource } from '../core/bytes.ts';
import { JudgeError, UsageError } from '../core/errors.ts';
import { workInOrder } from '../core/in-order.ts';
import { preview } from '../core/preview.ts';
import type { ValidatorProgram } from '../core/program.ts';
import { shownPath } from '../core/shown-path.ts';
import type { ProblemTest } from '../core/test.ts';
import { formatCount, KIB } from '../core/units.ts';
import type { Execution } from '../exec/executor.ts';
import { type Host, isNative } from '../exec/host.ts';
import { type Jury, type JuryProgram, wordsOf } from '../exec/jury.ts';
import type { Input } from '../inputs/input.ts';
import type { InputModel } from '../inputs/space.ts';
import type { Problem } from '../problem/problem.ts';
import { testMatcher } from '../problem/tests/select.ts';
import { isAbort } from '../runner/crashes.ts';
import { KATTIS_ACCEPTED } from './protocols/kattis.ts';

const VALID_EXIT_CODES = { testlib: 0, kattis: KATTIS_ACCEPTED } as const;

/** Says why an input is invalid, or gives undefined. Throws a JudgeError if the validator crashes or hangs. */
type RunValidator = (input: ByteSource, moreArgs?: readonly string[]) => Promise<string | undefined>;

function callerOf(validator: JuryProgram, { protocol, args = [] }: ValidatorProgram): RunValidator {
  const validCode = VALID_EXIT_CODES[protocol];
  return (input, moreArgs = []) => {
    const allArgs = [...args, ...moreArgs];
    const complaintOf = (execution: Execution): string | undefined => {
      const { run, brokeLimit } = execution;
      // Many validators are a row of assertions, so an abort is a rejection.
      if (brokeLimit || (run.signal && !isAbort(run.signal))) throw validator.failure(execution, allArgs, input);
      if (run.exitCode === validCode) return undefined;
      const ending = run.signal ? 'aborted' : `exited with code ${run.exitCode}, not ${validCode}`;
      const words = wordsOf(run.stderr) || wordsOf(run.stdout);
      return `${[validator.name, ...allArgs].join(' ')} ${words ? `says: ${words}` : ending}`;
    };
    const validate = (): Promise<string | undefined> =>
      validator.executor.executeOnce({ input, args: allArgs }, complaintOf);
    return validator.reusing([protocol, ...allArgs], input, validate);
  };
}

/** If this many inputs in a row are rejected, the search for a valid one ends. */
const MAX_REJECTED_IN_A_ROW = 20_000;

type Candidate = Pick<ProblemTest, 'name' | 'input' | 'inputPath' | 'validatorArgs'>;

/** Every rule that a task has for inputs: its model's, its validators', and what its subtasks add to those. */
export interface Validators {
  readonly isEmpty: boolean;
  readonly hasPrograms: boolean;
  readonly startsQuickly: boolean;
  /** Names the programs, alike on every machine. */
  readonly identity: readonly unknown[];
  /** Says what is wrong with a test's input, naming its file, or gives undefined. */
  complaint(test: Candidate): Promise<string | undefined>;
  /** Whether an input that was cut or saved is valid. A validator that crashes on it has not confirmed it. */
  confirm(input: Input): Promise<boolean>;
  /** Gives undefined for an input to pass over, and one with a fault where a generator is to blame. */
  admit<Made extends Input>(input: Made): Promise<Made | undefined>;
}

export async function openValidators(problem: Problem, model: InputModel | undefined, jury: Jury): Promise<Validators> {
  const specs = problem.validators ?? [];
  const programs = await Promise.all(specs.map(({ program }) => jury.start('validator', program)));
  const callers = programs.map((program, position) => callerOf(program, specs[position]));
  const narrowing = (problem.subtasks ?? []).filter(
    ({ validatorArgs, where, tests }) => (validatorArgs || where) && tests.length > 0,
  );
  const members = await Promise.all(narrowing.map(({ tests }) => testMatcher(tests)));
  const confirmed = new WeakSet<Input>();
  let rejectedInARow = 0;

  async function complaint(test: Candidate, asksModel: boolean = true): Promise<string | undefined> {
    const subtasks = narrowing.filter((_, position) => members[position](test.name));
    let cause = asksModel ? model?.complaint(test.input) : undefined;
    for (const { name, where } of asksModel ? subtasks : []) {
      const breach = cause === undefined && where && model?.complaint(test.input, where);
      if (breach) cause = `${breach}, in subtask ${name}`;
    }
    const argLists = [[], ...subtasks.flatMap(({ validatorArgs }) => (validatorArgs ? [validatorArgs] : []))];
    for (const [position, call] of callers.entries()) {
      const ownArgs = test.validatorArgs?.(specs[position]) ?? [];
      for (const args of argLists) cause ??= await call(test.input, [...ownArgs, ...args]);
    }
    const what = problem.origin === 'anonymous' ? 'valid' : `a valid input of ${problem.id}`;
    return cause && `${test.inputPath ?? test.name} is not ${what}: ${cause}`;
  }

  async function admit<Made extends Input>(input: Made): Promise<Made | undefined> {
    const { bytes, testName = '', path, origin, isGiven = false } = input;
    const inputPath = path ? shownPath(path) : testName ? `the output of ${origin}` : 'what the generator made';
    const message = await complaint(
      { name: testName, input: bytes, inputPath: isGiven ? inputPath : 'the last' },
      isGiven,
    );
    rejectedInARow = message ? rejectedInARow + 1 : 0;
    if (!message) return input;
    if (path) throw new UsageError(message, 'input', path);
    if (isGiven) throw new JudgeError(`${message}\nThe input:\n${preview(bytes, KIB).text}`);
    if (rejectedInARow < MAX_REJECTED_IN_A_ROW) return undefined;
    throw new UsageError(`${formatCount(rejectedInARow)} inputs in a row were rejected, and ${message}`, 'input');
  }

  return {
    isEmpty: !model && programs.length === 0,
    hasPrograms: programs.length > 0,
    startsQuickly: programs.every(({ executor }) => isNative(executor)),
    identity: programs.map(({ built }) => built.digest()),
    complaint: (test) => complaint(test),
    async confirm(input) {
      try {
        if (!(await complaint({ name: '', input: input.bytes }))) confirmed.add(input);
      } catch (error) {
        if (!(error instanceof JudgeError)) throw error;
      }
      return confirmed.has(input);
    },
    async admit(input) {
      if (input.fault || confirmed.has(input) || (programs.length === 0 && !input.isGiven)) return input;
      try {
        return await admit(input);
      } catch (error) {
        if (input.isGiven && error instanceof JudgeError) return { ...input, fault: error };
        throw error;
      }
    },
  };
}

/** An input that breaks the problem's rules is the setter's mistake, and must not become a contestant's verdict. */
export async function requireValidInputs(
  tests: readonly Candidate[],
  validators: Validators,
  host: Host,
): Promise<void> {
  if (validators.isEmpty) return;
  await workInOrder({
    items: tests,
    lanes: host.jobs,
    signal: host.signal,
    work: validators.complaint,
    collect: (message, { inputPath }) => {
      if (message) throw new UsageError(message, 'input', inputPath);
    },
  });
}
