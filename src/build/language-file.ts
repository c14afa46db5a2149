import * as v from 'valibot';
import { listOf, matching, parsed, section, text, trueOrFalse } from '../files/yaml/fields.ts';
import { openYamlFile } from '../files/yaml/file.ts';
import type { Language } from './language.ts';
import { BUILT_IN_LANGUAGES, type LanguageTable } from './table.ts';

const words = v.optional(listOf(text()));
const pattern = v.optional(parsed((source) => new RegExp(source).source));
const variables = v.optional(v.record(text(), v.string()));
const truth = v.optional(trueOrFalse());
const extension = v.pipe(matching(/^\.[^./]+$/, 'an extension such as .kt'), v.toLowerCase());

const SCHEMA = section({
  formatVersion: v.literal('1', ({ received }) => `version ${received} is unknown to this tilejudge, which reads 1`),
  languages: v.record(
    text(),
    section({
      name: v.optional(text()),
      extensions: v.optional(listOf(extension)),
      tools: words,
      install: v.optional(text()),
      locate: words,
      locatePattern: pattern,
      source: v.optional(matching(/^[^/\\]+$/, 'a file name')),
      keepsName: truth,
      compile: words,
      optionalFlags: words,
      sanitizerFlags: words,
      sanitizerEnv: variables,
      defineFlag: v.optional(text()),
      standard: v.optional(text()),
      otherStandards: words,
      standardClue: pattern,
      sourceError: pattern,
      precompiled: words,
      includeVariables: words,
      probe: v.optional(text()),
      run: words,
      env: variables,
      frugalFlags: words,
      frugalEnv: variables,
      readable: words,
      outOfMemory: pattern,
      utf8Only: truth,
    }),
    'expected a language id, and its keys below it',
  ),
});

/** The built-in table, with the file's entries laid over it key by key. */
export function readLanguageFile(path: string): LanguageTable {
  const file = openYamlFile(path);
  const table = new Map(Object.entries(BUILT_IN_LANGUAGES));
  for (const [id, changes] of Object.entries(file.read(SCHEMA).languages)) {
    const { tools, run, ...rest }: Partial<Language> = { ...table.get(id), ...changes };
    if (!tools?.length || !run?.length) throw file.fault(['languages', id], 'a language needs "tools" and "run"');
    const extensions = rest.extensions ?? [];
    // An entry that names the source may rely on that name.
    if (changes.source) rest.keepsName = changes.keepsName;
    // The hook and the collector's settings are not the user's to repeat.
    if (changes.env) rest.env = { ...table.get(id)?.env, ...changes.env };
    // Moved to the end, where its extensions win over those of other languages.
    table.delete(id);
    table.set(id, { name: id, source: `main${extensions[0] ?? ''}`, ...rest, extensions, tools, run });
  }
  return Object.fromEntries(table);
}
