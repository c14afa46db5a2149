import { mkdirSync } from 'node:fs';
import { extname, parse } from 'node:path';
import type { Limits } from '../core/limits.ts';
import { KIB } from '../core/units.ts';
import { cachePath } from '../files/paths.ts';
import { type Command, PROGRAM_FOLDER } from '../runner/runner.ts';
import { type JavaNames, javaNames } from './java-names.ts';
import type { Language } from './language.ts';
import { expandText, expandWords, type Placeholders } from './placeholders.ts';
import type { CompilerJob } from './run-compiler.ts';
import { MAX_PROGRAM_BYTES } from './source.ts';
import { BUILT_IN_LANGUAGES } from './table.ts';
import type { Toolchain } from './toolchain.ts';

const COMPILE_LIMITS: Limits = { timeMs: 60_000, memoryKiB: 2 * KIB * KIB, outputBytes: MAX_PROGRAM_BYTES };
/** Java accepts no larger stack. */
const MAX_STACK_KIB = 1024 * 1024;

/** Everything that decides how one source is built and started. */
export interface Recipe {
  readonly language: Language;
  readonly toolchain: Toolchain;
  /** The user's name for the source. */
  readonly fileName: string;
  readonly sourceBytes: Buffer;
  readonly headers: ReadonlyMap<string, Buffer>;
  readonly standard: string;
  readonly flags: readonly string[];
  readonly optionalFlags: readonly string[];
  /** The optional flags are the sanitizers'. */
  readonly wantsSanitizers: boolean;
  /** Where the compiler looks for headers, besides the system's folders. */
  readonly includeFolders: readonly string[];
  /** What only the compiler may read. */
  readonly included: readonly string[];
  readonly readable: readonly string[];
  readonly hidden: readonly string[];
}

function sourceValues({ sourceBytes }: Recipe): Placeholders {
  const names = (): JavaNames => javaNames(sourceBytes.toString());
  return { publicClass: (): string => names().publicClass, mainClass: (): string => names().mainClass };
}

export function sourceName(recipe: Recipe): string {
  const { language, fileName } = recipe;
  // A compiler would take the others for an option, or for a file of options.
  const isKept = language.keepsName && language.extensions.includes(extname(fileName)) && !/^[-@]/.test(fileName);
  // On Windows it reads names in the system's code page, which may lack their letters, and prints them so too.
  const isReadable = process.platform !== 'win32' || /^[ -~]*$/.test(fileName);
  return isKept && isReadable ? fileName : expandText(language.source, sourceValues(recipe));
}

function command(
  recipe: Recipe,
  words: readonly string[],
  limits: Limits,
  cache: () => string,
  isFrugal: boolean = false,
): Command {
  const { toolchain, language } = recipe;
  const values: Placeholders = {
    ...toolchain.values,
    ...sourceValues(recipe),
    source: sourceName(recipe),
    build: PROGRAM_FOLDER,
    cache,
    std: recipe.standard,
    flags: recipe.flags,
    optionalFlags: expandWords(recipe.optionalFlags, toolchain.values),
    hook: language.hook?.name ?? [],
    // An entry that changes only `compile` leaves the hook out.
    hookClass: language.hook && language.compile?.includes('{hook}') ? parse(language.hook.name).name : [],
    memoryMiB: Math.ceil(limits.memoryKiB / 1024),
    // A collector that aims at the limit itself overshoots it.
    heapMiB: Math.ceil((0.8 * limits.memoryKiB) / 1024),
    stackKiB: Math.min(limits.memoryKiB, MAX_STACK_KIB),
  };
  const frugalFlags = isFrugal ? expandWords(language.frugalFlags ?? [], values) : [];
  const variables = {
    ...language.env,
    ...(isFrugal && language.frugalEnv),
    ...(recipe.wantsSanitizers && language.sanitizerEnv),
  };
  const env = Object.entries(variables).map(([name, value]) => [name, expandText(value, values)]);
  return {
    argv: expandWords(words, { ...values, frugalFlags }),
    env: { PATH: toolchain.searchPath, ...Object.fromEntries(env) },
    readable: [...toolchain.readable, ...recipe.readable],
    hidden: recipe.hidden,
    limits,
  };
}

/** What the compiler starts with, and all that a language without one needs. */
export function sourceFiles(recipe: Recipe): Map<string, Buffer> {
  const { hook } = recipe.language;
  const hooks = hook ? [[hook.name, Buffer.from(hook.text)] as const] : [];
  return new Map([...hooks, ...recipe.headers, [sourceName(recipe), recipe.sourceBytes]]);
}

export function compilerJob(recipe: Recipe, timeFactor: number): CompilerJob {
  const limits = { ...COMPILE_LIMITS, timeMs: COMPILE_LIMITS.timeMs * Math.max(1, timeFactor) };
  const writable: string[] = [];
  const base = command(recipe, recipe.language.compile ?? [], limits, () => {
    writable[0] = cachePath('toolchains', recipe.language.name.replace(/\W/g, '_'));
    mkdirSync(writable[0], { recursive: true, mode: 0o700 });
    return writable[0];
  });
  return {
    command: { ...base, writable, readable: [...base.readable, ...recipe.included] },
    inputs: sourceFiles(recipe),
  };
}

export function runCommand(recipe: Recipe, limits: Limits): Command {
  const { run, frugalEnv } = recipe.language;
  const frugal = (within: Limits): Command => command(recipe, run, within, () => '', true);
  const canBeFrugal = frugalEnv !== undefined || run.includes('{frugalFlags}');
  const isPlainPython =
    recipe.language === BUILT_IN_LANGUAGES.python && recipe.flags.length + recipe.headers.size === 0;
  return { ...command(recipe, run, limits, () => ''), isPlainPython, ...(canBeFrugal && { frugal }) };
}
