// What the terminal's scoreboard, the CSV and the page all say about a submission.

import { larger } from '../core/numbers.ts';
import { VERDICT_NAMES } from '../core/verdict.ts';
import { chargedMs } from '../exec/precedence.ts';
import type { TestResult } from './schema/common.ts';
import type { JudgeReport, SubmissionResult } from './schema/judge.ts';

export interface Standing {
  readonly submission: SubmissionResult;
  readonly name: string;
  /** Equal scores share a rank, as in 1, 2, 2, 4. Undefined where the judge failed, so that the score means nothing. */
  readonly rank: number | undefined;
  /** The verdict, or why there was nothing to judge. */
  readonly outcome: string;
}

/** The error of a contestant who left a problem of a contest alone. */
export const NOTHING_HANDED_IN = 'nothing was handed in';

export function nameOf({ contestant, program }: SubmissionResult): string {
  return contestant ?? program;
}

export function outcomeOf({ verdict, error }: SubmissionResult): string {
  return error?.fault ?? verdict;
}

/** Undefined where no program ran, as for outputs that were handed in. */
export function slowestOf({ tests, language }: SubmissionResult): TestResult | undefined {
  return tests.length === 0 || language === null
    ? undefined
    : tests.reduce((a, b) => (chargedMs(b) > chargedMs(a) ? b : a));
}

export function peakMemoryOf({ tests }: SubmissionResult): number | null {
  return tests.map(({ memoryKiB }) => memoryKiB).reduce(larger, null);
}

export function passedOf({ tests }: SubmissionResult): number {
  return tests.filter(({ verdict }) => verdict === 'AC').length;
}

/** Why a submission was not run or could not be scored, or else what a real contest would hold against it. */
export function remarkOf({ error, verdict, remark, tests }: SubmissionResult): string | undefined {
  if (error) return error.message;
  const broken = tests.find((test) => test.verdict === 'JE');
  if (broken) return `${VERDICT_NAMES.JE} on test ${broken.name}: ${broken.message}`;
  return remark ?? (verdict === 'CE' ? VERDICT_NAMES.CE : undefined);
}

/** For scores that descend. Equal ones share a rank. */
export function ranksOf(scores: readonly number[]): number[] {
  let rank = 0;
  return scores.map((score, index) => {
    if (score !== scores[index - 1]) rank = index + 1;
    return rank;
  });
}

/** Best first, and in the order of judging among equals. */
export function standingsOf({ submissions }: JudgeReport): Standing[] {
  const isRanked = ({ verdict }: SubmissionResult): boolean => verdict !== 'JE';
  const sorted = submissions.toSorted((a, b) => Number(isRanked(b)) - Number(isRanked(a)) || b.score - a.score);
  const ranks = ranksOf(sorted.map(({ score }) => score));
  return sorted.map((submission, index) => {
    const outcome = outcomeOf(submission);
    return { submission, name: nameOf(submission), rank: isRanked(submission) ? ranks[index] : undefined, outcome };
  });
}

/** The tests that anybody was run on. The longest list sets their order. */
export function testNamesOf({ submissions }: JudgeReport): string[] {
  const lists = submissions.map(({ tests }) => tests).sort((a, b) => b.length - a.length);
  return [...new Set(lists.flatMap((tests) => tests.map(({ name }) => name)))];
}

export function testsInOrder({ tests }: SubmissionResult, names: readonly string[]): (TestResult | undefined)[] {
  const byName = new Map(tests.map((test) => [test.name, test]));
  return names.map((name) => byName.get(name));
}

/** The verdict, with the share that partial credit earned. */
export function testOutcomeOf({ verdict, credit }: TestResult): string {
  return verdict === 'PC' && credit !== undefined ? `PC ${Number((100 * credit).toFixed(2))}%` : verdict;
}
