import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../src/build/table.ts';
import { stressFinder } from '../../src/commands/surroundings.ts';
import { createHost } from '../../src/exec/host.ts';
import { check, fuzz, judge, shrink, verify } from '../../src/index.ts';
import { testsBeside } from '../../src/problem/tests/beside.ts';
import { openTests } from '../../src/problem/tests/find.ts';
import { folderWith } from '../support/files.ts';

const DOUBLE = 'read n; echo $((2*n))';
const pair = (name, input = '2', answer = '4') => ({ [`${name}.in`]: `${input}\n`, [`${name}.out`]: `${answer}\n` });
const outcomes = ({ submissions }) => submissions[0].tests.map(({ name, verdict }) => `${name}:${verdict}`).join(' ');

/** A name with no extension stands for a pair. */
function folderOf(names) {
  const files = names.split(' ').map((name) => (name.includes('.') ? { [name]: '1\n' } : pair(name)));
  return folderWith(Object.assign({}, ...files));
}

test.each([
  ['a.cpp', 'a1 a2 a10 b1 ab1 1', 'a1 a2 a10'],
  ['a.cpp', 'a_1.in a_1.ans b_1.in b_1.ans', 'a_1'],
  ['a.cpp', 'a_input0.txt a_output0.txt b_input0.txt b_output0.txt', 'a0'],
  ['A.cpp', 'a1 a-big', 'a-big a1'],
  ['a.cpp', 'a2.cpp a_slow.cpp a1 a2 a2_1 a_slow1', 'a1 a2'],
  ['c1.cpp', 'c2.cpp c1_1 c11 c2_1 c21', 'c1_1 c11'],
  ['p1.cpp', 'p10.cpp p1 p10', 'p1'],
  ['1.cpp', '1 2 10', '1 2 10'],
  ['1.cpp', '2.cpp 1 2', '1'],
  ['main.cpp', 'test.cpp 1 test2 big', '1 big test2'],
  ['main.cpp', 'maze1 maze2', 'maze1 maze2'],
  ['main.cpp', 'input.txt output.txt', 'test'],
  ['main.cpp', '1.in', '1'],
  ['c.cpp', 'a1 b1 maze1 sample1', 'sample1'],
  ['a.cpp', 'tests/1 tests/2 input.txt', '1 2'],
  ['a.cpp', 'test/sample-1', 'sample-1'],
  ['a.cpp', 'tests/a1 tests/b1 tests/a/2 tests/b/2 tests/3', '3 a/2 a1'],
  ['a.cpp', '1 tests/1', '1 tests/1'],
  ['a.cpp', 'a1.in tests/1', 'a1 tests/1'],
  ['c.cpp', 'a1 b1', undefined],
  ['c.cpp', 'maze.cpp maze1', undefined],
  ['a.cpp', 'input.txt Makefile.in tests/unit.py deep/1', undefined],
])('%s among %s takes %s', async (source, names, wanted) => {
  const found = await testsBeside(join(folderOf(`${source} ${names}`), source), BUILT_IN_LANGUAGES);
  const opened = found && (await openTests(found.folder, {}, { ...found.choice, keepsUnanswered: true }));
  expect(opened?.tests.map(({ name }) => name).join(' ')).toBe(wanted);
});

test('the a.out that a compiler left is no answer', async () => {
  const folder = folderWith({ 'a.sh': DOUBLE, 'a.in': '2\n', 'a.out': '\x7fELF\0\0', ...pair('a1') });
  const report = await judge({ programs: [join(folder, 'a.sh')] });
  expect([outcomes(report), report.unanswered]).toEqual(['a1:AC a:JE', ['a']]);
});

