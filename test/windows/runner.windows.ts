import { linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { LAYOUT, WIN } from '../../src/runner/windows/abi.ts';
import { folderWith, writeFiles } from '../support/files.ts';
import { buildExe, node, PACKAGE, tilejudge, tilejudgeJson, UNDER_WINE, windowsPath } from './support.ts';

const MIB_IN_KIB = 1024;
const program = (name: string) => readFileSync(new URL(`programs/${name}`, import.meta.url), 'utf8');
const SUM = '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
const SUM_TESTS = { 'tests/1.in': '1 2\n', 'tests/1.out': '3\n' };
/** Wide, so that a busy machine changes no verdict. */
const AMPLE_TIME = ['--time-limit', '10s'];

/** Tests for moods.cpp, which run in this order. */
function moodTests(moods: string[]) {
  const files = moods.flatMap((mood, index) => [
    [`tests/${index + 10}-${mood}.in`, `${mood}\n`],
    [`tests/${index + 10}-${mood}.out`, 'ok\n'],
  ]);
  return Object.fromEntries(files);
}

/** Each test's result, by its mood. */
async function judgeMoods(cwd: string, path: string, args: string[], env?: Record<string, string>) {
  const { report } = await tilejudgeJson(['judge', path, '--tests', 'tests', '-j1', ...args], { cwd, env });
  const results = report.submissions[0].tests.map((test) => [test.name.slice(3), test]);
  return { report, results: Object.fromEntries(results) };
}

/** Runs use.mjs, and returns the JSON that it prints. */
async function withLibrary(cwd: string) {
  const library = pathToFileURL(join(PACKAGE, 'dist/lib/index.js')).href;
  const { stdout, stderr } = await node(['use.mjs', UNDER_WINE ? library.replace('///', '///Z:/') : library], { cwd });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

it("agrees with Windows' headers on every constant and layout", async () => {
  const constants = Object.entries(WIN).map(([name, value]) => `${name} == ${value}`);
  const layouts = Object.entries(LAYOUT).flatMap(([type, { size, ...offsets }]) => [
    `sizeof(${type}) == ${size}`,
    ...Object.entries(offsets).map(([member, offset]) => `offsetof(${type}, ${member}) == ${offset}`),
  ]);
  const lines = [
    '#define _WIN32_WINNT 0x0A00',
    ...['windows.h', 'psapi.h', 'sddl.h', 'aclapi.h', 'stddef.h'].map((header) => `#include <${header}>`),
    ...[...constants, ...layouts].map((claim) => `static_assert(${claim}, "${claim}");`),
  ];
  await expect(
    buildExe(folderWith({ 'abi.cpp': lines.join('\n') }), 'abi.cpp', 'abi.o', ['-c']),
  ).resolves.not.toThrow();
});

describe('verdicts', () => {
  it('gives each, with CPU time, memory and the name of a crash', async () => {
    const expected = {
      ok: 'AC',
      wrong: 'WA',
      deep: 'AC',
      bottomless: 'MLE',
      'hold-100': 'AC',
      'hold-400': 'MLE',
      'hold-twice': 'MLE',
      untouched: 'AC',
      flood: 'OLE',
      'flood-file': 'OLE',
      null: 'RE',
      divide: 'RE',
      'overflow-status': 'RE',
      abort: 'RE',
      'minus-one': 'RE',
      'leave-child': 'AC',
      'look-for-child': 'AC',
      secret: 'AC',
      pause: 'AC',
    };
    const cwd = folderWith({ 'moods.cpp': program('moods.cpp'), ...moodTests(Object.keys(expected)) });
    const env = { JUDGES_SECRET: '1' };
    const flags = [...AMPLE_TIME, '--output-limit', '8M', '--no-diagnose'];
    const { report, results } = await judgeMoods(cwd, 'moods.cpp', flags, env);
    expect(results).toMatchObject(
      Object.fromEntries(Object.entries(expected).map(([mood, verdict]) => [mood, { verdict }])),
    );
    expect(results['hold-100'].memoryKiB).toBeGreaterThan(100 * MIB_IN_KIB);
    expect(results['hold-100'].memoryKiB).toBeLessThan(130 * MIB_IN_KIB);
    expect(results.null.message).toContain('0xC0000005 (an access violation');
    expect(results.divide.message).toContain('division by zero');
    expect(results['overflow-status'].message).toContain('a stack overflow');
    expect(results.abort.message).toContain('an abort');
    expect(results['minus-one'].message).toBe('exited with code -1');
    // Wine accepts a token of low integrity, and ignores it.
    expect(report.runner).toMatchObject({ backend: 'windows', sandboxed: !UNDER_WINE, notes: [expect.any(String)] });
  });

  it('charges CPU time, stops a sleeper, and serves a given executable as it does a source', async () => {
    const cwd = folderWith({
      'moods.cpp': program('moods.cpp'),
      ...moodTests(['divide', 'nap', 'deep', 'spin', 'sleep']),
    });
    await buildExe(cwd, 'moods.cpp', 'moods.exe');
    const built = readFileSync(join(cwd, 'moods.exe'));
    const { results } = await judgeMoods(cwd, 'moods.exe', ['--time-limit', '1s', '--no-diagnose']);
    expect(results).toMatchObject({
      nap: { verdict: 'AC' },
      deep: { verdict: 'AC' },
      spin: { verdict: 'TLE' },
      sleep: { verdict: 'TLE' },
    });
    expect(results.spin.cpuMs).toBeGreaterThan(results.sleep.cpuMs + 100);
    expect(readFileSync(join(cwd, 'moods.exe')).equals(built)).toBe(true);
  });

  it("finds an executable's DLLs beside it and on PATH, and names one that is missing", async () => {
    const cwd = folderWith({
      'add.cpp': 'extern "C" __declspec(dllexport) int add(int a, int b) { return a + b; }\n',
      'sum.cpp': `extern "C" int add(int, int);\n${SUM.replace('a + b', 'add(a, b)')}`,
      'lib/kept': '',
      'junk.exe': 'MZ\0\0 and nothing of a program',
      ...SUM_TESTS,
    });
    await buildExe(cwd, 'add.cpp', 'lib/add.dll', ['-shared', '-static']);
    for (const exe of ['sum.exe', 'lib/sum.exe']) await buildExe(cwd, 'sum.cpp', exe, ['-static', 'lib/add.dll']);
    const judged = async (programs: string[], env?: Record<string, string>) => {
      const { report } = await tilejudgeJson(['judge', ...programs, '--tests', 'tests', ...AMPLE_TIME], { cwd, env });
      return report.submissions.map(({ tests }) => tests[0].message ?? tests[0].verdict);
    };
    expect(await judged(['lib/sum.exe', 'sum.exe', 'junk.exe'])).toEqual([
      'AC',
      expect.stringContaining('a DLL that it needs is not on PATH'),
      expect.stringContaining('Windows cannot load it'),
    ]);
    const lib = windowsPath(join(cwd, 'lib'));
    const env = UNDER_WINE ? { WINE_MORE_PATH: lib } : { PATH: `${lib};${process.env.PATH}` };
    expect(await judged(['sum.exe'], env)).toEqual(['AC']);
  });

  it('lets Python and Node.js recurse deeply, and stops a recursion that fills the memory', async () => {
    const python = [
      'import functools, sys, zlib',
      'sys.setrecursionlimit(10 ** 8)',
      '@functools.lru_cache(None)',
      'def depth(n): return n and depth(n - 1) + 1',
      'print(depth(int(input())))',
    ];
    const cwd = folderWith({
      'a.py': python.join('\n'),
      'a.js':
        "const depth = (n) => n && depth(n - 1) + 1;\nconsole.log(depth(+require('fs').readFileSync(0, 'utf8')));",
      // Wine cannot run esbuild.
      'languages.json': JSON.stringify({
        formatVersion: 1,
        languages: { javascript: { tools: ['{node}'], compile: ['{node}', '--check', '{source}'] } },
      }),
      'tests/1.in': '200000\n',
      'tests/1.out': '200000\n',
      'tests/2.in': '9000000\n',
      'tests/2.out': '9000000\n',
    });
    const flags = ['--languages-file', 'languages.json', '--memory-limit', '384M', '--no-diagnose', ...AMPLE_TIME];
    const { report } = await tilejudgeJson(['judge', 'a.py', 'a.js', '--tests', 'tests', ...flags], { cwd });
    expect(report.submissions.map(({ tests }) => tests.map(({ verdict }) => verdict))).toEqual([
      ['AC', 'MLE'],
      ['AC', 'MLE'],
    ]);
  });

  it('gives the cause of a crash', async () => {
    const cwd = folderWith({ 'a.cpp': SUM.replace('a + b', 'b / (a - 1)'), ...SUM_TESTS });
    const { report } = await tilejudgeJson(['judge', 'a.cpp', '--tests', 'tests', ...AMPLE_TIME], { cwd });
    expect(report.submissions[0].tests[0]).toMatchObject({ verdict: 'RE', diagnosis: { kind: 'division-by-zero' } });
  });
});

it('judges file I/O, and not by the file of an earlier test', async () => {
  const source = SUM.replace('int a, b;', 'freopen("sum.in", "r", stdin); int a, b;').replace(
    'printf',
    'if (a == 1) freopen("sum.out", "w", stdout), printf',
  );
  const cwd = folderWith({ 'a.cpp': source, ...SUM_TESTS, 'tests/2.in': '2 1\n', 'tests/2.out': '3\n' });
  const args = ['judge', 'a.cpp', '--tests', 'tests', '--io', 'sum', '-j1', '--no-diagnose', ...AMPLE_TIME];
  const { report } = await tilejudgeJson(args, { cwd });
  expect(report.submissions[0].tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});

it('judges an interactive problem, on several jobs at once', async () => {
  const moods = ['10', '1200', 'lie', 'crash', 'quit', '20'];
  const cwd = folderWith({ 'echo.cpp': program('echo.cpp'), 'caller.cpp': program('caller.cpp'), ...moodTests(moods) });
  const flags = ['--interactor', 'caller.cpp', '--jury-time-limit', '60s', '--no-diagnose', '-j3', ...AMPLE_TIME];
  const { report } = await tilejudgeJson(['judge', 'echo.cpp', '--tests', 'tests', ...flags], { cwd });
  const { tests } = report.submissions[0];
  expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'WA', 'RE', 'WA', 'AC']);
  expect(tests[0].transcript).toContain('9');
});

it('judges a class only with a sandbox or leave, and keeps the answers from it either way', async () => {
  const cwd = folderWith({ ...SUM_TESTS, 'class/ann/sum.cpp': SUM });
  const answer = JSON.stringify(windowsPath(join(cwd, 'tests/1.out')));
  const copier = `#include <cstdio>\nint main() { FILE *file = fopen(${answer}, "r"); putchar(file ? fgetc(file) : '?'); }\n`;
  const includer = `#include <cstdio>\nint main() { printf("%d",\n#include ${answer.replaceAll('\\\\', '/')}\n); }\n`;
  writeFiles(cwd, { 'class/bob/sum.cpp': copier, 'class/cat/sum.cpp': includer });
  const args = ['judge', 'class', '--tests', 'tests', ...AMPLE_TIME];
  if (UNDER_WINE) {
    const refusal = await tilejudge(args, { cwd });
    expect(refusal).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/does not enforce one.*--no-sandbox/s),
    });
  }
  const { report } = await tilejudgeJson([...args, ...(UNDER_WINE ? ['--no-sandbox'] : [])], { cwd });
  expect(report.submissions.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'CE']);
  // Named alone it is the user's own, and nothing is locked.
  const alone = await tilejudgeJson(['judge', 'class/bob/sum.cpp', '--tests', 'tests', ...AMPLE_TIME], { cwd });
  expect(alone.report.submissions[0].verdict).toBe('AC');
});

