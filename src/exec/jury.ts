import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { BuiltProgram } from '../build/builder.ts';
import { type ByteSource, readBytes } from '../core/bytes.ts';
import { digestOf } from '../core/digest.ts';
import { JudgeError } from '../core/errors.ts';
import { type FileIo, fileIoOf } from '../core/file-io.ts';
import type { Limits } from '../core/limits.ts';
import { ends, preview } from '../core/preview.ts';
import type { ProgramSource } from '../core/program.ts';
import { shownPath } from '../core/shown-path.ts';
import { GIB, KIB, MIB } from '../core/units.ts';
import type { Verdict } from '../core/verdict.ts';
import { cleanBytes, withLoneReturns } from '../files/clean.ts';
import { leftFile } from '../runner/files.ts';
import { type Execution, Executor } from './executor.ts';
import { inputThrough, outputThrough, workFilesOf } from './file-io.ts';
import type { Host } from './host.ts';
import { JobPool } from './pool.ts';
import type { ResultCache, Wanted } from './result-cache.ts';

const SHOWN_BYTES = KIB;

export type Role = 'checker' | 'interactor' | 'validator' | 'generator' | 'reference';

type Adapt = (built: BuiltProgram) => BuiltProgram;

export function juryLimits(timeMs: number): Limits {
  return { timeMs, memoryKiB: (2 * GIB) / KIB, outputBytes: 512 * MIB };
}

/** The start and end of what a program said. */
export function wordsOf(stream: ByteSource | undefined): string {
  return ends(stream ?? [], SHOWN_BYTES).trim();
}

/** One of the jury's programs crashed or broke a limit. */
export class JuryFailure extends JudgeError {
  readonly verdict: Verdict;

  constructor(message: string, path: string, verdict: Verdict) {
    super(message, path);
    this.verdict = verdict;
  }
}

/** One of the judge's own programs, built and confined like any other. */
export class JuryProgram {
  /** Such as `the checker check.cpp`. */
  readonly name: string;
  readonly built: BuiltProgram;
  readonly executor: Executor;
  readonly #cache: ResultCache | undefined;

  readonly #role: Role;
  /** Kept, since for an executable it takes reading the whole file. */
  #identity: string | undefined;

  constructor(role: Role, name: string, built: BuiltProgram, executor: Executor, cache: ResultCache | undefined) {
    this.#role = role;
    this.#cache = cache;
    this.name = name;
    this.built = built;
    this.executor = executor;
  }

  /**
   * What it prints, with LF line ends. It may use the files of `io` instead of the standard streams.
   * Throws a JudgeError unless it ends well.
   */
  output(args: readonly string[], input: ByteSource = [], io?: string, timeMs?: number): Promise<Buffer> {
    const files = { ...fileIoOf(io), orStreams: true };
    const given = inputThrough(files, input);
    const laidOut = new Map([...workFilesOf(this.built), ...(given.files ?? [])]);
    const run = (): Promise<Buffer> =>
      this.executor.executeOnce(
        {
          args,
          ...given,
          files: laidOut.size > 0 ? laidOut : undefined,
          limits: timeMs === undefined ? undefined : { timeMs },
        },
        (execution) => {
          if (execution.fault) throw this.failure(execution, args, input);
          const output = outputThrough(files, execution) ?? [];
          const bytes = this.#role === 'reference' ? withLoneReturns(output) : readBytes(cleanBytes(output));
          if (bytes.length === 0) this.#refuseStrayOutput(execution.folder, files);
          return bytes;
        },
      );
    return this.#cache?.output(this.#wanted([args, io, timeMs], input), run) ?? run();
  }

  /** What `run` makes of these arguments and this input, or what it made of them in an earlier call. */
  reusing<Value>(args: readonly string[], input: ByteSource, run: () => Promise<Value>): Promise<Value> {
    return this.#cache?.result(this.#wanted(args, input), run) ?? run();
  }

  #wanted(settings: unknown, input: ByteSource): Wanted<unknown> {
    this.#identity ??= digestOf([this.name, this.built.buildDigest(), this.executor.command.limits]);
    return { program: this.#identity, settings, contents: [input] };
  }

  /** A forgotten `freopen` would make every answer empty, and the contestant would be blamed. */
  #refuseStrayOutput(folder: string, io: FileIo): void {
    const expected = [io.input, io.output, ...(this.built.workFiles?.keys() ?? [])];
    const stray = readdirSync(folder).find((name) => !expected.includes(name) && leftFile(join(folder, name)));
    if (stray === undefined) return;
    throw new JudgeError(
      `${this.name} printed nothing, but wrote the file ${stray}: make it use the standard streams`,
      this.built.path,
    );
  }

  failure({ run, fault }: Execution, args: readonly string[], input: ByteSource): JudgeError {
    const call = args.length > 0 ? `${this.name} with the arguments ${JSON.stringify(args)}` : this.name;
    const { text, sizeBytes } = preview(input, SHOWN_BYTES);
    const stderr = wordsOf(run.stderr);
    const lines = [
      `${call} failed: ${fault?.message}${fault?.verdict === 'TLE' ? ', which --jury-time-limit changes' : ''}`,
      ...(sizeBytes > 0 ? [`Its input${sizeBytes > SHOWN_BYTES ? ' starts' : ''}:`, text.trimEnd()] : []),
      ...(stderr ? ['Its standard error:', stderr] : []),
    ];
    return new JuryFailure(lines.join('\n'), this.built.path, fault?.verdict ?? 'RE');
  }
}

/** The checkers, interactors, validators, generators and references of one task, which closes them. */
export class Jury {
  readonly limits: Limits;
  readonly #host: Host;
  readonly #build: (source: ProgramSource, role: Role) => Promise<BuiltProgram>;
  readonly #started = new Map<string, Promise<JuryProgram>>();

  constructor(host: Host, limits: Limits, build: (source: ProgramSource, role: Role) => Promise<BuiltProgram>) {
    this.#host = host;
    this.limits = limits;
    this.#build = build;
  }

  /** Builds and adapts a program the first time that it is asked for. Throws a JudgeError if it does not compile. */
  start(role: Role, source: ProgramSource, adapt?: Adapt): Promise<JuryProgram> {
    const key = JSON.stringify([role, source]);
    const program = this.#started.get(key) ?? this.#start(role, source, adapt);
    this.#started.set(key, program);
    return program;
  }

  async close(): Promise<void> {
    for (const outcome of await Promise.allSettled(this.#started.values())) {
      if (outcome.status === 'fulfilled') await outcome.value.executor.close();
    }
  }

  async #start(role: Role, source: ProgramSource, adapt: Adapt = (built) => built): Promise<JuryProgram> {
    const name = `the ${role} ${shownPath(source.path)}`;
    const built = adapt(await this.#build(source, role));
    if (!built.command)
      throw new JudgeError(`${name} does not compile:\n${built.compilerOutput.trimEnd()}`, source.path);
    // These two work while a contestant holds its place in the pool, so waiting for another place could never end.
    const pool = role === 'checker' || role === 'interactor' ? new JobPool(this.#host.jobs) : this.#host.pool;
    const command = { ...built.command(this.limits), interactive: role === 'interactor' };
    const executor = new Executor(command, built.outOfMemory, {
      runner: await this.#host.runner(),
      pool,
      signal: this.#host.signal,
    });
    return new JuryProgram(role, name, built, executor, this.#host.cache);
  }
}
