import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FRUGALLY, tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { ADD, contestWith, DATA } from './support.ts';

const AS_CLASS = 'source --tests data/add --task add';
const listing = (cwd) => readdirSync(join(cwd, 'source'), { recursive: true }).sort();

async function expectRefusal(line, cwd) {
  const before = listing(cwd);
  const { exitCode, stderr } = await tilejudge(line.split(' '), { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("each folder in source is a contestant's")]);
  expect(listing(cwd)).toEqual(before);
}

describe.skipIf(!hasSandbox)("contestants' folders", () => {
  test.each([
    'judge . --feedback source/bob',
    'judge . --feedback source/pages',
    'judge . --html link/deeper/all.html',
    'judge . --save-output source',
    `judge ${AS_CLASS} --csv source/bob/scores.csv`,
    `judge ${AS_CLASS} --save-output source/bob`,
    'export . --format lemon --out source/bob/all.zip',
    'export . --format hydro --out source/bob',
  ])('are not written in by %s', async (line) => {
    const cwd = contestWith();
    symlinkSync('source/bob', join(cwd, 'link'));
    await expectRefusal(line, cwd);
  });

  test('are not written in by merge', async () => {
    const cwd = contestWith();
    const shard = await tilejudge(['judge', ...AS_CLASS.split(' '), '--shard', '1/1', '--json', ...FRUGALLY], { cwd });
    writeFileSync(join(cwd, 'shard.json'), shard.stdout);
    await expectRefusal('merge shard.json --feedback source/bob', cwd);
  });

  test('leave room for a file beside them, and for a folder in a class of single files', async () => {
    const cwd = contestWith();
    await tilejudge(['judge', ...AS_CLASS.split(' '), '--csv', 'source/scores.csv', ...FRUGALLY], { cwd });
    expect(listing(cwd)).toContain('scores.csv');

    const loose = folderWith({ ...DATA, 'source/ann.sh': ADD, 'source/bob.sh': ADD });
    await tilejudge(['judge', 'source', '--tests', 'data/add', '--feedback', 'source/pages', ...FRUGALLY], {
      cwd: loose,
    });
    expect(readdirSync(join(loose, 'source/pages')).sort()).toEqual(['ann.html', 'bob.html']);
  });
});
