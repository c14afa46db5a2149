// The folder data/ of an export, with the groups that Kattis's default grader scores.

import { maxOf, sum } from '../../../core/numbers.ts';
import type { ProblemTest } from '../../../core/test.ts';
import { independentGroups } from '../export-groups.ts';
import { type Export, type TestGroup, testNumber, yamlBytes } from '../exported.ts';
import type { ExportFiles } from '../format.ts';

interface DataOptions {
  /** For data/testdata.yaml. */
  readonly rootKeys?: object;
  /** DOMjudge scores a group of tests all or nothing, so there any other group needs an inner one for each test. */
  readonly scoresOnlyGroups?: boolean;
}

type AddGroup = (path: string, members: readonly ProblemTest[], keys?: object) => void;

function groupAdder({ tests }: Export, files: ExportFiles): AddGroup {
  const stems = new Map(tests.map((test, position) => [test, testNumber(position, tests.length)]));
  return (path, members, keys = {}) => {
    for (const test of members)
      files.set(`${path}/${stems.get(test)}.in`, test.input).set(`${path}/${stems.get(test)}.ans`, test.answer);
    if (Object.keys(keys).length > 0) files.set(`${path}/testdata.yaml`, yamlBytes(keys));
  };
}

function samplesOf(from: Export): ProblemTest[] {
  return from.tests.filter((test) => from.isSample(test));
}

export function isPassFail({ isScored, groups }: Export): boolean {
  return !isScored || (groups.length === 1 && groups[0].scoring === 'min');
}

/** Returns the folders that it wrote. */
export function writePassFailData(from: Export, files: ExportFiles): string[] {
  const addGroup = groupAdder(from, files);
  const samples = samplesOf(from);
  const secret = from.tests.filter((test) => !samples.includes(test));
  addGroup('data/sample', samples);
  addGroup('data/secret', secret.length > 0 ? secret : from.tests);
  return samples.length > 0 ? ['data/sample', 'data/secret'] : ['data/secret'];
}

function allOrNothing(points: number): object {
  return { on_reject: 'break', grader_flags: 'min', accept_score: points, range: `0 ${points}` };
}

function writeScoredGroup(addGroup: AddGroup, path: string, group: TestGroup, { scoresOnlyGroups }: DataOptions): void {
  const { scoring, points, tests, worth, stopOnFailure } = group;
  const keys = (aggregate: string): object => ({
    on_reject: stopOnFailure ? 'break' : 'continue',
    grader_flags: `${aggregate} accept_if_any_accepted`,
    range: `0 ${points}`,
  });
  if (scoring === 'min') addGroup(path, tests, allOrNothing(points));
  // An average counts only the tests that were run.
  else if (!scoresOnlyGroups && (scoring === 'max' || (new Set(worth).size === 1 && !stopOnFailure)))
    addGroup(path, tests, { ...keys(scoring === 'sum' ? 'avg' : 'max'), accept_score: points });
  else {
    addGroup(path, [], keys(scoring));
    for (const [position, test] of tests.entries())
      addGroup(
        `${path}/${testNumber(position, tests.length)}`,
        [test],
        allOrNothing(scoring === 'sum' ? worth[position] : points),
      );
  }
}

/** Groups are judged in the order of their names, so the number comes first. */
function folderName({ name, number }: TestGroup, digitCount: number): string {
  const words = name.replace(/^secret\//, '').match(/[a-z\d]+/gi) ?? [];
  const label = Number(words[0]) === number ? words.slice(1) : words;
  return `secret/${[String(number).padStart(digitCount, '0'), ...label].join('-')}`;
}

/** Returns whether the problem is scored. */
export function writeData(from: Export, files: ExportFiles, options: DataOptions): boolean {
  const addGroup = groupAdder(from, files);
  if (isPassFail(from)) {
    if (!from.isScored) from.notes.add('There the problem is pass-fail, since it has no subtasks.');
    addGroup('data', [], options.rootKeys);
    writePassFailData(from, files);
    return false;
  }
  const [groups, samples] = [independentGroups(from), samplesOf(from)];
  const range = `0 ${sum(groups.map(({ points }) => points))}`;
  addGroup('data', [], { ...options.rootKeys, on_reject: 'continue', grader_flags: 'ignore_sample', range });
  if (samples.length > 0) addGroup('data/sample', samples, { grader_flags: 'first_error', accept_score: 0 });
  addGroup('data/secret', [], { on_reject: 'continue', grader_flags: 'first_error accept_if_any_accepted' });
  const digitCount = String(maxOf(groups.map(({ number }) => number))).length;
  for (const group of groups) {
    if (group.points === 0 && group.tests.every((test) => samples.includes(test))) continue;
    const name = folderName(group, digitCount);
    from.subtaskNames.set(group.name, name);
    writeScoredGroup(addGroup, `data/${name}`, group, options);
  }
  return true;
}
