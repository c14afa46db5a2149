import { realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/shown-path.ts';
import { formatCount } from '../../core/units.ts';
import { type Host, requireSandbox } from '../../exec/host.ts';
import { isFolder } from '../../files/paths.ts';
import { anonymousProblem } from '../../problem/open.ts';
import type { Problem } from '../../problem/problem.ts';
import { addedTests, shareOfTests, type TestsBeside, testsBeside } from '../../problem/tests/beside.ts';
import { type Finder, type Surroundings, sourceFolder } from '../surroundings.ts';

const isSameFolder = (a: string = '', b: string = ''): boolean =>
  isFolder(a) && isFolder(b) && realpathSync(a) === realpathSync(b);

const loneSourceFolder = (programs: readonly string[]): string | undefined =>
  programs?.length === 1 ? sourceFolder(programs) : undefined;

/** Programs that are judged together, such as a.cpp and brute.cpp, must not disagree on their tests. */
function agreed(programs: readonly string[], found: readonly (TestsBeside | undefined)[]): TestsBeside | undefined {
  const keyOf = ({ folder, choice }: TestsBeside): string =>
    JSON.stringify([resolve(folder), choice.files, choice.more?.length]);
  const first = found.find((tests) => tests);
  const other = found.find((tests) => tests && first && keyOf(tests) !== keyOf(first));
  if (!other) return first;
  const names = [first, other].map((tests) => programs[found.indexOf(tests)]).join(' and ');
  throw new UsageError(`${names} have different tests: judge them one at a time, or name a folder with --tests`);
}

function surroundingsOf({ folder, choice, description, limits }: TestsBeside): Surroundings {
  const problem = anonymousProblem(resolve(folder));
  return {
    problem: { ...problem, limits: { ...problem.limits, ...limits } },
    tests: folder,
    testChoice: { ...choice, description: description || undefined },
  };
}

/** What `judge` was told of its tests. */
interface TestRequest {
  readonly programs: readonly string[];
  readonly problem?: unknown;
  readonly tests?: string;
  readonly only?: readonly string[];
}

/** A folder that also holds the source may hold other programs' tests. With `only`, the user chooses among all. */
async function givenTests(
  tests: string,
  request: TestRequest,
  problem: Problem | undefined,
  host: Host,
): Promise<Surroundings> {
  const { programs, only } = request;
  const isShared = !only && isSameFolder(tests, loneSourceFolder(programs));
  const found = isShared ? surroundingsOf(shareOfTests(programs[0], host.languages)) : {};
  if (!problem?.folder || request.problem !== undefined) return found;
  const rules = relative('.', join(problem.folder, 'problem.yaml'));
  const hasPrograms = typeof problem.checker !== 'function' || problem.interactor || problem.validators?.length;
  // Tests are often somebody else's, and naming them is no request to run what came with them.
  if (hasPrograms && !['.', sourceFolder(programs)].some((own) => isSameFolder(own, problem.folder))) {
    await requireSandbox(
      host,
      `the programs of ${rules} only run in the sandbox.`,
      'If you trust them, add --no-sandbox.',
    );
  }
  const description = `${found.testChoice?.description ?? tests}, under the rules of ${rules}`;
  return { ...found, testChoice: { ...found.testChoice, description } };
}

/** A contestant's own tests count beside the samples. Subtasks leave no room for them. */
function problemTests({ id, folder, subtasks }: Problem, request: TestRequest, host: Host): Surroundings {
  const { programs } = request;
  const isInside = !subtasks && isSameFolder(folder, loneSourceFolder(programs));
  const more = isInside ? addedTests(programs[0], host.languages) : [];
  if (more.length === 0 && request.problem !== undefined) return {};
  const added = more.length > 0 ? `, and ${formatCount(more.length)} beside ${basename(programs[0])}` : '';
  return { testChoice: { more, description: `those of the problem ${id}${added}` } };
}

/** The tests of the programs to judge. */
export function testFinder(request: TestRequest): Finder {
  const { programs, tests } = request;
  return async (problem, host) => {
    if (tests !== undefined) return givenTests(tests, request, problem, host);
    if (problem && (problem.origin !== 'folder' || problem.tests)) return {};
    if (problem && isFolder(problem.testsPath ?? '')) return problemTests(problem, request, host);
    const sources = sourceFolder(programs) === undefined ? [] : programs;
    const found = agreed(sources, await Promise.all(sources.map((path) => testsBeside(path, host.languages))));
    if (found || !problem) return found ? surroundingsOf(found) : {};
    const folder = relative('.', shownPath(problem.testsPath ?? ''));
    throw new UsageError(`${problem.id} has no tests: put them in ${folder}/, or make them with gen`, 'file', folder);
  };
}
