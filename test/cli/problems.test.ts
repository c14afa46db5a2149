import { expect, test } from 'vitest';
import { tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

test('lists the built-in problems', async () => {
  const { stdout } = await tilejudge(['problems']);
  expect(stdout.trimEnd().split('\n')).toHaveLength(12);
  expect(stdout).toMatch(/^p1379, codevs1225 +1 s +125 MiB +Eight puzzle/m);
});

test('shows a statement, by argument or by option', async () => {
  expect((await tilejudge(['problems', 'HDU3567'])).stdout).toContain('dictionary order');
  expect((await tilejudge(['problems', '-p', 'codevs1225', '--language', 'zh'])).stdout).toContain('八数码');
});

test("a folder's statement stays text, and a missing one is named", async () => {
  const folder = folderWith({ 'problem.yaml': 'formatVersion: 1\n', 'statement.md': '\ufeff# Sum\x1b[2J\r\n' });
  expect((await tilejudge(['problems', folder])).stdout).toBe('# Sum\\x1b[2J\n');
  const { exitCode, stderr } = await tilejudge(['problems', folder, '--language', 'zh']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('has no statement.zh.md, only statement.md')]);
});
