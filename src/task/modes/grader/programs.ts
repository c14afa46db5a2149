// LemonLime's communication between programs: each source becomes one, and the grader starts them by name.

import { parse } from 'node:path';
import type { BuiltProgram } from '../../../build/builder.ts';
import { digestOf } from '../../../core/digest.ts';
import type { GraderFile } from '../../../core/task-types.ts';
import { compiledPart, filesMadeBy, type GradedBuild, gathered, inWorkingFolder, withSourceDigest } from './parts.ts';

export async function asPrograms(
  job: GradedBuild,
  entry: GraderFile,
  submitted: readonly GraderFile[],
): Promise<BuiltProgram> {
  const { task, options, build } = job;
  const [graderPath, companions] = gathered(job, entry);
  const grader = await compiledPart(job, graderPath, 'program', { companions, flags: ['-pthread'] });
  const programs: BuiltProgram[] = [];
  for (const { path } of submitted) programs.push(await build(path, { ...options, sanitized: false }));
  const all = [...programs, grader];
  const names = submitted.map(({ name }) => parse(name).name);
  const executableOf = (program: BuiltProgram): Buffer[] =>
    filesMadeBy(program, task).flatMap(([name, bytes]) => (name === 'main' ? [bytes] : []));
  const files = new Map(
    [...names, 'main'].flatMap((name, position) => executableOf(all[position]).map((bytes) => [name, bytes] as const)),
  );
  const start = programs.every(({ command }) => command) ? grader.command : undefined;
  const whole: BuiltProgram = {
    ...programs[0],
    compilerOutput: programs.map(({ compilerOutput }) => compilerOutput).join(''),
    buildDigest: () => digestOf([names, all.map(({ buildDigest }) => buildDigest())]),
    command: start && ((limits) => ({ ...start(limits), files })),
  };
  return inWorkingFolder(withSourceDigest(whole, all), names);
}
