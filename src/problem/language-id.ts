import type { Language } from '../build/language.ts';
import { languageOfExtension } from '../build/source.ts';
import { BUILT_IN_LANGUAGES, type LanguageTable } from '../build/table.ts';

/** Compares names, since a script's own interpreter makes a copy of its language. */
export function languageIdOf(language: Language | undefined, table: LanguageTable): string | undefined {
  return Object.keys(table).find((id) => table[id].name === language?.name);
}

/** The id of the built-in language that a file's extension stands for. */
export function builtInIdOf(fileName: string): string | undefined {
  return languageIdOf(languageOfExtension(fileName, BUILT_IN_LANGUAGES), BUILT_IN_LANGUAGES);
}
