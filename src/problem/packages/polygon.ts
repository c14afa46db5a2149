// A package that Codeforces Polygon builds. problem.xml names every part of it.

import { posix } from 'node:path';
import { lines } from '../../../checkers/lines.ts';
import { parseIo } from '../../core/file-io.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import { sum } from '../../core/numbers.ts';
import type { MissingFiles, ProgramSource } from '../../core/program.ts';
import type { Subtask } from '../../core/subtask.ts';
import type { Passes } from '../../core/task-types.ts';
import type { ProblemTest } from '../../core/test.ts';
import { KIB } from '../../core/units.ts';
import { parseAmount, parsePositive } from './fields.ts';
import type { Format, PackageProblem } from './format.ts';
import type { Package } from './package.ts';
import { readGraders } from './polygon/graders.ts';
import { programOf } from './polygon/programs.ts';
import { readSolutions } from './polygon/solutions.ts';
import { writePolygon } from './polygon/write.ts';
import { readXml, type XmlElement } from './xml.ts';

const MANIFEST = 'problem.xml';

type PolygonTest = ProblemTest & {
  readonly group: string;
  /** For an input that is not in the package. */
  readonly making?: { readonly cmd: string; readonly fileName: string | undefined };
};

function readTests(folder: Package, testset: XmlElement): PolygonTest[] {
  const listed = testset.all('tests/test');
  if (testset.one('test-count').read(parseAmount) !== listed.length)
    throw testset.fault('test-count is not the number of tests');
  const patterns = ['input-path-pattern', 'answer-path-pattern'].map((name) => testset.one(name).read(String));
  return listed.map((test, position) => {
    const padded = (_: string, width: string): string => String(position + 1).padStart(Number(width), '0');
    const [input, answer] = patterns.map((pattern) => posix.normalize(pattern.replace(/%0?(\d?)d/, padded)));
    const cmd = folder.has(input) ? undefined : test.attribute('cmd');
    if (!folder.has(input) && !cmd)
      throw folder.fault(MANIFEST, `${input} is not in the package, and no generator makes it`);
    const group = test.attribute('group') ?? '';
    return {
      ...folder.test(padded('', '2'), cmd ? undefined : input, folder.has(answer) ? answer : undefined),
      making: cmd ? { cmd, fileName: test.attribute('from-file') } : undefined,
      group,
      sample: test.attribute('sample') === 'true',
      points: test.number('points'),
      validatorArgs: () => (group ? ['--testset', testset.required('name'), '--group', group] : []),
    };
  });
}

/** A standard package has neither the generated inputs nor the answers. */
function readMissingFiles(folder: Package, root: XmlElement, tests: readonly PolygonTest[]): MissingFiles | undefined {
  if (tests.every(({ making, answerPath }) => !making && answerPath)) return undefined;
  const main = root.all('assets/solutions/solution').find((each) => each.attribute('tag') === 'main');
  if (!main) throw root.fault('some tests are not in the package, and it has no main solution to make them with');
  const executables = new Map(
    root
      .all('files/executables/executable')
      .map((each) => [posix.parse(each.one('source').required('path')).name, each]),
  );
  const generators = tests.flatMap(({ name, making }) => {
    if (!making) return [];
    const [command = '', ...args] = (making.cmd.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) =>
      word.replaceAll('"', ''),
    );
    const executable = executables.get(command);
    if (!executable) throw root.fault(`test ${name} is made by ${command}, which is not among its executables`);
    return [
      {
        testName: name,
        program: programOf(folder, root, executable),
        args,
        fileName: making.fileName && posix.basename(making.fileName),
      },
    ];
  });
  const unanswered = tests.filter(({ answerPath }) => !answerPath).map(({ name }) => name);
  return { generators, unanswered, answerer: programOf(folder, root, main) };
}

