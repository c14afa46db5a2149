// How a Kattis package is scored: as a whole, by the legacy grader, or by the keys of 2025-09.

import { sum } from '../../../core/numbers.ts';
import type { ScoreReading } from '../../../core/program.ts';
import { FULL_SCORE, type Subtask } from '../../../core/subtask.ts';
import type { Package } from '../package.ts';
import type { DataGroup } from './data.ts';
import { asDomjudgeScores, isForDomjudge } from './domjudge-scoring.ts';
import { Grader, type Scoring, subtaskOf } from './grader.ts';
import type { Metadata } from './metadata.ts';

function withSample(data: DataGroup, subtasks: readonly Subtask[]): Subtask[] {
  const sample = data.groups.find(({ name }) => name === 'sample');
  if (!sample)
    return subtasks.map((each) => ({ ...each, dependsOn: each.dependsOn?.filter((name) => name !== 'sample') }));
  return [subtaskOf(sample, 0, 'min'), ...subtasks];
}

function byAggregation(folder: Package, data: DataGroup, secret: DataGroup): Subtask[] {
  const groups = secret.groups.filter(({ own }) => own !== undefined);
  const names = ['sample', ...groups.map(({ name }) => name)];
  const scored = (group: DataGroup): Subtask => {
    const [most, mode] = group === secret ? [100, 'sum'] : ['unbounded', 'pass-fail'];
    const {
      max_score: points = most,
      score_aggregation: aggregation = mode,
      require_pass: needed = [],
    } = group.own ?? {};
    if (typeof points !== 'number')
      throw folder.unsupported(group.place, 'unbounded scores; give the group a max_score');
    const dependsOn = needed.map((name) => (names.includes(name) ? name : `secret/${name}`));
    const stray = dependsOn.find((name) => !names.slice(0, Math.max(1, names.indexOf(group.name))).includes(name));
    if (stray) throw folder.fault(group.place, `require_pass: ${stray} is not an earlier group`);
    return { ...subtaskOf(group, points, aggregation === 'sum' ? 'sum' : 'min'), dependsOn };
  };
  const { score_aggregation: overall = 'sum', require_pass: gate = [] } = secret.own ?? {};
  if (groups.length === 0 || overall === 'pass-fail') return withSample(data, [scored(secret)]);
  if (overall === 'min') throw folder.unsupported(secret.place, 'score_aggregation: min over groups');
  if (secret.tests.length > sum(groups.map(({ tests }) => tests.length)))
    throw folder.fault('data/secret', 'it has groups, and tests that are in none of them');
  const gated = (each: Subtask): Subtask => ({
    ...each,
    dependsOn: [...gate.filter((name) => name === 'sample'), ...(each.dependsOn ?? [])],
  });
  return withSample(data, groups.map(scored).map(gated));
}

function usesGrader({ own = {}, groups }: DataGroup): boolean {
  return (
    [own.grader_flags, own.accept_score, own.range, own.on_reject].some((value) => value !== undefined) ||
    groups.some(usesGrader)
  );
}

/** `writesScores`: whether the output validator's source mentions a score. */
export function readScoring(
  folder: Package,
  data: DataGroup,
  { isScoring, isLegacy, validation }: Metadata,
  writesScores: boolean,
): Scoring & { readonly scores?: ScoreReading } {
  const remedy = folder.has('generators/generators.yaml') ? '; BAPCtools makes them with `bt generate`' : '';
  if (data.tests.length === 0) throw folder.fault('data/secret', `there are no tests here${remedy}`);
  const secret = data.groups.find(({ name }) => name === 'secret');
  if (!secret) folder.notice(`The package has only samples: data/secret holds no tests${remedy}.`);
  if (!isScoring || !secret) return { subtasks: [subtaskOf(data, FULL_SCORE, 'min')], scores: 'ignored' };
  // The drafts of the newer format still score as the legacy one does.
  if (!isLegacy && !usesGrader(data)) return { subtasks: byAggregation(folder, data, secret) };
  // Kattis takes a validator's score only with `validation: custom score`. DOMjudge does not know that word.
  if (isLegacy && !validation.includes('score') && isForDomjudge(folder, data, writesScores)) {
    const grader = new Grader(folder, writesScores ? 'validator' : 'settings');
    const scoring = grader.score(asDomjudgeScores(data, writesScores), secret);
    return { ...scoring, scores: writesScores ? 'points' : 'ignored' };
  }
  const scorer = validation.includes('score') ? 'validator' : writesScores && !isLegacy ? 'either' : 'settings';
  return { ...new Grader(folder, scorer).score(data, secret), scores: scorer === 'settings' ? 'ignored' : 'points' };
}
