import { mayScorePartly } from './export-programs.ts';
import type { Export, TestGroup } from './exported.ts';
import { wholeShare } from './fields.ts';

/** A subtask, and all that it depends on, directly or not. */
export function withDependencies({ groups }: Export, group: TestGroup): TestGroup[] {
  const needed = new Set([group]);
  for (const { dependsOn } of needed) for (const other of groups) if (dependsOn.includes(other.name)) needed.add(other);
  return [...needed];
}

/** For a judge with no dependencies: an all-or-nothing subtask can hold the tests that it depends on instead. */
export function independentGroups(from: Export): TestGroup[] {
  return from.groups.map((group) => {
    if (group.dependsOn.length === 0) return group;
    const cause =
      group.scoring !== 'min'
        ? `it is scored by ${group.scoring}`
        : mayScorePartly(from) && 'the checker gives partial scores';
    if (cause)
      throw from.cannot(
        `the dependencies of subtask ${group.name}: repeating their tests would change its score, since ${cause}`,
      );
    const members = new Set(withDependencies(from, group).flatMap((each) => each.tests));
    const tests = from.tests.filter((test) => members.has(test));
    return { ...group, dependsOn: [], tests, worth: tests.map(() => group.points) };
  });
}

/** What each test is worth, for a judge that counts in whole points. */
export function wholePoints(
  from: Export,
  { name, scoring, points, worth, byTestPoints }: TestGroup,
): readonly number[] {
  const isEven = scoring !== 'sum' || new Set(worth).size === 1;
  if (!Number.isInteger(points) || !(isEven || worth.every(Number.isInteger))) {
    throw from.cannot(`the fractional points of subtask ${name}`);
  }
  if (scoring !== 'sum') return byTestPoints && worth.every(Number.isInteger) ? worth : worth.map(() => points);
  if (worth.every(Number.isInteger)) return worth;
  from.notes.add('Points are whole numbers there, so some tests are worth one more than others.');
  return worth.map((_, position) => wholeShare(points, worth.length, position));
}
