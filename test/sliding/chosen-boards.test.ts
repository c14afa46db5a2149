import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { chooseFor } from '../../scripts/choose-tests/problem.ts';
import { solvedCase, startSolver } from '../../scripts/choose-tests/solver.ts';
import { range } from '../../src/core/sequences.ts';
import { packagePath } from '../../src/files/paths.ts';
import { generateTests, judge } from '../../src/index.ts';
import { solution } from '../commands/support.ts';
import { puzzleFolder, spaceOf } from '../problem/folder/support.ts';
import { folderWith } from '../support/files.ts';

const solver = await startSolver();
afterAll(() => solver.close());

async function builtInCases(id) {
  const puzzle = await spaceOf(id);
  const names = readdirSync(packagePath('testdata', id)).filter((name) => name.endsWith('.in'));
  const texts = names.sort().map((name) => readFileSync(packagePath('testdata', id, name), 'utf8'));
  return texts.flatMap(puzzle.parseInput).map((one) => solvedCase(puzzle, one));
}

const member = (settings) => ({ settings: `rows=3 columns=3 maxWork=9000000 estimate=manhattan ${settings}` });

test.each([
  ['p1379', 'astar-ties-left-to-heap.cpp', 'order=udlr tie=heap'],
  ['two-boards', 'first-distance-kept.cpp', 'order=ldur tie=lower-board'],
])('%s: %s passes the drawn tests, and fails the built-in ones where its model does', async (problem, name, style) => {
  const programs = [solution(`WA/${name}`, problem)];
  const drawn = folderWith();
  await generateTests({ problem, seed: 1, out: drawn });
  expect((await judge({ problem, programs, tests: drawn })).submissions[0].verdict).toBe('AC');

  const [{ verdict, tests }] = (await judge({ problem, programs, diagnose: false })).submissions;
  const cases = await builtInCases(problem);
  const { failures } = await solver.run(member(`ask=count search=astar close=push ${style}`), cases);
  expect(verdict).toBe('WA');
  expect(cases.filter((_, index) => tests[index].verdict === 'WA')).toEqual(failures);
});

describe('the tool that chooses boards', () => {
  test.each([
    ['two-boards', 'ask=count order=rdlu search=astar close=pop tie=heap'],
    ['two-boards', 'ask=count order=rdlu search=astar close=reopen tie=newer backwards=1'],
    ['two-boards', 'ask=count order=ludr search=idastar prune=fewest'],
    ['poj1077', 'ask=any-path order=ludr search=astar close=push weightPercent=500'],
    ['hdu3567', 'ask=shortest-path order=ulrd search=breadth-first turn=smaller-layer meet=pop'],
    ['hdu3567', 'ask=first-shortest-path order=dlru search=idastar'],
  ])('finds no fault on %s in a right solver: %s', async (problem, settings) => {
    const cases = await builtInCases(problem);
    expect(await solver.run(member(settings), cases)).toEqual({ tried: cases.length, failures: [] });
  });

  test('keeps every depth, beats the drawn tests, and leaves no known target standing', async () => {
    const puzzle = await spaceOf(puzzleFolder('rows: 2', 'columns: 3', 'goal: 123450', 'testCount: 22'));
    const { cases, heldBack } = await chooseFor(puzzle, { cases: 50, members: 60 }, solver);
    expect(new Set(cases.map(puzzle.depthOf))).toEqual(new Set(range(0, 21)));
    const targets = heldBack.filter(({ isTarget }) => isTarget);
    const caught = (key) => targets.filter((finding) => finding[key]).length;
    expect(caught('caughtByChosen')).toBeGreaterThan(caught('caughtByDrawn'));
    const solved = cases.map((one) => solvedCase(puzzle, one));
    for (const target of targets) expect((await solver.run(target.member, solved)).failures).not.toEqual([]);
  });
});
