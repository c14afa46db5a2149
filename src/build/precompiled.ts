// Parsing bits/stdc++.h is most of the time of a C++ build. So it is precompiled, into a folder that goes first on the
// include path. GCC itself then decides whether to use it: not after a pragma, or a macro that the header mentions.
// In that case it finds a file there that passes the include on. So a program means the same either way.

import type { ChildProcess } from 'node:child_process';
import { join, sep } from 'node:path';
import { digestOf } from '../core/digest.ts';
import { asciiPath } from '../files/ascii-path.ts';
import { isFile } from '../files/paths.ts';
import type { RunnerInfo } from '../runner/runner.ts';
import { headerFolder, INPUT_LIST, inputsOfEntry, startMaking } from './header-cache.ts';
import { compilerJob, type Recipe, sourceName } from './recipe.ts';
import { canLeaveOutParts, namesUnusedParts, withoutParts } from './unused-parts.ts';

const STUB = 'precompiled-header.h';
const STUB_LINE = /precompiled-header\.h:\d+/g;
const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** Only directives may come before it, and no pragma. */
const FIRST_INCLUDE =
  /^(?:\s*#[ \t]*(?:define|undef|if|el|endif)(?:.*\\\n)*.*(?<!\\)\n)*?\s*#[ \t]*include[ \t]*[<"](.+?)[>"]/;
/** Such as /usr/include/, or its c++/12/ or x86_64-linux-gnu/. What follows is the name that a header is included by. */
const SYSTEM_FOLDER = /^.*\/(include|\d[\d.]*|\w+-[\w-]+)\//;
const MAX_PREAMBLE_BYTES = 16_384;
const FOLDER_FLAG = /^(-I|-L|-isystem|-iquote|--include-directory=)(.*)/;

/** Without the program's own sources and folders, so that many programs share one header. */
function sharedFlags({ flags, headers }: Recipe): string[] {
  const isFolderOfFlag = (index: number): boolean => FOLDER_FLAG.exec(flags[index - 1] ?? '')?.[2] === '';
  return flags.filter((flag, index) => !headers.has(flag) && !FOLDER_FLAG.test(flag) && !isFolderOfFlag(index));
}

/** The precompiled header for one recipe, which may not exist yet. */
export class Precompiled {
  readonly #recipe: Recipe;
  readonly #name: string;
  /** Its text, if the program brings it, as with testlib.h. */
  readonly #ownText: Buffer | undefined;
  readonly #leavesOutParts: boolean;
  readonly #runner: RunnerInfo;
  readonly #folder: string;
  #isMissing = false;

  static wantedBy(recipe: Recipe, runner: RunnerInfo): Precompiled | undefined {
    const { language, sourceBytes, flags } = recipe;
    if (!language.precompiled || !language.compile?.includes('{flags}')) return undefined;
    const preamble = sourceBytes.toString('latin1', 0, MAX_PREAMBLE_BYTES).replace(COMMENTS, ' ');
    const [, name = ''] = FIRST_INCLUDE.exec(preamble) ?? [];
    const isWanted =
      language.precompiled.includes(name) && !flags.some((flag) => /^--?(include|imacros)(?!-)/.test(flag));
    return isWanted ? new Precompiled(recipe, name, runner) : undefined;
  }

  private constructor(recipe: Recipe, name: string, runner: RunnerInfo) {
    const { language, toolchain, standard, optionalFlags } = recipe;
    this.#recipe = recipe;
    this.#name = name;
    this.#ownText = recipe.headers.get(name);
    this.#leavesOutParts = !this.#ownText && canLeaveOutParts(recipe);
    this.#runner = runner;
    const settings = [
      name,
      language,
      toolchain.identity,
      standard,
      optionalFlags,
      sharedFlags(recipe),
      runner.sandboxed,
      this.#leavesOutParts,
    ];
    this.#folder = asciiPath(headerFolder(digestOf(settings, this.#ownText && [[this.#ownText]])));
  }

  /** The recipe that uses it, if it is ready and none of the program's own files would take the place of a part of it. */
  applied(): Recipe | undefined {
    const recipe = this.#recipe;
    const inputs = inputsOfEntry(this.#folder, this.#name);
    this.#isMissing = !inputs;
    if (!inputs) return undefined;
    const headers = new Map([...recipe.headers].filter(([name]) => name !== this.#name));
    const isOwn = (name: string): boolean =>
      headers.has(name) || recipe.includeFolders.some((folder) => isFile(join(folder, name)));
    if (inputs.some((path) => isOwn(path.replaceAll(sep, '/').replace(SYSTEM_FOLDER, '')))) return undefined;
    return {
      ...recipe,
      headers,
      flags: [`-I${this.#folder}`, ...recipe.flags],
      included: [...recipe.included, this.#folder],
    };
  }

  /** Whether a build may have failed for what is left out, as when a macro puts one of its names together. */
  mayLack(log: string): boolean {
    return this.#leavesOutParts && namesUnusedParts(log);
  }

  /** The compiler's messages, as they would be without it. */
  hiddenIn(log: string): string {
    const passedOn = `\n                 from ${this.#folder}/${this.#name}:1,`;
    return log
      .replaceAll(passedOn, '')
      .replaceAll(`${this.#folder}/`, '')
      .replaceAll(STUB_LINE, () => sourceName(this.#recipe));
  }

  /** Gives the process that makes it, unless it is there, or is being made already. */
  makeLater(): ChildProcess | undefined {
    // It may have been made during this build.
    if (!this.#isMissing || inputsOfEntry(this.#folder, this.#name)) return undefined;
    const [recipe, name, ownText] = [this.#recipe, this.#name, this.#ownText];
    const include = `#include "${name}"\n`;
    const job = compilerJob(
      {
        ...recipe,
        language: { ...recipe.language, source: STUB, keepsName: false },
        sourceBytes: Buffer.from(this.#leavesOutParts ? withoutParts(include) : include),
        headers: new Map(ownText && [[name, ownText]]),
        flags: [...sharedFlags(recipe), '-c', '-MD', '-MF', INPUT_LIST],
        included: [],
        readable: [],
      },
      1,
    );
    const { backend, sandboxed: sandbox } = this.#runner;
    const text = ownText ?? Buffer.from(`#include_next <${name}>\n`);
    return startMaking({ job, runner: { backend, sandbox }, folder: this.#folder, name, text });
  }
}
