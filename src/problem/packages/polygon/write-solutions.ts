import { basename } from 'node:path';
import type { DeclaredSolution, Expectation } from '../../../core/program.ts';
import { exportedSolutions, programFiles } from '../export-programs.ts';
import type { Export } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { FAILURES, spelledOut } from '../spelled-out.ts';
import { xmlLines } from '../xml.ts';
import { typeOf } from './programs.ts';
import { TAGS } from './solutions.ts';

/** The first tag, and so the most telling, that is true of whatever meets the expectation. */
function tagOf({ required, tolerated, endsAtFailure }: Expectation): string | undefined {
  const mustFail = required.length > 0 && !required.includes('AC');
  const possible = [...required, ...(endsAtFailure && mustFail ? FAILURES : tolerated)].filter((each) => each !== 'AC');
  const holds = ([needed, others]: [Expectation['required'], Expectation['tolerated']]): boolean =>
    possible.every((each) => needed.includes(each) || others.includes(each)) &&
    (needed.length === 0 || (mustFail && required.every((each) => needed.includes(each))));
  return [...TAGS].find(([tag, rule]) => tag !== 'main' && holds(rule))?.[0];
}

/** Polygon has no tag for a score, only for what happens in each group. */
function tagsOf(from: Export, solution: DeclaredSolution): { tag: string | undefined; extras: string[][] } {
  const { whole, parts, isFull, losesPoints } = spelledOut(from, solution);
  const extras = (from.isScored ? from.groups : []).flatMap(({ number, tests }) => {
    const own = parts.filter(
      (part) => part.tests.length === tests.length && tests.every(({ name }) => part.tests.includes(name)),
    );
    const tag = own.map(tagOf).find(Boolean);
    return tag ? [xmlLines('extra-tag', { group: number, tag })] : [];
  });
  const fails = losesPoints || parts.some(({ required }) => required.length > 0 && !required.includes('AC'));
  const tag = whole.map(tagOf).find(Boolean) ?? (isFull ? 'accepted' : fails ? 'rejected' : undefined);
  return { tag, extras };
}

/** Returns the element of each. The reference, or else the first accepted one, is the main solution. */
export function writeSolutions(from: Export, files: ExportFiles): string[][] {
  const { reference } = from.problem;
  const declared = exportedSolutions(from);
  const main = reference && {
    name: basename(reference.path),
    program: reference,
    expectations: [{ required: [], tolerated: [] }],
  };
  const all = main ? [main, ...declared.filter(({ program }) => program.path !== main.program.path)] : declared;
  const leftOut: string[] = [];
  let hasMain = false;
  const elements = all.flatMap((solution) => {
    const { tag, extras } = tagsOf(from, solution);
    const [[own, source], ...others] = programFiles(from, { ...solution.program, flags: [] });
    const type = typeOf({ ...solution.program, path: own });
    if (!tag || !type || solution.program.flags?.length || others.some(([name]) => !files.has(`files/${name}`))) {
      leftOut.push(solution.name);
      return [];
    }
    let path = `solutions/${own}`;
    while (files.has(path)) path = path.replace('/', '/_');
    files.set(path, source);
    const isMain = tag === 'accepted' && !hasMain;
    hasMain ||= isMain;
    const content = [xmlLines('source', { path, type }), extras.length > 0 ? xmlLines('extra-tags', {}, extras) : []];
    return [xmlLines('solution', { tag: isMain ? 'main' : tag }, content)];
  });
  if (leftOut.length > 0)
    from.notes.add(
      `Left out, for their language, their flags, their several files or what is expected of them: ${leftOut.join(', ')}.`,
    );
  if (!hasMain) from.notes.add('Polygon requires a main solution, and the problem has no accepted one.');
  return elements;
}
