import { basename } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { fileError, UsageError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { type Command, PROGRAM_FOLDER } from '../runner/runner.ts';
import type { Build } from './build-cache.ts';
import { type CompileSite, cachedOrCompiled } from './compile.ts';
import { dllPath } from './dll-path.ts';
import { anchorFlags, folderStamp, type Headers, libraryStamps, refusalNote, strictHeaders } from './headers.ts';
import { PYTHON_HOOK } from './hooks/python.ts';
import { isPython2, lackingLanguage, PYTHON_2 } from './lacking.ts';
import type { Language } from './language.ts';
import { mingwFlags } from './mingw.ts';
import { CODE, type HeaderSite, ownHeaders } from './own-headers.ts';
import { type Recipe, runCommand, sourceName } from './recipe.ts';
import { asksForPython2, readSource, type Source } from './source.ts';
import { asUtf8, plainSource } from './source-text.ts';
import { staticMemoryKiB } from './static-memory.ts';
import type { LanguageTable } from './table.ts';
import { Toolchains } from './toolchain.ts';

/** How the user wants their program built. */
export interface SourceOptions {
  /** An id from the language table. Default: by the file's extension or first line. */
  readonly language?: string;
  /** The language standard, such as `c++20`. */
  readonly std?: string;
  /** More arguments for the compiler. */
  readonly flags?: readonly string[];
}

export interface BuildOptions extends SourceOptions {
  /** With the checks that stop a run at its first mistake, where the language has them. See `BuiltProgram.sanitized`. */
  readonly sanitized?: boolean;
  /** Macros to define, such as `LOCAL`, where the language has them. */
  readonly defines?: readonly string[];
  /** The user named it, so it includes what it would with their own compiler. Giving `localHeaders` overrules this. */
  readonly ownSource?: boolean;
  /** For a stranger's source: whether it may include the headers in its folder and below. */
  readonly localHeaders?: boolean;
  /** For a problem's program: its other files, to lay beside the source, by relative path. */
  readonly companions?: ReadonlyMap<string, Buffer>;
  /** In place of what the file holds. */
  readonly sourceBytes?: Buffer;
  /** Changes how its language is built and started. */
  readonly adapt?: (language: Language) => Language;
  /** Compiles nothing, for a caller that only wants to know which build this would be. */
  readonly digestsOnly?: boolean;
}

/** What differs between the tasks that share a builder. */
export interface BuildSite extends CompileSite {
  readonly readable: readonly string[];
  readonly hidden: readonly string[];
  /** Gets each remark on the toolchain once, however many builds it applies to. */
  readonly onRemark?: (remark: string) => void;
}

export interface BuiltProgram {
  readonly path: string;
  readonly language: string;
  readonly compilerOutput: string;
  /** Names the source and its settings, alike on every machine. */
  readonly digest: () => string;
  /** Also names this machine's toolchain. */
  readonly buildDigest: () => string;
  /** Undefined after a compile error. */
  readonly command: ((limits: Limits) => Command) | undefined;
  /** Makes the build, for a program that has no `command` yet, and is known to compile. */
  readonly deferred?: () => Promise<BuiltProgram>;
  /** Laid in the working folder of each run. */
  readonly workFiles?: ReadonlyMap<string, Buffer>;
  readonly outOfMemory?: RegExp;
  /** The checks were asked for, and the language and its toolchain have them. Otherwise it is an ordinary build. */
  readonly sanitized: boolean;
  /** The size of a native program's global variables, touched or not. */
  readonly staticMemoryKiB?: number;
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

/** Turns source files into commands. A build is held in memory, so later changes to the file do not reach it. */
export class Builder {
  readonly #languages: LanguageTable;
  readonly #toolchains = new Toolchains();
  readonly #remarks = new Set<string>();

  constructor(languages: LanguageTable) {
    this.#languages = languages;
  }

  async build(path: string, options: BuildOptions, site: BuildSite): Promise<BuiltProgram> {
    const source = readSource(path, this.#languages, options.language);
    if (!source.language) return this.#executable(source, options, site);
    try {
      if (options.language === undefined && asksForPython2(source)) throw lackingLanguage(PYTHON_2);
      const bytes = options.sourceBytes ?? (source.language.utf8Only ? asUtf8(source.bytes) : source.bytes);
      return await this.#fromSource(
        { ...source, bytes },
        options.adapt?.(source.language) ?? source.language,
        options,
        site,
      );
    } catch (error) {
      throw error instanceof UsageError ? fileError(path, error.message, 'program') : error;
    }
  }

  async #executable(
    { path, bytes }: Source,
    { ownSource }: BuildOptions,
    { readable, hidden }: BuildSite,
  ): Promise<BuiltProgram> {
    const languages = this.#languages;
    const isOnWindows = process.platform === 'win32';
    const name = isOnWindows ? 'main.exe' : 'main';
    const env = {
      PATH: isOnWindows ? await dllPath(path, !!ownSource) : '/usr/local/bin:/usr/bin:/bin',
      ...languages.cpp.env,
    };
    const files = new Map([[name, bytes]]);
    const digest = (): string => digestOf('executable', [[bytes]]);
    const native = [languages.cpp, languages.rust, languages.go, languages.pascal];
    return {
      path,
      language: 'executable',
      compilerOutput: '',
      digest,
      buildDigest: digest,
      command: (limits) => ({ argv: [`${PROGRAM_FOLDER}/${name}`], files, env, readable, hidden, limits }),
      outOfMemory: new RegExp(native.map(({ outOfMemory }) => outOfMemory).join('|'), 'm'),
      sanitized: false,
      staticMemoryKiB: staticMemoryKiB(bytes),
    };
  }

  async #fromSource(source: Source, language: Language, options: BuildOptions, site: BuildSite): Promise<BuiltProgram> {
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
    const toolchain = await this.#toolchains.of(language);
    if (toolchain.needsFullRights && site.runner.info.sandboxed)
      throw new UsageError(
        `${toolchain.tool} runs on Cygwin or MSYS2, which cannot start in the sandbox: use --no-sandbox`,
      );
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
    const shown = (log: string): string =>
      log.replaceAll(headers.prefix ?? '', '').replaceAll(sourceName(recipe), () => basename(source.path));
    const onError = options.ownSource ? (log: string): void => site.onError?.(shown(log)) : undefined;
    const { files, compilerOutput, hasOptionalFlags, remark }: Build = options.digestsOnly
      ? { files: undefined, compilerOutput: '' }
      : await cachedOrCompiled(recipe, key, { ...site, onError });
    if (!files && language.hook === PYTHON_HOOK && isPython2(source.bytes, compilerOutput))
      throw lackingLanguage(PYTHON_2);
    for (const text of [recipe.toolchain.remark, remark]) {
      if (!text || this.#remarks.has(text)) continue;
      this.#remarks.add(text);
      site.onRemark?.(text);
    }
    const log = shown(compilerOutput);
    return {
      path: source.path,
      language: language.name,
      compilerOutput: files ? log : log + refusalNote(log, source.path, headers),
      digest: () => digest,
      buildDigest: () => key,
      command: files && ((limits) => ({ ...runCommand(recipe, limits), files })),
      outOfMemory: language.outOfMemory === undefined ? undefined : new RegExp(language.outOfMemory, 'm'),
      sanitized: wantsSanitizers && !!hasOptionalFlags,
      staticMemoryKiB: staticMemoryKiB(files?.get('main') ?? files?.get('main.exe')),
    };
  }
}
