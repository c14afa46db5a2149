import { stringify } from 'yaml';
import type { BuildOptions } from '../../build/options.ts';
import { type ByteSource, readText, textBytes } from '../../core/bytes.ts';
import { UsageError } from '../../core/errors.ts';
import { ioStem } from '../../core/file-io.ts';
import { DEFAULT_LIMITS, type Limits } from '../../core/limits.ts';
import type { ProgramSource } from '../../core/program.ts';
import { FULL_SCORE } from '../../core/subtask.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatSize, KIB } from '../../core/units.ts';
import { cleanFile } from '../../files/clean.ts';
import { MAX_FILE_BYTES } from '../../files/yaml/file.ts';
import type { PlannedSubtask } from '../../report/schema/judge.ts';
import type { Problem } from '../problem.ts';
import { subtaskNumbers } from './subtask-numbers.ts';

/** What only some judges can express, as a message names it. */
const FEATURES = {
  io: ['file input and output', ({ problem }: Export): boolean => problem.io !== undefined],
  ioNames: [
    'input and output other than through NAME.in and NAME.out alone',
    ({ problem }: Export): boolean => problem.io !== ioStem(problem.io),
  ],
  interactor: ['an interactive problem', ({ problem }: Export): boolean => problem.interactor !== undefined],
  graders: [
    'a grader that is built with the submission',
    ({ problem }: Export): boolean => problem.graders !== undefined,
  ],
  graderFiles: [
    "Hydro's scripts or data files for the submission",
    ({ problem }: Export): boolean =>
      !!problem.graders?.some(({ style, dataNames }) => style === 'scripts' || dataNames?.length),
  ],
  severalSources: [
    'a submission of several sources or programs',
    ({ problem }: Export): boolean =>
      !!problem.graders?.some(({ style, submitted = [] }) => style === 'programs' || submitted.length > 1),
  ],
  juryFiles: [
    'extra files for the checker or the interactor',
    ({ problem: { interactor, checker } }: Export): boolean => {
      const judging = interactor ?? checker;
      return typeof judging === 'object' && judging.program.extraPaths !== undefined;
    },
  ],
  oneOutput: ['one handed-in file for all tests', ({ problem }: Export): boolean => !!problem.outputOnly?.isOneFile],
  outputOnly: ['an output-only problem', ({ problem }: Export): boolean => problem.outputOnly !== undefined],
  passes: ['several passes', ({ problem }: Export): boolean => problem.passes !== undefined],
  programFiles: [
    'files or arguments that a test gives the submission',
    ({ tests }: Export): boolean => tests.some(({ programFiles, programArgs }) => programFiles ?? programArgs),
  ],
  thenCheck: [
    'a checker that runs after the interactor',
    ({ problem }: Export): boolean => !!problem.interactor?.thenCheck,
  ],
  testLimits: [
    'limits that differ between tests',
    (source: Export): boolean => new Set(source.tests.map((test) => JSON.stringify(source.limitsOf(test)))).size > 1,
  ],
  checkerArgs: [
    'arguments for the checker or the interactor',
    ({ problem, tests }: Export): boolean => {
      const program = problem.interactor ?? problem.checker;
      return (
        typeof program !== 'function' && (!!program.args?.length || tests.some((test) => test.checkerArgs?.length))
      );
    },
  ],
  testPoints: [
    'a subtask with no tests, or one that takes the best of unequal scores',
    ({ groups }: Export): boolean =>
      groups.some(
        ({ byTestPoints, scoring, worth }) =>
          worth.length === 0 || (byTestPoints && scoring === 'max' && new Set(worth).size > 1),
      ),
  ],
  grader: [
    "the way in which Kattis's grader scores its groups",
    ({ groups }: Export): boolean => groups.some(({ grader }) => grader),
  ],
  stopOnFailure: [
    'a subtask that stops scoring at its first failure',
    ({ groups }: Export): boolean => groups.some(({ stopOnFailure, scoring }) => stopOnFailure && scoring !== 'min'),
  ],
} as const;

/** What an export reads of a task. */
export interface ExportSource {
  readonly problem: Problem;
  readonly limits: Limits;
  readonly tests: readonly ProblemTest[];
  readonly plan: readonly PlannedSubtask[] | undefined;
  /** The source to build, and the options that hold every other file of the program. */
  readonly gather: (program: ProgramSource) => [string, BuildOptions];
  /** Whether the checker or the interactor is C++ that does not compile with the judge's standard. */
  readonly needsOtherStd?: boolean;
}

/** A subtask with its tests looked up. */
export interface TestGroup extends Omit<PlannedSubtask, 'tests'> {
  readonly tests: readonly ProblemTest[];
  /** What each test is worth. */
  readonly worth: readonly number[];
  /** What a judge that has no names for subtasks calls it. */
  readonly number: number;
}

type UnnumberedGroup = Omit<TestGroup, 'number'>;

function evenGroup(name: string, points: number, tests: readonly ProblemTest[]): UnnumberedGroup {
  const worth = tests.map(() => points / tests.length);
  return { name, points, scoring: 'sum', dependsOn: [], stopOnFailure: false, tests, worth };
}

