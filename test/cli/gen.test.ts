import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

const visible = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));

test('writes to ./tests, and a smaller run removes only its own stale tests', async () => {
  const cwd = folderWith({ 'tests/notes.txt': 'mine' });
  expect((await tilejudge(['gen', '--count', '30'], { cwd })).stdout).toBe(
    'Wrote 30 tests of p1379 to tests, with seed 1.\n',
  );
  expect(visible(join(cwd, 'tests'))).toHaveLength(61);
  await tilejudge(['gen', '--count', '2'], { cwd });
  expect(visible(join(cwd, 'tests'))).toEqual(['001.in', '001.out', '002.in', '002.out', 'notes.txt']);
});

test.each([
  ['30', '30\n'],
  ['30..', '30\n'],
  ['..0', '0\n'],
  ['7..7', '7\n'],
])('--depth %s', async (depth, answer) => {
  const out = folderWith();
  await tilejudge(['gen', '--count', '1', '--depth', depth, '--out', out]);
  expect(readFileSync(join(out, '001.out'), 'utf8')).toBe(answer);
});

test.each([
  [['-p', 'p1379', '--count', '181441'], 'only 181,440 boards'],
  [['--depth', '9..3'], '--depth: "9..3" is backwards'],
  [['--depth', '3-9'], '--depth: "3-9" is not a number of moves or a range'],
  [['--depth', '..'], 'is not a number of moves or a range'],
  [['-p', 'p1378'], 'The built-in ones are'],
  [['-p', '.'], 'has no generators, inputs or puzzle'],
])('refuses %j', async (args, message) => {
  const cwd = folderWith({ 'problem.yaml': 'formatVersion: 1\n' });
  const { exitCode, stderr } = await tilejudge(['gen', ...args], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(cwd)).toEqual(['problem.yaml']);
});
