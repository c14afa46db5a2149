import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assertSolver, formatBoard, fuzz, oracleFor } from '../../src/index.ts';
import { formatReport } from '../../src/report/text.ts';
import { FRUGALLY, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { cProgram } from '../support/judging.ts';
import { boardsAt, oracle, shell, solution, solverThat } from './support.ts';

const SCATTERED_BUG = solverThat("if (bound > 6 && text[0] == '7' && text[8] < '4') bound++;");
const fuzzA = (...args: string[]) => ['fuzz', 'a.cpp', ...FRUGALLY, ...args];
const hasScatteredBug = (board: string) => board[0] === '7' && board[8] < '4';
const rightSolver = (start, goal) => oracleFor(goal).distance(start);

test('with no program, the reference agrees with the oracle', async () => {
  const { report, exitCode } = await tilejudgeJson(['fuzz', '--runs', '2000', '--seed', '3']);
  expect(report).toMatchObject({ formatVersion: 1, verdict: 'AC', runs: 2000, failures: 0, counterexample: null });
  expect(exitCode).toBe(0);
});

test('a broken function is caught, and the error says how to replay', async () => {
  const forgetsSolved = (start, goal) => rightSolver(start, goal) || 2;
  await expect(assertSolver(forgetsSolved, { seed: 5 })).rejects.toThrow(/depth 0: returned 2[\s\S]*seed: 5, runs: 1/);
  expect(await assertSolver(rightSolver)).toMatchObject({ verdict: 'AC', runs: 1000 });
});

test('a function meets unsolvable pairs and other goals where the problem has them', async () => {
  const solver = (start, goal) => Math.max(0, rightSolver(start, goal));
  const { counterexample } = await fuzz({ solver, problem: 'two-boards', seed: 1 });
  expect(counterexample).toMatchObject({ verdict: 'WA', expected: '-1\n', provenSmallest: false });
});

test('a throw is RE, and shrinking keeps that verdict past smaller wrong answers', async () => {
  let hasThrown = false;
  function solver(start, goal) {
    const moves = rightSolver(start, goal);
    hasThrown ||= moves >= 9;
    if (moves >= 9) throw new Error('too deep');
    return hasThrown ? -1 : moves;
  }
  const { counterexample } = await fuzz({ solver, seed: 1 });
  expect(counterexample).toMatchObject({ verdict: 'RE', expected: '9\n', provenSmallest: true, clearedDepth: 8 });
});

test.each([1, 2, 3, 4, 5, 6])('a proof agrees with brute force, for scattered bug %i', async (seed) => {
  const fails = (board: string) => Number(board) % (99 * seed + 2) === 3;
  const solver = (start, goal) => rightSolver(start, goal) + Number(fails(formatBoard(start)));
  const { counterexample } = await fuzz({ solver, seed, runs: 50_000 });
  const leastDepth = Array.from({ length: 17 }, (_, depth) => depth).find((depth) => boardsAt(depth).some(fails));
  expect(counterexample).toMatchObject({ provenSmallest: true, cases: [{ depth: leastDepth }] });
  expect(fails(counterexample.input.trim())).toBe(true);
});

test.each([0, 1, 30, 300])('a budget of %i runs is kept, and nothing is claimed beyond it', async (shrinkRuns) => {
  const seen = new Set();
  function solver(start, goal) {
    seen.add(formatBoard(start));
    return Math.min(rightSolver(start, goal), 19);
  }
  const { counterexample } = await fuzz({ solver, seed: 1, shrinkRuns });
  expect(counterexample).toMatchObject({ provenSmallest: false, shrinkRuns, shrinkCutShortBy: 'runs' });
  for (let depth = 0; depth <= (counterexample.clearedDepth ?? -1); depth++) {
    expect(boardsAt(depth).filter((board) => !seen.has(board))).toEqual([]);
  }
});

test('one seed gives one finding and status 1 on any number of jobs', async () => {
  const cwd = folderWith({ 'a.cpp': SCATTERED_BUG });
  const findings = [];
  for (const jobs of ['1', '2', '7']) {
    const args = fuzzA('--seed', '9', '--runs', '5000', '--shrink-runs', '150', '--no-save', '--jobs', jobs);
    const { report, exitCode } = await tilejudgeJson(args, { cwd });
    expect(exitCode).toBe(1);
    findings.push([report.runs, report.counterexample.input, report.counterexample.clearedDepth]);
  }
  expect(findings).toEqual([findings[0], findings[0], findings[0]]);
  expect(hasScatteredBug(findings[0][1])).toBe(true);
  expect(existsSync(join(cwd, '.tilejudge'))).toBe(false);
});

test('the replay command, run by a shell, finds the same thing', async () => {
  const cwd = folderWith({ "it's $a (1).cpp": SCATTERED_BUG });
  const args = ['fuzz', "it's $a (1).cpp", '--duration', '2min', '--shrink-runs=100', ...FRUGALLY];
  const { report } = await tilejudgeJson(args, { cwd });
  const again = JSON.parse((await shell(report.replay, cwd)).stdout);
  expect(again).toMatchObject({ seed: report.seed, runs: report.runs, failedOnSaved: false });
  expect(again.counterexample.input).toBe(report.counterexample.input);
});

test('a counterexample is saved as a test, and tried first from then on', async () => {
  const cwd = folderWith({ 'a.cpp': SCATTERED_BUG });
  const { counterexample } = (
    await tilejudgeJson(fuzzA('--seed', '1', '--runs', '5000', '--shrink-runs', '50'), { cwd })
  ).report;
  const folder = join('.tilejudge', 'counterexamples', 'p1379');
  expect(readFileSync(join(cwd, counterexample.savedPath), 'utf8')).toBe(counterexample.input);
  expect((await tilejudge(['judge', 'a.cpp', '--tests', folder, '--no-diagnose'], { cwd })).exitCode).toBe(1);

  const again = await tilejudge(fuzzA('--runs', '1', '--shrink-runs', '0'), { cwd });
  expect(again.stdout).toContain('failed on a saved counterexample');
  expect(readdirSync(join(cwd, folder))).toHaveLength(2);

  writeFileSync(join(cwd, 'a.cpp'), solverThat(''));
  const mended = await tilejudgeJson(fuzzA('--runs', '5'), { cwd });
  expect(mended.report).toMatchObject({ verdict: 'AC', savedRuns: 1, runs: 5 });
});

test('a failure that does not repeat is flaky, and still fails the job', async () => {
  const cwd = folderWith();
  const once = `if (!fopen("${cwd}/mark", "r")) { fopen("${cwd}/mark", "w"); bound++; }`;
  writeFileSync(join(cwd, 'a.cpp'), solverThat(once));
  const { stdout, exitCode } = await tilejudge(fuzzA('--no-sandbox'), { cwd });
  expect(stdout).toContain('Flaky');
  expect(stdout).not.toContain('Proven');
  expect(exitCode).toBe(1);
});

test('a proof names the depths and the goal that it is limited to', async () => {
  const cwd = folderWith({ 'a.cpp': solverThat('bound++;') });
  const ranged = await tilejudge(fuzzA('--depth', '5..9', '--no-save'), { cwd });
  expect(ranged.stdout).toMatch(/a board of depth 5:[\s\S]*Proven smallest from depth 5 up/);
  const program = solution('WA/first-meeting.cpp', 'hdu3567');
  const paired = await tilejudge(['fuzz', program, '-p', 'hdu3567', '--seed', '1', '--runs', '50', '--no-diagnose'], {
    cwd,
  });
  expect(paired.stdout).toMatch(/goal +\+-+\+[\s\S]*Proven smallest for this goal/);
});

test('an input of many cases shrinks to the fewest', async () => {
  // It is told to give up early, where it would search every board.
  const source = readFileSync(solution('WA/visited-not-cleared.cpp', 'hdu1043'), 'utf8');
  const hasty = source.replace('int x =', 'if (path.size() > 8) break; int x =');
  const program = join(folderWith({ 'a.cpp': hasty }), 'a.cpp');
  const args = ['-p', 'hdu1043', '--depth', '3..6', '--no-save', '--no-diagnose'];
  // The first run of verify holds all the boards of one depth.
  const { report } = await tilejudgeJson(['verify', program, ...args]);
  expect(report.checked).toBeGreaterThan(20);
  expect(report.counterexample.cases).toHaveLength(2);
  expect(report.counterexample.provenSmallest).toBe(false);
});

test('the shards of a search are disjoint, balanced, and together the whole', async () => {
  async function boardsOf(shard) {
    const boards = [];
    const solver = (start) => boards.push(formatBoard(start)) && oracle.distance(start);
    await fuzz({ solver, seed: 4, runs: 500, shard });
    return boards;
  }
  const parts = await Promise.all([1, 2, 3].map((index) => boardsOf({ index, count: 3 })));
  expect(parts.map((part) => part.length)).toEqual([167, 167, 166]);
  expect(parts.flat().sort()).toEqual((await boardsOf(undefined)).sort());
  expect(new Set(parts.flat()).size).toBe(500);
});

test.each([
  [['--shard', '1/2'], 'give them all one --seed'],
  [['--depth', '40'], 'no board in that range'],
  [['--goal', '123456780'], 'goal is always 123804765'],
  [['-p', 'uva10181'], 'too large for the oracle'],
])('fuzz %j is refused', async (args, message) => {
  const program = args[0] === '-p' ? [] : [solution('AC/idastar.cpp')];
  const { stderr, exitCode } = await tilejudge(['fuzz', ...program, ...args, '--no-save']);
  expect([stderr, exitCode]).toEqual([expect.stringContaining(message), 2]);
});

test('a program that does not compile is status 1', async () => {
  const { report, exitCode } = await tilejudgeJson(['fuzz', solution('CE/missing-include.cpp'), '--no-save']);
  expect([report.verdict, report.runs, exitCode]).toEqual(['CE', 0, 1]);
});

test('a clear wrong answer is preferred to a borderline timeout that comes before it', async () => {
  const body = 'int n; scanf("%d", &n); if (n == 1) burn(240); printf("%d\\n", n == 3 ? 0 : n);';
  const folder = folderWith({ 'a.c': cProgram(body), 'gen.sh': '#!/bin/sh\necho $2', 'ref.sh': '#!/bin/sh\ncat' });
  const [program, gen, reference] = ['a.c', 'gen.sh', 'ref.sh'].map((name) => join(folder, name));
  const options = { program, gen, reference, seed: 1, shrinkRuns: 0, diagnose: false, limits: { timeMs: 200 } };
  expect((await fuzz({ ...options, runs: 4 })).counterexample).toMatchObject({ verdict: 'WA', input: '3\n' });
  expect((await fuzz({ ...options, runs: 2 })).counterexample).toMatchObject({ verdict: 'TLE', input: '1\n' });
});

test('a short search gives shrinking little time, and a pass is worded as no failure', async () => {
  const folder = folderWith({ 'slow.sh': '#!/bin/sh\nsleep 0.3; read n; [ $n = 123804765 ] && echo 0 || echo -1' });
  const { counterexample } = await fuzz({
    program: join(folder, 'slow.sh'),
    seed: 1,
    durationMs: 100,
    depth: { min: 20, max: 30 },
  });
  expect(counterexample.shrinkRuns).toBeLessThan(30);
  expect(await formatReport(await fuzz({ runs: 4, seed: 1 }))).toMatch(
    /^the reference solver: no failure in 4 inputs.*\nSo few/,
  );
});
