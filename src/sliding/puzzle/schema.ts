// The `puzzle:` section of problem.yaml: each key's own form first, then the rules that join several keys.

import * as v from 'valibot';
import { textBytes } from '../../core/bytes.ts';
import { errorMessage } from '../../core/errors.ts';
import { problemPath } from '../../files/paths.ts';
import { listOf, matching, oneOf, section, text, wholeNumber } from '../../files/yaml/fields.ts';
import { cellCount } from '../board/board.ts';
import { formatShape, parseBoard } from '../board/notation.ts';
import { ORACLE_MAX_CELLS } from '../board/oracle.ts';
import { readCases } from './input.ts';
import type { PuzzleInputRules, PuzzleOutputRules, PuzzleRules } from './rules.ts';

const MAX_CELLS = 16;
/** Random walks seldom get farther than this on a board too large for the oracle, and each try takes long. */
const MAX_DEPTH = 60;
const MAX_CASES = 200_000;
const DEFAULT_CASES_PER_RUN = 10;

export const puzzleSchema = section({
  rows: wholeNumber(2, MAX_CELLS / 2),
  columns: wholeNumber(2, MAX_CELLS / 2),
  goal: text(),
  maxDepth: v.optional(wholeNumber(0, MAX_DEPTH)),
  input: v.optional(
    section({
      blank: v.optional(matching(/^[!-0:-~]$/, 'one character other than 1 to 9, such as 0 or x'), '0'),
      layout: v.optional(oneOf(['digits', 'line', 'grid']), 'grid'),
      cases: v.optional(oneOf(['one', 'counted', 'until-end']), 'one'),
      maxCases: v.optional(wholeNumber(1, MAX_CASES)),
      casesPerRun: v.optional(wholeNumber(1, MAX_CASES)),
    }),
    {},
  ),
  output: v.optional(
    section({
      ask: v.optional(oneOf(['count', 'any-path', 'shortest-path', 'first-shortest-path']), 'count'),
      format: v.optional(text()),
      unsolvable: v.optional(text()),
      letters: v.optional(matching(/^(?!.*(.).*\1)[!-~]{4}$/, 'four different letters, such as udlr'), 'udlr'),
      maxPathLength: v.optional(wholeNumber(1, 1_000_000_000)),
    }),
    {},
  ),
  samples: v.optional(listOf(text()), []),
  testCount: v.optional(wholeNumber(1, 100_000)),
  boards: v.optional(text()),
});

type Written = v.InferOutput<typeof puzzleSchema>;
type Fault = (keys: readonly unknown[], message: string) => Error;

function inputRules(written: Written, fault: Fault): PuzzleInputRules {
  const { input } = written;
  if (input.layout === 'digits' && cellCount(written) > 10) {
    throw fault(['input', 'layout'], 'tiles above 9 need spaces between them; use line or grid');
  }
  if (input.cases === 'one' && (input.maxCases ?? 1) > 1) {
    throw fault(['input', 'maxCases'], 'several cases need "cases: counted" or "cases: until-end"');
  }
  const maxCases = input.maxCases ?? (input.cases === 'one' ? 1 : MAX_CASES);
  const casesPerRun = input.casesPerRun ?? Math.min(maxCases, DEFAULT_CASES_PER_RUN);
  if (casesPerRun > maxCases) throw fault(['input', 'casesPerRun'], `an input holds no more than ${maxCases}`);
  return { ...input, maxCases, casesPerRun };
}

function outputRules({ output, maxDepth }: Written, fault: Fault): PuzzleOutputRules {
  const { ask, letters, maxPathLength } = output;
  const format = output.format?.trimEnd() ?? (ask === 'count' ? '{count}' : '{path}');
  const unsolvable = output.unsolvable?.trimEnd();
  const allowOnly = (key: string, template: string, allowed: string[]): void => {
    const unknown = template.match(/\{\w+\}/g)?.find((placeholder) => !allowed.includes(placeholder));
    if (unknown) throw fault(['output', key], `${unknown} cannot be used here, only ${allowed.join(', ')}`);
  };
  allowOnly('format', format, ['{case}', '{count}', ...(ask === 'count' ? [] : ['{path}'])]);
  allowOnly('unsolvable', unsolvable ?? '', ['{case}']);
  if (ask === 'count' && !format.includes('{count}')) throw fault(['output', 'format'], '{count} is missing');
  if (ask !== 'count' && (format.split('{path}').length !== 2 || !format.split('\n').includes('{path}'))) {
    throw fault(['output', 'format'], '{path} must appear once, on a line of its own');
  }
  const [up, down, left, right] = letters;
  if (ask === 'first-shortest-path' && !(down < left && left < right && right < up)) {
    throw fault(['output', 'letters'], `with ${ask}, the letters must sort as down, left, right, up`);
  }
  if (maxPathLength !== undefined && (ask !== 'any-path' || maxDepth === undefined || maxDepth > maxPathLength)) {
    throw fault(['output', 'maxPathLength'], 'this needs "ask: any-path", and a maxDepth that is no greater');
  }
  return { ...output, format, unsolvable };
}

export function puzzleRules(written: Written, folder: string, fault: Fault): PuzzleRules {
  const { rows, columns, goal, maxDepth, testCount, boards } = written;
  const blame = <Result>(keys: readonly unknown[], read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      throw fault(keys, errorMessage(error));
    }
  };
  if (cellCount(written) > MAX_CELLS) {
    throw fault(['rows'], `a ${formatShape(written)} board is too large: the most is ${MAX_CELLS} cells`);
  }
  if (cellCount(written) > ORACLE_MAX_CELLS && maxDepth === undefined) {
    throw fault(['maxDepth'], `a board of more than ${ORACLE_MAX_CELLS} cells needs this key`);
  }
  const input = inputRules(written, fault);
  const readGoal = (): readonly number[] => parseBoard(goal.replaceAll(input.blank, '0'), written).tiles;
  const rules: PuzzleRules = {
    rows,
    columns,
    goalTiles: goal === 'input' ? undefined : blame(['goal'], readGoal),
    maxDepth,
    input,
    output: outputRules(written, fault),
    samples: written.samples.map((sample) => `${sample.trimEnd()}\n`),
    testCount,
    boardsPath: boards === undefined ? undefined : () => blame(['boards'], () => problemPath(folder, boards)),
  };
  for (const [index, sample] of rules.samples.entries()) {
    blame(['samples', index], () => readCases(textBytes(sample), rules));
  }
  return rules;
}