/** The subtasks, after one that is worth nothing for any other tests. Without subtasks, one sum of all the tests. */
function groupsOf({ plan, tests }: ExportSource): UnnumberedGroup[] {
  if (!plan) return [evenGroup('all', FULL_SCORE, tests)];
  const byName = new Map(tests.map((test) => [test.name, test]));
  const groups = plan.map((subtask) => ({
    ...subtask,
    tests: subtask.tests.flatMap(({ name }) => byName.get(name) ?? []),
    worth: subtask.tests.map(({ points }) => points),
  }));
  const grouped = new Set(groups.flatMap((group) => group.tests));
  const others = tests.filter((test) => !grouped.has(test));
  return others.length > 0 ? [evenGroup('other', 0, others), ...groups] : groups;
}

/** A problem on its way to another judge. */
export class Export {
  readonly problem: Problem;
  readonly limits: Limits;
  readonly gather: ExportSource['gather'];
  readonly needsOtherStd: boolean;
  readonly tests: readonly ProblemTest[];
  /** Whether it has subtasks or points, rather than tests that are all worth the same. */
  readonly isScored: boolean;
  readonly groups: readonly TestGroup[];
  /** The name of the folder or the zip to be written, without `.zip`. */
  readonly packageName: string;
  /** What was left out, and what the user must do by hand. */
  readonly notes = new Set<string>();
  /** By its own name: what each subtask that was written is called there. */
  readonly subtaskNames = new Map<string, string>();
  readonly #format: string;

  constructor(format: string, source: ExportSource, packageName: string) {
    this.#format = format;
    this.problem = source.problem;
    this.limits = source.limits;
    this.gather = source.gather;
    this.needsOtherStd = source.needsOtherStd ?? false;
    this.tests = source.tests;
    this.isScored = source.plan !== undefined;
    const groups = groupsOf(source);
    const numbers = subtaskNumbers(groups);
    this.groups = groups.map((group, position) => ({ ...group, number: numbers[position] }));
    this.packageName = packageName;
  }

  cannot(feature: string): UsageError {
    return new UsageError(
      `nothing was written: for ${this.problem.id}, the ${this.#format} format cannot express ${feature}`,
    );
  }

  /** Refuses a problem that needs any feature but these. */
  allowOnly(...allowed: (keyof typeof FEATURES | 'limitFactors')[]): void {
    for (const [key, [feature, isNeeded]] of Object.entries(FEATURES)) {
      if (!allowed.some((name) => name === key) && isNeeded(this)) throw this.cannot(feature);
    }
    const languages = Object.keys(this.problem.limitFactors ?? {}).join(', ');
    if (languages && !allowed.includes('limitFactors'))
      this.notes.add(`The wider limits for ${languages} are left out.`);
  }

  /** For a judge that builds every checker with this standard. */
  requireStd(name: string): void {
    if (this.needsOtherStd) throw this.cannot(`a checker or an interactor that does not compile as ${name}`);
  }

  /** Where each test's input lies among the files that were written. */
  placesIn(files: ReadonlyMap<string, ByteSource>): { name: string; paths: string[] }[] {
    const paths = new Map(this.tests.map(({ input }): [ByteSource, string[]] => [input, []]));
    for (const [path, content] of files) paths.get(content)?.push(path);
    return this.tests.map(({ name, input }) => ({ name, paths: paths.get(input) ?? [] }));
  }

  isSample({ sample, input }: ProblemTest): boolean {
    return sample ?? this.problem.puzzle?.samples.includes(readText(input)) ?? false;
  }

  limitsOf({ limits }: ProblemTest): Limits {
    return { ...this.limits, ...limits };
  }

  wholeMiB(sizeKiB: number): number {
    if (sizeKiB % KIB !== 0) this.notes.add(`The limit of ${sizeKiB} KiB is rounded up to whole MiB.`);
    return Math.ceil(sizeKiB / KIB);
  }

  /** For a judge that sets its own limit on output. */
  noteOutputLimit(): void {
    const { outputBytes } = this.limits;
    if (outputBytes === DEFAULT_LIMITS.outputBytes) return;
    this.notes.add(`The output limit of ${formatSize(outputBytes)} is left out: the format has no place for it.`);
  }

  /** The statements that are Markdown, by language. One that names no language is English. */
  statements(): Map<string, string> {
    const statements = new Map<string, string>();
    for (const path of this.problem.statementPaths ?? []) {
      const [isMarkdown, language = 'en'] = /(?:statement|problem)(?:[._]([\w-]+))?\.md$/.exec(path) ?? [];
      if (isMarkdown) statements.set(language, readText(cleanFile(path)));
    }
    if (statements.size === 0) this.notes.add('The package has no statement: the problem has none in Markdown.');
    return statements;
  }
}

/** A name for the test at this position that sorts as a number and as text alike. */
export function testNumber(position: number, count: number): string {
  return String(position + 1).padStart(Math.max(3, String(count).length), '0');
}

export function yamlBytes(document: unknown, comments: readonly string[] = []): ByteSource {
  // The judges read YAML 1.1, where more words need quotes.
  const text = stringify(document, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });
  if (text.length > MAX_FILE_BYTES) {
    throw new UsageError(
      `nothing was written: the list of tests would be larger than ${formatSize(MAX_FILE_BYTES)}; export fewer`,
    );
  }
  return textBytes(comments.map((comment) => `# ${comment}\n`).join('') + text);
}
