import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { readBytes } from '../core/bytes.ts';
import { digestOf } from '../core/digest.ts';
import { UsageError } from '../core/errors.ts';
import { listFiles } from '../files/walk.ts';
import { leftFile } from '../runner/files.ts';
import type { Runner } from '../runner/runner.ts';
import { withAllHeaders } from './all-headers.ts';
import { type Build, cacheBuild, cachedBuild } from './build-cache.ts';
import { waitForMaker } from './header-cache.ts';
import { Precompiled } from './precompiled.ts';
import { compilerJob, type Recipe, sourceFiles } from './recipe.ts';
import { runCompiler } from './run-compiler.ts';
import { nextStandard, refusesStandard, standardRemark } from './standards.ts';
import { missingToolchain } from './toolchain.ts';

const LINKER_FAILED = /ld returned|linker command failed/;

export interface CompileSite {
  readonly runner: Runner;
  readonly timeFactor: number;
  readonly signal?: AbortSignal;
  /** More builds like it follow. So it gives its job to making a precompiled header, which would otherwise come late. */
  readonly isOneOfMany?: boolean;
  /** Gets a compile error early, if other standards are about to be tried. */
  readonly onError?: (compilerOutput: string) => void;
}

interface Compiled extends Build {
  /** For a failure: an error in the source, a broken limit, a standard that is too new for the compiler, or none of these. */
  readonly fault?: 'source' | 'limit' | 'standard' | 'unknown';
}

function collectFiles(folder: string): Map<string, Uint8Array> {
  const files = listFiles(folder, { followsLinks: false }).map(
    ({ path }) => [path, leftFile(join(folder, path))] as const,
  );
  return new Map(files.flatMap(([path, file]) => (file ? [[path, readBytes(file)]] : [])));
}

async function compileOnce(recipe: Recipe, site: CompileSite): Promise<Compiled> {
  const job = compilerJob(recipe, site.timeFactor);
  const [compiler] = job.command.argv;
  if (isAbsolute(compiler) && !existsSync(compiler)) throw missingToolchain(recipe.language, compiler);
  const { made, log, brokeLimit } = await runCompiler(job, site, collectFiles);
  if (made) return { files: made, compilerOutput: log, hasOptionalFlags: recipe.optionalFlags.length > 0 };
  const mended = withAllHeaders(recipe, log);
  if (mended) return compileOnce(mended, site);
  const isTooNew = nextStandard(recipe.standard) && refusesStandard(log, recipe.standard);
  if (isTooNew) return { files: undefined, compilerOutput: log, fault: 'standard' };
  const { sourceError } = recipe.language;
  const isInSource = sourceError !== undefined && new RegExp(sourceError, 'm').test(log);
  return { files: undefined, compilerOutput: log, fault: brokeLimit ? 'limit' : isInSource ? 'source' : 'unknown' };
}

/** With a precompiled header, if one is ready. Otherwise one is made afterwards, for the next build. */
async function compileQuickly(recipe: Recipe, site: CompileSite): Promise<Compiled> {
  const header = Precompiled.wantedBy(recipe, site.runner.info);
  let quick = header?.applied();
  const maker = site.isOneOfMany ? header?.makeLater() : undefined;
  if (maker) {
    await waitForMaker(maker, site.signal);
    quick = header?.applied();
  }
  if (header && quick) {
    const result = await compileOnce(quick, site);
    // The header may have been evicted meanwhile, or be damaged.
    const isInDoubt = result.fault === 'unknown' && !LINKER_FAILED.test(result.compilerOutput);
    const log = header.hiddenIn(result.compilerOutput);
    if (!isInDoubt && (result.files || !header.mayLack(log))) return { ...result, compilerOutput: log };
  }
  const result = await compileOnce(recipe, site);
  if (result.files || result.fault === 'source') header?.makeLater();
  return result;
}

function probeOf(recipe: Recipe, probe: string): Recipe {
  // The program's other sources are named among the flags.
  const flags = recipe.flags.filter((flag) => !recipe.headers.has(flag));
  return { ...recipe, flags, sourceBytes: Buffer.from(probe), headers: new Map() };
}

/** Names a note in the cache that this toolchain cannot use the optional flags. It lasts a day, as that may be mended. */
function refusalKey({ toolchain, optionalFlags, flags }: Recipe): string {
  return digestOf([toolchain.identity, optionalFlags, flags, new Date().toDateString()]);
}

/** A failure is returned only if the source is to blame for it. A broken toolchain is a UsageError. */
async function compile(recipe: Recipe, site: CompileSite): Promise<Compiled> {
  const { probe, name } = recipe.language;
  const hasOptions = recipe.optionalFlags.length > 0 && !cachedBuild(refusalKey(recipe));
  const first = hasOptions ? await compileQuickly(recipe, site) : undefined;
  if (first && first.fault !== 'unknown') return first;
  // Either the toolchain or this program may be unable to use them: a static link cannot hold 2 GiB of arrays.
  const plain = { ...recipe, optionalFlags: [] };
  const result = await compileQuickly(plain, site);
  if (probe === undefined) return result;
  if (result.fault === 'unknown') {
    const { files, compilerOutput: log } = await compileOnce(probeOf(plain, probe), site);
    if (files) return result;
    throw new UsageError(
      `the ${name} toolchain cannot build even an empty program with these settings:\n${log}`.trim(),
    );
  }
  if (first && result.files) {
    const probed = await compileOnce(probeOf(recipe, probe), site);
    if (probed.fault === 'unknown') await cacheBuild(refusalKey(recipe), probed);
  }
  return result;
}

/** Makes the attempt with the recipe's standard, or else with the newest before it that the compiler knows. */
async function underKnownStandard(recipe: Recipe, attempt: (recipe: Recipe) => Promise<Compiled>): Promise<Compiled> {
  for (let { standard } = recipe; ; ) {
    const compiled = await attempt({ ...recipe, standard });
    const next = compiled.fault === 'standard' && nextStandard(standard);
    if (!next) return { ...compiled, remark: standardRemark(recipe.standard, standard) };
    standard = next;
  }
}

/** The standards that are worth a try after this failure. */
function suggestedStandards({ language, standard }: Recipe, { fault, compilerOutput }: Compiled): string[] {
  const isSuggested = fault !== 'limit' && new RegExp(language.standardClue ?? '', 'm').test(compilerOutput);
  return isSuggested ? (language.otherStandards ?? []).filter((other) => other !== standard) : [];
}

async function standardHint(recipe: Recipe, standards: readonly string[], site: CompileSite): Promise<string> {
  for (const standard of standards) {
    const plain = { ...recipe, standard, optionalFlags: [] };
    const { files, remark } = await underKnownStandard(plain, (known) => compileOnce(known, site));
    if (files && !remark) return `It does not compile as ${recipe.standard}, but does with --std ${standard}.\n`;
  }
  return '';
}

export async function cachedOrCompiled(recipe: Recipe, key: string, site: CompileSite): Promise<Build> {
  if (!recipe.language.compile) return { files: sourceFiles(recipe), compilerOutput: '' };
  const cached = cachedBuild(key);
  if (cached) return cached;
  const compiled = await underKnownStandard(recipe, (known) => compile(known, site));
  const standards = compiled.files ? [] : suggestedStandards(recipe, compiled);
  if (standards.length > 0) site.onError?.(compiled.compilerOutput);
  const hint = await standardHint(recipe, standards, site);
  const build = { ...compiled, compilerOutput: hint + compiled.compilerOutput };
  // Any other failure may pass with no change to the key, as when a missing library is installed.
  if (build.files || build.fault === 'source') await cacheBuild(key, build);
  return build;
}
