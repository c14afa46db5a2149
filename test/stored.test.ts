// The fixtures are as a release wrote them, and are never regenerated.

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Checkpoint } from '../src/commands/verify/checkpoint.ts';
import { packagePath } from '../src/files/paths.ts';
import { exportProblem, openProblem } from '../src/index.ts';
import { tilejudge, tilejudgeJson } from './support/cli.ts';
import { folderWith } from './support/files.ts';

function stored(version = 'v1') {
  const cwd = folderWith();
  cpSync(packagePath('test/fixtures/stored', version), cwd, { recursive: true });
  return { cwd };
}

test('a version 1 problem folder and language table are judged', async () => {
  const args = ['judge', 'a.c', '-p', 'puzzle', '--languages-file', 'languages.yaml'];
  expect((await tilejudgeJson(args, stored())).report).toMatchObject({
    limits: { timeMs: 2000, memoryKiB: 65_536 },
    submissions: [{ score: 33.33 }],
  });
});

test.each(['grader/mine.c', 'outputs/mine', 'passes/mine.sh'])(
  'the version 1 task type of %s is judged',
  async (mine) => {
    const { report } = await tilejudgeJson(['judge', mine, '-p', mine.split('/')[0]], stored());
    expect(report.submissions).toMatchObject([{ verdict: 'AC', score: 100 }]);
  },
);

test('a version 1 manifest still says which tests are generated', async () => {
  const { cwd } = stored();
  await tilejudge(['gen', '-p', 'puzzle', '--count', '1'], { cwd });
  expect(readdirSync(join(cwd, 'puzzle/tests')).filter((name) => name.endsWith('.in'))).toEqual(['001.in']);
});

test.each([
  ['judge', '1 of 3 tests passed'],
  ['fuzz', 'failed after 3 inputs'],
  ['verify', 'fails on 359 of 360 boards'],
])('version 1 reports of %s merge', async (command, summary) => {
  expect((await tilejudge(['merge', `${command}-1.json`, `${command}-2.json`], stored())).stdout).toContain(summary);
});

test('a saved counterexample is tried first', async () => {
  const { report } = await tilejudgeJson(['fuzz', 'a.c', '-p', 'puzzle', '--save-folder', 'saved'], stored());
  expect(report.failedOnSaved).toBe(true);
});

test('a version 1 checkpoint opens whole', () => {
  vi.stubEnv('TILEJUDGE_CACHE_DIR', stored().cwd);
  onTestFinished(() => void vi.unstubAllEnvs());
  const checkpoint = new Checkpoint('stored', false);
  checkpoint.close(false);
  expect([...checkpoint.done.keys()]).toEqual([189, 233, 150, 273, 122, 97]);
  expect(checkpoint.done.get(189)).toMatchObject({ cpuMs: 0.66, failures: 1, result: { verdict: 'WA' } });
});

test('a version 1 contest.yaml is judged, on tests that a version 2 manifest shows to be fresh', async () => {
  const { report, stderr } = await tilejudgeJson(['judge', 'contest'], stored('v2'));
  expect([report.title, stderr]).toEqual(['Stored round', expect.not.stringContaining('has changed')]);
  expect(report.standings.map(({ contestant, scores }) => [contestant, scores])).toEqual([
    ['ann', { add: 100, again: 100 }],
    ['bob', { add: 33.33, again: 0 }],
  ]);
});

test('a version 2 manifest still says what made the tests', async () => {
  const { cwd } = stored('v2');
  writeFileSync(join(cwd, 'contest/problems/add/pair.sh'), 'echo 1 1\n');
  const { report, stderr } = await tilejudgeJson(['judge', 'contest'], { cwd });
  expect(report.problems[0].error.message).toContain('the generator pair.sh has changed');
  expect(stderr).toMatch(/The generator .*pair\.sh has changed since it made the tests/);
});

test('a version 1 input format, with subtasks and a declared solution, passes the check', async () => {
  const { report } = await tilejudgeJson(['check', '-p', 'format'], stored('v2'));
  expect(report).toMatchObject({ status: 0, testCount: 4, solutions: [{ score: 30, asDeclared: true }] });
});

test('a version 1 list of boards gives the tests', async () => {
  const { cwd } = stored('v2');
  await tilejudge(['gen', '-p', 'boards'], { cwd });
  expect(['001', '002'].map((name) => readFileSync(join(cwd, `boards/tests/${name}.out`), 'utf8'))).toEqual([
    '1\n',
    '5\n',
  ]);
});

test('the later keys of a version 1 language table apply', async () => {
  const args = ['run', 'share.sh', '--languages-file', 'languages.yaml', '--memory-limit', '256M'];
  expect((await tilejudge(args, { ...stored('v2'), input: '' })).exitCode).toBe(0);
});

test.each([
  ['contest', { standings: [{ total: 200 }, { total: 33.33 }] }],
  ['fuzz', { counterexample: { input: '2\n0 1\n' } }],
  ['verify', { where: 'n <= 2; a <= 1', boards: 6, checked: 6, failures: 2 }],
])('version 1 reports of %s with the later fields merge', async (command, expected) => {
  const { report } = await tilejudgeJson(['merge', `${command}-1.json`, `${command}-2.json`], stored('v2'));
  expect(report).toMatchObject(expected);
});

test.each(['exports/folder', 'exports/packed.zip'])('the version 1 export %s opens, and is replaced', async (name) => {
  const { cwd } = stored();
  const out = join(cwd, name);
  const problem = await openProblem(out);
  problem.close?.();
  expect(problem).toMatchObject({ title: 'Five puzzle', limits: { timeMs: 2000 } });
  const again = await exportProblem({ problem: join(cwd, 'puzzle'), format: 'luogu', out });
  expect(again.testCount).toBe(3);
});
