import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/paths.ts';
import { FRUGALLY, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { cProgram, hasLinuxBackend, processesNamed, processTag, SAMPLE } from '../support/judging.ts';

const FOUR = cProgram('puts("4");');
const inFolder = (files, args, options) =>
  tilejudge(['judge', ...args, ...FRUGALLY], { cwd: folderWith(files), ...options });

test('a right solution passes the built-in tests, in a short summary', async () => {
  const { stdout, exitCode } = await tilejudge(['judge', packagePath('problems/p1379/solutions/AC/idastar.cpp')]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^AC .*100 of 100 tests passed\nSlowest test: .*Peak memory: /);
  expect(stdout.split('\n').length).toBeLessThan(8);
});

test('a failure shows the input, the board and the first difference', async () => {
  const { stdout, exitCode } = await inFolder({ ...SAMPLE, 'a.c': cProgram('puts("41");') }, [
    'a.c',
    '-p',
    'p1379',
    '--tests',
    'tests',
  ]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/input +283104765\n.*\n +\| 2 8 3 \|\n +\| 1 \. 4 \|/);
  expect(stdout).toContain('  actual    41\n             ^ first difference');
});

test('a long wrong output says how much is hidden and how to see it', async () => {
  const files = {
    'tests/1.in': '',
    'tests/1.out': 'a\n'.repeat(100),
    'a.c': cProgram('for (int i = 0; i < 100; i++) puts("b");'),
  };
  const cwd = folderWith(files);
  const args = ['judge', 'a.c', '--tests', 'tests', ...FRUGALLY];
  expect((await tilejudge(args, { cwd })).stdout).toMatch(/the output 100 lines\.\n.*--save-output/);
  const [, saved] = /diff -- tests\/1\.out (\S+)/.exec(
    (await tilejudge([...args, '--save-output', 'kept'], { cwd })).stdout,
  );
  expect(readFileSync(join(cwd, saved), 'utf8')).toBe('b\n'.repeat(100));
});

test('a huge wrong output is said to be huge, with no made-up size', async () => {
  const { stdout } = await inFolder({ ...SAMPLE, 'a.c': cProgram('printf("5\\n%3000000d", 1);') }, [
    'a.c',
    '--tests',
    'tests',
  ]);
  expect(stdout).toContain('the answer has 1 line, the output more than 1 MiB');
});

test("a program's output cannot act on the terminal", async () => {
  const files = { ...SAMPLE, 'a.c': cProgram('puts("\\033[2J\\r"); fputs("\\033]0;x\\a", stderr);') };
  const { stdout } = await inFolder(files, ['a.c', '--tests', 'tests']);
  expect(stdout).toContain('\\x1b[2J');
  expect([...stdout].filter((character) => character < ' ' && character !== '\n')).toEqual([]);
});

test('the JSON report has the promised fields', async () => {
  const cwd = folderWith({ ...SAMPLE, 'tests/2.in': '', 'tests/2.out': '5', '-a.c': FOUR });
  const { stdout, exitCode } = await tilejudge(['judge', '--json', '--tests', 'tests', '--', '-a.c'], { cwd });
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    formatVersion: 1,
    limits: { timeMs: 1000, memoryKiB: 262_144 },
    submissions: [
      {
        program: '-a.c',
        verdict: 'WA',
        score: 50,
        tests: [
          { name: '1', verdict: 'AC' },
          { name: '2', verdict: 'WA' },
        ],
      },
    ],
  });
});

test('tests saved by Notepad, in a zip, reach the program clean', async () => {
  const zip = zipSync({ 'data\\1.IN': Buffer.from('\ufeff283104765\r\n'), 'data\\1.OUT': Buffer.from('\ufeff10\r\n') });
  const counter = cProgram('int n = 0; while (getchar() != EOF) n++; printf("%d\\r\\n", n);');
  expect((await inFolder({ 't.zip': zip, 'a.c': counter }, ['a.c', '--tests', 't.zip'])).exitCode).toBe(0);
});

