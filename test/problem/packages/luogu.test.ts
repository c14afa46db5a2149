import { expect, test } from 'vitest';
import { openProblem } from '../../../src/problem/open.ts';
import { folderWith } from '../../support/files.ts';
import {
  AT_LEAST_CHECKER,
  echoExcept,
  echoTests,
  LUOGU,
  noticesOf,
  refusalOf,
  scoresOn,
  verdictsOn,
} from './support.ts';

test('each test has its own limits and score, and the others share the rest', async () => {
  const folder = folderWith(LUOGU);
  const { tests } = await openProblem(folder);
  expect(tests.map(({ name, limits }) => [name, limits.timeMs, limits.memoryKiB])).toEqual([
    ['maze1', 3000, 65536],
    ['maze2', 1000, 131072],
    ['maze10', 1000, 131072],
  ]);
  expect(await scoresOn(folder, echoExcept(1), echoExcept(2), echoExcept(3))).toEqual([90, 50, 60]);
});

test('tests alone are a package', async () => {
  const folder = folderWith({ ...echoTests({ 1: 1 }, '.in', '.ans'), 'a.out': 'a program' });
  expect(await verdictsOn(folder, 'echo "1  "; echo', 'echo " 1"')).toEqual(['AC', 'WA']);
});

test("the comparison is Luogu's own, as for P1379", async () => {
  const folder = folderWith(echoTests({ 1: 42 }));
  expect(await verdictsOn(folder, 'printf "42\\0\\n"', 'printf "42\\t\\n"')).toEqual(['AC', 'WA']);
  expect((await openProblem('p1379')).checker).toBe((await openProblem(folder)).checker);
});

test('stray files refuse nothing', async () => {
  const strays = {
    'try.in': '',
    'my2.out': '',
    'maze1.ans': '1\n',
    'config.yaml.bak': '',
    'validator.cpp': '#include "testlib.h"',
  };
  expect(await scoresOn(folderWith({ ...LUOGU, ...strays }), echoExcept())).toEqual([100]);
});

test('the checker is C++14', async () => {
  const checker = `static_assert(__cplusplus == 201402L, "");\n${AT_LEAST_CHECKER}`;
  expect(await verdictsOn(folderWith({ ...LUOGU, 'checker.cpp': checker }), 'echo 9')).toEqual(['AC']);
});

test('checker.cpp is the checker', async () => {
  const folder = folderWith({ ...LUOGU, 'checker.cpp': AT_LEAST_CHECKER });
  expect(await scoresOn(folder, 'echo 9', 'echo 2')).toEqual([100, 60]);
});

test('subtasks are sums, unless a comment says otherwise', async () => {
  const config = 'maze1.in: {score: 40, subtaskId: 1}\nmaze2.in: {score: 40, subtaskId: 1}\nmaze10.in: {score: 60}\n';
  const [plain, commented] = [config, `# subtask 1: min\n${config}`].map((text) => ({ ...LUOGU, 'config.yml': text }));
  expect(await noticesOf(plain)).toContain('scored as a sum');
  expect(await scoresOn(folderWith(plain), echoExcept(1))).toEqual([100]);
  expect(await scoresOn(folderWith(commented), echoExcept(1), echoExcept())).toEqual([60, 100]);
});

test.each([
  [{ 'config.yml': 'maze3.in: {score: 1}\n' }, 'config.yml:1: maze3.in: no test has this file'],
  [{ 'config.yml': 'maze1.in:\n  timelimit: 5\n' }, 'config.yml:2: maze1.in.timelimit: unknown key'],
  [{ 'maze4.in': '4\n' }, 'maze4.in: a test needs one .in, and one .out or .ans'],
])('refuses %j', async (files, message) => {
  expect(await refusalOf({ ...LUOGU, ...files })).toContain(message);
});
