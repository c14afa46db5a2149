// The builds of a large contest do not all fit in their cache. So a program that is known to compile is built only
// when it has to run.

import { basename } from 'node:path';
import type { BuiltProgram } from '../build/builder.ts';
import type { BuildOptions } from '../build/options.ts';
import { fileError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { once } from '../core/once.ts';
import { Submission } from './submission.ts';
import type { Task } from './task.ts';

/** As `task.build`, but with `deferred` in place of `command` where an earlier call has built the same. */
export async function buildOrDefer(task: Task, path: string, options: BuildOptions): Promise<BuiltProgram> {
  const { cache } = task.host;
  if (!cache || options.sanitized) return task.build(path, options);
  const named = await task.build(path, { ...options, digestsOnly: true });
  const deferred = once(async () => {
    const built = await task.build(path, options);
    if (built.buildDigest() === named.buildDigest()) return built;
    throw fileError(path, 'it changed while it was being judged', 'program');
  });
  let fresh: BuiltProgram | undefined;
  // The compiler's messages give the source's name.
  const wanted = {
    program: named.buildDigest(),
    settings: basename(path),
    contents: [],
    isLasting: () => !!fresh?.command,
  };
  const summarise = async (): Promise<Pick<BuiltProgram, 'compilerOutput' | 'staticMemoryKiB'>> => {
    fresh = await deferred();
    return { compilerOutput: fresh.compilerOutput, staticMemoryKiB: fresh.staticMemoryKiB };
  };
  const summary = await cache.result(wanted, summarise, false);
  return fresh ?? { ...named, ...summary, deferred };
}

/** A submission that is built and started by its first run. */
export function deferredSubmission(
  task: Task,
  build: () => Promise<BuiltProgram>,
  limits: Limits,
): Pick<Submission, 'judge' | 'juryHung' | 'close'> {
  let started: Submission | undefined;
  const start = once(async () => {
    const built = await build();
    started = await Submission.start(task, built, limits);
    if (started) return started;
    throw fileError(built.path, `it compiled before, and now does not:\n${built.compilerOutput}`, 'program');
  });
  return {
    judge: async (test, saveOutput) => (await start()).judge(test, saveOutput),
    get juryHung(): boolean {
      return started?.juryHung ?? false;
    },
    close: async () => started?.close(),
  };
}
