// DOMjudge scores the files of the legacy format by rules of its own. Here they become settings of Kattis's grader.

import { GRADER_AGGREGATES } from '../../../core/subtask.ts';
import type { Package } from '../package.ts';
import { annotatedExpectation } from './annotations.ts';
import type { DataGroup, Settings } from './data.ts';
import { sourcesOf } from './programs.ts';

function statesAcceptScore({ settings, groups }: DataGroup): boolean {
  return settings.accept_score !== undefined || groups.some(statesAcceptScore);
}

/** Only DOMjudge reads its own file, a score in a submission's comment, or one that a validator writes unasked. */
export function isForDomjudge(folder: Package, data: DataGroup, writesScores: boolean): boolean {
  if (!data.own || !data.groups.some(({ name, own }) => name === 'secret' && own)) return false;
  // A validator may hold a copy of the code that writes a score, and never call it.
  if (folder.has('domjudge-problem.ini') || (writesScores && !statesAcceptScore(data))) return true;
  const sources = sourcesOf(folder, 'submissions').filter((file) => folder.holds(file));
  return sources.some((file) => annotatedExpectation([folder.text(file)])?.score);
}

/**
 * A folder is a group only if it has settings, and inherits none. Its `accept_score` is for all its tests together.
 * The whole keeps its score when it is rejected.
 */
export function asDomjudgeScores(group: DataGroup, isScoredByValidator: boolean): DataGroup {
  const { grader_flags: flags = [], accept_score: points, on_reject, range } = group.own ?? {};
  const groups = group.groups
    .filter(({ own, name }) => own && !(name === 'sample' && flags.includes('ignore_sample')))
    .map((inner) => asDomjudgeScores(inner, isScoredByValidator));
  const members = groups.length > 0 ? groups : group.members.filter((member) => !('members' in member));
  const aggregates = flags.filter((flag) => GRADER_AGGREGATES.some((name) => name === flag));
  const settings: Settings =
    groups.length === 0 && !isScoredByValidator
      ? { grader_flags: ['min'], accept_score: points ?? 0 }
      : {
          grader_flags: group.name === '' ? [...aggregates, 'always_accept'] : aggregates,
          on_reject,
          range: range ?? (points === undefined ? undefined : ['0', String(points)]),
        };
  const tests = members.flatMap((member) => ('members' in member ? member.tests : member));
  return { ...group, settings, members, groups, tests };
}
