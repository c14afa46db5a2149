import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { judge, listProblems } from '../../../src/index.ts';

// P1379 has solutions of every verdict, and tests of its own for them.
const problems = (await listProblems()).filter(({ id }) => id !== 'p1379');

test.each(problems)('each sample solution of $id gets the verdict of its folder', async ({ id, folder }) => {
  const names = readdirSync(join(folder, 'solutions'), { recursive: true }).filter((name) => name.endsWith('.cpp'));
  expect(names.map(dirname)).toEqual(expect.arrayContaining(['AC', 'WA']));
  for (const name of names) {
    const programs = [join(folder, 'solutions', name)];
    const { submissions } = await judge({ problem: id, programs, failFast: true, diagnose: false });
    expect(submissions[0].verdict, name).toBe(dirname(name));
  }
});
