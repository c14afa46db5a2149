// problem.yaml of a Kattis package. Real packages mix the keys of the versions, so one schema has them all.

import * as v from 'valibot';
import type { Limits } from '../../../core/limits.ts';
import { KIB, MIB } from '../../../core/units.ts';
import type { Constants } from '../../../files/constants.ts';
import { oneOf, section, text, wholeNumber, words } from '../../../files/yaml/fields.ts';
import type { Timing } from '../../problem.ts';
import { amount, descriptive, maybe, positive } from '../fields.ts';
import { type Package, unsupported } from '../package.ts';

export const METADATA = 'problem.yaml';
const MAX_PASSES = 10_000;
const VERSIONS = ['legacy', 'legacy-icpc', '2023-07', '2023-07-draft', '2025-09', '2025-09-draft'];

function wordsAmong(known: readonly string[], feature: string): v.GenericSchema<unknown, string[]> {
  const isKnown = (word: string): boolean => known.includes(word);
  return v.pipe(
    words(),
    v.check(
      (all) => all.every(isKnown),
      ({ input }) => unsupported(`${feature} ${input.find((word) => !isKnown(word))}`),
    ),
  );
}

const version = maybe(
  v.picklist(VERSIONS, ({ received }) => unsupported(`the version ${received}, only ${VERSIONS.join(', ')}`)),
);

const limitsSchema = section({
  time_limit: maybe(positive),
  time_resolution: maybe(positive),
  time_multiplier: maybe(positive),
  time_safety_margin: maybe(positive),
  time_multipliers: maybe(section({ ac_to_time_limit: maybe(positive), time_limit_to_tle: maybe(positive) })),
  memory: maybe(positive),
  output: maybe(positive),
  code: maybe(positive),
  validation_passes: maybe(wholeNumber(1, MAX_PASSES)),
  ...descriptive(
    'compilation_time',
    'compilation_memory',
    'validation_time',
    'validation_memory',
    'validation_output',
    'generator_time',
    'visualizer_time',
  ),
});

/** Early packages say here what testdata.yaml says now, and for every group. */
const gradingSchema = section({
  objective: maybe(v.picklist(['max'], ({ received }) => unsupported(`the objective ${received}`))),
  on_reject: maybe(oneOf(['first_error', 'worst_error', 'grade'])),
  accept_score: maybe(amount),
  reject_score: maybe(amount),
  range: maybe(words()),
  ...descriptive('show_test_data_groups'),
});

const metadataSchema = section({
  problem_format_version: version,
  type: maybe(
    wordsAmong(['pass-fail', 'scoring', 'interactive', 'multi-pass', 'submit-answer'], 'problems of the type'),
  ),
  name: maybe(v.union([v.string(), v.record(v.string(), v.string())], 'expected a name, or one for each language')),
  limits: maybe(limitsSchema),
  validation: maybe(wordsAmong(['default', 'custom', 'interactive', 'multi-pass', 'score'], 'the validation')),
  validator_flags: maybe(words()),
  grading: maybe(gradingSchema),
  scoring: maybe(gradingSchema),
  languages: maybe(words()),
  constants: maybe(
    v.record(
      text(),
      v.union([v.string(), v.record(text(), v.string())], 'expected a value, or its variants'),
      'expected keys and values',
    ),
  ),
  ...descriptive('uuid', 'version', 'author', 'credits', 'source', 'source_url', 'license', 'rights_owner'),
  ...descriptive('embargo_until', 'keywords', 'allow_file_writing', 'libraries'),
  // BAPCtools adds these.
  ...descriptive('verified', 'comment', 'ans_is_output'),
});

export interface Metadata {
  readonly title: string | undefined;
  readonly isLegacy: boolean;
  readonly isScoring: boolean;
  readonly isInteractive: boolean;
  readonly isSubmitAnswer: boolean;
  /** The most passes that a test may take, in a multi-pass problem. */
  readonly passCount: number | undefined;
  /** The words of the key `validation`. */
  readonly validation: readonly string[];
  readonly validatorFlags: readonly string[];
  /** Settings that overrule those of each testdata.yaml. */
  readonly everyGroup: {
    on_reject?: 'break' | 'continue';
    accept_score?: number;
    reject_score?: number;
    range?: string[];
  };
  readonly limits: Limits;
  readonly timing: Timing;
}

