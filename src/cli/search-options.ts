import { join } from 'node:path';
import type { InferredOptionTypes } from 'yargs';
import type { SearchOptions } from '../commands/search/target.ts';
import { UsageError } from '../core/errors.ts';
import type { DepthRange } from '../sliding/puzzle/case.ts';
import type { InputOverrides } from '../task/overrides.ts';
import { chosenProblem } from './default-problem.ts';
import { integerOption, type ParsedOption, parsedOption, problemOption, textOption } from './options.ts';
import { DEBUG_FLAGS, shardOption } from './run-options.ts';

const DEFAULT_SAVE_FOLDER: string = join('.tilejudge', 'counterexamples');

/** `10..20`, or `30` for that depth alone. Either end may be left out. */
function parseDepthRange(text: string): DepthRange {
  const match = /^(?=.*\d)(\d{1,9})?(\.\.(\d{1,9})?)?$/.exec(text.trim());
  if (!match) throw new UsageError(`"${text}" is not a number of moves or a range, such as 30, 10..20 or 25..`);
  const [, first = '0', dots, last = Number.POSITIVE_INFINITY] = match;
  const range = { min: Number(first), max: Number(dots ? last : first) };
  if (range.min > range.max) throw new UsageError(`"${text}" is backwards: write ${range.max}..${range.min}`);
  return range;
}

export const depthOption: ParsedOption<DepthRange> = parsedOption(
  'depth',
  'Only boards that need this many moves: 30, 10..20 or 25..',
  parseDepthRange,
);

/** What fuzz and verify share. */
export const SEARCH_FLAGS = {
  diagnose: DEBUG_FLAGS.diagnose,
  problem: problemOption,
  depth: depthOption,
  goal: textOption('goal', 'The goal, where inputs bring their own'),
  shard: shardOption,
  'shrink-runs': integerOption('shrink-runs', 'The most runs to spend on shrinking', 0),
  'save-folder': textOption('save-folder', `Where counterexamples go (default: ${DEFAULT_SAVE_FOLDER})`),

  save: { type: 'boolean', describe: '--no-save neither saves counterexamples nor tries saved ones' },
} as const;

/** What fuzz and gen share. */
export const INPUT_FLAGS = {
  input: textOption('input', "The inputs' format: a file, or text such as 'n; a[n]; 1 <= n <= 9; |a| <= 1e9'"),
  where: textOption('where', "Narrow the format, as in 'n <= 4; |a| <= 2'"),
  gen: textOption('gen', 'Prints an input, given a seed and a size; or a module that exports a fast-check arbitrary'),
  reference: textOption('reference', 'A right program, however slow, that answers the inputs'),
  validator: textOption('validator', 'Exits with 0 for a valid input; lets shrinking cut the text'),
  'max-size': integerOption('max-size', 'The largest size that --gen is given (default: 100)', 1),
} as const;

const { gen: _gen, 'max-size': _maxSize, ...ANSWER_FLAGS } = INPUT_FLAGS;
/** The same, for the commands that draw no inputs. */
export const FORMAT_FLAGS = ANSWER_FLAGS;

export const INPUT_GROUP: [string[], string] = [Object.keys(INPUT_FLAGS), 'Any problem:'];

export function toInputOverrides(args: Partial<InferredOptionTypes<typeof INPUT_FLAGS>>): InputOverrides {
  const { input, where, gen, reference, validator } = args;
  return { input, where, gen, reference, validator, maxSize: args['max-size'] };
}

export function toSearchOptions(args: Partial<InferredOptionTypes<typeof SEARCH_FLAGS>>): SearchOptions {
  const { depth, goal, shard, save, diagnose } = args;
  const saveFolder = save === false ? undefined : (args['save-folder'] ?? DEFAULT_SAVE_FOLDER);
  return { problem: chosenProblem(args), depth, goal, shard, diagnose, shrinkRuns: args['shrink-runs'], saveFolder };
}
