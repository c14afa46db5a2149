import { fileError, UsageError } from '../../core/errors.ts';
import type { OptionNames } from '../../core/options.ts';
import { type Draw, drawsOf } from '../../inputs/input.ts';
import { DEFAULT_SEED } from '../../inputs/space.ts';
import type { AgainstReport } from '../../report/schema/gen.ts';
import { refuseOutputOnly } from '../../task/modes/mode.ts';
import { noReferenceError } from '../../task/reference.ts';
import type { Task } from '../../task/task.ts';
import { findSubmissions } from '../class/find.ts';
import { enter } from '../entrance.ts';
import type { Budget } from '../search/trial.ts';
import { findBreaking } from './breaking.ts';
import { GENERATE_OPTIONS, type GenerateOptions, planRequest } from './gen.ts';
import { numberedName, testFolderFor, writePlan } from './write.ts';

export interface AgainstOptions extends GenerateOptions, Budget {
  /** The programs to break, or folders of them. The budget is for each. */
  readonly against: readonly string[];
}

const OPTION_NAMES: OptionNames<AgainstOptions> = { ...GENERATE_OPTIONS, against: true, runs: true, durationMs: true };
const DEFAULT_BUDGET: Budget = { durationMs: 10_000 };

async function programsOf(task: Task, paths: readonly string[], folder: string): Promise<string[]> {
  return (await findSubmissions(task, paths, { testsPath: folder })).map(({ path, error }) => {
    if (!error) return path;
    // What makes a file unusable names that file already.
    throw error.fault === 'unusable'
      ? new UsageError(error.message, 'program', path)
      : fileError(path, error.message, 'program');
  });
}

/** Searches for inputs that break the programs, by answer or by time, and writes few tests that fail them all. */
export async function generateAgainst(options: AgainstOptions): Promise<AgainstReport> {
  const { runs, durationMs } = options;
  const budget = runs === undefined && durationMs === undefined ? DEFAULT_BUDGET : { runs, durationMs };
  const { count: asked, seed = DEFAULT_SEED } = planRequest(options);
  return enter({ name: 'generateAgainst', optionNames: OPTION_NAMES }, options, async (task) => {
    refuseOutputOnly(task);
    const space = await task.inputs();
    if (!(await task.reference())) throw noReferenceError(task.problem);
    const folder = testFolderFor(task, options.out, options.gen === undefined && task.problem.puzzle !== undefined);
    task.hide(folder);
    const { inputs: chosen, programs } = await findBreaking(
      task,
      await programsOf(task, options.against, folder),
      seed,
      budget,
    );
    const count = asked ?? chosen.length;
    if (count < chosen.length)
      throw new UsageError(`it takes ${chosen.length} tests to catch them, more than ${count}`);
    const others = count > chosen.length ? await space.plan({ count, seed, chosen }) : undefined;
    function* draws(): Generator<Draw> {
      yield* drawsOf(chosen, (input) => input);
      for (const part of others?.parts ?? []) yield* part.draws;
    }
    const written = await writePlan(
      task,
      { parts: [{ draws: draws(), count }], seed, origin: others?.origin },
      folder,
      true,
    );
    return { ...written, testNames: chosen.map((_, position) => numberedName(position)), programs };
  });
}
