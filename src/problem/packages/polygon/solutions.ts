// What each solution's tags say that it gets.

import type { DeclaredSolution, Expectation } from '../../../core/program.ts';
import type { Package } from '../package.ts';
import { onPypy } from '../pypy.ts';
import { FAILURES } from '../spelled-out.ts';
import type { XmlElement } from '../xml.ts';
import { programOf } from './programs.ts';

/** For each tag: the verdicts of which one must occur, and those that may besides AC. */
export const TAGS: ReadonlyMap<string, [Expectation['required'], Expectation['tolerated']]> = new Map([
  ['main', [[], []]],
  ['accepted', [[], []]],
  ['wrong-answer', [['WA', 'PC'], []]],
  ['presentation-error', [['WA'], []]],
  ['time-limit-exceeded', [['TLE'], []]],
  ['memory-limit-exceeded', [['MLE'], []]],
  ['time-limit-exceeded-or-accepted', [[], ['TLE']]],
  ['time-limit-exceeded-or-memory-limit-exceeded', [['TLE', 'MLE'], []]],
  ['rejected', [FAILURES, []]],
  ['failed', [['JE'], ['WA']]],
]);

const ANY_VERDICT = ['AC' as const, ...FAILURES];

type GroupedTests = readonly { readonly name: string; readonly group: string }[];

function expectationOf(tagged: XmlElement): Expectation | undefined {
  const tag = tagged.required('tag');
  if (tag === 'do-not-run') return undefined;
  const [required, tolerated] = TAGS.get(tag) ?? [];
  if (!required || !tolerated) throw tagged.unsupported(`the tag ${tag}`);
  return { required, tolerated: ['AC', ...tolerated] };
}

/** An extra tag speaks for its group or testset. What the main tag requires may occur there too. */
function expectationsOf(solution: XmlElement, testsetName: string, tests: GroupedTests): Expectation[] {
  const main = expectationOf(solution);
  const extras = solution.all('extra-tags/extra-tag').flatMap((extra) => {
    if ((extra.attribute('testset') ?? testsetName) !== testsetName) return [];
    const names = tests.filter(({ group }) => group === (extra.attribute('group') ?? group)).map(({ name }) => name);
    return names.length > 0 ? [{ own: expectationOf(extra), names }] : [];
  });
  if (!main || extras.length === 0) return main ? [main] : [];
  const others = tests.map(({ name }) => name).filter((name) => !extras.some(({ names }) => names.includes(name)));
  const allowed = [...main.required, ...main.tolerated];
  return [
    { required: main.required, tolerated: ANY_VERDICT },
    ...(others.length > 0 ? [{ required: [], tolerated: allowed, tests: others }] : []),
    ...extras.flatMap(({ own, names }) => (own ? [{ ...own, tests: names }] : [])),
  ];
}

export function readSolutions(
  folder: Package,
  root: XmlElement,
  testsetName: string,
  tests: GroupedTests,
): DeclaredSolution[] {
  return root.all('assets/solutions/solution').flatMap((solution) => {
    const expectations = expectationsOf(solution, testsetName, tests);
    if (expectations.length === 0) return [];
    const [source, program] = [solution.one('source'), programOf(folder, root, solution)];
    const type = source.attribute('type') ?? '';
    return {
      name: source.required('path'),
      program: type.includes('pypy3') ? onPypy(program) : program,
      expectations,
      otherCompiler: type.startsWith('cpp.ms2') || type === 'cpp.ms' ? 'Visual C++' : undefined,
    };
  });
}
