import { UsageError } from '../../core/errors.ts';
import { take } from '../../core/sequences.ts';
import { formatCount } from '../../core/units.ts';
import { type Draw, drawsOf, type Input } from '../input.ts';
import {
  DEFAULT_SEED,
  type Enumeration,
  type InputSpace,
  MAX_DRAWS_PER_TEST,
  type PlanPart,
  type Sizing,
} from '../space.ts';
import { drawInput, mutateInput } from './draw/draw.ts';
import { largestSizeOf } from './draw/largest.ts';
import { planInputs } from './draw/plan.ts';
import { canPackCases, enumerateCases } from './enumerate/cases.ts';
import { enumerateInputs, MAX_ENUMERATED_INPUTS } from './enumerate/inputs.ts';
import { widerScopes } from './enumerate/scopes.ts';
import { caseCount, type FormatInput } from './input.ts';
import type { Format } from './model.ts';
import { narrowFormat } from './notation/parse.ts';
import { readInput } from './text/read.ts';
import { writeInput } from './text/write.ts';

const DEFAULT_COUNT = { alone: 20, inEachSubtask: 10 };
const MAX_CASES_PER_RUN = 2000;
/** Of the inputs that stand in for planned ones which repeat or are rejected. */
const SPARE_SIZES = [3, 10, 100, 5, 1000, 30, Number.POSITIVE_INFINITY];

export interface FormatScope {
  readonly name: string;
  readonly identity: unknown;
  readonly format: Format;
  /** The user's rules, which `format` includes. */
  readonly where: string | undefined;
  /** `gen` makes tests for each. */
  readonly groups: readonly { readonly name?: string; readonly format: Format }[];
}

/** An input as values, with its text. */
interface ValuedInput extends Input {
  readonly values: FormatInput;
}

function valued(
  format: Format,
  values: FormatInput,
  facts: Pick<Input, 'origin' | 'size' | 'hasLargeValues'> = {},
): ValuedInput {
  return { ...facts, values, bytes: [writeInput(format, values)], caseCount: caseCount(format, values) };
}

/** A generator's input has only its text. */
function valuesOf(format: Format, input: Input | ValuedInput): FormatInput {
  return 'values' in input ? input.values : readInput(format, input.bytes);
}

function drawn(format: Format, request: Parameters<Sizing['draw']>[0]): ValuedInput {
  const { input, shapes, hasSmallValues } = drawInput(format, request);
  return valued(format, input, { origin: shapes || undefined, size: request.size, hasLargeValues: !hasSmallValues });
}

function* spareDraws(format: Format, seed: number): Generator<Draw<ValuedInput>> {
  for (let position = 0; ; position++) {
    yield () => drawn(format, { seed, position, size: SPARE_SIZES[position % SPARE_SIZES.length] });
  }
}

function partOf({ name, format }: FormatScope['groups'][number], count: number, seed: number): PlanPart<ValuedInput> {
  function* draws(): Generator<Draw<ValuedInput>> {
    yield* drawsOf(take(planInputs(format, count, seed), 2 * count), ({ input }) => valued(format, input));
    yield* take(spareDraws(format, seed), MAX_DRAWS_PER_TEST * count);
  }
  return { name: name?.replace(/^\.|[/\\]/g, '_'), count, draws: draws() };
}

function enumerationOf(format: Format, where: string): Enumeration<ValuedInput> {
  const inputs = canPackCases(format) ? undefined : enumerateInputs(format);
  const cases = inputs
    ? { count: inputs.count, casesPerInput: 1, inputOf: ([index]: readonly number[]) => inputs.inputAt(index) }
    : enumerateCases(format);
  if (!cases) {
    throw new UsageError(
      `there are too many inputs to list: at most ${formatCount(MAX_ENUMERATED_INPUTS)} can be, so narrow --where`,
    );
  }
  const { count } = cases;
  return {
    count,
    layers: [{ depth: 0, count }],
    casesPerRun: Math.min(cases.casesPerInput, MAX_CASES_PER_RUN),
    identity: [],
    scope: { goal: null, wholeSpace: where === '', where },
    inputAt: (_, indices) => valued(format, cases.inputOf(indices)),
  };
}

/** Every input of a format. */
export function formatSpace({ name, identity, format, where, groups }: FormatScope): InputSpace<ValuedInput> {
  return {
    name,
    identity,
    startsQuickly: true,
    draws: (seed) => spareDraws(format, seed),
    sizing: {
      holdsCases: format.cases !== undefined,
      hasCounts: format.scopes.length > 1 || format.variables.some(({ type }) => type === 'word'),
      largestSize: largestSizeOf(format),
      draw: (request) => drawn(format, request),
      mutate: ({ values, size, hasLargeValues }, seed) =>
        valued(format, mutateInput(format, values, seed), {
          size,
          hasLargeValues,
          origin: 'climbing to a slower input',
        }),
    },
    async plan({ count: asked, seed = DEFAULT_SEED, chosen = [] }) {
      const usual = groups.length > 1 ? groups.length * DEFAULT_COUNT.inEachSubtask : DEFAULT_COUNT.alone;
      const count = (asked ?? usual) - chosen.length;
      if (count < groups.length && chosen.length === 0)
        throw new UsageError(`--count must be at least ${groups.length}, one test for each subtask`);
      const parts = groups.map((group, index) => ({ group, share: Math.floor((count + index) / groups.length) }));
      return {
        seed,
        parts: parts.filter(({ share }) => share > 0).map(({ group, share }) => partOf(group, share, seed)),
      };
    },
    parse({ input }) {
      try {
        return valued(format, readInput(format, input));
      } catch (error) {
        if (error instanceof UsageError) return undefined;
        throw error;
      }
    },
    async shrink(descent) {
      const { shrinkInput } = await import('./shrink/shrink.ts');
      const { origin } = descent.best.input;
      const facts = { origin: origin && `${origin}, then shrunk` };
      const first = descent.best.input;
      const firstValues = valuesOf(format, first);
      const provenSmallest = await shrinkInput(format, {
        get best() {
          return descent.best.input === first ? firstValues : descent.best.input.values;
        },
        maxRuns: descent.maxRuns,
        get isOver() {
          return descent.isOver;
        },
        moveToFirst: (candidates) =>
          descent.moveToFirst(
            drawsOf(candidates, (candidate) => {
              const values = candidate();
              return values && valued(format, values, facts);
            }),
          ),
      });
      return { provenSmallest, clearedDepth: null };
    },
    enumerate(scope) {
      const enumeration = enumerationOf(
        scope ? narrowFormat(format, scope, 'the scope') : format,
        scope ?? where ?? '',
      );
      return { ...enumeration, identity: [identity, scope] };
    },
    widerScopes: where === undefined ? () => widerScopes(format) : undefined,
  };
}
