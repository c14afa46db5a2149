import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText, textBytes } from '../core/bytes.ts';
import { digestOf } from '../core/digest.ts';
import { UsageError } from '../core/errors.ts';
import { isWithin, type PuzzleCase } from '../problems/sliding/case.ts';
import { sameBoard } from '../puzzle/board.ts';
import { openTests } from '../testdata/find.ts';
import { appendTest } from '../testdata/write.ts';
import type { Counterexample } from './results.ts';
import type { Finding } from './shrinker.ts';
import type { Attempt, SearchOptions, Target } from './target.ts';

const CONFIRMING_RUNS = 3;
const SHRINK_RUNS = { quickStart: 20_000, slowStart: 800 };
const SHRINK_MS = 20_000;
const MAX_SAVED_INPUT_BYTES = 16 * 1024 * 1024;

/** Only a program's inputs are tests of the problem. A function's may have another goal or framing. */
function saveFolderOf({ problem }: Target, { program, saveFolder }: SearchOptions): string | undefined {
  return program === undefined || saveFolder === undefined ? undefined : join(saveFolder, problem.id);
}

/** The saved counterexamples that lie within this search's depths and goal. */
export async function savedInputs(target: Target, options: SearchOptions): Promise<PuzzleCase[][]> {
  const folder = saveFolderOf(target, options);
  if (!folder || !existsSync(folder) || !readdirSync(folder).some((name) => /\.in$/i.test(name))) return [];
  const { space, goal } = target;
  const { tests } = await openTests(folder);
  const inputs = tests.map(({ input, inputPath }) => {
    const text = readText(input, MAX_SAVED_INPUT_BYTES);
    try {
      return space.parseInput(text);
    } catch (error) {
      throw error instanceof UsageError ? new UsageError(`${inputPath}: ${error.message}`) : error;
    }
  });
  const isWanted = (puzzleCase: PuzzleCase): boolean =>
    isWithin(space.depthOf(puzzleCase), options.depth) && (!goal || sameBoard(goal, puzzleCase.goal));
  return inputs.filter((cases) => cases.every(isWanted));
}

function save(input: string, answer: string, target: Target, options: SearchOptions): string | null {
  const folder = saveFolderOf(target, options);
  if (!folder) return null;
  const test = { name: digestOf(input).slice(0, 8), input: textBytes(input), answer: textBytes(answer) };
  try {
    return appendTest(folder, test).inputPath;
  } catch (error) {
    // A folder that cannot be written must not cost the user the finding.
    if (!(error instanceof UsageError)) throw error;
    options.onEvent?.({ type: 'notice', message: `The counterexample was not saved: ${error.message}` });
    return null;
  }
}

async function repeats({ cases, result }: Finding, attempt: Attempt): Promise<boolean> {
  for (let run = 0; run < CONFIRMING_RUNS; run++) if ((await attempt(cases)).verdict !== result.verdict) return false;
  return true;
}

/** Confirms a failure, shrinks it and saves it. `knownSmallest` spares the search where every board has been tried. */
export async function toCounterexample(
  found: Finding,
  target: Target,
  attempt: Attempt,
  options: SearchOptions & { readonly knownSmallest?: boolean },
): Promise<Counterexample> {
  const { space, subject } = target;
  const { Shrinker } = await import('./shrinker.ts');
  const maxRuns = options.shrinkRuns ?? (subject.startsQuickly ? SHRINK_RUNS.quickStart : SHRINK_RUNS.slowStart);
  const maxMs = options.shrinkRuns === undefined ? SHRINK_MS : Number.POSITIVE_INFINITY;
  let flaky = !(await repeats(found, attempt));
  const shrinker = new Shrinker(found, { space, attempt, lanes: subject.lanes, maxRuns, maxMs }, options);
  if (options.knownSmallest) shrinker.clearedDepth = space.depthOf(found.cases[0]) - 1;
  else if (!flaky && found.result.verdict !== 'JE') await shrinker.shrink();
  // Shrinking a timeout ends at the edge of the limit, where it comes and goes. A failure that holds is of more use.
  const holds = shrinker.best === found || (await repeats(shrinker.best, attempt));
  const { cases, result } = holds ? shrinker.best : found;
  flaky ||= !holds && result.verdict !== 'TLE';
  const isSure = holds && !flaky;
  const input = space.formatInput(cases);
  const expected = space.answer(cases);
  return {
    ...result,
    input,
    expected,
    actual: result.failure?.actual.text ?? '',
    cases: cases.map((one) => ({ ...one, depth: space.depthOf(one), path: space.pathOf(one) ?? null })),
    flaky,
    provenSmallest: isSure && shrinker.provenSmallest,
    clearedDepth: isSure && shrinker.clearedDepth >= (options.depth?.min ?? 0) ? shrinker.clearedDepth : null,
    shrinkRuns: shrinker.runs,
    savedPath: save(input, expected, target, options),
  };
}