test("cph's tests come with their limits, from the file for this path or else another", async () => {
  const saved = (output) =>
    JSON.stringify({
      timeLimit: 2500,
      memoryLimit: 64,
      tests: [
        { id: 1, input: '3\r\n', output },
        { id: 2, input: '', output: '' },
      ],
    });
  const folder = folderWith({
    'a.sh': DOUBLE,
    '.cph/.a.sh_0f.prob': saved('7'),
    '.cph/.ba.sh_0f.prob': '{',
    ...pair('a1'),
  });
  const programs = [join(folder, 'a.sh')];
  expect(outcomes(await judge({ programs }))).toBe('cph-1:WA a1:AC');
  const own = join(folder, `.cph/a.sh_${createHash('md5').update(programs[0]).digest('hex')}.prob`);
  writeFileSync(own, saved('6'));
  writeFileSync(join(folder, '.cph/.a.sh_0f.prob'), saved('7'));
  const report = await judge({ programs });
  expect([outcomes(report), report.limits]).toMatchObject(['cph-1:AC a1:AC', { timeMs: 2500, memoryKiB: 65_536 }]);
  writeFileSync(own, '{"tests": 1}');
  await expect(judge({ programs })).rejects.toThrow(
    /\.prob: cannot read these cph tests: tests is missing or malformed/,
  );
});

