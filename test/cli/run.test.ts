import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { formatReport, run } from '../../src/index.ts';
import { endWithTest, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { BACKENDS, cProgram, hasLinuxBackend } from '../support/judging.ts';

const ECHO = cProgram('for (int c; (c = getchar()) != EOF; fflush(stdout)) putchar(c); fputs("done", stderr);');
const DIVIDE = cProgram('int n; scanf("%d", &n); printf("%d\\n", 12 / n);');
const OVERFLOW =
  '#include <stdio.h>\nint main() {\n  int n; scanf("%d", &n);\n  volatile int square = n * n; puts("1");\n}\n';

test('each file gives its output alone on standard output, and the rest on standard error', async () => {
  const cwd = folderWith({ 'a.c': ECHO, '1.txt': '\ufeff1\r\n', '2.txt': '\x1b[1m2' });
  const { stdout, stderr, exitCode } = await tilejudge(['run', 'a.c', '1.txt', '2.txt'], { cwd });
  expect([stdout, exitCode]).toEqual(['1\n\x1b[1m2', 0]);
  expect(stderr).toMatch(/^done\n1\.txt: [\d.]+ ms.*\ndone\n2\.txt: .*\n$/);
});

describe.each(BACKENDS)('on the %s back end', (backend) => {
  const start = (source, ...args) => {
    const cwd = folderWith({ 'a.c': source });
    const running = tilejudge(['run', 'a.c', '--backend', backend, ...args], { cwd, timeout: 60_000 });
    endWithTest(running);
    return running;
  };

  test('a pipe is answered while it is open, and waiting for it is no timeout', async () => {
    const running = start(ECHO, '--time-limit', '300ms');
    running.stdin.write('a');
    expect(String(await once(running.stdout, 'data'))).toBe('a');
    await sleep(1400);
    running.stdin.end('b');
    expect(await running).toMatchObject({ stdout: 'ab', exitCode: 0 });
  });

  test('a program that is done does not wait for the end of its input', async () => {
    const running = start(DIVIDE);
    running.stdin.write('4\n');
    expect(await running).toMatchObject({ stdout: '3\n', exitCode: 0 });
  });

  test('a flood is stopped', async () => {
    const flood = cProgram('for (int i = 0; i < 1000000; i++) puts("flood");');
    const { stdout, stderr, exitCode } = await start(flood, '--output-limit', '100K', '--no-diagnose');
    expect([stdout.length <= 102_400, stderr, exitCode]).toEqual([true, expect.stringContaining('OLE'), 1]);
  });
});

test.runIf(hasLinuxBackend)('a fault on piped input is told, and then its line', async () => {
  const cwd = folderWith({ 'a.c': DIVIDE });
  const { stdout, stderr, exitCode } = await tilejudge(['run', 'a.c'], { cwd, input: '0\n' });
  expect([stdout, exitCode]).toEqual(['', 1]);
  expect(stderr).toMatch(/RE {2}killed by SIGFPE[\s\S]*a\.c:\d+: .*zero/);
});

test('a compile error and a missing file are told', async () => {
  const cwd = folderWith({ 'a.c': 'int main() {', 'b.c': ECHO });
  expect(await tilejudge(['run', 'a.c'], { cwd })).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/^CE {2}a\.c/),
  });
  const { exitCode, stderr } = await tilejudge(['run', 'b.c', 'absent'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('cannot read absent')]);
});

test('the problem beside the source gives the files and the limits', async () => {
  const cwd = folderWith({
    'p/problem.yaml': 'formatVersion: 1\nio: in.txt,out.txt\nlimits: { time: 3s }\n',
    'p/a.sh': 'cat in.txt > out.txt',
  });
  const { report } = await tilejudgeJson(['run', 'p/a.sh'], { cwd, input: 'x\n' });
  expect(report).toMatchObject({ limits: { timeMs: 3000 }, verdict: null, runs: [{ verdict: null, output: 'x\n' }] });
});

test('the library resolves with the output, or with a dialogue and its verdict', async () => {
  const folder = folderWith({ 'a.sh': 'read n; echo $((2*n))', 'talk.sh': 'cat "$1"; read n; [ "$n" = 4 ]' });
  const program = join(folder, 'a.sh');
  expect(await formatReport(await run({ program, stdin: '21\n' }))).toMatch(/^42\nstdin: /);
  const { runs } = await run({ program, stdin: '2\n', interactor: join(folder, 'talk.sh') });
  expect(runs).toMatchObject([{ verdict: 'AC', output: '< 2\n> 4\n' }]);
  await expect(run({ program, file: 'x' })).rejects.toThrow('run has no option "file"');
});

describe.runIf(hasLinuxBackend)('an overflow', () => {
  const FILES = { 'a.c': OVERFLOW, 'class/b.c': OVERFLOW, 'tests/1.in': '50000\n' };
  const firstOf = ({ report }) => report.submissions[0].tests[0];

  test('that gives a wrong answer is explained after the verdict, unless that is not wanted', async () => {
    const cwd = folderWith({ ...FILES, 'tests/1.out': '2\n' });
    const { stdout } = await tilejudge(['judge', 'a.c', '--html', 'a.html'], { cwd });
    expect(stdout).toMatch(/WA {2}a\.c: 0 of 1[\s\S]*a\.c:4: 50000 \* 50000 does not fit in int/);
    expect(readFileSync(join(cwd, 'a.html'), 'utf8')).toContain('does not fit in int');
    const diagnosisOf = async (...args) => firstOf(await tilejudgeJson(['judge', ...args], { cwd })).diagnosis;
    expect(await diagnosisOf('a.c')).toMatchObject({ kind: 'overflow', line: 4 });
    expect(await diagnosisOf('a.c', '--no-diagnose')).toBeUndefined();
    expect(await diagnosisOf('class', '--tests', 'tests')).toBeUndefined();
    expect(await diagnosisOf('class', '--tests', 'tests', '--diagnose')).toMatchObject({ kind: 'overflow' });
  });

  test('that goes unnoticed is RE with --debug, in judge and in run', async () => {
    const cwd = folderWith({ ...FILES, 'tests/1.out': '1\n' });
    expect(firstOf(await tilejudgeJson(['judge', 'a.c'], { cwd })).verdict).toBe('AC');
    const debugged = firstOf(await tilejudgeJson(['judge', 'a.c', '--debug'], { cwd }));
    expect(debugged).toMatchObject({ verdict: 'RE', diagnosis: { line: 4 } });
    const { stderr, exitCode } = await tilejudge(['run', 'a.c', '--debug'], { cwd, input: '50000\n' });
    expect([stderr.match(/does not fit/g).length, exitCode]).toEqual([1, 1]);
  });
});
