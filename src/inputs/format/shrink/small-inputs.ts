// Looks among inputs that owe nothing to the failing one: a sample of the smallest, and all smaller ones if few.

import { shuffled, take } from '../../../core/sequences.ts';
import { withTests } from '../enumerate/facts.ts';
import { widerScopes } from '../enumerate/scopes.ts';
import { type WalkPlan, walkInputs } from '../enumerate/walk.ts';
import { binary, constant, innermostScope, pathTo } from '../expressions.ts';
import { caseCount, copyTable, type FormatInput } from '../input.ts';
import type { Expr, Format, Scope } from '../model.ts';
import { narrowFormat } from '../notation/parse.ts';
import { rowsRange, writtenKnowledge } from '../ranges.ts';
import { compareInputs, type Measured, measure } from './order.ts';
import type { Search } from './search.ts';

const MAX_PROOF_INPUTS = 2000;
const MAX_STEPS = 300_000;
const SAMPLE_OF_SCOPE = 120;
/** The sample ends after this many scopes that were too large to run whole. */
const MAX_SAMPLED_SCOPES = 5;
const MAX_SCOPES = 24;

/** Adds what follows for the counts from there being so few values. Undefined if no input is that short. */
function withFewValues(format: Format, mostValues: number, mostCases = Infinity): Format | undefined {
  const known = writtenKnowledge(format);
  const hasRows = (scope: Scope): boolean => !scope.when && rowsRange(scope, known).least > 0;
  const hasValue = ({ variables, inner }: Scope): boolean =>
    variables.some(
      (id) =>
        !format.variables[id].when && (format.variables[id].type !== 'word' || format.variables[id].range.least > 0),
    ) || inner.some((id) => hasRows(format.scopes[id]) && hasValue(format.scopes[id]));
  const isCounted = (scope: Scope): boolean => {
    const between = pathTo(format, scope.parent).filter((id) => id > innermostScope(format, [scope.count]));
    return !scope.when && !scope.fewest && hasValue(scope) && between.every((id) => hasRows(format.scopes[id]));
  };
  const limits: [Expr, number][] = [
    ...format.scopes
      .slice(1)
      .filter(isCounted)
      .map(({ id, count }): [Expr, number] => [
        count,
        id === format.cases ? Math.min(mostValues, mostCases) : mostValues,
      ]),
    ...format.variables
      .filter(({ type }) => type === 'word')
      .map(({ id }): [Expr, number] => [{ kind: 'length', variable: id }, mostValues]),
  ];
  return withTests(
    format,
    limits.map(([expr, most]) => binary('<=', expr, constant(most))),
  );
}

/** Adds the inputs that are smaller than the best to `found`. False if it stopped before it had seen them all. */
function collect(search: Search, format: Format | undefined, limits: Partial<WalkPlan>, found: Measured[]): boolean {
  if (!format) return true;
  const visit = (input: FormatInput): boolean => {
    const candidate = measure(search.format, input);
    if (search.isSmaller(candidate)) found.push({ ...candidate, input: copyTable(input) });
    return found.length > MAX_PROOF_INPUTS;
  };
  return walkInputs(format, { ...limits, maxSteps: MAX_STEPS, visit });
}

function offerInOrder(search: Search, candidates: Measured[]): Promise<boolean> {
  return search.offer(candidates.sort((a, b) => compareInputs(search.format, a, b)));
}

/** Runs all that is smaller, from the smallest up, if that is little. True if the best is then the smallest. */
export async function proveSmallest(search: Search): Promise<boolean> {
  const { format, best } = search;
  const shorter: Measured[] = [];
  const lower: Measured[] = [];
  const mostValues = best.valueCount;
  const mostDistance = typeof best.distance === 'number' ? best.distance : Infinity;
  // A narrower range may move a value's plainest away from 0, but only towards every value that is left.
  const isWhole =
    collect(search, withFewValues(format, mostValues - 1), { mostValues: mostValues - 1 }, shorter) &&
    collect(search, withFewValues(format, mostValues), { mostValues, mostDistance }, lower);
  const all = [...shorter, ...lower.filter(({ valueCount }) => valueCount === mostValues)];
  if (!isWhole || all.length > search.share(MAX_PROOF_INPUTS)) return false;
  await offerInOrder(search, all);
  return !search.isOver;
}

/** Tries inputs with fewer values than the best, all of them small. */
export async function trySmallInputs(search: Search): Promise<void> {
  const { format, best } = search;
  const mostValues = best.valueCount - 1;
  const sampleSize = search.share(SAMPLE_OF_SCOPE);
  let sampledCount = 0;
  for (const scope of take(widerScopes(format), MAX_SCOPES)) {
    const found: Measured[] = [];
    const narrowed = withFewValues(narrowFormat(format, scope, 'the scope'), mostValues, caseCount(format, best.input));
    collect(search, narrowed, { mostValues }, found);
    if (await offerInOrder(search, shuffled(found, search.newRandom()).slice(0, sampleSize))) return;
    if (search.isOver || (found.length > sampleSize && ++sampledCount === MAX_SAMPLED_SCOPES)) return;
  }
}
