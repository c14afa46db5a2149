import { basename } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { fileError, UsageError } from '../core/errors.ts';
import type { Limits } from '../core/limits.ts';
import { type Command, PROGRAM_FOLDER } from '../runner/runner.ts';
import type { Build } from './build-cache.ts';
import { cachedOrCompiled } from './compile.ts';
import { dllPath } from './dll-path.ts';
import { refusalNote } from './headers.ts';
import { PYTHON_HOOK } from './hooks/python.ts';
import { isPython2, lackingLanguage, PYTHON_2 } from './lacking.ts';
import type { Language } from './language.ts';
import type { BuildOptions, BuildSite } from './options.ts';
import { planBuild } from './plan.ts';
import { runCommand, sourceName } from './recipe.ts';
import { asksForPython2, readSource, type Source } from './source.ts';
import { asUtf8 } from './source-text.ts';
import { staticMemoryKiB } from './static-memory.ts';
import type { LanguageTable } from './table.ts';
import { Toolchains } from './toolchain.ts';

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
    const toolchain = await this.#toolchains.of(language);
    if (toolchain.needsFullRights && site.runner.info.sandboxed)
      throw new UsageError(
        `${toolchain.tool} runs on Cygwin or MSYS2, which cannot start in the sandbox: use --no-sandbox`,
      );
    const { recipe, headers, digest, key } = planBuild(source, language, toolchain, options, site);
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
      sanitized: recipe.wantsSanitizers && !!hasOptionalFlags,
      staticMemoryKiB: staticMemoryKiB(files?.get('main') ?? files?.get('main.exe')),
    };
  }
}
