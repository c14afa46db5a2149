// From a source and the user's options to a recipe, and to the names that its build goes by.
import { basename } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { anchorFlags, folderStamp, type Headers, libraryStamps, strictHeaders } from './headers.ts';
import type { Language } from './language.ts';
import { mingwFlags } from './mingw.ts';
import type { BuildOptions, BuildSite } from './options.ts';
import { CODE, type HeaderSite, ownHeaders } from './own-headers.ts';
import { type Recipe, sourceName } from './recipe.ts';
import type { Source } from './source.ts';
import { plainSource } from './source-text.ts';
import type { Toolchain } from './toolchain.ts';

interface BuildPlan {
  readonly recipe: Recipe;
  readonly headers: Headers;
  /** Names the source and its settings, alike on every machine. */
  readonly digest: string;
  /** Also names this machine's toolchain. */
  readonly key: string;
}

/** People write `20` for `gnu++20`. */
function chooseStandard(language: Language, wanted: string | undefined): string {
  const { standard = '' } = language;
  if (wanted === undefined || standard === '') return standard;
  return /^\d+$/.test(wanted) ? standard.replace(/\d+$/, wanted) : wanted.toLowerCase();
}

/**
 * testlib.h defines its functions outright, and most of a checker's build goes into those that it never calls. GCC
 * drops them if it is told that nothing else can call them, which is untrue of a replaced `new`.
 */
function isWholeProgram({ bytes }: Source, companions: BuildOptions['companions'], flags: readonly string[]): boolean {
  if (!companions?.has('testlib.h') || flags.some((flag) => flag === '-c' || companions.has(flag))) return false;
  return ![bytes, ...companions.values()].some((code) => /operator\s+new/.test(code.toString('latin1')));
}

function headersFor(source: Source, language: Language, options: BuildOptions, site: HeaderSite): Headers {
  const { ownSource, localHeaders } = options;
  const variables = ownSource && localHeaders === undefined && language.includeVariables;
  return variables ? ownHeaders(source, variables, site) : strictHeaders(source, localHeaders !== false);
}

export function planBuild(
  source: Source,
  language: Language,
  toolchain: Toolchain,
  options: BuildOptions,
  site: BuildSite,
): BuildPlan {
  const { defineFlag, sanitizerFlags, includeVariables } = language;
  const defines = defineFlag ? (options.defines ?? []).map((name) => defineFlag + name) : [];
  const givenFlags = [...defines, ...(options.flags ?? [])];
  const { flags, folders } = anchorFlags(givenFlags);
  const headers = headersFor(source, language, options, { ...site, includeFolders: folders });
  const companions = [...(options.companions ?? [])].map(
    ([name, bytes]) => [name, includeVariables && CODE.test(name) ? plainSource(bytes) : bytes] as const,
  );
  const wantsSanitizers = !!options.sanitized && !!sanitizerFlags;
  const whole = language.precompiled && isWholeProgram(source, options.companions, flags) ? ['-fwhole-program'] : [];
  const ownFlags = process.platform === 'win32' && includeVariables ? mingwFlags(source.bytes, companions) : [];
  const recipe: Recipe = {
    language,
    toolchain,
    fileName: basename(source.path),
    sourceBytes: source.bytes,
    headers: new Map([...headers.files, ...companions]),
    standard: chooseStandard(language, options.std),
    flags: [...ownFlags, ...flags, ...headers.flags],
    optionalFlags: wantsSanitizers ? sanitizerFlags : [...(language.optionalFlags ?? []), ...whole],
    wantsSanitizers,
    includeFolders: [...folders, ...(headers.folders ?? [])],
    included: [...folders, ...(headers.readable ?? [])],
    readable: site.readable,
    hidden: site.hidden,
  };
  const code = [source.bytes, ...recipe.headers.values()];
  const settings = [language, recipe.standard, givenFlags, wantsSanitizers, [...recipe.headers.keys()]];
  const digest = digestOf(
    settings,
    code.map((bytes) => [bytes]),
  );
  const stamps = [
    recipe.toolchain.identity,
    folders.map(folderStamp),
    headers.stamps,
    includeVariables && libraryStamps(code),
  ];
  // A build made without the sandbox may have included files that a confined compiler cannot read.
  const confinement = [site.runner.info.sandboxed, recipe.readable, recipe.included];
  const key = digestOf([digest, sourceName(recipe), recipe.flags, stamps, confinement]);
  return { recipe, headers, digest, key };
}