it('locks thousands of answers, and reads those that have several names', async () => {
  const cwd = folderWith(SUM_TESTS);
  const last = 4200;
  for (let index = 3; index <= last; index++)
    writeFiles(cwd, { [`tests/${index}.in`]: '', [`tests/${index}.out`]: '3\n' });
  for (const end of ['in', 'out']) linkSync(join(cwd, `tests/1.${end}`), join(cwd, `tests/2.${end}`));
  const answer = JSON.stringify(windowsPath(join(cwd, `tests/${last}.out`)));
  writeFiles(cwd, { 'class/ann/sum.cpp': SUM.replace('int a, b;', `if (fopen(${answer}, "r")) return 1; int a, b;`) });
  const args = ['judge', 'class', '--tests', 'tests', '--only', '[12]', '--no-sandbox', '--no-diagnose', ...AMPLE_TIME];
  const { report, stderr } = await tilejudgeJson(args, { cwd });
  expect(report.submissions[0].tests.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
  expect(stderr).not.toContain('could not be locked');
});

it('lets a program write outside its folder only where the report says that there is no sandbox', async () => {
  const cwd = folderWith(SUM_TESTS);
  const outside = JSON.stringify(windowsPath(join(cwd, 'outside')));
  writeFiles(cwd, { 'a.cpp': SUM.replace('int a, b;', `fopen(${outside}, "w"); int a, b;`) });
  const { report } = await tilejudgeJson(['judge', 'a.cpp', '--tests', 'tests', ...AMPLE_TIME], { cwd });
  expect(report.submissions[0].verdict).toBe('AC');
  expect(readdirSync(cwd).includes('outside')).toBe(!report.runner.sandboxed);
});

it('finds and shrinks a counterexample with fuzz --input', async () => {
  const cwd = folderWith({ 'right.cpp': SUM, 'wrong.cpp': SUM.replace('a + b', 'a >= 5 ? 0 : a + b') });
  const args = ['fuzz', 'wrong.cpp', '--reference', 'right.cpp', '--input', 'a b; 1 <= a, b <= 9', '--seed', '1'];
  const { exitCode, stdout, stderr } = await tilejudge([...args, '--runs', '40', '--no-diagnose', ...AMPLE_TIME], {
    cwd,
  });
  expect(stdout, stderr).toMatch(/input +5 1\n/);
  expect(exitCode).toBe(1);
});

describe('the library', () => {
  it('gives its verdicts though a scratch folder is still in use, and leaves nothing when it is aborted or killed', async () => {
    const cwd = folderWith({ 'use.mjs': program('use.mjs'), 'moods.cpp': program('moods.cpp'), 'temp/kept': '' });
    for (const mood of ['ok', 'linger', 'look-for-child'])
      writeFiles(cwd, { [`${mood}/1.in`]: `${mood}\n`, [`${mood}/1.out`]: 'ok\n' });
    // They only look like ours.
    const others = ['tilejudge-000000000000/a', 'tilejudge-111111111111/a', 'tilejudge-111111111111.lock'];
    writeFiles(join(cwd, 'killed-temp'), Object.fromEntries(others.map((name) => [name, 'notes'])));
    await buildExe(cwd, 'moods.cpp', 'moods.exe');
    expect(await withLibrary(cwd)).toEqual({
      whileInUse: 'AC',
      aborted: 'AbortError',
      afterAbort: 'AC',
      boxesWhileAlive: 1,
      boxesAfterKill: 0,
      afterKill: 'AC',
    });
    expect(readdirSync(join(cwd, 'killed-temp')).sort()).toEqual(others.map((name) => name.split('/')[0]));
    expect(readdirSync(join(cwd, 'temp'))).toEqual(['kept']);
  });
});