test('an input with no answer is run and shown, stops no other test, and never passes', async () => {
  const cwd = folderWith({ ...SAMPLE, 'tests/0.in': 'mine\n', 'a.c': FOUR });
  const { stdout, exitCode } = await tilejudge(['judge', 'a.c', '--fail-fast'], { cwd });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^Tests: tests\/\.\nTest 0, which has no answer:\n {2}input +mine\n {2}output +4\n/);
  expect(stdout).toContain('1 of 2 tests passed');
  expect(stdout).not.toContain('expected');
  expect((await tilejudge(['judge', 'a.c', '--only', '1'], { cwd })).exitCode).toBe(0);
});

test('--fail-fast stops at the first failure', async () => {
  const { report } = await tilejudgeJson([
    'judge',
    packagePath('problems/p1379/solutions/WA/debug-output.cpp'),
    '--fail-fast',
    '--no-diagnose',
  ]);
  expect([report.testCount, report.submissions[0].tests.length]).toEqual([100, 1]);
});

describe('bad usage and bad input are status 2, with the cause and no stack trace', () => {
  test.each([
    ['a mistyped option', {}, ['a.c', '--time-limt', '1s'], /Unknown argument.*time-limt/],
    ['a limit with no unit', {}, ['a.c', '--time-limit', '1000'], /--time-limit: .*such as 500ms/],
    ['no program', {}, [], /name a program/],
    ['a missing program', {}, ['b.c'], /b\.c: no such file/],
    ['a file that is no program', { 'a.txt': 'hello' }, ['a.txt'], /a\.txt: not an executable/],
    ['an unknown checker', {}, ['a.c', '--checker', 'fuzzy'], /fuzzy.*tokens/],
    ['no tests', { 'empty/readme': '' }, ['a.c', '--tests', 'empty'], /empty/],
    ['an answer with no input', { 'tests/2.out': '' }, ['a.c', '--tests', 'tests'], /2\.out/],
    ['a name that no test has', {}, ['a.c', '--only', '7'], /no test is named "7"; there are 1/],
    [
      'an invalid input',
      { 'tests/1.in': '283104766\n' },
      ['a.c', '--tests', 'tests', '-p', 'p1379'],
      /1\.in is not a valid input/,
    ],
    ['a folder with no sandbox', { 'class/a.c': FOUR }, ['class', '--backend', 'portable'], /--no-sandbox/],
  ])('%s', async (_, files, args, message) => {
    const { exitCode, stderr, stdout } = await inFolder({ ...SAMPLE, 'a.c': FOUR, ...files }, args);
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe.skipIf(!hasLinuxBackend)('a judge that is ended leaves no process and no file', () => {
  test.each([
    ['SIGINT', 'linux', 130],
    ['SIGTERM', 'linux', 143],
    ['SIGKILL', 'linux', undefined],
    ['SIGINT', 'portable', 130],
  ])('by %s, on the %s back end', async (signal, backend, status) => {
    const { name, statement, header } = processTag();
    const cwd = folderWith({ ...SAMPLE, 'a.c': cProgram(`${statement} fork(); sleep(60);`, header) });
    const temporary = folderWith();
    const args = ['judge', 'a.c', '--tests', 'tests', '--time-limit', '60s', '--backend', backend];
    const judging = tilejudge(args, { cwd, env: { TMPDIR: temporary } });
    await expect.poll(() => processesNamed(name).length, { timeout: 60_000 }).toBe(2);
    judging.kill(signal);
    expect((await judging).exitCode).toBe(status);
    await expect.poll(() => [...processesNamed(name), ...readdirSync(temporary)], { timeout: 20_000 }).toEqual([]);
  });
});

test('every command has examples in its help', async () => {
  const commands = [...(await tilejudge(['--help'])).stdout.matchAll(/^ {2}tilejudge (\w+)/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['judge', 'gen', 'fuzz', 'verify', 'solve']));
  for (const name of new Set(commands.filter((command) => command !== 'completion')))
    expect((await tilejudge([name, '--help'])).stdout).toContain('Examples:');
});
