import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { shellLine } from '../../src/report/shell-words.ts';
import { command, FRUGALLY, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { cProgram, hasTool, SAMPLE } from '../support/judging.ts';

describe('inside a problem folder', () => {
  const started = async () => {
    const parent = folderWith();
    await tilejudge(['new', 'maze'], { cwd: parent });
    return join(parent, 'maze');
  };

  test("gen, judge, fuzz, check and export take that problem, and its tests are not replaced by p1379's", async () => {
    const cwd = await started();
    const tests = readdirSync(join(cwd, 'tests'));
    expect((await tilejudge(['gen'], { cwd })).stdout).toContain('20 tests of maze');
    expect(readdirSync(join(cwd, 'tests'))).toEqual(tests);
    for (const args of [
      ['judge', 'solutions/AC/main.cpp'],
      ['fuzz', 'solutions/AC/main.cpp', '--runs', '2'],
      ['check'],
    ]) {
      const { report, exitCode } = await tilejudgeJson(args, { cwd });
      expect([report.problem, exitCode]).toEqual(['maze', 0]);
    }
    expect((await tilejudge(['export', '--format', 'oj'], { cwd })).stdout).toContain('maze-oj.zip');
  });

  test('a problem or tests that are named still win', async () => {
    const cwd = await started();
    expect((await tilejudge(['gen', 'p1379', '--count', '2', '--out', 'other'], { cwd })).stdout).toContain('p1379');
    expect((await tilejudge(['export', 'knight', '--format', 'oj'], { cwd })).stdout).toContain('knight-oj.zip');
    const tests = join(folderWith(SAMPLE), 'tests');
    const { report } = await tilejudgeJson(['judge', 'solutions/AC/main.cpp', '--tests', tests], { cwd });
    expect(report.problem).toBeNull();
  });
});

test('a program that gets nothing right on the default problem is told how to name another', async () => {
  const cwd = folderWith({ 'other.c': cProgram('puts("YES");'), 'four.c': cProgram('puts("4");') });
  const stderrOf = async (...args) => (await tilejudge([...args, ...FRUGALLY], { cwd })).stderr;
  expect(await stderrOf('judge', 'other.c')).toMatch(/p1379, the default problem.*--tests/);
  expect(await stderrOf('fuzz', 'other.c')).toMatch(/p1379, the default problem.*--gen/);
  expect(await stderrOf('judge', 'other.c', '-p', 'p1379')).not.toContain('default problem');
  expect(await stderrOf('judge', 'four.c')).not.toContain('default problem');
});

test('a folder of tests named as a program points to --tests', async () => {
  const cwd = folderWith({ ...SAMPLE, 'a.c': cProgram('') });
  const { stderr, exitCode } = await tilejudge(['judge', 'a.c', 'tests', '--no-sandbox'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('put --tests before it')]);
});

test("help may come first, starts with the command's own options, and shows no types", async () => {
  const { stdout, exitCode } = await tilejudge(['help', 'judge']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/--tests[\s\S]*Running programs:/);
  expect(stdout).not.toContain('[string]');
});

test("oj's habit points to judge", async () => {
  const { stderr, exitCode } = await tilejudge(['test', '-c', './a.out']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('tilejudge judge')]);
});

test('export with no format lists the formats', async () => {
  expect((await tilejudge(['export'])).stderr).toContain('luogu, hydro, kattis, oj or polygon');
});

describe.runIf(hasTool('python3'))('a traceback', () => {
  const CRASH = `raise ValueError("${'long '.repeat(20)}cause")\n`;

  test('of a program keeps its line number and the end of its message', async () => {
    const cwd = folderWith({ ...SAMPLE, 'a.py': CRASH });
    const { stdout } = await tilejudge(['judge', 'a.py', '--tests', 'tests'], { cwd });
    expect(stdout).toContain('File "a.py", line 1, in <module>');
    expect(stdout).toMatch(/ValueError: long.*\n +long.* cause\n/);
  });

  test('of a checker keeps its lines', async () => {
    const cwd = folderWith({ ...SAMPLE, 'a.c': cProgram(''), 'check.py': CRASH });
    const { stdout } = await tilejudge(['judge', 'a.c', '--tests', 'tests', '--checker', 'check.py'], { cwd });
    expect(stdout).toMatch(/^JE .*\n +File "main.py", line 1/);
  });
});

describe.runIf(process.platform === 'linux' && hasTool('script'))('on a terminal of 80 columns', () => {
  const onTerminal = (args, input = '') =>
    execa('script', ['-qec', `stty cols 80; ${shellLine([process.execPath, command, ...args])}`, '/dev/null'], {
      input,
      reject: false,
    });

  test.each([
    [['problems'], 'HDU 3567'],
    [['judge', 'a.c', '-p', 'nowhere'], 'uva10181'],
  ])('%j fits', async (args, word) => {
    const { stdout } = await onTerminal(args);
    expect(stdout.replace(/\s+/g, ' ')).toContain(word);
    expect(stdout.split(/\r?\n/).filter((line) => line.length > 80)).toEqual([]);
  });

  test('solve goes on after a mistyped board', async () => {
    const { stdout, exitCode } = await onTerminal(['solve'], '283104766\n567408321\n\x04');
    expect(stdout).toMatch(/tilejudge: line 1: [\s\S]*\n30\r?$/);
    expect(exitCode).toBe(2);
  });
});
