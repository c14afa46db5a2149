import { UsageError } from '../core/errors.ts';
import type { Verdict } from '../core/verdict.ts';
import { workInOrder } from '../judge/in-order.ts';
import { openSession, type RunOptions } from '../judge/session.ts';
import { findPrograms } from '../judge/submissions.ts';
import type { PuzzleCase } from '../problems/sliding/case.ts';
import type { PuzzleSpace } from '../problems/sliding/space.ts';
import { type GeneratedTests, type GenerateOptions, prepareGeneration, writeInputs } from '../testdata/generate.ts';
import { chooseInputs, type PuzzleInput } from '../testdata/generate-inputs.ts';
import type { Attempt as AnyAttempt } from './domain.ts';
import { type Cases, puzzleDomain } from './puzzle-domain.ts';
import { type Budget, firstFailure } from './search.ts';
import { programSubject } from './subject.ts';

type Attempt = AnyAttempt<Cases>;

export interface AgainstOptions extends GenerateOptions, RunOptions, Budget {
  /** The programs to break, or folders of them. The budget is for each. */
  readonly against: readonly string[];
}

export interface AgainstReport extends GeneratedTests {
  /** The tests that were chosen to break a program. Any others follow them. */
  readonly testNames: readonly string[];
  /** `verdicts` has one for each of `testNames`, and is null for a program that does not compile. */
  readonly programs: readonly { program: string; verdicts: readonly Verdict[] | null; runs: number }[];
}

interface Opponent {
  readonly program: string;
  readonly verdicts: Map<readonly PuzzleCase[], Verdict>;
  compiled: boolean;
  runs: number;
}

const DEFAULT_BUDGET: Budget = { durationMs: 10_000 };

function catches(input: readonly PuzzleCase[], { verdicts }: Opponent): boolean {
  return (verdicts.get(input) ?? 'AC') !== 'AC';
}

/** Greedy set cover: again and again, the input that catches the most programs still standing. */
function fewestCatchingAll(inputs: readonly Cases[], opponents: readonly Opponent[]): Cases[] {
  const chosen: Cases[] = [];
  let standing = opponents.filter((opponent) => inputs.some((input) => catches(input, opponent)));
  while (standing.length > 0) {
    const counts = inputs.map((input) => standing.filter((opponent) => catches(input, opponent)).length);
    const best = inputs[counts.indexOf(Math.max(...counts))];
    chosen.push(best);
    standing = standing.filter((opponent) => !catches(best, opponent));
  }
  return chosen;
}

/** The breaking inputs, and then ordinary ones up to `count`. */
async function padded(
  breaking: readonly PuzzleInput[],
  space: PuzzleSpace,
  options: AgainstOptions & { readonly seed: number },
): Promise<readonly PuzzleInput[]> {
  const { count } = options;
  if (count === undefined) return breaking;
  if (count < breaking.length)
    throw new UsageError(`it takes ${breaking.length} tests to catch them, more than ${count}`);
  const taken = new Set(breaking.map(({ text }) => text));
  const others = (await chooseInputs(space, { ...options, count })).filter(
    ({ cases }) => !taken.has(space.formatInput(cases)),
  );
  // The deepest boards come last, and are the ones to keep.
  return [...breaking, ...others.slice(others.length - (count - breaking.length))];
}

/** Searches for inputs that break the programs, by answer or by time, and writes few tests that fail them all. */
export async function generateAgainst(options: AgainstOptions): Promise<AgainstReport> {
  const generation = await prepareGeneration(options);
  const { problem, space, seed, folder } = generation;
  const { runs, durationMs, depth, signal, onEvent } = options;
  const budget = runs === undefined && durationMs === undefined ? DEFAULT_BUDGET : { runs, durationMs };
  const session = await openSession(problem, options, [folder]);
  const domain = puzzleDomain(problem.id, space, { depth });
  const lanes = session.pool.size;
  const found: Cases[] = [];
  const opponents = findPrograms(
    { session, problem, testsPath: folder },
    { ...options, programs: options.against },
  ).map((program): Opponent => ({ program, verdicts: new Map(), compiled: false, runs: 0 }));

  const tryFound = (opponent: Opponent, attempt: Attempt): Promise<void> =>
    workInOrder({
      items: found.filter((input) => !opponent.verdicts.has(input)),
      lanes,
      signal,
      work: attempt,
      collect: ({ verdict }, input) => opponent.verdicts.set(input, verdict),
    });

  async function search(opponent: Opponent, attempt: Attempt): Promise<void> {
    await tryFound(opponent, attempt);
    if (found.some((input) => catches(input, opponent))) return;
    const label = `Searching against ${opponent.program}`;
    const failure = await firstFailure({
      draws: domain.draws(seed),
      attempt,
      lanes,
      budget,
      signal,
      onResult: (_, total) => onEvent?.({ type: 'progress', label, done: ++opponent.runs, total }),
    });
    if (!failure) return;
    found.push(failure.input);
    opponent.verdicts.set(failure.input, failure.result.verdict);
  }

  // The second pass tries on each program what was found after its turn.
  try {
    for (const pass of [search, tryFound]) {
      for (const opponent of opponents) {
        if (pass === tryFound && (!opponent.compiled || opponent.verdicts.size === found.length)) continue;
        const subject = await programSubject(opponent.program, session, domain);
        opponent.compiled = subject.attempt !== undefined;
        if (subject.attempt) await pass(opponent, subject.attempt).finally(() => subject.close());
      }
    }
  } finally {
    await session.close();
  }

  const chosen = fewestCatchingAll(found, opponents);
  const breaking = chosen.map((cases) => ({ cases, text: space.formatInput(cases) }));
  const inputs = await padded(breaking, space, { ...options, seed });
  return {
    ...(await writeInputs(generation, inputs, options)),
    testNames: chosen.map((_, position) => String(position + 1).padStart(3, '0')),
    programs: opponents.map(({ program, verdicts, compiled, runs: searchRuns }) => ({
      program,
      verdicts: compiled ? chosen.map((input) => verdicts.get(input) ?? 'AC') : null,
      runs: searchRuns,
    })),
  };
}
