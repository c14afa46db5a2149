import { homedir } from 'node:os';
import type { BuiltProgram } from '../build/builder.ts';
import type { BuildOptions } from '../build/options.ts';
import { gatherProgram } from '../build/program-files.ts';
import { UsageError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { once } from '../core/once.ts';
import type { ProgramSource } from '../core/program.ts';
import type { TestCase } from '../core/test.ts';
import { type Build, buildProgram, type Host, requireSandbox } from '../exec/host.ts';
import { Jury, juryLimits } from '../exec/jury.ts';
import type { Provenance } from '../files/manifest.ts';
import { cachePath, packagePath } from '../files/paths.ts';
import { withListedTests } from '../inputs/programs/listed.ts';
import type { InputModel, InputSpace, Reference } from '../inputs/space.ts';
import { needsAnswers, type Problem } from '../problem/problem.ts';
import { type FoundTests, openTests } from '../problem/tests/find.ts';
import type { TestChoice } from '../problem/tests/pair.ts';
import { provenanceOf, requireFreshTests } from '../problem/tests/recipe.ts';
import type { ReportHeader } from '../report/schema/common.ts';
import { REPORT_FORMAT_VERSION } from '../report/schema/version.ts';
import { puzzleModel } from '../sliding/model.ts';
import { allowingNoAnswer, openChecker, type TaskChecker } from './checker.ts';
import type { TaskMode } from './modes/mode.ts';
import { openMode } from './modes/open.ts';
import { juryTimeMsFor, limitsFor, type Overrides, overridden, readablePaths } from './overrides.ts';
import { openReference } from './reference.ts';
import { markingSamples, settleTests, type TestSet } from './test-set.ts';
import { openValidators, type Validators } from './validators.ts';

/** Whose program it is, which decides whether it is built with a grader. */
type Side = 'jury' | 'reference' | 'submission';

/**
 * A problem and the user's options as one value, with every default filled. Commands ask it for what they need, and
 * never what kind of problem it is. Each part is built when it is first wanted.
 */
export class Task {
  readonly host: Host;
  /** With the user's overrides laid over it. */
  readonly problem: Problem;
  /** Null for an anonymous problem. */
  readonly id: string | null;
  /** For a test that has none of its own. */
  readonly limits: Limits;
  readonly timeFactor: number;
  readonly jury: Jury;
  readonly model: InputModel | undefined;
  /** How the user wants submissions built. */
  readonly sourceOptions: BuildOptions;
  readonly testChoice: TestChoice;
  readonly #overrides: Overrides;
  readonly #readable: readonly string[];
  /** They hold answers, and stay unreadable wherever they lie. */
  readonly #hidden: string[];
  #foundTests: FoundTests | undefined;

  constructor(problem: Problem, model: InputModel | undefined, overrides: Overrides, host: Host) {
    const { id, origin, folder, zipPath, testsPath } = problem;
    const { timeFactor = 1, language, std, flags } = overrides;
    this.host = host;
    this.problem = problem;
    this.id = origin === 'anonymous' ? null : id;
    this.limits = limitsFor(problem.limits, overrides);
    this.timeFactor = timeFactor;
    this.jury = new Jury(host, juryLimits(juryTimeMsFor(this.limits, overrides)), (source, role) =>
      role === 'reference' ? this.buildSolution(source, true) : this.build(source),
    );
    this.model = model;
    this.sourceOptions = { language, std, flags, ownSource: true };
    this.testChoice = { keepsUnanswered: !needsAnswers(problem), ...overrides.testChoice };
    this.#overrides = overrides;
    this.#readable = readablePaths(overrides);
    this.#hidden = [packagePath('problems'), packagePath('testdata'), cachePath(), homedir()];
    this.hide(folder, zipPath, testsPath);
  }

  readonly checker: () => Promise<TaskChecker> = once(async () =>
    allowingNoAnswer(await openChecker(this.problem.checker, this.jury), this.problem.checker),
  );
  readonly mode: () => Promise<TaskMode> = once(() =>
    openMode(this.problem, this.jury, this.checker(), this.#overrides.live),
  );
  readonly #graders = once(async () => this.problem.graders && new (await import('./modes/grader.ts')).Graders(this));
  readonly validators: () => Promise<Validators> = once(() => openValidators(this.problem, this.model, this.jury));
  /** Undefined where the problem has none. */
  readonly reference: () => Promise<Reference | undefined> = once(() =>
    openReference(this.problem, this.model, this.jury),
  );

  /** Every test, with its limits and points settled. */
  readonly tests: () => Promise<TestSet> = once(async () => {
    const { id, tests, testsPath } = this.problem;
    if (tests?.length) return settleTests(this.problem, tests, this.#overrides);
    if (testsPath === undefined) throw new UsageError(`${id} has no tests`);
    this.#foundTests = await openTests(testsPath, this.host, this.testChoice);
    const { folder, manifest } = this.#foundTests;
    this.hide(folder);
    requireFreshTests(this.problem, folder, manifest, this.host);
    const found = this.#foundTests.tests.map(markingSamples);
    return settleTests(withMembers(this.problem, found, this.model), found, this.#overrides);
  });

  /** Where new inputs come from. */
  readonly inputs: () => Promise<InputSpace> = once(async () => {
    const { problem, model, jury } = this;
    const own = await model?.space();
    if (own && !problem.sizedGenerator)
      return this.#overrides.input === undefined && problem.format ? withListedTests(own, problem, jury) : own;
    const { openGeneratedSpace } = await import('../inputs/programs/space.ts');
    const [validators, reference] = [await this.validators(), await this.reference()];
    return openGeneratedSpace(this.problem, {
      host: this.host,
      jury: this.jury,
      problemId: this.id,
      startsQuickly: validators.startsQuickly && (reference?.startsQuickly ?? true),
      shrinker: problem.format && own,
      isValid: validators.isEmpty ? undefined : (input) => validators.confirm(input),
    });
  });

  /** What the manifest of tests that this task generates in `folder` is to record. */
  provenance(folder: string): Omit<Provenance, 'origin'> {
    const { gen, input, reference } = this.#overrides;
    const generator = gen ?? input;
    return provenanceOf(this.problem, { generator, reference }, folder);
  }

  /** What a resumed or merged job must agree on, besides its program and inputs. */
  async key(): Promise<unknown> {
    const { id, limits, problem } = this;
    return [
      id,
      problem.puzzle,
      limits,
      problem.io,
      (await this.mode()).identity,
      (await this.host.runner()).info.backend,
    ];
  }

  /** Keeps these paths from the programs that are built from now on. */
  hide(...paths: (string | undefined)[]): void {
    for (const path of paths) if (path !== undefined) this.#hidden.push(path);
  }

  /** The source to build, and the options that hold every other file of a problem's program. */
  readonly gather = (program: ProgramSource): [string, BuildOptions] => {
    const { testlib = process.env.TILEJUDGE_TESTLIB || undefined } = this.#overrides;
    return gatherProgram(program, { languages: this.host.languages, testlib, problemFolder: this.problem.folder });
  };

  /** Builds a submission by its path, with `options`, or one of the problem's programs as its own files say. */
  build(program: string | ProgramSource, options: BuildOptions = this.sourceOptions): Promise<BuiltProgram> {
    return typeof program === 'string' ? this.#build(program, options, 'submission') : this.#buildOwn(program, 'jury');
  }

  /** Builds one of the problem's own solutions. Only the reference may be a whole program where there are graders. */
  async buildSolution(program: ProgramSource, isReference: boolean = false): Promise<BuiltProgram> {
    const graders = await this.#graders();
    return this.#buildOwn(graders?.withOwnEntry(program) ?? program, isReference ? 'reference' : 'submission');
  }

  async #buildOwn(program: ProgramSource, side: Side): Promise<BuiltProgram> {
    await this.#requireTrust();
    return this.#build(...this.gather(program), side);
  }

  async #build(path: string, options: BuildOptions, side: Side): Promise<BuiltProgram> {
    const site = { readable: this.#readable, hidden: [...this.#hidden], timeFactor: this.timeFactor };
    const graders = side === 'jury' ? undefined : await this.#graders();
    if (graders) await this.#requireTrust();
    const steps = graders && ((build: Build) => graders.build(build, path, options, side === 'reference'));
    const built = await buildProgram(this.host, path, options, site, steps);
    if (side === 'jury' || !this.problem.runsAmongFiles) return built;
    return { ...built, workFiles: new Map([...(options.companions ?? []), ...(built.workFiles ?? [])]) };
  }

  async #requireTrust(): Promise<void> {
    const { id, origin, zipPath } = this.problem;
    if (origin !== 'package' && !zipPath) return;
    const rule = `the programs in the package ${id} only run in the sandbox.`;
    await requireSandbox(this.host, rule, 'If you trust it, add --no-sandbox.');
  }

  /** What every report of this task starts with. */
  async header(runsPrograms: boolean = true): Promise<Omit<ReportHeader, 'shard' | 'fingerprint' | 'durationMs'>> {
    const { id: problem, limits, timeFactor } = this;
    const runner = runsPrograms ? (await this.host.runner()).info : null;
    return { formatVersion: REPORT_FORMAT_VERSION, problem, limits, timeFactor, runner };
  }

  /** Ends the jury's programs, and removes what was unpacked. */
  close(): Promise<void> {
    return this.jury.close().finally(() => this.#foundTests?.close());
  }
}

async function modelOf(problem: Problem, overrides: Overrides, host: Host): Promise<InputModel | undefined> {
  const { id, origin, puzzle, checker, format: source, subtasks = [] } = problem;
  if (!source) return puzzle && puzzleModel({ id, puzzle, checker }, overrides, host);
  const { formatModel } = await import('../inputs/format/input-model.ts');
  const model = formatModel({ id: origin === 'anonymous' ? null : id, source, subtasks, where: overrides.where });
  return host.cache ? (await import('./reusing-model.ts')).reusingModel(model, source, host.cache) : model;
}

/** A subtask that names no tests has all those that keep its rules. */
function withMembers(problem: Problem, tests: readonly TestCase[], model: InputModel | undefined): Problem {
  const subtasks = problem.subtasks?.map((subtask) => {
    const { where } = subtask;
    if (subtask.tests.length > 0) return subtask;
    return {
      ...subtask,
      tests: tests.filter(({ input }) => !where || !model?.complaint(input, where)).map(({ name }) => name),
    };
  });
  return { ...problem, subtasks };
}

/** The caller closes the task. */
export async function openTask(given: Problem, overrides: Overrides, host: Host): Promise<Task> {
  const problem = overridden(given, overrides);
  return new Task(problem, await modelOf(problem, overrides, host), overrides, host);
}

/** Opens a task for `work`, and closes it however that ends. */
export async function withTask<Result>(
  problem: Problem,
  overrides: Overrides,
  host: Host,
  work: (task: Task) => Promise<Result>,
): Promise<Result> {
  const task = await openTask(problem, overrides, host);
  try {
    return await work(task);
  } finally {
    await task.close();
  }
}
