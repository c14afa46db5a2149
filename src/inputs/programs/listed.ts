import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { readBytes } from '../../core/bytes.ts';
import { UsageError } from '../../core/errors.ts';
import type { GeneratorCall } from '../../core/program.ts';
import type { Jury } from '../../exec/jury.ts';
import { cleanFile } from '../../files/clean.ts';
import { type GeneratedInput, generated } from '../generator.ts';
import { drawsOf } from '../input.ts';
import type { InputSpace, Plan, PlanPart, PlanRequest } from '../space.ts';

/** The tests that a problem lists: hand-written inputs, and calls of its generators. */
export interface ListedTests {
  readonly inputsPath?: string;
  readonly generators?: readonly GeneratorCall[];
}

export function handWritten({ inputsPath }: ListedTests): { testName: string; path: string }[] {
  if (!inputsPath || !existsSync(inputsPath)) return [];
  return readdirSync(inputsPath)
    .filter((name) => /^[^.].*\.in$/i.test(name))
    .sort()
    .map((name) => ({ testName: parse(name).name, path: join(inputsPath, name) }));
}

function handWrittenPart(listed: ListedTests): PlanPart<GeneratedInput> {
  const files = handWritten(listed);
  const read = (file: (typeof files)[number]): GeneratedInput => ({
    ...file,
    isGiven: true,
    bytes: [readBytes(cleanFile(file.path))],
  });
  return { draws: drawsOf(files, read), count: files.length };
}

export function listedPlan(id: string, listed: ListedTests, jury: Jury, request: PlanRequest): Plan<GeneratedInput> {
  const draws = [
    ...handWrittenPart(listed).draws,
    ...drawsOf(listed.generators ?? [], async ({ program, args = [], testName }) => {
      const generator = await jury.start('generator', program);
      return generated(() => generator.output(args), { testName, origin: [generator.name, ...args].join(' ') });
    }),
  ];
  if (draws.length === 0)
    throw new UsageError(`${id} has no generators, inputs or puzzle to make tests from, and no input format`);
  const unused = (['count', 'seed'] as const).find((name) => request[name] !== undefined);
  if (unused) throw new UsageError(`--${unused} does not apply to ${id}, which lists its own tests and seeds`);
  return { parts: [{ draws, count: draws.length }] };
}

/** A format's space, whose tests are the problem's listed ones if it has generators, and else follow its hand-written ones. */
export function withListedTests(
  space: InputSpace,
  listed: ListedTests & { readonly id: string },
  jury: Jury,
): InputSpace {
  async function plan(request: PlanRequest): Promise<Plan> {
    if (request.chosen) return space.plan(request);
    if (listed.generators?.length) return listedPlan(listed.id, listed, jury, request);
    const drawn = await space.plan(request);
    return { ...drawn, parts: [handWrittenPart(listed), ...drawn.parts] };
  }
  return { ...space, plan };
}
