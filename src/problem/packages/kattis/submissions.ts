// What each submission is declared to get: by its folder, and by submissions.yaml.
import picomatch from 'picomatch';
import * as v from 'valibot';
import type { DeclaredSolution, Expectation, ProgramSource } from '../../../core/program.ts';
import type { Verdict } from '../../../core/verdict.ts';
import { listOf, oneOf, section, text } from '../../../files/yaml/fields.ts';
import { amount, descriptive, maybe } from '../fields.ts';
import type { Package } from '../package.ts';
import { onPypy } from '../pypy.ts';
import { annotatedExpectation, expectingResults } from './annotations.ts';
import type { DataGroup } from './data.ts';
import { LANGUAGE_IDS, programAt, sourcesOf, usablePrograms } from './programs.ts';

export const RULES_FILE = 'submissions/submissions.yaml';
export const MAX_PATTERN_LENGTH = 10_000;

/** Kattis calls a partial score accepted, and has no verdict for too much memory or output. */
export const OWN_VERDICTS = { AC: ['AC'], WA: ['WA'], TLE: ['TLE'], RTE: ['RE', 'MLE', 'OLE'] } as const;
export const KATTIS_VERDICTS = ['AC', 'WA', 'TLE', 'RTE'] as const;

const verdicts = maybe(listOf(oneOf(KATTIS_VERDICTS)));
const ruleKeys = {
  permitted: verdicts,
  required: verdicts,
  score: maybe(v.union([amount, v.strictTuple([amount, amount])], 'expected a score, or a list of two')),
  message: maybe(text()),
  use_for_time_limit: maybe(v.pipe(text(), v.toLowerCase(), oneOf(['true', 'false', 'lower', 'upper']))),
};
const ruleSchema = section(ruleKeys);
const entrySchema = v.objectWithRest(
  { ...ruleKeys, language: maybe(text()), entrypoint: maybe(text()), ...descriptive('authors', 'model_solution') },
  ruleSchema,
  'expected keys and values',
);

export type Rule = v.InferOutput<typeof ruleSchema>;
type Entry = Rule & { language?: string; entrypoint?: string };

