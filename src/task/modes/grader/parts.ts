// What the ways to build with a grader share.

import { dirname } from 'node:path';
import type { BuiltProgram } from '../../../build/builder.ts';
import type { Language } from '../../../build/language.ts';
import type { BuildOptions } from '../../../build/options.ts';
import { digestOf } from '../../../core/digest.ts';
import { JudgeError, UsageError } from '../../../core/errors.ts';
import type { Limits } from '../../../core/limits.ts';
import type { ProgramSource } from '../../../core/program.ts';
import { shownPath } from '../../../core/shown-path.ts';
import type { Grader, GraderFile } from '../../../core/task-types.ts';
import type { Build, Host } from '../../../exec/host.ts';
import { withCommand } from '../../../exec/with-command.ts';
import type { Problem } from '../../../problem/problem.ts';
import { PROGRAM_FOLDER } from '../../../runner/runner.ts';
import { hasShell } from '../../diagnosis/shell.ts';

/** What a grader needs of its task. */
export interface GraderSite {
  readonly problem: Problem;
  readonly host: Host;
  readonly limits: Limits;
  readonly sourceOptions: BuildOptions;
  readonly gather: (program: ProgramSource) => [string, BuildOptions];
}

/** One submission, and the grader of its language. */
export interface GradedBuild {
  readonly task: GraderSite;
  readonly grader: Grader;
  readonly language: Language;
  readonly path: string;
  readonly bytes: Buffer;
  /** The submission's, with the grader's headers among its companions. */
  readonly options: BuildOptions;
  /** The grader's files, by name. */
  readonly sources: ReadonlyMap<string, Buffer>;
  readonly headers: ReadonlyMap<string, Buffer>;
  readonly build: Build;
  /** The sources that were compiled by themselves, which all submissions share. */
  readonly parts: Map<string, Promise<BuiltProgram>>;
}

/** The path of one of the grader's sources, and every file that it needs. */
export function gathered(
  { task, grader, sources, headers }: GradedBuild,
  { name, path }: GraderFile,
): [string, Map<string, Buffer>] {
  const includeFolders = grader.headers.map((header) => dirname(header.path));
  const [filledPath, { companions = [] }] = task.gather({ path, includeFolders, constants: grader.constants });
  return [filledPath, new Map([...companions, ...headers, ...[...sources].filter(([other]) => other !== name)])];
}

/** Compiles one of the grader's sources by itself. `variant` tells apart the ways in which it is. */
export function compiledPart(
  { task, build, parts }: GradedBuild,
  path: string,
  variant: unknown,
  options: BuildOptions,
): Promise<BuiltProgram> {
  const compile = async (): Promise<BuiltProgram> => {
    const built = await build(path, { ...options, localHeaders: false });
    if (built.command) return built;
    const message = `the grader ${shownPath(path)} does not compile`;
    // The error may end on a contestant's page, and the compiler quotes the source.
    task.host.onEvent({ type: 'notice', message: `${message}:\n${built.compilerOutput.trimEnd()}` });
    throw new JudgeError(message, path);
  };
  const key = JSON.stringify([path, variant]);
  const part = parts.get(key) ?? compile();
  parts.set(key, part);
  return part;
}

/** What a build made, by name. */
export function filesMadeBy({ command }: BuiltProgram, { limits }: GraderSite): [string, Buffer][] {
  return [...(command?.(limits).files ?? [])].map(([name, bytes]) => [name, Buffer.from(bytes)]);
}

/** What is compiled differs between machines, so the digest is that of the sources. */
export function withSourceDigest(built: BuiltProgram, programs: readonly BuiltProgram[]): BuiltProgram {
  return { ...built, digest: () => digestOf(programs.map(({ digest }) => digest())) };
}

export function withoutFiles(built: BuiltProgram, names: Iterable<string>): BuiltProgram {
  const removed = new Set(names);
  return withCommand(built, ({ files = [] }) => ({
    files: new Map([...files].filter(([name]) => !removed.has(name))),
  }));
}

/** Each run starts with copies of these files of the program in its working folder. */
export function inWorkingFolder(built: BuiltProgram, names: readonly string[]): BuiltProgram {
  if (!built.command || names.length === 0) return built;
  if (!hasShell()) throw new UsageError(`on Windows, ${names[0]} cannot be put into a program's working folder`);
  const script = 'while [ "$1" != -- ]; do cp "$1" .; shift; done; shift; exec "$@"';
  const start = ['/bin/sh', '-c', script, 'sh', ...names.map((name) => `${PROGRAM_FOLDER}/${name}`), '--'];
  return withCommand(built, ({ argv }) => ({ argv: [...start, ...argv] }));
}
