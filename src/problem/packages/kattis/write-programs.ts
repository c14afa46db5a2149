import { basename } from 'node:path';
import { tokenOptionsOf } from '../../../../checkers/support/token-rule.ts';
import type { CheckerProtocol } from '../../../core/program.ts';
import { carriedAdapter } from '../carried.ts';
import {
  builtInCheckerSource,
  exportedValidators,
  isCpp,
  mayScorePartly,
  programFiles,
  withPlainVerdict,
} from '../export-programs.ts';
import type { Export } from '../exported.ts';
import type { ExportFiles } from '../format.ts';

export const ADAPTER = 'testlib-adapter.cpp';

export function addFolder(files: ExportFiles, path: string, contents: ExportFiles): void {
  for (const [name, content] of contents) files.set(`${path}/${name}`, content);
}

/** A program's files, with an adapter if it speaks testlib's protocol. Undefined if none can make it speak Kattis's. */
function speakingKattis(role: string, contents: ExportFiles, protocol: CheckerProtocol): ExportFiles | undefined {
  if (protocol === 'kattis') return contents;
  const [entry] = contents.keys();
  if (!['testlib', 'hydro', 'polygon'].includes(protocol) || !isCpp(entry)) return undefined;
  return (role === 'validator' ? contents : withPlainVerdict(contents)).set(ADAPTER, carriedAdapter(role));
}

/** The files of the output validator, unless the default one will do, and its flags. */
export function outputValidatorOf(from: Export): { contents?: ExportFiles; flags: string[] } {
  const { interactor, checker, passes } = from.problem;
  if (passes && passes.style !== 'kattis') throw from.cannot(`passes that follow each other as on ${passes.style}`);
  const judging = interactor ?? checker;
  const { ignoreCase, spaceSensitive, tolerance } = tokenOptionsOf(judging) ?? {};
  // The default validator may reject an error of exactly the tolerance, which `float` accepts.
  if (tokenOptionsOf(judging) && (!tolerance || tolerance.likeKattis)) {
    const bounds = tolerance
      ? (['absolute', 'relative'] as const).flatMap((kind) => [`float_${kind}_tolerance`, `${tolerance[kind]}`])
      : [];
    return {
      flags: [
        ...(ignoreCase ? [] : ['case_sensitive']),
        ...(spaceSensitive ? ['space_change_sensitive'] : []),
        ...bounds,
      ],
    };
  }
  if (typeof judging === 'function')
    return { contents: new Map([['checker.cpp', builtInCheckerSource(from, 'kattis')]]), flags: [] };
  const isPassFail = judging.protocol === 'kattis' && from.groups.length === 1 && from.groups[0].scoring === 'min';
  if (!isPassFail && mayScorePartly(from)) throw from.cannot("a checker's partial scores");
  if (judging.protocol !== 'kattis') from.allowOnly('interactor', 'stopOnFailure', 'graders', 'outputOnly', 'passes');
  from.requireStd('the newest C++');
  const role = interactor ? 'interactor' : 'checker';
  const contents = speakingKattis(role, programFiles(from, judging.program), judging.protocol);
  if (!contents)
    throw from.cannot(`${basename(judging.program.path)}, which speaks neither Kattis's protocol nor testlib's in C++`);
  if (new Set(from.tests.map(({ checkerArgs = [] }) => checkerArgs.join(' '))).size > 1)
    throw from.cannot("a checker's arguments that differ between tests");
  return { contents, flags: [...(judging.args ?? []), ...(from.tests[0].checkerArgs ?? [])] };
}

/** Returns how many were written. */
export function writeInputValidators(from: Export, files: ExportFiles): number {
  let count = 0;
  for (const validator of exportedValidators(from, 'kattis')) {
    const contents = validator.isSpecial
      ? undefined
      : speakingKattis('validator', validator.files(), validator.protocol);
    if (contents) addFolder(files, `input_validators/validator${++count}`, contents);
    else from.notes.add(`The validator ${validator.name} is left out: it takes arguments, has scripts, or is not C++.`);
  }
  return count;
}
