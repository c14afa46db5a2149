import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { solverThat } from './support.ts';

const PROGRAMS = {
  'solved.cpp': solverThat('if (bound == 0) bound = 2;'),
  'shallow.cpp': solverThat('if (bound < 2) return 1;'),
  'slow.cpp': solverThat('if (bound == 30) sleep(3);'),
  'right.cpp': solverThat(''),
};

test('few tests fail every wrong program, and the survivor is named', async () => {
  const cwd = folderWith(PROGRAMS);
  const limit = ['--time-limit', '200ms'];
  const { stdout, exitCode } = await tilejudge(
    ['gen', '--against', ...Object.keys(PROGRAMS), '--runs', '60', ...limit],
    { cwd },
  );
  expect(stdout).toMatch(/program +001 +002\nsolved.cpp +WA +\.\nshallow.cpp +RE +\.\nslow.cpp +\. +TLE\n/);
  expect([stdout, exitCode]).toEqual([expect.stringContaining('Survived 60 inputs: right.cpp'), 0]);
  const { report } = await tilejudgeJson(
    ['judge', ...Object.keys(PROGRAMS), '--tests', 'tests', '--no-diagnose', ...limit],
    { cwd },
  );
  expect(report.submissions.map(({ verdict }) => verdict)).toEqual(['WA', 'RE', 'TLE', 'AC']);
});

test('--count fills the set up, and nothing is written where nothing is caught', async () => {
  const cwd = folderWith(PROGRAMS);
  await tilejudge(['gen', '--against', 'right.cpp', '--runs', '5'], { cwd });
  expect(existsSync(join(cwd, 'tests'))).toBe(false);
  await tilejudge(['gen', '--against', 'solved.cpp', '--count', '10'], { cwd });
  expect(readdirSync(join(cwd, 'tests')).filter((name) => name.endsWith('.in'))).toHaveLength(10);
});
