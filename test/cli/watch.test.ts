import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually } from '../commands/support.ts';
import { endWithTest, tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasTool } from '../support/judging.ts';

const TESTS = { 'tests/1.in': '2\n', 'tests/1.out': '4\n' };

function watching(cwd: string, args: string[], tests = ['--tests', 'tests']) {
  const running = tilejudge(['judge', ...args, ...tests, '--watch', '--json'], { cwd, timeout: 150_000 });
  endWithTest(running);
  const seen = { stdout: '', stderr: '' };
  for (const name of Object.keys(seen)) running[name].on('data', (chunk) => (seen[name] += chunk));
  const verdicts = () =>
    seen.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line).submissions[0].verdict);
  return { running, seen, verdicts, until: (...all) => eventually(() => expect(verdicts()).toEqual(all)) };
}

test.skipIf(!hasTool('python3'))('judges again after each kind of save, until Ctrl-C', async () => {
  const cwd = folderWith({ ...TESTS, 'a.py': 'print(3)' });
  const { running, seen, until } = watching(cwd, ['a.py']);
  await until('WA');
  writeFileSync(join(cwd, 'a.py'), 'print(4)');
  await until('WA', 'AC');
  for (const [source, ...verdicts] of [
    ['exit(1)', 'RE'],
    ['print(5)', 'RE', 'WA'],
  ]) {
    writeFileSync(join(cwd, '.a.py.new'), source);
    renameSync(join(cwd, '.a.py.new'), join(cwd, 'a.py'));
    await until('WA', 'AC', ...verdicts);
  }
  rmSync(join(cwd, 'a.py'));
  await eventually(() => expect(seen.stderr).toContain('a.py: no such file'));
  writeFileSync(join(cwd, 'a.py'), 'print(4)');
  await until('WA', 'AC', 'RE', 'WA', 'AC');
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
});

test.skipIf(!hasTool('python3'))('a save during a run abandons it, and so does Ctrl-C', async () => {
  const cwd = folderWith(TESTS);
  const slow = (mark: string) => `import time\nopen(${JSON.stringify(join(cwd, mark))}, 'w')\ntime.sleep(20)`;
  writeFileSync(join(cwd, 'a.py'), slow('first'));
  const { running, until, verdicts } = watching(cwd, ['a.py', '--no-sandbox', '--time-limit', '30s']);
  await eventually(() => expect(existsSync(join(cwd, 'first'))).toBe(true));
  writeFileSync(join(cwd, 'a.py'), 'print(4)');
  await until('AC');
  writeFileSync(join(cwd, 'a.py'), slow('second'));
  await eventually(() => expect(existsSync(join(cwd, 'second'))).toBe(true));
  running.kill('SIGINT');
  expect([(await running).exitCode, verdicts()]).toEqual([130, ['AC']]);
});

test('a header counts as a save', async () => {
  const source = '#include <stdio.h>\n#include "a.h"\nint main() { printf("%d", ANSWER); }';
  const cwd = folderWith({ ...TESTS, 'a.c': source, 'a.h': '#define ANSWER 3' });
  const { until } = watching(cwd, ['a.c']);
  await until('WA');
  writeFileSync(join(cwd, 'a.h'), '#define ANSWER 4');
  await until('WA', 'AC');
});

test.skipIf(!hasTool('python3'))("in a folder any source counts, and the judge's own report does not", async () => {
  const cwd = folderWith({ ...TESTS, 'all/a.py': 'print(3)' });
  const { until } = watching(cwd, ['all', '--junit', 'all/report.xml']);
  await until('WA');
  await sleep(700);
  writeFileSync(join(cwd, 'all/a.py'), 'print(4)');
  await until('WA', 'AC');
});

test('a new test counts as a save, and the last failure runs first', async () => {
  const cwd = folderWith({ ...TESTS, 'a.sh': 'echo 4' });
  const { seen, verdicts } = watching(cwd, ['a.sh'], []);
  const lastIs = (verdict) => eventually(() => expect(verdicts().at(-1)).toBe(verdict));
  await lastIs('AC');
  mkdirSync(join(cwd, 'tests/more'));
  writeFileSync(join(cwd, 'tests/more/2.in'), '3\n');
  await lastIs('JE');
  writeFileSync(join(cwd, 'tests/more/2.out'), '6\n');
  await lastIs('WA');
  writeFileSync(join(cwd, 'a.sh'), 'read n; echo $((2*n))');
  await lastIs('AC');
  const { tests } = JSON.parse(seen.stdout.trimEnd().split('\n').at(-1)).submissions[0];
  expect(tests.map(({ name }) => name)).toEqual(['more/2', '1']);
  expect(seen.stderr).toContain('Test more/2, which failed last, is now AC.');
  writeFileSync(join(cwd, 'a1.in'), '1\n');
  await lastIs('JE');
});

test('a wrong command line ends at once', async () => {
  const { stderr, exitCode } = await tilejudge(['judge', 'absent.cpp', '--watch'], { cwd: folderWith() });
  expect([stderr, exitCode]).toEqual([expect.stringContaining('no such file'), 2]);
});
