import { join } from 'node:path';
import * as v from 'valibot';
import { builtInChecker, CHECKER_NAMES } from '../../checkers/index.ts';
import { lines } from '../../checkers/lines.ts';
import { pathChecker } from '../../checkers/path.ts';
import type { Checker } from '../core/checker.ts';
import { DEFAULT_LIMITS } from '../core/limits.ts';
import type { Problem, PuzzleRules } from '../core/problem.ts';
import { KIB, parseDurationMs, parseSizeBytes } from '../core/units.ts';
import { listOf, matching, parsed, section, text } from './fields.ts';
import { readCases } from './sliding/input.ts';
import { puzzleRules, puzzleSchema } from './sliding/schema.ts';
import { openYamlFile } from './yaml-file.ts';

const FORMAT_VERSION = 1;

const formatVersion = parsed((value) => {
  if (value === String(FORMAT_VERSION)) return FORMAT_VERSION;
  if (Number(value) > FORMAT_VERSION) {
    throw new Error(`version ${value} needs a newer tilejudge; this one reads version ${FORMAT_VERSION}`);
  }
  throw new Error(`"${value}" is not a version; write ${FORMAT_VERSION}`);
});

function namedChecker(name: string): Checker {
  const checker = builtInChecker(name);
  if (!checker) throw new Error(`"${name}" is not one of ${CHECKER_NAMES.join(', ')}`);
  return checker;
}

const problemSchema = section({
  formatVersion,
  title: v.optional(text()),
  aliases: v.optional(listOf(text()), []),
  limits: v.optional(
    section({
      time: v.optional(parsed(parseDurationMs)),
      memory: v.optional(parsed(parseSizeBytes)),
      output: v.optional(parsed(parseSizeBytes)),
    }),
    {},
  ),
  checker: v.optional(parsed(namedChecker)),
  io: v.optional(matching(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u, 'a plain file name, such as puzzle')),
  puzzle: v.optional(puzzleSchema),
});

/** What is known of a problem from where its folder lies. */
export type ProblemPlace = Pick<Problem, 'id' | 'folder' | 'builtIn' | 'testsPath'>;

function defaultChecker(puzzle: PuzzleRules | undefined): Checker {
  if (!puzzle || puzzle.output.ask === 'count') return lines;
  return pathChecker(puzzle.output, (input) => readCases(input, puzzle));
}

export function readProblemFile(place: ProblemPlace): Problem {
  const file = openYamlFile(join(place.folder, 'problem.yaml'));
  // The version comes first, because a newer file's keys are unknown here for a good reason.
  file.read(v.object({ formatVersion }, `the file must have the line "formatVersion: ${FORMAT_VERSION}"`));
  const { title, aliases, limits, checker, io, puzzle: written } = file.read(problemSchema);
  const puzzle = written && puzzleRules(written, (keys, message) => file.fault(['puzzle', ...keys], message));
  if (checker && puzzle && puzzle.output.ask !== 'count') {
    throw file.fault(['checker'], 'a puzzle that asks for a path is checked by replaying it; remove this key');
  }
  return {
    ...place,
    title: title ?? place.id,
    aliases,
    limits: {
      timeMs: limits.time ?? DEFAULT_LIMITS.timeMs,
      memoryKiB: limits.memory ? Math.ceil(limits.memory / KIB) : DEFAULT_LIMITS.memoryKiB,
      outputBytes: limits.output ?? DEFAULT_LIMITS.outputBytes,
    },
    checker: checker ?? defaultChecker(puzzle),
    io,
    validateInput: puzzle && ((input) => void readCases(input, puzzle)),
    puzzle,
  };
}
