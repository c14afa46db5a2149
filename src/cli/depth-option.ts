import { UsageError } from '../core/errors.ts';
import type { DepthRange } from '../index.ts';
import { parsedOption } from './options.ts';

/** `10..20`, or `30` for that depth alone. Either end may be left out. */
function parseDepthRange(text: string): DepthRange {
  const match = /^(?=.*\d)(\d{1,9})?(\.\.(\d{1,9})?)?$/.exec(text.trim());
  if (!match) throw new UsageError(`"${text}" is not a number of moves or a range, such as 30, 10..20 or 25..`);
  const [, first = '0', dots, last = Number.POSITIVE_INFINITY] = match;
  const range = { min: Number(first), max: Number(dots ? last : first) };
  if (range.min > range.max) throw new UsageError(`"${text}" is backwards: write ${range.max}..${range.min}`);
  return range;
}

export const depthOption: ReturnType<typeof parsedOption<DepthRange>> = parsedOption(
  'depth',
  'Only boards that need this many moves: 30, 10..20 or 25..',
  parseDepthRange,
);
