// Hydro's config.yaml.
import * as v from 'valibot';
import { KIB } from '../../../core/units.ts';
import { listOf, matching, oneOf, parsed, text, wholeNumber, words } from '../../../files/yaml/fields.ts';
import { amount, descriptive, keysAmongOthers, maybe, parsePositive, refused } from '../fields.ts';
import { type Package, unsupported } from '../package.ts';

export const MAX_PASSES = 20;

/** A number with no unit is milliseconds. */
function parseTimeMs(value: string): number {
  const [, number, unit] = /^([\d.]+)\s*(s|ms?|us?)?$/i.exec(value) ?? [];
  if (!number) throw new Error(`"${value}" is not a time such as 1s or 500ms`);
  const factor = { s: 1000, m: 1, u: 0.001 }[unit?.[0].toLowerCase() ?? 'm'] ?? 1;
  return Math.max(1, Math.floor(parsePositive(number) * factor));
}

function parseMemoryKiB(value: string): number {
  const [, number, unit = 'm'] = /^([\d.]+)\s*(?:([kmg])i?b?)?$/i.exec(value) ?? [];
  if (!number) throw new Error(`"${value}" is not a size such as 256m`);
  return Math.ceil(parsePositive(number) * KIB ** ('kmg'.indexOf(unit.toLowerCase()) - 1)) * KIB;
}

const limits = { time: maybe(parsed(parseTimeMs)), memory: maybe(parsed(parseMemoryKiB)) };

const caseSchema = keysAmongOthers({
  ...limits,
  id: maybe(amount),
  score: maybe(amount),
  input: maybe(text()),
  output: maybe(text()),
});
const cases = maybe(v.array(caseSchema, 'expected a list'));

const subtaskSchema = keysAmongOthers({
  ...limits,
  id: maybe(amount),
  score: maybe(amount),
  type: maybe(oneOf(['min', 'max', 'sum'])),
  if: maybe(listOf(amount)),
  cases,
});

const program = maybe(
  v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === 'string' ? { file: value } : value)),
    keysAmongOthers({ file: maybe(text()), lang: maybe(text()) }),
  ),
);

const rates = v.record(v.string(), amount, 'expected a factor for each language');

const configKeys = {
  type: maybe(
    v.picklist(['default', 'interactive', 'submit_answer'], ({ received }) =>
      unsupported(`problems of the type ${received}`),
    ),
  ),
  ...limits,
  filename: maybe(matching(/^[^/\\\0]{1,200}$/, 'a plain file name')),
  checker_type: maybe(oneOf(['default', 'strict', 'testlib', 'kattis', 'lemon', 'syzoj', 'hustoj', 'qduoj'])),
  checker: program,
  interactor: program,
  validator: program,
  subtasks: maybe(v.array(subtaskSchema, 'expected a list')),
  cases,
  langs: maybe(words()),
  subType: maybe(text()),
  judge_extra_files: maybe(listOf(text())),
  user_extra_files: maybe(listOf(text())),
  multi_pass: maybe(wholeNumber(0, MAX_PASSES)),
  manager: refused('communication problems'),
  num_processes: refused('communication problems'),
  answers: refused('objective questions'),
  redirect: refused('tests that belong to another problem'),
  time_limit_rate: maybe(rates),
  memory_limit_rate: maybe(rates),
  // Only the site, or the types of problem that are refused above, read these.
  ...descriptive('detail', 'target', 'score', 'key'),
};
const configSchema = keysAmongOthers(configKeys);

export type Config = v.InferOutput<typeof configSchema>;
export type SubtaskConfig = v.InferOutput<typeof subtaskSchema>;
export type CaseConfig = v.InferOutput<typeof caseSchema>;

export function readConfig(folder: Package, file: string): Config {
  return folder.has(file) ? (folder.settings(file, maybe(configSchema), configKeys) ?? {}) : {};
}
