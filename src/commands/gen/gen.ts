import { availableParallelism } from 'node:os';
import { requireWholeNumber } from '../../core/numbers.ts';
import type { OptionNames } from '../../core/options.ts';
import { MAX_JOBS } from '../../exec/host.ts';
import type { PlanRequest } from '../../inputs/space.ts';
import type { GeneratedTests } from '../../report/schema/gen.ts';
import type { PuzzleOptions } from '../../sliding/model.ts';
import type { InputOverrides } from '../../task/overrides.ts';
import { type CacheOptions, type Call, enter, INPUT_OPTIONS, RUN_OPTIONS, type RunOptions } from '../entrance.ts';
import { testFolderFor, writePlan } from './write.ts';

export interface GenerateOptions extends RunOptions, CacheOptions, InputOverrides, Pick<PuzzleOptions, 'depth'> {
  /** Default: the problem's `testCount`, or 100, or 20 for a format; fewer if the problem has fewer inputs. */
  readonly count?: number;
  /** Default: `tests` in a problem's own folder, and in the working folder for any other problem. */
  readonly out?: string;
  readonly seed?: number;
}

export const GENERATE_OPTIONS: OptionNames<GenerateOptions> = {
  ...RUN_OPTIONS,
  ...INPUT_OPTIONS,
  cache: true,
  depth: true,
  count: true,
  out: true,
  seed: true,
};

export function planRequest({ count, seed }: GenerateOptions): PlanRequest {
  return {
    count: count === undefined ? undefined : requireWholeNumber('count', count, 1),
    seed: seed === undefined ? undefined : requireWholeNumber('seed', seed, 0),
  };
}

/** Writes distinct, valid tests with their answers. The same options give the same bytes on any machine. */
export async function generateTests(options: GenerateOptions = {}): Promise<GeneratedTests> {
  // No submission runs, so the time limit need not be known.
  const call: Call = {
    name: 'generateTests',
    optionNames: GENERATE_OPTIONS,
    reusesResults: true,
    prepare: (problem) => problem,
  };
  const request = planRequest(options);
  // No run here is timed, and one more job fills the gaps in which the others wait for a process to wake.
  const jobs = options.jobs ?? Math.min(availableParallelism() + 1, MAX_JOBS);
  return enter(call, { ...options, jobs }, async (task) => {
    const folder = testFolderFor(task, options.out, (options.gen ?? options.input ?? options.where) === undefined);
    task.hide(folder);
    const written = await writePlan(
      task,
      await (await task.inputs()).plan(request),
      folder,
      request.count !== undefined,
    );
    const reuse = task.host.cache?.reuse;
    return reuse?.total ? { ...written, reuse } : written;
  });
}
