import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fuzz } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { folderWith } from '../../support/files.ts';
import {
  AT_LEAST_CHECKER,
  echoExcept,
  echoTests,
  HYDRO,
  noticesOf,
  refusalOf,
  resultsOn,
  scoresOn,
  verdictsOn,
} from './support.ts';

const withConfig = (config, files = {}) => ({ ...echoTests({ 1: 1 }), 'config.yaml': config, ...files });

test("a case's limits beat its subtask's, which beat the problem's", async () => {
  const { title, limits, tests } = await openProblem(folderWith(HYDRO));
  expect([title, limits.timeMs, limits.memoryKiB]).toEqual(['Echo', 1500, 65536]);
  expect(tests.map((each) => each.limits)).toEqual([
    {},
    {},
    { timeMs: 750 },
    { timeMs: 3000 },
    { timeMs: 3000, memoryKiB: 1048576 },
  ]);
});

test('points are whole, a subtask is min by default, and `if` names ids', async () => {
  const scores = await scoresOn(folderWith(HYDRO), echoExcept(), echoExcept(1), echoExcept(3), echoExcept(4));
  expect(scores).toEqual([100, 27, 26, 40]);
});

test('with no cases listed, the names decide', async () => {
  const files = {
    'config.yml': 'time: 2s\n',
    ...echoTests({ maze7: 1, '8-big': 2, '2-1': 3, maze2_2: 4, sample: 5 }),
    ...echoTests({ 'a.': 6 }, 'in3', 'ou3'),
    'input9.txt': '7\n',
    'output9.txt': '7\n',
  };
  const { subtasks } = await openProblem(folderWith(files));
  expect(subtasks.map(({ scoring, points, tests }) => [scoring, points, tests])).toEqual([
    ['sum', 50, ['8-big', 'a.in3', 'maze7', 'input9']],
    ['min', 50, ['2-1', 'maze2_2']],
  ]);
  expect(await noticesOf(files)).toContain('no test in sample.in');
});

test('a case that two subtasks list is one test', async () => {
  const subtask = '  - cases: [{input: 1.in, output: 1.out}]\n';
  const { tests, subtasks } = await openProblem(folderWith(withConfig(`subtasks:\n${subtask}${subtask}`)));
  expect([tests.length, subtasks.length]).toEqual([1, 2]);
});

test.each([
  ['checker_type: default', ['AC', 'AC', 'WA', 'WA']],
  ['checker_type: strict', ['AC', 'WA', 'WA', 'WA']],
  ['checker_type: testlib\nchecker: wcmp', ['AC', 'AC', 'AC', 'WA']],
  ['checker_type: testlib\nchecker: {file: judge.cc, lang: cc.cc17o2}', ['AC', 'AC', 'AC', 'AC']],
])('%j', async (config, verdicts) => {
  const folder = folderWith(withConfig(config, { 'judge.cc': AT_LEAST_CHECKER }));
  expect(await verdictsOn(folder, 'printf 1', 'echo "1 "', 'echo " 1"', 'echo 2')).toEqual(verdicts);
});

test.each([
  ['default', '1 2\n', { '1 2\t\n\n': 'AC', '1 2\n \n': 'WA' }],
  ['strict', '1 2\n', { '1 2\r\r\n': 'AC', '1 2\n\n': 'WA' }],
  ['testlib\nchecker: lcmp', '1 2\n3\n', { ' 1  2\n3\n\n': 'AC', '1\n2 3\n': 'WA', '1 2\n3\n4': 'WA' }],
  ['testlib\nchecker: fcmp', '1 2\n', { '1 2\n \n': 'AC', '1 2 \n': 'WA' }],
  ['testlib\nchecker: uncmp', '1 2\n', { '2\n1': 'AC', '1 1 2': 'WA' }],
  ['testlib\nchecker: rncmp', '1000\n', { '\ufeff1000.00001': 'AC', '1000.0001': 'WA' }],
])('the comparison %j', async (type, answer, verdicts) => {
  const { checker } = await openProblem(folderWith(withConfig(`checker_type: ${type}`)));
  for (const [output, verdict] of Object.entries(verdicts))
    expect([
      output,
      checker({ input: [], answer: [Buffer.from(answer)], output: [Buffer.from(output)] }).verdict,
    ]).toEqual([output, verdict]);
});

const says = (text, code = 0) => `echo '${text}' >&2; exit ${code}`;

test.each([
  ['testlib', says('points 0.5 half', 7), 'PC', 2],
  ['testlib', says('points 0.1 little', 7), 'WA', 0],
  ['testlib', says('points 150 over', 7), 'PC', 5],
  ['testlib', says('partially correct (1) all', 1), 'PC', 5],
  ['testlib', says('wrong answer score(3) close', 1), 'PC', 3],
  ['testlib', says('ok fine', 1), 'AC', 5],
  ['testlib', says('looks fine'), 'WA', 0],
  ['testlib', 'exit 0', 'WA', 0],
  ['testlib', says('FAIL oops', 3), 'WA', 0],
  ['testlib', 'exit 3', 'JE', 0],
  ['kattis', 'echo 1 >$3score.txt; exit 42', 'AC', 5],
  ['kattis', 'echo 3 >$3score.txt; exit 43', 'PC', 3],
  ['lemon', 'echo 2.9 >$5', 'PC', 2],
  ['syzoj', 'echo 50', 'PC', 2],
])('for a case of 5 points, the %s checker %j', async (type, script, verdict, score) => {
  const config = `checker_type: ${type}\nchecker: c.sh\nsubtasks: [{score: 5, cases: [{input: 1.in, output: 1.out}]}]`;
  expect(await resultsOn(folderWith(withConfig(config, { 'c.sh': script })), 'true')).toMatchObject([
    { verdict, score },
  ]);
});