function readSubtasks(testset: XmlElement, tests: readonly PolygonTest[]): Subtask[] | undefined {
  const groups = new Map(testset.all('groups/group').map((group) => [group.required('name'), group]));
  if (
    tests.every(({ points }) => points === undefined) &&
    ![...groups.values()].some((group) => group.number('points'))
  )
    return undefined;
  const names = [...new Set(tests.map(({ group }) => group))];
  return names.map((name): Subtask => {
    const members = tests.filter(({ group }) => group === name);
    const group = groups.get(name);
    const policy = group?.attribute('points-policy') ?? 'each-test';
    if (policy !== 'each-test' && policy !== 'complete-group') throw testset.unsupported(`the points-policy ${policy}`);
    const earned = sum(members.map(({ points = 0 }) => points));
    const needed = group?.all('dependencies/dependency').map((dependency) => dependency.required('group')) ?? [];
    return {
      name: name || 'ungrouped',
      scoring: policy === 'each-test' ? 'sum' : 'min',
      points: policy === 'each-test' ? earned : (group?.number('points') ?? earned),
      tests: members.map((test) => test.name),
      dependsOn: needed.filter((other) => other !== name && names.includes(other)),
    };
  });
}

function ioOf(judging: XmlElement): string | undefined {
  const [input, output] = [judging.attribute('input-file') || 'stdin', judging.attribute('output-file') || 'stdout'];
  return judging.read(parseIo, `${input},${output}`);
}

/** The interactor takes part in the second run only if its `<runs>` say so. */
function readPasses(root: XmlElement, judging: XmlElement): Passes | undefined {
  const count = judging.number('run-count') ?? 1;
  if (count === 1) return undefined;
  if (count !== 2) throw judging.unsupported(`a run-count of ${count}`);
  const runs = root.all('assets/interactor/runs/run').map((run) => run.read(parsePositive));
  if (runs.length > 0 && !runs.includes(1)) throw root.unsupported('an interactor for the second run alone');
  return { count, style: 'polygon', interactsOnce: root.all('assets/interactor').length > 0 && !runs.includes(2) };
}

async function read(folder: Package): Promise<PackageProblem> {
  const root = (await readXml(folder, MANIFEST)).one('problem');
  const judging = root.one('judging');
  const testsets = judging.all('testset');
  const testset = testsets.find((each) => each.attribute('name') === 'tests') ?? judging.one('testset');
  const others = testsets.filter((each) => each !== testset).map((each) => each.required('name'));
  if (others.length > 0) folder.notice(`Only the main testset is judged, not ${others.join(', ')}.`);
  if (root.all('assets/scorer').length > 0) throw root.unsupported('a program that gives the total score');
  const scores = judging.attribute('treat-points-from-checker-as-percent') === 'true' ? 'percent' : undefined;
  const tests = readTests(folder, testset);
  const subtasks = readSubtasks(testset, tests);
  const programs = (path: string): ProgramSource[] => root.all(path).map((owner) => programOf(folder, root, owner));
  const [[checker], [interactor]] = [programs('assets/checker'), programs('assets/interactor')];
  if (!checker && !interactor) throw root.fault('it names no checker');
  const titles = root.all('names/name');
  return {
    title: (titles.find((name) => name.attribute('language') === 'english') ?? titles.at(0))?.attribute('value'),
    limits: {
      ...DEFAULT_LIMITS,
      timeMs: testset.one('time-limit').read(parsePositive),
      memoryKiB: Math.ceil(testset.one('memory-limit').read(parsePositive) / KIB),
    },
    io: ioOf(judging),
    checker: checker ? { program: checker, protocol: 'polygon', scores } : lines,
    interactor: interactor && { program: interactor, protocol: 'polygon', scores, thenCheck: checker !== undefined },
    graders: readGraders(folder, root),
    passes: readPasses(root, judging),
    validators: programs('assets/validators/validator').map((program) => ({ program, protocol: 'testlib' })),
    tests: tests.map(({ group, making, ...test }) => (subtasks ? { ...test, points: test.points ?? 0 } : test)),
    missingFiles: readMissingFiles(folder, root, tests),
    subtasks,
    solutions: () => readSolutions(folder, root, testset.required('name'), tests),
  };
}

export const polygon: Format = {
  name: 'polygon',
  marker: (folder: Package) => folder.firstOf(MANIFEST),
  read,
  write: writePolygon,
};