const FAILS: Rule['required'] = ['WA', 'TLE', 'RTE'];
export const FOLDER_RULES: Readonly<Record<string, Rule>> = {
  accepted: { permitted: ['AC'] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] },
  rejected: { required: FAILS },
};
const LEGACY_FOLDER_RULES: Readonly<Record<string, Rule>> = {
  time_limit_exceeded: { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};

/** What `use_for_time_limit` asks for by itself. */
const TIMING_RULES: Readonly<Record<string, Rule | undefined>> = {
  lower: { permitted: ['AC', 'WA', 'RTE'] },
  upper: { required: ['TLE'] },
};

function isChecked(rule: Rule | undefined): rule is Rule {
  return !!(rule?.permitted || rule?.required || rule?.score !== undefined);
}

interface Context {
  readonly data: DataGroup;
  readonly isLegacy: boolean;
  /** What a submission that passes everything scores. Undefined for a pass-fail problem. */
  readonly fullScore: number | undefined;
  readonly subtaskNames: readonly string[];
}

/** As BAPCtools reads it: spaces mean nothing, and braces may hold a single choice. */
function globOf(pattern: string): string {
  return pattern.replaceAll(' ', '').replace(/\{([^{},]*)\}/g, '$1');
}

/** A pattern that matches a folder matches all that is in it. */
function matcherOf(folder: Package, pattern: string): (path: string) => boolean {
  const glob = globOf(pattern);
  if (!/^[\w.*{},/-]+$/.test(glob) || pattern.length > MAX_PATTERN_LENGTH)
    throw folder.fault(RULES_FILE, `"${pattern}" is not a pattern of names, * and {a,b}`);
  return picomatch([glob, `${glob}/**`]);
}

/** A score under a pattern holds for each group that it names. That of `secret` is the whole score. */
function scoresOf(
  folder: Package,
  { score }: Rule,
  context: Context,
  pattern: string = 'secret',
): Expectation['score'][] {
  if (score === undefined) return [undefined];
  const [min, max] = typeof score === 'number' ? [score, score] : score;
  if (pattern === 'secret') return [{ min, max }];
  const named = context.subtaskNames.filter((name) => picomatch.isMatch(name, globOf(pattern)));
  if (named.length === 0) folder.notice(`Not checked: the score in ${pattern}, which is no subtask here.`);
  return named.length > 0 ? named.map((subtask) => ({ min, max, subtask })) : [undefined];
}

function expectationOf(
  folder: Package,
  { permitted, required = [], use_for_time_limit: timeUse }: Rule,
  { data, fullScore, isLegacy }: Context,
  pattern?: string,
): Expectation {
  const own = (names: NonNullable<Rule['required']>): Verdict[] =>
    names.flatMap((name): readonly Verdict[] =>
      name === 'AC' && fullScore !== undefined ? ['AC', 'PC'] : OWN_VERDICTS[name],
    );
  const allowed = permitted ?? [...KATTIS_VERDICTS];
  const possible = required.filter((name) => allowed.includes(name));
  return {
    required: own(possible.length > 0 ? possible : required),
    tolerated: own(allowed),
    tests: pattern === undefined ? undefined : data.tests.map(({ name }) => name).filter(matcherOf(folder, pattern)),
    endsAtFailure: isLegacy,
    // The legacy format times only the accepted submissions. The newer one times all that may not be too slow.
    boundsTimeLimit: timeUse ? timeUse !== 'false' : !isLegacy || allowed.join() === 'AC' || required.join() === 'TLE',
  };
}

function readEntries(folder: Package, { isLegacy, fullScore }: Context): Map<string, Entry> {
  // Scores are counted in hundredths.
  const partial: Rule = { score: [0.01, (fullScore ?? 100) - 0.01], use_for_time_limit: 'false' };
  const entries = new Map<string, Entry>(
    Object.entries({ ...FOLDER_RULES, ...(isLegacy && LEGACY_FOLDER_RULES), partially_accepted: partial }),
  );
  const schema = maybe(v.record(text(), maybe(entrySchema), 'expected a pattern for each key'));
  const written = folder.has(RULES_FILE) ? folder.yaml(RULES_FILE).read(schema) : undefined;
  for (const [pattern, entry] of Object.entries(written ?? {}))
    entries.set(pattern, { ...entries.get(pattern), ...entry });
  return entries;
}

function expectationsOf(
  folder: Package,
  name: string,
  own: readonly Entry[],
  annotated: Expectation | undefined,
  context: Context,
): Expectation[] {
  const rules = own.flatMap((entry) => {
    const inner = Object.entries(entry).filter(([key]) => !Object.hasOwn(entrySchema.entries, key));
    return [[undefined, entry], ...inner] as [string | undefined, Rule][];
  });
  if (rules.some(([, { message }]) => message))
    folder.notice(`Not checked: the message that submissions/${name} should get.`);
  const expectations = rules.flatMap(([pattern, rule]) => {
    const stated = [rule, TIMING_RULES[rule.use_for_time_limit ?? '']].filter(isChecked);
    return stated.flatMap((each) => {
      const ofVerdicts = expectationOf(
        folder,
        { use_for_time_limit: rule.use_for_time_limit, ...each },
        context,
        pattern,
      );
      return scoresOf(folder, each, context, pattern).map((score) => ({ ...ofVerdicts, score }));
    });
  });
  const isTimed = !own.some((entry) => entry.use_for_time_limit === 'false' && !isChecked(entry));
  const others = annotated ?? (expectations.length === 0 ? expectingResults([name.split('/')[0]]) : undefined);
  return [...expectations, ...(others ? [others] : [])].map((each) =>
    isTimed ? each : { ...each, boundsTimeLimit: false },
  );
}

function submissionAt(folder: Package, name: string, { language, entrypoint }: Entry): ProgramSource {
  const sources = sourcesOf(folder, name);
  const entry = folder
    .filesIn(name)
    .find((file) => entrypoint && (file === entrypoint || file.startsWith(`${entrypoint}.`)));
  const found = programAt(folder, name);
  const program = { ...found, entry, language: language ? (LANGUAGE_IDS.get(language) ?? language) : found.language };
  const isPython3 = language
    ? language === 'python3'
    : !found.language && sources.every((file) => /\.py3?$/.test(file));
  return isPython3 && !sources.some((file) => /\b(numpy|scipy)\b/.test(folder.text(file))) ? onPypy(program) : program;
}

export function readSubmissions(folder: Package, context: Context): DeclaredSolution[] {
  const entries = [...readEntries(folder, context)].map(([pattern, entry]) => ({
    pattern,
    matches: matcherOf(folder, pattern),
    entry,
  }));
  const paths = folder.namesIn('submissions').flatMap((parent) => usablePrograms(folder, `submissions/${parent}`));
  return paths.flatMap((path): DeclaredSolution[] => {
    const name = path.slice('submissions/'.length);
    const annotated = annotatedExpectation(sourcesOf(folder, path).map((file) => folder.text(file)));
    // A source that declares its own results overrules its folder.
    const own = entries
      .filter(({ pattern, matches }) => matches(name) && !(annotated && pattern === name.split('/')[0]))
      .map(({ entry }) => entry);
    const expectations = expectationsOf(folder, name, own, annotated, context);
    if (expectations.length > 0)
      return [{ name, program: submissionAt(folder, path, Object.assign({}, ...own)), expectations }];
    folder.notice(`Not checked: ${path}, for which the package declares no verdict.`);
    return [];
  });
}