describe('in a folder that programs share', () => {
  const FILES = {
    'a.sh': DOUBLE,
    'b.sh': '',
    'slow.sh': DOUBLE,
    ...pair('a1'),
    ...pair('b1', '1', '1'),
    ...pair('big'),
  };

  test("the folder as --tests leaves out the others' tests, and says so", async () => {
    const tests = folderWith(FILES);
    const programs = [join(tests, 'a.sh')];
    const report = await judge({ programs, tests });
    expect([outcomes(report), report.foundTests]).toEqual([
      'a1:AC big:AC',
      expect.stringContaining('not named after a.sh'),
    ]);
    expect(outcomes(await judge({ programs, tests, only: ['*'] }))).toBe('a1:AC b1:WA big:AC');
  });

  test('a folder of tests elsewhere is taken whole', async () => {
    const report = await judge({ programs: [join(folderWith(FILES), 'a.sh')], tests: folderWith(FILES) });
    expect([outcomes(report), report.foundTests]).toEqual(['a1:AC b1:WA big:AC', undefined]);
  });

  test('programs that are judged together must agree on their tests', async () => {
    const folder = folderWith(FILES);
    const both = (other) => judge({ programs: ['a.sh', other].map((name) => join(folder, name)) });
    expect((await both('slow.sh')).submissions.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
    await expect(both('b.sh')).rejects.toThrow('have different tests');
  });
});

describe('an interactive problem', () => {
  const FILES = { 'talk.sh': 'cat "$1"; read n; [ "$n" = 4 ]', 'a.sh': DOUBLE };
  const YAML = { 'problem.yaml': 'formatVersion: 1\ninteractor: talk.sh\n' };

  test.each([
    ['1.in', '.'],
    ['1.in', undefined],
    ['tests/1.in', 'tests'],
    ['tests/1.in', undefined],
    ['tests/small/1.in', 'tests/small'],
    ['extra/1.in', 'extra'],
  ])('has its problem.yaml applied to %s, with --tests %s', async (input, tests) => {
    const folder = folderWith({ ...FILES, ...YAML, [input]: '2\n' });
    const report = await judge({ programs: [join(folder, 'a.sh')], tests: tests && join(folder, tests) });
    expect([outcomes(report), report.unanswered]).toEqual(['1:AC', undefined]);
  });

  test('that came with the tests runs its programs only in the sandbox', async () => {
    const tests = folderWith({ ...FILES, ...YAML, '1.in': '2\n' });
    const options = { programs: [join(folderWith(FILES), 'a.sh')], tests, backend: 'portable' };
    await expect(judge(options)).rejects.toThrow('--no-sandbox');
    expect(outcomes(await judge({ ...options, sandbox: false }))).toBe('1:AC');
  });

  test('needs no problem.yaml with --interactor', async () => {
    const folder = folderWith({ ...FILES, '1.in': '2\n', '2.in': '3\n' });
    const report = await judge({ programs: [join(folder, 'a.sh')], interactor: join(folder, 'talk.sh') });
    expect(outcomes(report)).toBe('1:AC 2:WA');
  });
});

test('--only takes names, patterns and paths, and `first` leads', async () => {
  const folder = folderOf('tests/1 tests/2 tests/big1 tests/big2 tests/10');
  writeFileSync(join(folder, 'a.sh'), DOUBLE);
  const only = ['1', 'big*', join(folder, 'tests/10.in')];
  expect(outcomes(await judge({ programs: [join(folder, 'a.sh')], only, first: 'big2' }))).toBe(
    'big2:AC 1:AC 10:AC big1:AC',
  );
});

test('two answers are one if they say the same, and otherwise the user chooses', async () => {
  const folder = folderWith({ 'a.sh': DOUBLE, ...pair('tests/1'), 'tests/1.ans': '4 \r\n\r\n' });
  const programs = [join(folder, 'a.sh')];
  expect(outcomes(await judge({ programs }))).toBe('1:AC');
  writeFileSync(join(folder, 'tests/1.out'), '5\n');
  await expect(judge({ programs })).rejects.toThrow('--answers ans or --answers out');
  expect(outcomes(await judge({ programs, answers: 'ans' }))).toBe('1:AC');
  expect(outcomes(await judge({ programs, answers: '.out' }))).toBe('1:WA');
  await expect(judge({ programs, answers: 'ok' })).rejects.toThrow('no answer has such a name');
});

test("in a problem's folder, a source's numbered tests join the problem's", async () => {
  const YAML = { 'problem.yaml': 'formatVersion: 1\n', 'a.sh': DOUBLE };
  const folder = folderWith({ ...YAML, ...pair('tests/a1'), ...pair('a1', '1', '3'), ...pair('b1'), 'a.in': '' });
  const report = await judge({ programs: [join(folder, 'a.sh')] });
  expect([outcomes(report), report.foundTests]).toEqual(['own-a1:WA a1:AC', expect.stringContaining('1 beside a.sh')]);
  await expect(judge({ programs: [join(folderWith(YAML), 'a.sh')] })).rejects.toThrow('has no tests: put them in');
});

test('only judge goes on without an answer', async () => {
  const problem = folderWith({ 'problem.yaml': 'formatVersion: 1\n', ...pair('tests/1'), 'tests/2.in': '' });
  await expect(check({ problem })).rejects.toThrow('2.in has no answer');
});

test.each([
  ['a.fmt b.fmt brute.py', {}, { input: 'a.fmt', reference: 'brute.py' }],
  ['a.fmt brute.py a_brute.cpp b_brute.cpp', {}, { input: 'a.fmt', reference: 'a_brute.cpp' }],
  ['a.fmt brute.py', { gen: 'gen.py' }, { reference: 'brute.py' }],
  ['a.fmt brute.in', {}, { input: 'a.fmt' }],
  ['b.fmt brute.py', {}, {}],
])('fuzz a.cpp among %s, with %j, takes %j', async (names, options, wanted) => {
  const folder = folderOf(`a.cpp ${names}`);
  const found = await stressFinder({ program: join(folder, 'a.cpp'), ...options })(undefined, await createHost({}));
  expect(found).toEqual(Object.fromEntries(Object.entries(wanted).map(([key, name]) => [key, join(folder, name)])));
});

test.each([
  ['fuzz', (program) => fuzz({ program, seed: 1, runs: 20 })],
  ['verify', (program) => verify({ program, where: 'n <= 4' })],
  ['shrink', (program) => shrink({ program, test: join(folderWith({ 'big.in': '9\n' }), 'big.in') })],
])('%s needs only the source, where its format and a brute force lie beside it', async (_, search) => {
  const folder = folderWith({ 'a.sh': 'read n; echo $((n*n))', 'brute.sh': DOUBLE, 'a.fmt': 'n\n2 <= n <= 9\n' });
  const report = await search(join(folder, 'a.sh'));
  expect(report).toMatchObject({ problem: null, verdict: 'WA', counterexample: { input: '3\n' } });
});
