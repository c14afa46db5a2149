// The numbers by which a statement speaks of its subtasks, for judges that know a subtask only by a number.

import { maxOf } from '../../core/numbers.ts';
import type { Subtask } from '../../core/subtask.ts';

/** `2`, `subtask2`, `secret/group_2` and `2-small`, but not `n1000`. */
const NUMBERED_NAME = /(?:^|\/)(?:(?:subtask|sub|task|group|batch|st|[gs])[-_ ]?)?(\d{1,6})(?:[-_. ][^/]*)?$/i;

/**
 * The numbers in their names, if those tell them apart, and else their positions from 1. One that is worth nothing and
 * has no number, such as the samples, does not shift the others: it is 0, or comes after them.
 */
export function subtaskNumbers(subtasks: readonly Pick<Subtask, 'name' | 'points'>[]): number[] {
  const stated = (name: string): number => Number(NUMBERED_NAME.exec(name)?.[1]);
  const counted = subtasks.filter(({ name, points }) => points > 0 || stated(name) >= 0);
  const isStated = new Set(counted.map(({ name }) => stated(name)).filter(Number.isInteger)).size === counted.length;
  const first = stated(counted[0]?.name ?? '') === 0 ? 0 : 1;
  const numbers = new Map(counted.map((each, position) => [each, isStated ? stated(each.name) : first + position]));
  return subtasks.map((each) => {
    const taken = [...numbers.values()];
    const number = numbers.get(each) ?? (taken.includes(0) ? maxOf(taken) + 1 : 0);
    numbers.set(each, number);
    return number;
  });
}
