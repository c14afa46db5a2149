import { join } from 'node:path';
import * as v from 'valibot';
import { lines } from '../../../checkers/lines.ts';
import type { Checker } from '../../core/checker.ts';
import { parseIo } from '../../core/file-io.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import { type GeneratorCall, INTERACTOR_PROTOCOLS, VALIDATOR_PROTOCOLS } from '../../core/program.ts';
import { KIB, parseDurationMs, parseSizeBytes } from '../../core/units.ts';
import { decimal, listOf, oneOf, parsed, section, text, wholeNumber } from '../../files/yaml/fields.ts';
import { openYamlFile, type YamlFile } from '../../files/yaml/file.ts';
import { readCases } from '../../sliding/puzzle/input.ts';
import { pathChecker } from '../../sliding/puzzle/path-checker.ts';
import type { PuzzleRules } from '../../sliding/puzzle/rules.ts';
import { puzzleRules, puzzleSchema } from '../../sliding/puzzle/schema.ts';
import { DEFAULT_TIMING, type Problem } from '../problem.ts';
import { statementPaths } from '../statement.ts';
import { graderField, gradersOf } from './grader-field.ts';
import { checkerField, formatField, generatorField, referenceField, speakerField } from './program-fields.ts';
import { declaredSolutions, solutionsField } from './solutions.ts';
import { checkSubtaskKeys, subtasksField } from './subtask-fields.ts';

const FORMAT_VERSION = 1;
const MAX_PASSES = 100;

export const formatVersion = parsed((value) => {
  if (value === String(FORMAT_VERSION)) return FORMAT_VERSION;
  if (Number(value) > FORMAT_VERSION) {
    throw new Error(`version ${value} needs a newer tilejudge; this one reads version ${FORMAT_VERSION}`);
  }
  throw new Error(`"${value}" is not a version; write ${FORMAT_VERSION}`);
});

// The keys that most problems lack are lazy, so that those pay nothing for them at each start.
const problemSchema = (folder: string) =>
  section({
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
    margins: v.optional(v.lazy(() => section({ accepted: v.optional(decimal(1)), tooSlow: v.optional(decimal(1)) }))),
    checker: v.optional(v.lazy((value) => checkerField(folder, value))),
    interactor: v.optional(v.lazy(() => speakerField(folder, INTERACTOR_PROTOCOLS))),
    validator: v.optional(v.lazy(() => speakerField(folder, VALIDATOR_PROTOCOLS))),
    input: v.optional(v.lazy(() => formatField(folder))),
    reference: v.optional(v.lazy(() => referenceField(folder))),
    generators: v.optional(v.lazy(() => v.array(generatorField(folder), 'expected a list'))),
    subtasks: v.optional(v.lazy(subtasksField)),
    solutions: v.optional(v.lazy(solutionsField)),
    type: v.optional(v.lazy(() => oneOf(['output-only']))),
    grader: v.optional(v.lazy(() => graderField(folder))),
    passes: v.optional(v.lazy(() => wholeNumber(2, MAX_PASSES))),
    io: v.optional(parsed(parseIo)),
    puzzle: v.optional(puzzleSchema),
  });

/** What is known of a problem from where its folder lies. */
export type ProblemPlace = Required<Pick<Problem, 'id' | 'folder' | 'origin' | 'testsPath'>>;

function defaultChecker(puzzle: PuzzleRules | undefined): Checker {
  if (!puzzle || puzzle.output.ask === 'count') return lines;
  return pathChecker(puzzle.output, (input) => readCases(input, puzzle));
}

/** Pairs of keys that cannot go together. */
const CONFLICTS = [
  ['interactor', 'io', 'an interactive program talks through the standard streams'],
  ['interactor', 'puzzle', 'a puzzle is not interactive'],
  ['interactor', 'type', 'an output-only problem runs no program'],
  ['grader', 'type', 'an output-only problem runs no program'],
  ['passes', 'type', 'an output-only problem runs no program'],
  ['passes', 'puzzle', 'a puzzle has one pass'],
  ['generators', 'puzzle', 'tilejudge generates the tests of a puzzle'],
  ['input', 'puzzle', 'a puzzle has its own section for the input'],
  ['reference', 'puzzle', 'tilejudge answers the tests of a puzzle'],
] as const;

function distinctCalls(entries: readonly GeneratorCall[][], file: YamlFile): GeneratorCall[] {
  const names = new Set<string>();
  for (const [index, calls] of entries.entries()) {
    for (const { testName } of calls) {
      if (names.has(testName.toLowerCase())) {
        throw file.fault(
          ['generators', index],
          `a second test named ${testName}; give this entry another name or seeds`,
        );
      }
      names.add(testName.toLowerCase());
    }
  }
  return entries.flat();
}

export function readProblemFile(place: ProblemPlace): Problem {
  const file = openYamlFile(join(place.folder, 'problem.yaml'));
  // The version comes first, because a newer file's keys are unknown here for a good reason.
  file.read(v.object({ formatVersion }, `the file must have the line "formatVersion: ${FORMAT_VERSION}"`));
  const keys = file.read(problemSchema(place.folder));
  const {
    title,
    aliases,
    limits,
    margins,
    checker,
    interactor,
    validator,
    generators,
    subtasks,
    io,
    puzzle: written,
  } = keys;
  for (const [key, other, reason] of CONFLICTS) {
    if (keys[key] && keys[other]) throw file.fault([key], `${reason}; remove this key or "${other}"`);
  }
  if (checker && interactor?.protocol === 'kattis') {
    throw file.fault(['checker'], 'a kattis interactor gives the verdict itself; remove this key');
  }
  if (keys.passes && !interactor && typeof checker !== 'object') {
    throw file.fault(['passes'], 'add a checker program or an interactor that writes each next input to nextpass.in');
  }
  if (subtasks) checkSubtaskKeys(subtasks, keys.input !== undefined, file);
  const puzzle =
    written && puzzleRules(written, place.folder, (inner, message) => file.fault(['puzzle', ...inner], message));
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
    timing: {
      acceptedFactor: margins?.accepted ?? DEFAULT_TIMING.acceptedFactor,
      tooSlowFactor: margins?.tooSlow ?? DEFAULT_TIMING.tooSlowFactor,
    },
    interactor: interactor && { ...interactor, thenCheck: checker !== undefined },
    graders: keys.grader && gradersOf(keys.grader, place.folder, (message) => file.fault(['grader'], message)),
    outputOnly: keys.type && {},
    passes: keys.passes === undefined ? undefined : { count: keys.passes, style: 'kattis' },
    io,
    subtasks,
    validators: validator && [validator],
    generators: generators && distinctCalls(generators, file),
    inputsPath: join(place.folder, 'inputs'),
    reference: keys.reference,
    format: keys.input,
    solutions: () => declaredSolutions(place.folder, keys.solutions ?? {}, subtasks ?? [], file),
    statementPaths: statementPaths(place.folder),

    puzzle,
  };
}
