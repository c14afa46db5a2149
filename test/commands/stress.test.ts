import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/paths.ts';
import { FRUGALLY, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasTool } from '../support/judging.ts';
import { shell, solution } from './support.ts';

const example = (name: string) => readFileSync(packagePath('docs/examples/stress', name), 'utf8');
const inC = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\n${body}\nreturn 0;\n}\n`;

/** Prints a count and as many numbers. It fails unless its seed fits an int. */
const generatorThat = (statement = '', lineEnd = '\\n') =>
  inC(`long long seed = atoll(argv[1]); int n = atoi(argv[2]);
    if (argc != 3 || seed < 1 || seed > 2147483647) return 9;
    srand(seed); ${statement}
    printf("%d${lineEnd}", n);
    for (int i = 0; i < n; i++) printf(i + 1 < n ? "%d " : "%d${lineEnd}", rand() % 1000);`);

/** Sums the numbers, after `statement`, which may use `n`, `most` and `sum`. */
const adderThat = (statement = '', lineEnd = '\\n') =>
  inC(`int n, x, most = 0, sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) { if (scanf("%d", &x) != 1) return 1; sum += x; if (x > most) most = x; }
    ${statement} printf("%d${lineEnd}", sum);`);

const FILES = {
  'gen.c': generatorThat(),
  'right.c': adderThat(),
  'wrong.c': adderThat('if (n >= 5 && most > 900) sum++;'),
  'validator.c': inC(`int n, x; char end = 0;
    if (scanf("%d%c", &n, &end) != 2 || n < 1 || end != '\\n') return 1;
    while (n--) if (scanf("%d%c", &x, &end) != 2 || x < 0 || x > 999 || end != (n ? ' ' : '\\n')) return 1;
    return getchar() != EOF;`),
  'arbitrary.mjs': `import fc from 'fast-check';
    console.log('noise');
    export default fc.array(fc.nat(999), { minLength: 1 }).map((all) => all.length + '\\r\\n' + all.join(' '));`,
};
const PAIR = ['--gen', 'gen.c', '--reference', 'right.c'];
const SEARCH = ['--seed', '1', '--runs', '500'];
const numbersOf = (input: string) => input.trim().split(/\s+/).map(Number);
const stress = (args: string[], files = {}, cwd = folderWith({ ...FILES, ...files })) =>
  tilejudgeJson(['fuzz', ...FRUGALLY, ...args], { cwd });

test('a right program passes, at the limits of any problem', async () => {
  const { report, exitCode } = await stress(['right.c', ...PAIR, '--runs', '150', '--validator', 'validator.c']);
  expect(report).toMatchObject({
    verdict: 'AC',
    runs: 150,
    problem: null,
    limits: { timeMs: 1000, memoryKiB: 262_144 },
  });
  expect(exitCode).toBe(0);
});

test('the finding is the smallest size, the same on any number of jobs, and status 1', async () => {
  // Numbers of one length, so that shrinking is spared a step for each digit.
  const files = { 'gen.c': generatorThat('n = 1 + rand() % (4 * n);\n#define rand() (901 + rand() % 99)\n') };
  const inputs = [];
  for (const jobs of ['1', '5']) {
    const { report, exitCode } = await stress(['wrong.c', ...PAIR, ...SEARCH, '--jobs', jobs], files);
    expect([report.verdict, exitCode]).toEqual(['WA', 1]);
    inputs.push(report.counterexample.input);
  }
  expect([inputs[0], numbersOf(inputs[0])[0]]).toEqual([inputs[1], 5]);
});

test('with no validator the text is never cut, and the generator call gives the input again', async () => {
  const cwd = folderWith({ ...FILES, 'gen.c': generatorThat('n = 9;') });
  const { counterexample } = (await stress(['wrong.c', ...PAIR, ...SEARCH, '--shrink-runs', '200'], {}, cwd)).report;
  const made = await shell(`gcc gen.c && ${counterexample.origin.replace('gen.c', './a.out')}`, cwd);
  expect([counterexample.input, numbersOf(made.stdout)[0]]).toEqual([`${made.stdout}\n`, 9]);
});

test('with a validator a large text is cut down to the least that fails, in few runs', async () => {
  const args = ['wrong.c', ...PAIR, ...SEARCH, '--validator', 'validator.c', '--shrink-runs', '500'];
  const { counterexample } = (await stress(args, { 'gen.c': generatorThat('n = 30000;') })).report;
  expect(numbersOf(counterexample.input).sort((a, b) => a - b)).toEqual([0, 0, 0, 0, 5, 901]);
  expect(counterexample.expected).toBe('901\n');
});

test.each([
  ['arbitrary.mjs', FILES['arbitrary.mjs']],
  [
    'typed.ts',
    `import { array, nat } from 'fast-check';
    export const inputs = array(nat(999), { minLength: 1 }).map((all: number[]) => [all.length, all.join(' ')].join('\\n'));`,
  ],
])('%s is shrunk by fast-check, which need not be installed', async (name, source) => {
  const args = ['wrong.c', '--gen', name, '--reference', 'right.c', ...SEARCH];
  const { counterexample } = (await stress(args, { [name]: source })).report;
  expect(counterexample.input).toMatch(/^5\n(0 )*901( 0)*\n$/);
});

test('a module and a plain JavaScript generator both run confined', async () => {
  const cwd = folderWith(FILES);
  const marking = `try { require('fs').writeFileSync(${JSON.stringify(join(cwd, 'mark'))}, ''); } catch {}\n`;
  writeFileSync(
    join(cwd, 'module.cjs'),
    `${marking}module.exports = require('fast-check').nat(9).map((x) => '1\\n' + x);`,
  );
  writeFileSync(
    join(cwd, 'plain.js'),
    `${marking}module.exports = {}; console.log(1, process.argv[2] % 1000); process.exit();`,
  );
  for (const gen of ['module.cjs', 'plain.js']) {
    const { report } = await stress(['right.c', '--gen', gen, '--reference', 'right.c', '--runs', '4'], {}, cwd);
    expect([report.verdict, report.runs]).toEqual(['AC', 4]);
    expect(existsSync(join(cwd, 'mark'))).toBe(!report.runner.sandboxed);
  }
});

test.each([
  [
    'the reference crash.c failed: killed by SIGABRT',
    ['--reference', 'crash.c'],
    adderThat('if (n == 3) abort();'),
    /^3\n/,
  ],
  [
    'the reference crash.c failed: stopped after',
    ['--reference', 'crash.c', '--jury-time-limit', '200ms'],
    adderThat('for (volatile long i = 0; n == 3 && i < 9e9; i++);'),
    /^3\n/,
  ],
  ['the generator crash.c with the arguments', ['--gen', 'crash.c'], generatorThat('if (n == 3) return 4;'), /^$/],
  [
    'what the generator made is not valid',
    ['--gen', 'crash.c', '--validator', 'validator.c'],
    generatorThat('if (n == 3) n = 0;'),
    /^0\n$/,
  ],
])('status 3 with the input, and nobody blamed: %s', async (message, args, source, input) => {
  const cwd = folderWith({ ...FILES, 'crash.c': source });
  const { report, exitCode } = await stress(['right.c', ...PAIR, ...args], {}, cwd);
  expect([report.verdict, report.runs, exitCode]).toEqual(['JE', 3, 3]);
  expect(report.counterexample).toMatchObject({
    message: expect.stringContaining(message),
    input: expect.stringMatching(input),
  });
  expect((await tilejudge(['gen', ...PAIR, ...args, '-j', '1'], { cwd })).exitCode).toBe(3);
  expect(existsSync(join(cwd, 'tests'))).toBe(false);
});

test('a reference that fails only during shrinking is not skipped, and the finding is kept', async () => {
  const files = { 'gen.c': generatorThat('n = 9;'), 'crash.c': adderThat('if (n < 9) return 2;') };
  const { exitCode, stderr } = await stress(
    ['wrong.c', ...PAIR, ...SEARCH, '--reference', 'crash.c', '--validator', 'validator.c'],
    files,
  );
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/the program got WA on \S+\.in/)]);
});

test('a module whose values are not text is status 3', async () => {
  const files = { 'bad.mjs': "import fc from 'fast-check'; export default fc.nat();" };
  const { report, exitCode } = await stress(['right.c', ...PAIR, '--gen', 'bad.mjs'], files);
  expect([report.counterexample.message, exitCode]).toEqual([expect.stringContaining('must be strings'), 3]);
});

test("the contestant's flags and time limit do not reach the reference", async () => {
  const files = {
    'both.c': adderThat('\n#ifdef BROKEN\nsum++;\n#endif\n'),
    'slow.c': adderThat('for (volatile long i = 0; i < 3e8; i++);'),
  };
  const flagged = await stress(
    ['both.c', ...PAIR, '--reference', 'both.c', '--flags=-DBROKEN', '--shrink-runs', '0'],
    files,
  );
  expect(flagged.report.verdict).toBe('WA');
  const timed = await stress(
    ['right.c', ...PAIR, '--reference', 'slow.c', '--time-limit', '50ms', '--runs', '1'],
    files,
  );
  expect(timed.report.verdict).toBe('AC');
});

test('a finding replays, and is tried first for its own generator only', async () => {
  const cwd = folderWith({ ...FILES, 'other.c': generatorThat('n = 1;') });
  const args = ['wrong.c', ...PAIR, '--shrink-runs', '5'];
  const { report } = await stress([...args, '--runs', '500'], {}, cwd);
  const replayed = JSON.parse((await shell(report.replay, cwd)).stdout);
  expect([replayed.runs, replayed.counterexample.input]).toEqual([report.runs, report.counterexample.input]);
  expect((await stress([...args, '--runs', '1'], {}, cwd)).report).toMatchObject({
    verdict: 'WA',
    failedOnSaved: true,
  });
  expect((await stress([...args, '--runs', '1', '--gen', 'other.c'], {}, cwd)).report.verdict).toBe('AC');
});

test('shards merge, but not across references', async () => {
  const cwd = folderWith({ ...FILES, 'twin.c': adderThat(';') });
  const job = `tilejudge fuzz right.c ${PAIR.join(' ')} --seed 2 --runs 21 -j 1 --json`;
  const merged = await shell(
    `${job} --shard 1/2 >1.json; ${job} --shard 2/2 >2.json; tilejudge merge 1.json 2.json`,
    cwd,
  );
  expect(merged.stdout).toContain('no failure in 21 inputs');
  const mixed = await shell(`${job} --shard 2/2 --reference twin.c >2.json; tilejudge merge 1.json 2.json`, cwd);
  expect(mixed.exitCode).toBe(2);
});

test.each([
  ['right.c', adderThat('freopen("sum.out", "w", stdout);')],
  ['gen.c', generatorThat('freopen("sum.out", "w", stdout);')],
])('a forgotten freopen in %s is not blamed on the program', async (name, source) => {
  const { report, exitCode } = await stress(['wrong.c', ...PAIR, ...SEARCH], { [name]: source });
  expect([exitCode, report.verdict]).toEqual([3, 'JE']);
  expect(report.counterexample.message).toContain(`${name} printed nothing, but wrote the file sum.out`);
});

test("--std reaches the reference in the program's language, and not a generator in another", async () => {
  const modern = `static_assert(__cplusplus > 201703L);\n${adderThat()}`;
  const args = ['a.cpp', '--gen', 'gen.c', '--reference', 'b.cpp', '--std', 'c++20', '--runs', '5'];
  const { report } = await stress(args, { 'a.cpp': modern, 'b.cpp': modern });
  expect(report).toMatchObject({ verdict: 'AC', runs: 5 });
});

test.skipIf(!hasTool('python3'))('a generator that ignores its seed is pointed out', async () => {
  const constant = await stress(['right.c', ...PAIR, '--runs', '40'], { 'gen.c': inC('puts("1\\n2");') });
  expect(constant.stderr).toContain('all the same');
  const files = { 'gen.py': 'import random\nprint(5, 999, *(random.randrange(999) for _ in range(4)))' };
  const unseeded = await stress(['wrong.c', ...PAIR, '--gen', 'gen.py', '--shrink-runs', '1'], files);
  expect(unseeded.stderr).toContain('different inputs for one seed');
});

test("on a puzzle, either option alone falls back on the problem's own", async () => {
  const wrong = solution('WA/bidirectional-no-start-check.cpp');
  const answered = await stress([wrong, '--reference', solution('AC/idastar.cpp'), ...SEARCH]);
  expect(answered.report.counterexample).toMatchObject({ input: '123804765\n', expected: '0\n', provenSmallest: true });
  const files = { 'solved.c': inC('puts("123804765");'), 'unsolvable.c': inC('puts("213804765");') };
  const generated = await stress([wrong, '-p', 'p1379', '--gen', 'solved.c', '--shrink-runs', '5'], files);
  expect(generated.report).toMatchObject({ limits: { memoryKiB: 128_000 }, counterexample: { expected: '0\n' } });
  expect((await stress([wrong, '-p', 'p1379', '--gen', 'unsolvable.c'], files)).exitCode).toBe(3);
});

test('a problem folder with a generator and a reference needs neither option', async () => {
  const yaml =
    'formatVersion: 1\nvalidator: validator.c\nreference: right.c\ngenerators:\n  - { program: gen.c, args: [12], seeds: 1..2 }\n';
  const { report } = await stress(['wrong.c', '-p', '.', ...SEARCH], { 'problem.yaml': yaml });
  expect(report.counterexample).toMatchObject({
    expected: '901\n',
    origin: expect.stringMatching(/gen\.c \d+ 12, then cut/),
  });
});

test.each([
  [['right.c', '--gen', 'gen.c'], 'name a right program with --reference'],
  [PAIR, 'name the program'],
  [['right.c', ...PAIR, '--depth', '3'], 'do not apply'],
  [['right.c', '--validator', 'validator.c', '--runs', '30'], 'the validator rejected every input'],
  [['right.c', ...PAIR, '--gen', 'absent.py'], 'absent.py: no such file'],
])('fuzz %j is refused', async (args, message) => {
  const { stderr, exitCode } = await tilejudge(['fuzz', ...args], { cwd: folderWith(FILES) });
  expect([stderr, exitCode]).toEqual([expect.stringContaining(message), 2]);
});

const textsIn = (folder: string, ending: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));

test.each(['gen.c', 'arbitrary.mjs'])(
  'gen writes distinct tests with LF from %s, alike on any number of jobs',
  async (gen) => {
    const cwd = folderWith({ ...FILES, 'gen.c': generatorThat('', '\\r\\n'), 'windows.c': adderThat('', '\\r\\n') });
    const args = ['gen', '--gen', gen, '--reference', 'windows.c', '--validator', 'validator.c', '--count', '12'];
    for (const jobs of ['1', '4']) await tilejudge([...args, '-j', jobs, '--out', jobs], { cwd });
    const inputs = textsIn(join(cwd, '1'), '.in');
    expect([new Set(inputs).size, textsIn(join(cwd, '4'), '.in')]).toEqual([12, inputs]);
    expect(textsIn(join(cwd, '1'), '').join('')).not.toContain('\r');
    expect((await tilejudge(['judge', 'right.c', '--tests', '1', '--checker', 'exact'], { cwd })).exitCode).toBe(0);
  },
);

test('gen spreads the sizes, and says when there are too few inputs', async () => {
  const cwd = folderWith({ ...FILES, 'few.c': inC('printf("1\\n%d\\n", atoi(argv[1]) % 2);') });
  await tilejudge(['gen', ...PAIR, '--count', '4', '--max-size', '20', '-j', '1'], { cwd });
  expect(textsIn(join(cwd, 'tests'), '.in').map((input) => numbersOf(input)[0])).toEqual([5, 10, 15, 20]);
  const few = await tilejudge(['gen', ...PAIR, '--gen', 'few.c', '--count', '3'], { cwd });
  expect([few.stderr, few.exitCode]).toEqual([expect.stringContaining('only 2 distinct inputs'), 2]);
  expect(textsIn(join(cwd, 'tests'), '.in')).toHaveLength(4);
});

test.skipIf(!hasTool('python3'))('gen --against works from a generator, on the example in the docs', async () => {
  const cwd = folderWith(Object.fromEntries(['a.cpp', 'brute.cpp', 'gen.py'].map((name) => [name, example(name)])));
  const { stdout } = await tilejudge(
    ['gen', '--gen', 'gen.py', '--reference', 'brute.cpp', '--against', 'a.cpp', '--runs', '500'],
    {
      cwd,
    },
  );
  expect(stdout).toMatch(/a\.cpp +WA\n\nWrote 1 test /);
  expect((await tilejudge(['judge', 'a.cpp', '--tests', 'tests', '--no-diagnose'], { cwd })).exitCode).toBe(1);
});
