// The keys of problem.yaml that name the problem's own programs.

import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import * as v from 'valibot';
import { builtInChecker, CHECKER_NAMES } from '../../../checkers/index.ts';
import type { Checker } from '../../core/checker.ts';
import {
  CHECKER_PROTOCOLS,
  type CheckerProgram,
  type FormatSource,
  type GeneratorCall,
  type ProgramCall,
  type ProgramSource,
} from '../../core/program.ts';
import { shownPath } from '../../core/shown-path.ts';
import { formatCount } from '../../core/units.ts';
import { problemPath } from '../../files/paths.ts';
import { listOf, oneOf, parsed, plainName, section, text, words } from '../../files/yaml/fields.ts';
import { isFormatText, readFormatFile } from '../../inputs/format/file.ts';

const MAX_SEEDS = 100_000;

type Schema<Output> = v.GenericSchema<unknown, Output>;

export function pathIn(folder: string): v.GenericSchema<string, string> {
  return parsed((written) => problemPath(folder, written));
}

interface WrittenProgram extends Pick<ProgramSource, 'language' | 'std' | 'flags'> {
  readonly program: string;
  readonly include?: readonly string[];
}

function programKeys(folder: string): { [Key in keyof WrittenProgram]-?: Schema<WrittenProgram[Key]> } {
  return {
    program: pathIn(folder),
    include: v.optional(listOf(pathIn(folder))),
    language: v.optional(text()),
    std: v.optional(text()),
    flags: v.optional(words()),
  };
}

function sourceOf({ program, include, language, std, flags }: WrittenProgram): ProgramSource {
  return { path: program, includeFolders: include, language, std, flags };
}

/** A path alone stands for `program` with no other keys. */
function programField<Written, Output>(keys: Schema<Written>, convert: (written: Written) => Output): Schema<Output> {
  const expand = (value: unknown): unknown => (typeof value === 'string' ? { program: value } : value);
  return v.pipe(v.unknown(), v.transform(expand), keys, v.transform(convert));
}

export function referenceField(folder: string): Schema<ProgramSource> {
  return programField(section(programKeys(folder)), sourceOf);
}

/** A program that speaks one of `protocols`: by default the first. */
export function speakerField<const Protocol extends string>(
  folder: string,
  protocols: readonly Protocol[],
): Schema<ProgramCall & { protocol: Protocol }> {
  return programField(
    section({ ...programKeys(folder), protocol: v.optional(oneOf(protocols)), args: v.optional(words()) }),
    (written) => ({ program: sourceOf(written), args: written.args, protocol: written.protocol ?? protocols[0] }),
  );
}

export function checkerField(folder: string, value: unknown): Schema<Checker | CheckerProgram> {
  const isName = typeof value === 'string' && (/^float:/.test(value) || CHECKER_NAMES.includes(value));
  if (!isName && (typeof value !== 'string' || /[./\\]/.test(value) || (value && existsSync(join(folder, value))))) {
    return speakerField(folder, CHECKER_PROTOCOLS);
  }
  return parsed((name) => {
    const checker = builtInChecker(name);
    if (!checker) throw new Error(`"${name}" is not one of ${CHECKER_NAMES.join(', ')}, nor a program's path`);
    return checker;
  });
}

function parseSeeds(written: string): number[] {
  const [, first, last = first] = /^(\d{1,15})(?:\s*\.\.\s*(\d{1,15}))?$/.exec(written) ?? [];
  const length = Number(last) - Number(first) + 1;
  if (!(length >= 1)) throw new Error(`"${written}" is neither a seed nor a range of them, such as 1..10`);
  if (length > MAX_SEEDS) throw new Error(`a range may hold ${formatCount(MAX_SEEDS)} seeds`);
  return Array.from({ length }, (_, index) => Number(first) + index);
}

/** One entry, which stands for a call with each of its seeds. */
export function generatorField(folder: string): Schema<GeneratorCall[]> {
  const range = parsed(parseSeeds);
  const seeds = v.lazy((value) => (Array.isArray(value) ? listOf(range) : range));
  const keys = section({
    ...programKeys(folder),
    name: v.optional(plainName('small')),
    args: v.optional(words(), []),
    seeds: v.optional(seeds),
  });
  return programField(keys, (written) => {
    const program = sourceOf(written);
    const { name = parse(program.path).name, args } = written;
    if (!written.seeds) return [{ program, testName: name, args }];
    return written.seeds
      .flat()
      .map((seed) => ({ program, testName: `${name}-${seed}`, args: [`${seed}`, ...args], seeded: true }));
  });
}

/** The path of an input format, or the format itself. */
export function formatField(folder: string): Schema<FormatSource> {
  const inline = parsed((written) => ({
    name: `the "input" of ${shownPath(join(folder, 'problem.yaml'))}`,
    text: written,
  }));
  return v.lazy((value) => (isFormatText(String(value)) ? inline : v.pipe(pathIn(folder), parsed(readFormatFile))));
}
