import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  check,
  exportProblem,
  formatReport,
  fuzz,
  generateAgainst,
  generateTests,
  infer,
  inputArbitrary,
  judge,
  merge,
  shrink,
  verify,
} from '../../src/index.ts';
import { tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { FRUGAL, hasSandbox } from '../support/judging.ts';
import { PLANTED, programOf } from './planted.ts';
import { shell } from './support.ts';

const [RUNS, TOTAL, , CASES] = PLANTED;
const QUIET = { seed: 1, ...FRUGAL };
const valueCount = (text) => text.trim().split(/\s+/).length;

function programs({ input, body, bug }, files = {}) {
  expect(body).toContain(bug[0]);
  const folder = folderWith({ 'a.c': programOf(body.replace(...bug)), 'right.c': programOf(body), ...files });
  const at = (name) => join(folder, name);
  return { at, options: { input, program: at('a.c'), reference: at('right.c') } };
}

describe('fuzz', () => {
  test.each(PLANTED)('finds and shrinks: $name', async (problem) => {
    const { options } = programs(problem);
    const { counterexample } = await fuzz({ ...options, ...QUIET, runs: 600, shrinkRuns: 1500 });
    expect(counterexample.verdict).toBe('WA');
    expect(valueCount(counterexample.input)).toBeLessThanOrEqual(problem.mostValues);
  });

  test('passes a right program, counts its cases, and gives the same in shards', async () => {
    const { at, options } = programs(CASES);
    const job = { ...options, ...QUIET, program: options.reference, where: 'sum(n) <= 5000', runs: 90 };
    const whole = await fuzz(job);
    expect(whole).toMatchObject({ verdict: 'AC', runs: 90 });
    expect(whole.cases).toBeGreaterThan(10_000);
    for (const index of [1, 2])
      writeFileSync(at(`${index}.json`), JSON.stringify(await fuzz({ ...job, shard: { index, count: 2 } })));
    expect(await merge([at('1.json'), at('2.json')])).toMatchObject({ runs: 90, cases: whole.cases });
  });

  test('compares the largest inputs from the start, where those are tiny too', async () => {
    const { options } = programs(TOTAL);
    const unanswered = async (where, runs) =>
      (await fuzz({ ...options, ...QUIET, program: options.reference, where, runs })).unansweredRuns;
    // The 28th input is the first of the largest size.
    const isCompared = async (where) => (await unanswered(where, 28)) === (await unanswered(where, 27));
    expect([await isCompared('n <= 8'), await isCompared('n <= 30')]).toEqual([true, false]);
  });

  test('with no reference finds a small array, and its replay finds it again', async () => {
    const { at } = programs({
      ...TOTAL,
      body: `int c[1000];\n${TOTAL.body}`,
      bug: ['total += a[i]', 'c[i % 1001] = i, total += c[i / 2 % 9]'],
    });
    const { report } = await tilejudgeJson([
      'fuzz',
      at('a.c'),
      '--input',
      TOTAL.input,
      '--seed',
      '1',
      '--runs',
      '200',
      '--shrink-runs',
      '0',
      '--no-save',
    ]);
    expect(report.counterexample).toMatchObject({ verdict: 'RE', diagnosis: { file: expect.stringContaining('a.c') } });
    const again = JSON.parse((await shell(report.replay, at('.'))).stdout);
    expect([again.runs, again.counterexample.input]).toEqual([1, report.counterexample.input]);
  });

  test('with no reference finds a quadratic worst case', async () => {
    const { options } = programs({ ...TOTAL, bug: ['total += a[i]', 'for (volatile int j = 0; j < i; j++)'] });
    const report = await fuzz({
      ...options,
      ...QUIET,
      reference: undefined,
      runs: 40,
      shrinkRuns: 0,
      limits: { timeMs: 100 },
    });
    expect(report.verdict).toBe('TLE');
  });

  test.each([
    ['the output', 'read half <"$2"; [ $((2 * half)) = $n ]'],
    ['the answer first', 'read half <"$3"; [ $((2 * half)) = $n ] || { echo FAIL >&2; exit 3; }'],
  ])('needs no reference where the checker needs no answer, and reads %s', async (_, script) => {
    const checker = `#!/bin/sh\nread n <"$1"; ${script}`;
    const { at, options } = programs(
      { input: 'n; 0 <= n <= 100; n is even', body: 'L n = in(); out(n / 2);', bug: ['n / 2', 'n % 6 / 2'] },
      { 'check.sh': checker },
    );
    const report = await fuzz({ ...options, ...QUIET, reference: undefined, checker: at('check.sh'), runs: 100 });
    expect(report.counterexample).toMatchObject({ verdict: 'WA', input: '6\n', provenSmallest: true });
  });

  test.each([
    ['too slow', 'for (volatile L i = 0; n > 12 && i < 4e9; i++);'],
    ['wrong', 'if (n > 32) a[0] += 1 << n;'],
  ])('stays within what a reference can answer, which on large inputs is %s', async (_, flaw) => {
    const body = TOTAL.body.replace('L total', `${flaw} L total`);
    const { at, options } = programs(
      { ...TOTAL, body, bug: [flaw, ''] },
      { 'gen.sh': '#!/bin/sh\necho $2; seq -s " " $2' },
    );
    const notices = [];
    const job = { ...options, ...QUIET, onEvent: ({ message }) => notices.push(message) };
    expect((await fuzz({ ...job, input: undefined, gen: at('gen.sh'), runs: 100 })).verdict).toBe('AC');
    expect(notices).toContainEqual(expect.stringContaining('only on those that it can manage'));
    expect((await fuzz({ ...job, runs: 150, where: 'n <= 200' })).verdict).toBe('AC');
  });

  test.each(['validator', 'input'])("drops whole cases of a generator's input, with a %s", async (way) => {
    const files = {
      'gen.sh': '#!/bin/sh\necho 20; for i in $(seq 10); do printf "3\\n1 2 1\\n2\\n2 1\\n"; done',
      'valid.c': programOf(
        'for (int t = in(); t--;) for (int n = in(), i = 0; i < n || !n; i++) { L x = in(); if (x < 1 || x > n) return 1; } return in();',
      ),
    };
    const { at, options } = programs(CASES, files);
    const ways = way === 'input' ? {} : { input: undefined, validator: at('valid.c') };
    const { counterexample } = await fuzz({ ...options, ...QUIET, ...ways, gen: at('gen.sh'), runs: 1 });
    expect(counterexample.input.trim().split(/\s+/)).toEqual(['2', '1', '1', '1', '1']);
  });
});

describe('verify', () => {
  test.each([
    [RUNS, 'n <= 3; |a| <= 2', 'right on all 155 inputs with n <= 3 and |a| <= 2'],
    [CASES, 'n <= 4', 'right on all 288 cases with n <= 4'],
  ])('runs all of a scope, and finds a bug in it: %#', async (problem, where, statement) => {
    const { options } = programs(problem);
    expect(await formatReport(await verify({ ...options, program: options.reference, where }))).toContain(statement);
    const { counterexample } = await verify({ ...options, where, ...FRUGAL });
    expect(valueCount(counterexample.input)).toBe(problem.mostValues);
  });

  test('widens the scope until the whole format is done', async () => {
    const { options } = programs({ ...RUNS, input: 'n; a[n]; 1 <= n <= 2; 0 <= a <= 3' });
    expect(await verify({ ...options, durationMs: 600_000 })).toMatchObject({
      verdict: 'AC',
      wholeSpace: true,
      checked: 20,
    });
  });
});

test('shrink cuts a large test, and says so of one that passes', async () => {
  const big = `1000\n${Array.from({ length: 1000 }, (_, index) => 3_000_000 + index).join(' ')} \r\n`;
  const { at, options } = programs(TOTAL, { 'big.in': big, 'small.in': '1\n1\n', 'bad.in': '0\n' });
  const words = ['shrink', 'a.c', '--input', options.input, '--reference', 'right.c', '--no-save', '--no-diagnose'];
  const { report, exitCode } = await tilejudgeJson([...words, 'big.in'], { cwd: at('.') });
  expect([exitCode, report.verdict, valueCount(report.counterexample.input)]).toEqual([1, 'WA', 4]);
  expect(await formatReport(await shrink({ ...options, test: at('small.in') }))).toContain('does not fail');
  await expect(shrink({ ...options, test: at('bad.in') })).rejects.toThrow(/bad\.in is not valid: line 1.*1 <= n/);
});

test('a problem needs only a format and a solution, and its subtasks only their rules', async () => {
  const subtasks = 'subtasks: [{ name: small, points: 30, where: "n <= 2; |a| <= 9" }, { name: all, points: 70 }]';
  const { at, options } = programs(TOTAL, {
    'input.fmt': TOTAL.input.replace('2e5', '500').replaceAll('; ', '\r\n'),
    'problem.yaml': `formatVersion: 1\ninput: input.fmt\nreference: right.c\n${subtasks}`,
  });
  const problem = at('.');
  await generateTests({ problem });
  const bounds = async (more) =>
    (await check({ problem, ...more })).steps.find(({ name }) => name === 'bounds').remarks;
  expect(await bounds()).toEqual([]);
  expect((await judge({ problem, programs: [options.program] })).submissions[0].score).toBe(30);
  await exportProblem({ problem, format: 'kattis', out: at('sum.zip') });
  const exported = await check({ problem: at('sum.zip'), sandbox: hasSandbox });
  expect(exported.steps[0]).toMatchObject({ name: 'inputs', outcome: 'passed' });
  expect(
    (await generateAgainst({ problem, against: [options.program], out: at('strong'), runs: 300 })).programs[0].verdicts,
  ).toEqual(['WA']);

  writeFileSync(at('input.fmt'), TOTAL.input);
  await expect(check({ problem })).rejects.toThrow('the input format has changed');
  rmSync(at('tests/.tilejudge-manifest.json'));
  expect(await bounds()).toEqual([expect.stringMatching(/no test of subtask all reaches n <= .*500/)]);
});

test('judge validates tests by a format', async () => {
  const { at, options } = programs(TOTAL, { 't/1.in': '2\n1 2 3\n', 't/1.out': '3\n' });
  await expect(judge({ programs: [options.program], tests: at('t'), input: options.input })).rejects.toThrow(
    /1\.in is not valid: line 2/,
  );
});

test.each([
  [['3\n5 2 4\n', '1\n-7\n'], 'n\na[n]\n\n1 <= n <= 3'],
  [['2 3\n#.#\n..#\n', '1 1\n.\n'], 'n times: s\n\n1 <= n <= 2  # as seen\n1 <= m <= 3  # as seen\ns is [#.]{m}'],
  [['3\n1 2\n2 3\n', '4\n1 2\n1 3\n1 4\n'], 'n-1 times: x y\n'],
  [['3\n2\n7 7\n1\n9\n3\n1 2 3\n'], 't\nt times:\n  n\n  a[n]\n'],
  [['3\n1 5\n2\n1 7\n', '4\n2\n2\n1 1\n2\n'], 'one of:\n    "1" x\n    "2"\n'],
  [['0.50 1.25\n'], 'n is real with 2 decimals'],
  [['9007199254740992\n', '9007199254740993\n'], '9007199254740992 <= n <= 9007199254740993'],
])('infer drafts a format that accepts %j', async (samples, part) => {
  const notices = [];
  const tests = [folderWith(Object.fromEntries(samples.map((text, index) => [`${index}.in`, text])))];
  expect(await infer({ tests, onEvent: (event) => notices.push(event) })).toContain(part);
  expect(notices).toEqual([]);
});

test('infer fits a large test that it did not guess from', async () => {
  const small = { '1.in': '1\n7\n', '2.in': '1\n8\n', '3.in': '1\n9\n' };
  const tests = [folderWith({ ...small, '4.in': `150000\n${'5\n'.repeat(150_000)}` })];
  expect(await infer({ tests })).toContain('n times: x\n\n1 <= n <= 150000');
});

test('the arbitrary gives valid inputs, and shrinks them', () => {
  const numbersIn = (text) => text.trim().split(/\s+/).map(Number);
  const arbitrary = inputArbitrary(TOTAL.input, { where: '0 <= a' });
  fc.assert(
    fc.property(arbitrary, (text) => numbersIn(text)[0] === numbersIn(text).length - 1),
    { seed: 1 },
  );
  const failing = fc.check(
    fc.property(arbitrary, (text) => Math.max(...numbersIn(text).slice(1)) < 1000),
    { seed: 1 },
  );
  expect(failing.counterexample).toEqual(['1\n1000\n']);
});
