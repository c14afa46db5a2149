import { basename, extname } from 'node:path';
import { languageOfExtension } from '../../build/source.ts';
import { BUILT_IN_LANGUAGES } from '../../build/table.ts';
import { type ByteSource, readBytes, readText, textBytes } from '../../core/bytes.ts';
import { isUnbuildable, UsageError } from '../../core/errors.ts';
import type {
  CheckerProtocol,
  DeclaredSolution,
  FormatSource,
  ProgramSource,
  ValidatorProgram,
} from '../../core/program.ts';
import type { Grader } from '../../core/task-types.ts';
import { carriedPart } from '../../files/carried.ts';
import { cleanFile } from '../../files/clean.ts';
import { validatorSource } from '../../inputs/format/carried/validator.ts';
import { parseFormat } from '../../inputs/format/notation/parse.ts';
import { mayNeedCleaning, savedAnswerOf } from '../tests/saved-answer.ts';
import { carriedChecker, carriedValidator } from './carried.ts';
import { graderBytes, isCompiledApart, withHeadersInside } from './export-types.ts';
import type { Export } from './exported.ts';
import type { ExportFiles } from './format.ts';

const TESTLIB = 'testlib.h';

/** A checker or an interactor as one source, with the headers that it needs besides testlib.h. */
export interface SingleSource {
  /** `.cpp` for any C++ source. */
  readonly extension: string;
  readonly source: ByteSource;
  readonly headers: ExportFiles;
}

export function isCpp(file: string): boolean {
  return languageOfExtension(file, BUILT_IN_LANGUAGES) === BUILT_IN_LANGUAGES.cpp;
}

/** Every file that a program is built from. The source that it starts from comes first. */
export function programFiles(from: Export, program: ProgramSource): ExportFiles {
  if (program.flags?.length) throw from.cannot(`the compiler flags of ${basename(program.path)}`);
  if (program.entry === 'run') throw from.cannot('a program with its own build or run script');
  const [path, { companions = [] }] = from.gather(program);
  const others = [...companions].map(([name, content]): [string, ByteSource] => [name, [content]]);
  return new Map([[basename(path), cleanFile(path)], ...others]);
}

/** The declared solutions. A package's authors may have written in a language that tilejudge lacks, which stops nothing. */
export function exportedSolutions(from: Export): DeclaredSolution[] {
  const all = [...(from.problem.solutions?.() ?? [])];
  if (from.problem.origin !== 'package') return all;
  return all.filter(({ program }) => {
    try {
      from.gather(program);
      return true;
    } catch (error) {
      if (!isUnbuildable(error, program.path)) throw error;
      from.notes.add(`Left out: ${error.message}`);
      return false;
    }
  });
}

/** A grader's sources, with the headers that submissions do not get inside them, and then its other headers. */
export function graderFiles(from: Export, grader: Grader): ExportFiles {
  const { sources, headers } = grader;
  return new Map([
    ...sources.map((file) => [file.name, withHeadersInside(from, grader, file, headers)] as const),
    ...headers.map((file) => [file.name, graderBytes(grader, file)] as const),
  ]);
}

/** The file name that a submission must have, for a judge that compiles a C or C++ one apart from the grader. */
export function importedAs(from: Export, grader: Grader): string | undefined {
  const { submissionName: name } = grader;
  if (name === undefined || !(isCpp(name) || extname(name) === '.c')) return name;
  if (!isCompiledApart(grader)) throw from.cannot('a grader that includes the submission');
  return undefined;
}

/** The program's own code: without testlib.h, and without what an earlier export put before it. */
function ownCode(files: ExportFiles): string {
  const texts = [...files].filter(([name]) => name !== TESTLIB).map(([, content]) => readText(content));
  return texts.join('\n').replace(carriedPart('verdict-first'), '');
}

