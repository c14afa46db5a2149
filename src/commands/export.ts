import { basename, resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { OptionNames } from '../core/options.ts';
import { DEFAULT_PROBLEM } from '../problem/open.ts';
import type { Format } from '../problem/packages/format.ts';
import type { ExportResult } from '../report/schema/gen.ts';
import type { Task } from '../task/task.ts';
import { requireValidInputs } from '../task/validators.ts';
import { enter, PROBLEM_OPTIONS, type ProblemOptions } from './entrance.ts';

export interface ExportOptions extends Omit<ProblemOptions, 'timeFactor'> {
  /** `luogu`, `hydro`, `kattis`, `domjudge`, `bapctools`, `polygon`, `oj` or `lemon`. */
  readonly format: string;
  /** A zip if it ends in .zip, and else a folder. Default: the zip `<id>-<format>.zip`. */
  readonly out?: string;
  /** A folder or zip of tests to write instead of the problem's. It does not stand in for the problem. */
  readonly tests?: string;
}

const { timeFactor: _, ...UNSCALED_OPTIONS } = PROBLEM_OPTIONS;
export const EXPORT_OPTIONS: OptionNames<ExportOptions> = { ...UNSCALED_OPTIONS, format: true, out: true, tests: true };

/** Whether the program that gives the verdict is C++, and does not compile with the standard of the judge. */
async function failsWithStd(task: Task, std: string | undefined): Promise<boolean> {
  const judging = task.problem.interactor ?? task.problem.checker;
  if (std === undefined || typeof judging === 'function') return false;
  const { program } = judging;
  if ((await task.build(program)).language !== task.host.languages.cpp.name) return false;
  return !(await task.build({ ...program, std })).command;
}

export function packageNameOf(out: string): string {
  return basename(resolve(out)).replace(/\.zip$/i, '');
}

export async function writableFormat(wanted: string): Promise<Format & Required<Pick<Format, 'write'>>> {
  const { FORMATS } = await import('../problem/packages/registry.ts');
  const writable = FORMATS.filter((format): format is Required<Format> => !!format.write);
  const format = writable.find(({ name }) => name === String(wanted).toLowerCase());
  if (format) return format;
  throw new UsageError(`cannot export as "${wanted}"; the formats are ${writable.map(({ name }) => name).join(', ')}`);
}

/** Writes the problem as another judge's package. */
export async function exportProblem(options: ExportOptions): Promise<ExportResult> {
  const [format, { Export }, { refuseOwnSource, storeExport }] = await Promise.all([
    writableFormat(options.format),
    import('../problem/packages/exported.ts'),
    import('../problem/packages/store.ts'),
  ]);
  const call = { name: 'exportProblem', optionNames: EXPORT_OPTIONS };
  return enter(call, { ...options, problem: options.problem ?? DEFAULT_PROBLEM }, async (task) => {
    const { problem, limits, gather, host } = task;
    const { out = `${problem.id}-${format.name}.zip` } = options;
    refuseOwnSource(out, [problem.folder, problem.zipPath, problem.testsPath]);
    const { tests, plan } = await task.tests();
    await task.mode();
    const needsOtherStd = await failsWithStd(task, format.cppStd);
    const source = new Export(format.name, { problem, limits, gather, tests, plan, needsOtherStd }, packageNameOf(out));
    const files = format.write(source);
    await requireValidInputs(tests, await task.validators(), host);
    await storeExport(files, out, format, source, host);
    return {
      problem: problem.id,
      format: format.name,
      path: out,
      testCount: tests.length,
      tests: source.placesIn(files),
      subtasks: problem.subtasks ? Array.from(source.subtaskNames, ([name, exportedAs]) => ({ name, exportedAs })) : [],
      notes: [...source.notes],
    };
  });
}