/** The legacy format has no key for the time limit, so DOMjudge and BAPCtools keep it in a file beside problem.yaml. */
export function sideTimeLimitSeconds(folder: Package): number | undefined {
  const file = folder.firstOf('.timelimit', 'domjudge-problem.ini');
  const written = file && /^[ \t]*(?:timelimit\s*=\s*['"]?)?([\d.]+)['"]?\s*$/m.exec(folder.text(file))?.[1];
  const result = v.safeParse(positive, written);
  if (file === '.timelimit' && !result.success) throw folder.fault(file, 'expected a number of seconds');
  return result.success ? result.output : undefined;
}

/** A constant is one value, or has a `value` and other ways to write it. */
function constantsOf(written: Record<string, string | Record<string, string>>): Constants {
  const entries = Object.entries(written).flatMap(([name, constant]) => {
    const variants = typeof constant === 'string' ? { value: constant } : constant;
    const named = Object.entries(variants).map(([variant, value]) => [`${name}.${variant}`, value]);
    return 'value' in variants ? [[name, variants.value], ...named] : named;
  });
  return Object.fromEntries(entries);
}

export function readMetadata(folder: Package): Metadata {
  const file = folder.yaml(METADATA);
  // The version comes first, because a newer file's keys are unknown here for a good reason.
  file.read(maybe(v.object({ problem_format_version: version }, 'expected keys and values')));
  const {
    name,
    limits = {},
    type = [],
    validation = [],
    languages = ['all'],
    ...keys
  } = file.read(maybe(metadataSchema)) ?? {};
  folder.constants = keys.constants && constantsOf(keys.constants);
  if (!languages.includes('all'))
    folder.notice(`Not enforced: the problem allows only the languages ${languages.join(', ')}.`);
  if (limits.code) folder.notice(`Not enforced: the problem allows only ${limits.code} KiB of code.`);
  const isLegacy = (keys.problem_format_version ?? 'legacy').startsWith('legacy');
  const [isInteractive, isMultiPass] = ['interactive', 'multi-pass'].map((word) =>
    [...type, ...validation].includes(word),
  );
  if (type.includes('submit-answer') && (isInteractive || isMultiPass))
    throw file.fault(['type'], 'a submit-answer problem is neither interactive nor multi-pass');
  const seconds = limits.time_limit ?? sideTimeLimitSeconds(folder);
  const { on_reject: onReject, accept_score, reject_score, range } = keys.grading ?? keys.scoring ?? {};
  const policies = { first_error: 'break', worst_error: undefined, grade: 'continue' } as const;
  const toMs = (value: number): number => Math.max(1, Math.round(value * 1000));
  return {
    title: typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name,
    isLegacy,
    isScoring: type.includes('scoring'),
    isInteractive,
    isSubmitAnswer: type.includes('submit-answer'),
    passCount: isMultiPass ? (limits.validation_passes ?? 2) : undefined,
    validation,
    validatorFlags: keys.validator_flags ?? [],
    everyGroup: { on_reject: onReject && policies[onReject], accept_score, reject_score, range },
    limits: {
      timeMs: toMs(seconds ?? 1),
      memoryKiB: Math.ceil((limits.memory ?? 2048) * KIB),
      outputBytes: Math.ceil((limits.output ?? 8) * MIB),
    },
    timing: {
      acceptedFactor: limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (isLegacy ? 5 : 2),
      tooSlowFactor: limits.time_multipliers?.time_limit_to_tle ?? limits.time_safety_margin ?? (isLegacy ? 2 : 1.5),
      deriveInStepsOfMs: seconds === undefined ? toMs(limits.time_resolution ?? 1) : undefined,
    },
  };
}