test('a subtask may be empty, or take the best of unequal scores', async () => {
  const cases = '[{input: 1.in, output: 1.out, score: 10}, {input: 2.in, output: 2.out, score: 30}]';
  const config = `key: secret\nsubtasks: [{type: max, score: 30, cases: ${cases}}, {score: 7, cases: []}]`;
  const folder = folderWith(withConfig(config, echoTests({ 2: 2 })));
  expect(await scoresOn(folder, echoExcept(), echoExcept(2), 'true')).toEqual([37, 17, 7]);
});

test("names with two numbers are Hydro's, with no config too", async () => {
  const folder = folderWith(echoTests({ '1-1': 1, '1-2': 2, '2-1': 3 }));
  expect(await scoresOn(folder, echoExcept(2))).toEqual([50]);
});

test('an unknown key is named, and refuses nothing', async () => {
  expect(await noticesOf(withConfig('tiem: 2s'))).toContain('which its judge ignores too: tiem');
});

test("a language has its own limits, and a checker reads the program's source", async () => {
  const config = 'time_limit_rate: {bash: 3}\nmemory_limit_rate: {bash: 2}\nchecker_type: testlib\nchecker: c.sh';
  const folder = folderWith(withConfig(config, { 'c.sh': 'grep -q mark user_code && echo "ok yes" >&2; exit 0' }));
  expect(await resultsOn(folder, 'true # mark', 'true')).toMatchObject([
    { verdict: 'AC', tests: [{ limits: { timeMs: 3000, memoryKiB: 512 * 1024 } }] },
    { verdict: 'WA' },
  ]);
});

test('filename means file input and output', async () => {
  const folder = folderWith(withConfig('filename: maze'));
  expect(await verdictsOn(folder, 'read n <maze.in; echo $n >maze.out', 'echo 1')).toEqual(['AC', 'WA']);
});

test.each([
  ['type: objective', 'config.yaml:1: type: tilejudge does not support problems of the type "objective"'],
  ['multi_pass: 2', 'multi_pass needs an interactor, or a testlib or kattis checker'],
  ['user_extra_files: [grader.h]', 'there is no extra file grader.h'],
  ['checker_type: testlib\nchecker: pointscmp', 'does not support the bundled checker pointscmp'],
  ['checker_type: testlib', 'the key checker is missing'],
  ['time: soon', '"soon" is not a time'],
  ['cases: [{input: ../1.in, output: 1.out}]', 'the path ../1.in leads outside the package'],
  ['cases: [{input: 2.in, output: 1.out}]', 'cannot read ./2.in'],
])('refuses %j', async (config, message) => {
  expect(await refusalOf(withConfig(config))).toContain(message);
});

test.each([
  ['a max that is full', 'type: max, score: 40', [100, 40, 100]],
  ['a min that is worth nothing', 'type: min', [100, 100, 100]],
])('the later cases of %s are cancelled, so they fail nothing that depends on it', async (_, keys, scores) => {
  const cases = (...numbers) => `cases: [${numbers.map((n) => `{input: ${n}.in, output: ${n}.out}`)}]`;
  const rest = keys.includes('40') ? 60 : 100;
  const config = `subtasks:\n  - {${keys}, ${cases(1, 2)}}\n  - {score: ${rest}, if: [1], ${cases(3)}}\n`;
  const folder = folderWith(withConfig(config, echoTests({ 2: 2, 3: 3 })));
  expect(await scoresOn(folder, echoExcept(), echoExcept(1), echoExcept(2))).toEqual(scores);
});

test('a max keeps the order of its cases, though an earlier subtask has one of them', async () => {
  const cases = (...numbers) => `cases: [${numbers.map((n) => `{input: ${n}.in, output: ${n}.out}`)}]`;
  const subtasks = [`score: 10, ${cases(1)}`, `type: max, score: 20, ${cases(2, 1)}`, `if: [2], ${cases(3)}`];
  const config = `subtasks: [${subtasks.map((keys) => `{${keys}}`)}]`;
  const folder = folderWith(withConfig(config, echoTests({ 2: 2, 3: 3 })));
  expect(await scoresOn(folder, echoExcept(1), echoExcept(2))).toEqual([90, 30]);
});

test('a sum pays for a case as often as it lists it', async () => {
  const cases = [1, 1, 1, 2].map((n) => `{input: ${n}.in, output: ${n}.out}`);
  const folder = folderWith(withConfig(`subtasks: [{type: sum, cases: [${cases}]}]`, echoTests({ 2: 2 })));
  expect(await scoresOn(folder, echoExcept(), echoExcept(1), echoExcept(2))).toEqual([100, 25, 75]);
});

test('a reference finds the extra files, as a submission does', async () => {
  const problem = folderWith(withConfig('user_extra_files: [table.txt]', { 'table.txt': '7\n' }));
  const [program, reference] = ['echo 8', 'cat table.txt'].map((code) => join(folderWith({ 'a.sh': code }), 'a.sh'));
  const { counterexample } = await fuzz({ problem, program, reference, input: 'n; 1 <= n <= 2', seed: 1, runs: 2 });
  expect(counterexample).toMatchObject({ verdict: 'WA', expected: '7\n' });
});
