import { getEventListeners } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fuzz, generateAgainst, judge } from '../../src/index.ts';
import { folderWith } from '../support/files.ts';
import { problemWith, testFiles } from '../support/problems.ts';

function useTemporaryFolder(folder) {
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => vi.unstubAllEnvs());
}

test("a call that finds no tests lets go of the caller's signal", async () => {
  const { signal } = new AbortController();
  const problem = problemWith('checker: check.sh', { 'check.sh': 'exit 0' });
  await expect(judge({ problem, programs: ['a.sh'], signal })).rejects.toThrow('tests');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('a checker that cannot be used leaves no build of the interactor running', async () => {
  const { signal } = new AbortController();
  const files = { 'check.txt': '', 'talk.cpp': `// ${Math.random()}\n#include <regex>\nint main() {}` };
  const problem = problemWith('checker: check.txt\ninteractor: talk.cpp', { ...files, ...testFiles({ 1: [1, 1] }) });
  const scratch = folderWith();
  useTemporaryFolder(scratch);
  await expect(judge({ problem, programs: ['a.sh'], signal })).rejects.toThrow('check.txt: not an executable');
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect([readdirSync(scratch), getEventListeners(signal, 'abort')]).toEqual([[], []]);
});

test('a temporary folder that cannot be made is a UsageError', async () => {
  const folder = folderWith({ 'tests.zip': '' });
  useTemporaryFolder(join(folder, 'missing'));
  await expect(judge({ programs: ['a.sh'], tests: join(folder, 'tests.zip') })).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining('set TMPDIR'),
  });
});

test('a package with no time limit of its own is searched under the one that judge derives', async () => {
  const problem = folderWith({
    'problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_resolution: 7}',
    'data/secret/1.in': '1\n',
    'data/secret/1.ans': '1\n',
    'submissions/accepted/echo.sh': 'cat',
  });
  const folder = folderWith({ 'gen.sh': 'echo $1', 'echo.sh': 'cat' });
  const [gen, program] = [join(folder, 'gen.sh'), join(folder, 'echo.sh')];
  const search = { problem, gen, reference: program, runs: 1 };
  expect((await judge({ problem, programs: [program] })).limits.timeMs).toBe(7000);
  expect((await fuzz({ ...search, program })).limits.timeMs).toBe(7000);
  const events = [];
  await generateAgainst({
    ...search,
    against: [program],
    out: join(folder, 'out'),
    onEvent: (one) => events.push(one),
  });
  expect(events).toContainEqual({ type: 'notice', message: expect.stringContaining('The time limit is 7 s') });
});