/** Whether the checker or the interactor could give a partial score, as far as its source shows. */
export function mayScorePartly(from: Export): boolean {
  return [from.problem.checker, from.problem.interactor].some((judging) => {
    if (typeof judging !== 'object') return false;
    if (judging.protocol === 'lemon' || judging.protocol === 'syzoj') return true;
    const signs =
      judging.protocol === 'kattis' ? /score(_multiplier)?\.txt/ : /quitp|_pc\b|points |partially correct|["n]score\(/;
    return signs.test(ownCode(programFiles(from, judging.program)));
  });
}

/**
 * Here a testlib program's verdict may be any line of standard error, or only its exit status. Judges read just one of
 * the two, so a program that testlib.h does not end in the one usual way gets code in front that does.
 */
export function withPlainVerdict(files: ExportFiles): ExportFiles {
  const [[name, source]] = files;
  if (files.has(TESTLIB) && !/\b(stderr|cerr|clog|_pc)\b/.test(ownCode(files))) return files;
  if (!isCpp(name) && extname(name) !== '.c') return files;
  const prelude = carriedPart('verdict-first');
  return readText(source).startsWith(prelude)
    ? files
    : new Map(files).set(name, [Buffer.from(prelude), readBytes(source)]);
}

export function singleSource(from: Export, files: ExportFiles): SingleSource {
  const [[name, source], ...others] = files;
  const headers = new Map(others.filter(([other]) => other !== TESTLIB));
  if ([...headers.keys()].some((other) => other.includes('/') || languageOfExtension(other, BUILT_IN_LANGUAGES))) {
    throw from.cannot(`${name}, which is not one source with its headers beside it`);
  }
  return { source, headers, extension: isCpp(name) ? '.cpp' : extname(name) };
}

export function builtInCheckerSource(from: Export, protocol: 'testlib' | 'kattis'): ByteSource {
  const losesMore = (saved: ByteSource): boolean =>
    mayNeedCleaning(saved) && /^\xef\xbb\xbf|\r(?![\r\n])/.test(readBytes(saved).toString('latin1'));
  const source = carriedChecker(
    from.problem,
    protocol,
    from.tests.some((test) => losesMore(savedAnswerOf(test) ?? [])),
  );
  if (!source) throw from.cannot('its way to compare outputs');
  return source;
}

/** The program that gives the verdict, for a judge that knows these protocols. A built-in checker becomes testlib's. */
export function judgingSource(
  from: Export,
  protocols: readonly CheckerProtocol[],
): SingleSource & { protocol: CheckerProtocol } {
  const { checker, interactor } = from.problem;
  const judging = interactor ?? checker;
  if (typeof judging === 'function')
    return {
      protocol: 'testlib',
      extension: '.cpp',
      source: builtInCheckerSource(from, 'testlib'),
      headers: new Map(),
    };
  // These differ from testlib in how they read a partial score.
  const isPlainTestlib =
    !protocols.includes(judging.protocol) && ['polygon', 'hydro'].includes(judging.protocol) && !mayScorePartly(from);
  const protocol = isPlainTestlib ? 'testlib' : judging.protocol;
  if (!protocols.includes(protocol)) {
    const partly = ['polygon', 'hydro'].includes(protocol) ? 'the partial scores of ' : '';
    throw from.cannot(`${partly}a checker or an interactor with the ${protocol} protocol`);
  }
  const files = programFiles(from, judging.program);
  return { protocol, ...singleSource(from, protocol === 'testlib' ? withPlainVerdict(files) : files) };
}

export interface ExportedValidator {
  /** For a note. */
  readonly name: string;
  readonly protocol: ValidatorProgram['protocol'];
  /** Whether it takes arguments, or has its own scripts. */
  readonly isSpecial: boolean;
  /** The source that it starts from comes first. */
  readonly files: () => ExportFiles;
}

/** Every input validator of the problem, for a judge whose validators speak `wanted`. Each format takes those that it can. */
export function exportedValidators(from: Export, wanted: ValidatorProgram['protocol']): ExportedValidator[] {
  const { puzzle, format, validators = [] } = from.problem;
  const carried = (name: string, source: ByteSource): ExportedValidator => ({
    name,
    protocol: wanted,
    isSpecial: false,
    files: () => new Map([[name, source]]),
  });
  function fromFormat({ text, name }: FormatSource): ExportedValidator[] {
    try {
      return [carried('format.cpp', textBytes(validatorSource(parseFormat(text, name), wanted)))];
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      from.notes.add(`No validator is made from the input format: ${error.message}`);
      return [];
    }
  }
  return [
    ...(puzzle && wanted === 'kattis' ? [carried('boards.cpp', carriedValidator(puzzle))] : []),
    ...(format ? fromFormat(format) : []),
    ...validators.map((validator) => ({
      name: basename(validator.program.path),
      protocol: validator.protocol,
      isSpecial:
        validator.program.entry === 'run' ||
        !!validator.args?.length ||
        (wanted === 'kattis' && from.tests.some((test) => test.validatorArgs?.(validator).length)),
      files: () => programFiles(from, validator.program),
    })),
  ];
}
