// The kinds of value that problem.yaml holds. Each arrives as text.
import * as v from 'valibot';
import { errorMessage } from '../../core/errors.ts';

type Field<Output> = v.GenericSchema<string, Output>;

export function text(): Field<string> {
  return v.pipe(
    v.string('expected text; put quotes around text that starts with { or ['),
    v.nonEmpty('the value is empty'),
  );
}

/** Text read by `parse`, whose exception says what is wrong. */
export function parsed<Output>(parse: (value: string) => Output): Field<Output> {
  return v.pipe(
    text(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parse(dataset.value);
      } catch (error) {
        addIssue({ message: errorMessage(error) });
        return NEVER;
      }
    }),
  );
}

export function matching(pattern: RegExp, expected: string): Field<string> {
  return v.pipe(
    text(),
    v.regex(pattern, ({ received }) => `${received} is not ${expected}`),
  );
}

export function wholeNumber(least: number, most: number): Field<number> {
  return parsed((value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new Error(`"${value}" is not a whole number from ${least} to ${most}`);
  });
}

export function oneOf<const Name extends string>(names: readonly Name[]): Field<Name> {
  return v.picklist(names, ({ received }) => `${received} is not one of ${names.join(', ')}`);
}

/** YAML also writes `True` and `TRUE`. */
export function trueOrFalse(): Field<boolean> {
  return parsed((value) => {
    if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
    throw new Error(`"${value}" is not one of true, false`);
  });
}

export function listOf<Output>(item: Field<Output>): v.GenericSchema<string[], Output[]> {
  return v.array(item, 'expected a list');
}

function isMapping(value: unknown): boolean {
  return typeof value === 'object' && !Array.isArray(value);
}

/** Keys that the user chooses. */
export function mapOf<Output>(
  item: v.GenericSchema<unknown, Output>,
  example: string,
): v.GenericSchema<unknown, Record<string, Output>> {
  const expected = `expected keys and values, such as ${example}`;
  return v.pipe(v.unknown(), v.check(isMapping, expected), v.record(v.string(), item, expected));
}

export function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const keys = `the keys here are ${Object.keys(entries).join(', ')}`;
  return v.pipe(
    v.unknown(),
    v.check(isMapping, `expected keys and values; ${keys}`),
    v.strictObject(entries, ({ expected }) => (expected === 'never' ? `unknown key; ${keys}` : 'this key is missing')),
  );
}

export function decimal(least: number): Field<number> {
  return parsed((value) => {
    if (/^\d{1,9}(\.\d+)?$/.test(value) && Number(value) >= least) return Number(value);
    throw new Error(`"${value}" is not a number of at least ${least}`);
  });
}

export function plainName(example: string): Field<string> {
  return matching(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u, `a plain file name, such as ${example}`);
}

/** A list, or one text with spaces between the items. */
export function words(): v.GenericSchema<string | string[], string[]> {
  return v.lazy((value) => (Array.isArray(value) ? listOf(text()) : parsed((line) => line.trim().split(/\s+/))));
}
