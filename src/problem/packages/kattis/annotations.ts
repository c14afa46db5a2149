// DOMjudge lets a source say what it should get, as in `@EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT`.

import { parseDecimal } from '../../../../checkers/support/decimal.ts';
import type { Expectation } from '../../../core/program.ts';
import type { Verdict } from '../../../core/verdict.ts';

/** DOMjudge's results and folders, in lower case and without `-` and `_`. */
const RESULTS = new Map<string, readonly Verdict[]>([
  ['correct', ['AC']],
  ['accepted', ['AC']],
  ['wronganswer', ['WA']],
  ['nooutput', ['WA']],
  ['presentationerror', ['WA']],
  ['timelimit', ['TLE']],
  ['timelimitexceeded', ['TLE']],
  ['runerror', ['RE', 'MLE']],
  ['runtimeerror', ['RE', 'MLE']],
  ['memorylimit', ['MLE']],
  ['outputlimit', ['OLE']],
  ['compilererror', ['CE']],
]);

/** The first failure must be one of these results. Undefined if they name no verdict, as `CHECK-MANUALLY` does not. */
export function expectingResults(names: readonly string[]): Expectation | undefined {
  const required = [...new Set(names.flatMap((name) => RESULTS.get(name.toLowerCase().replace(/[^a-z]/g, '')) ?? []))];
  return required.length > 0 ? { required, tolerated: ['AC'], endsAtFailure: true } : undefined;
}

/** What the first of these sources that says anything declares. */
export function annotatedExpectation(sources: readonly string[]): Expectation | undefined {
  const tagged = (tag: string): string | undefined =>
    sources.map((text) => new RegExp(`@EXPECTED_${tag}@: (.*)`, 'i').exec(text)?.[1]).find(Boolean);
  const [results, scoreText] = [tagged('RESULTS'), tagged('SCORE')];
  const score = parseDecimal(scoreText?.trim().split(/\s/)[0] ?? '');
  const verdicts = expectingResults((results ?? scoreText ?? '').split(','));
  if (Number.isNaN(score)) return verdicts;
  const bounds = { min: score, max: score };
  if (!verdicts) return { required: [], tolerated: ['AC', 'PC', 'WA', 'TLE', 'MLE', 'OLE', 'RE'], score: bounds };
  // DOMjudge calls a partial score correct.
  const required = verdicts.required.flatMap((name): Verdict[] => (name === 'AC' ? ['AC', 'PC'] : [name]));
  const boundsTimeLimit = verdicts.required.join() === 'AC' || undefined;
  return { ...verdicts, required, tolerated: ['AC', 'PC'], boundsTimeLimit, score: bounds };
}
