// What an export declares of a solution: its folder, and its entry in submissions.yaml.

import { posix } from 'node:path';
import type { Expectation } from '../../../core/program.ts';
import type { Verdict } from '../../../core/verdict.ts';
import type { SpelledOut } from '../spelled-out.ts';
import { KATTIS_VERDICTS, MAX_PATTERN_LENGTH, OWN_VERDICTS, type Rule } from './submissions.ts';

type KattisVerdict = (typeof KATTIS_VERDICTS)[number];

/** By each test's own name: where it lies under data/, without the ending. */
export type TestPlaces = ReadonlyMap<string, readonly string[]>;

const FOLDER_OF_VERDICT = { AC: 'accepted', WA: 'wrong_answer', TLE: 'time_limit_exceeded', RTE: 'run_time_error' };

function inKattisTerms(verdicts: readonly Verdict[]): KattisVerdict[] {
  return KATTIS_VERDICTS.filter((name) => OWN_VERDICTS[name].some((verdict) => verdicts.includes(verdict)));
}

/** Leaves out a key that would say nothing. */
export function verdictRule({ required, tolerated, endsAtFailure }: Expectation): Pick<Rule, 'permitted' | 'required'> {
  const [needed, permitted] = [inKattisTerms(required), inKattisTerms([...required, ...tolerated])];
  const allowsAll = permitted.length === KATTIS_VERDICTS.length || (endsAtFailure && needed.some((v) => v !== 'AC'));
  const needsNothing = needed.length === 0 || needed.length === permitted.length;
  return { ...(!allowsAll && { permitted }), ...(!needsNothing && { required: needed }) };
}

/**
 * A scored problem calls a program accepted if any subtask is, so there no verdict's folder is sure to be true.
 * Undefined for what Kattis cannot expect: CE, JE, PC, or too much output, which it may stop in any way or not at all.
 */
export function folderOf({ whole, score, isFull, losesPoints }: SpelledOut, isScored: boolean): string | undefined {
  if (whole.some(({ required }) => required.length > 0 && (required.join() === 'OLE' || !inKattisTerms(required)[0])))
    return undefined;
  const rules = whole.map(verdictRule);
  if (isFull || rules.some(({ permitted }) => permitted?.join() === 'AC')) return 'accepted';
  if (isScored && losesPoints && score?.min) return 'partially_accepted';
  const needed = rules.find(({ required }) => required && !required.includes('AC'))?.required;
  if (needed?.length === 1 && !isScored) return FOLDER_OF_VERDICT[needed[0]];
  return needed || losesPoints ? 'rejected' : 'mixed';
}

/** A group's folder if it holds just these tests, and else a list of them. */
function patternOf(tests: readonly string[], places: TestPlaces): string {
  const wanted = new Set(tests);
  const isIn = (folder: string, name: string): boolean =>
    !!places.get(name)?.some((path) => path.startsWith(`${folder}/`));
  const foldersOf = (path: string): string[] =>
    path.includes('/') ? [...foldersOf(posix.dirname(path)), posix.dirname(path)] : [];
  const exact = places
    .get(tests[0])
    ?.flatMap(foldersOf)
    .findLast((folder) => [...places.keys()].every((name) => isIn(folder, name) === wanted.has(name)));
  const paths = tests.flatMap((name) => places.get(name)?.[0] ?? []);
  if (exact ?? paths.length === 1) return exact ?? paths[0];
  // BAPCtools takes no pattern that starts with a brace. No two tests have the same number.
  const folder = posix.dirname(paths[0]);
  if (paths.every((path) => posix.dirname(path) === folder))
    return `${folder}/{${paths.map((path) => posix.basename(path))}}`;
  return `*/{${paths.map((path) => path.replace(/^\w+\//, ''))}}`;
}

function scoreKey({ min, max }: { min: number; max: number }): Pick<Rule, 'score'> {
  return { score: min === max ? min : [min, max] };
}

/** Here only the accepted solutions need a margin below the time limit. */
export function untimed<Keys extends Pick<Rule, 'permitted'>>(rule: Keys): Keys {
  return rule.permitted && !rule.permitted.includes('TLE') ? { ...rule, use_for_time_limit: false } : rule;
}

/** The keys for the whole, then for each set of tests. `groups` has the folder of each subtask, if there are scores. */
export function entryOf(
  { parts, score }: SpelledOut,
  wholeRule: Rule,
  places: TestPlaces,
  groups: ReadonlyMap<string, string> | undefined,
): Record<string, unknown> {
  const inner: Record<string, Rule> = {};
  const addRule = (pattern: string | undefined, rule: Rule): void => {
    if (pattern && pattern.length <= MAX_PATTERN_LENGTH && Object.keys(rule).length > 0)
      inner[pattern] = { ...inner[pattern], ...rule };
  };
  for (const part of parts) {
    addRule(patternOf(part.tests, places), untimed(verdictRule(part)));
    if (part.score?.subtask !== undefined) addRule(groups?.get(part.score.subtask), scoreKey(part.score));
  }
  return { ...untimed(wholeRule), ...(groups && score && scoreKey(score)), ...inner };
}
