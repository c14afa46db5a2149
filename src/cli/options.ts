import { errorMessage, UsageError } from '../core/errors.ts';
import { expandWildcards } from './wildcards.ts';

export interface ParsedOption<Value> {
  readonly type: 'string';
  readonly requiresArg: true;
  readonly describe: string;
  readonly coerce: (text: string | string[]) => Value;
}

/** An option with one value, read by `parse`. Given twice, the last one counts. */
export function parsedOption<Value>(
  name: string,
  describe: string,
  parse: (text: string) => Value,
): ParsedOption<Value> {
  const coerce = (text: string | string[]): Value => {
    try {
      return parse(Array.isArray(text) ? text[text.length - 1] : text);
    } catch (error) {
      throw new UsageError(`--${name}: ${errorMessage(error)}`);
    }
  };
  return { type: 'string', requiresArg: true, describe, coerce };
}

export function textOption(name: string, describe: string): ParsedOption<string> {
  return parsedOption(name, describe, (text) => {
    if (text === '') throw new UsageError('the value is empty');
    return text;
  });
}

export function integerOption(name: string, describe: string, least: number): ParsedOption<number> {
  return parsedOption(name, describe, (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (!Number.isSafeInteger(value) || value < least) {
      throw new UsageError(`"${text}" is not a whole number of at least ${least}`);
    }
    return value;
  });
}

export function choiceOption<Choice extends string>(
  name: string,
  describe: string,
  choices: readonly Choice[],
): ParsedOption<Choice> {
  return parsedOption(name, describe, (text) => {
    const choice = choices.find((candidate) => candidate === text.toLowerCase());
    if (!choice) throw new UsageError(`"${text}" is not one of ${choices.join(', ')}`);
    return choice;
  });
}

export function repeatable(describe: string, split: (text: string) => string[]): RepeatableOption {
  return {
    type: 'string',
    requiresArg: true,
    describe,
    coerce: (texts) => [texts].flat().flatMap((text) => split(text)),
  };
}

export interface RepeatableOption {
  readonly type: 'string';
  readonly requiresArg: true;
  readonly describe: string;
  readonly coerce: (texts: string | string[]) => string[];
}

/** Named before the shared groups, so that help starts with the command's own options. */
export const OWN_GROUP: [string[], string] = [[], 'Options:'];

export const jobsOption = {
  ...integerOption('jobs', 'How many to run at once, up to 1024 (default: one for each core; gen adds one)', 1),
  alias: 'j',
};

export const problemOption = {
  type: 'string',
  requiresArg: true,
  alias: 'p',
  describe:
    'A built-in problem, a problem folder, a package or a zip (default: the problem here or beside the source, or else p1379)',
  coerce(names: string | string[]): string {
    const [name, ...others] = new Set([names].flat());
    if (others.length > 0) throw new UsageError(`--problem: name one problem, not ${others.length + 1}`);
    if (name === '') throw new UsageError('--problem: the value is empty');
    return name;
  },
} as const;

export const eventsOption = { type: 'boolean', describe: 'Print what happens as JSON lines, for editors' } as const;

/** The words that a command was given. yargs keeps those after `--`, which may start with a dash, apart. */
export function operands(named: string | readonly string[] | undefined, args: object): string[] {
  const afterDashes = '--' in args && Array.isArray(args['--']) ? args['--'].map(String) : [];
  return [named ?? [], afterDashes].flat();
}

export function pathOperands(named: string | readonly string[] | undefined, args: object): string[] {
  return expandWildcards(operands(named, args));
}

export function optionalOperand(named: string | undefined, args: object): string | undefined {
  const all = pathOperands(named, args);
  if (all.length > 1) throw new UsageError(`name one program, not ${all.length}`);
  return all.at(0);
}
