import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { JudgeError, openProblem, UsageError } from '../../src/index.ts';
import { tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasLinuxBackend, hasSandbox, hasTool } from '../support/judging.ts';
import { judgeOn, problemWith, testFiles } from '../support/problems.ts';

const TESTS = testFiles({ 1: ['in', 'ans'] });

function withChecker(protocol, script, options = {}, files = TESTS) {
  const problem = problemWith(`checker: {program: c.sh, protocol: ${protocol}, args: [extra]}`, {
    'c.sh': script,
    ...files,
  });
  return judgeOn(problem, 'a.sh', 'echo out', options);
}

describe('each protocol passes the files in its own order', () => {
  test.each([
    ['testlib', '[ "$(cat $1 $2 $3 | xargs) $4" = "in out ans extra" ]'],
    ['kattis', '[ "$(cat $1 $2 - | xargs) $4" = "in ans out extra" ] && [ -d "$3" ] && exit 42'],
    ['hustoj', '[ "$(cat $1 $2 $3 | xargs)" = "in ans out" ]'],
    ['qduoj', '[ "$(cat $1 $2 | xargs)" = "in out" ]'],
    ['lemon', '[ "$(cat $1 $2 $3 | xargs)" = "in out ans" ] && echo $4 > $5'],
    ['syzoj', '[ "$(cat input user_out answer | xargs)" = "in out ans" ] && echo 100'],
  ])('%s', async (protocol, script) => {
    expect((await withChecker(protocol, script)).verdict).toBe('AC');
  });
});

const says = (text, code) => `printf '${text}\\n' >&2; exit ${code}`;

test.each([
  ['testlib', says('ok 1 number', 0), 'AC', 100, undefined],
  ['testlib', says('wrong answer 1st differs', 1), 'WA', 0, '1st differs'],
  ['testlib', says('wrong output format no integer', 2), 'WA', 0, 'wrong output format: no integer'],
  ['testlib', says('ok so far\\nwrong answer then not', 1), 'WA', 0, 'then not'],
  ['testlib', says('wrong answer found\\npartially correct (1)', 1), 'WA', 0, 'found'],
  ['testlib', says('points 0.25 nearly', 7), 'PC', 25, 'earned 25%: nearly'],
  ['testlib', `seq 9999 >&2; ${says('points 0.5 %03000d', 7)}`, 'PC', 50, 'not shown'],
  ['testlib', says('points 1', 7), 'AC', 100, undefined],
  ['testlib', says('points 0', 7), 'WA', 0, 'rejected'],
  [
    'testlib',
    says('points 50', 7),
    'JE',
    0,
    'not a score from 0 to 1; with --checker-protocol, hydro reads it as a percentage, and polygon',
  ],
  ['testlib', says('partially correct (0) no', 0), 'WA', 0, 'no'],
  ['testlib', says('partially correct (3) a little', 3), 'PC', 3, 'a little'],
  ['testlib', says('FAIL better than the jury', 3), 'JE', 0, 'says FAIL: better than the jury'],
  ['testlib', says('they differ', 1), 'WA', 0, 'they differ'],
  ['testlib', says('Traceback (most recent call last):', 1), 'JE', 0, 'crashed'],
  ['testlib', 'exit 42', 'JE', 0, 'kattis protocol'],
  ['testlib', 'kill -SEGV $$', 'JE', 0, 'SIGSEGV'],
  ['hydro', says('points 50', 7), 'PC', 50, '50%'],
  ['polygon', says('points 12.5', 7), 'PC', 12.5, '12.5%'],
  ['kattis', 'echo too long > $3judgemessage.txt; exit 43', 'WA', 0, 'too long'],
  ['kattis', 'exit 0', 'JE', 0, 'not 42 or 43'],
  ['kattis', 'echo 0.5 > $3score_multiplier.txt; exit 42', 'PC', 50, '50%'],
  ['kattis', 'echo 30 > $3score.txt; exit 42', 'PC', 30, '30%'],
  ['kattis', 'echo nan > $3score.txt; exit 42', 'JE', 0, 'not a score'],
  ['kattis', 'echo > $3nextpass.in; exit 42', 'JE', 0, 'another pass'],
  ['lemon', 'echo 40 > $5; echo some > $6', 'PC', 40, 'some'],
  ['lemon', 'true', 'JE', 0, 'not a score'],
])('%s: %s', async (protocol, script, verdict, score, message) => {
  const result = await withChecker(protocol, script);
  expect([result.verdict, result.score]).toEqual([verdict, score]);
  expect(result.first.message).toEqual(message && expect.stringContaining(message));
});

test('a checker that hangs is a judge error, and is not waited for on every test', async () => {
  const many = testFiles(Object.fromEntries([1, 2, 3, 4, 5].map((name) => [name, ['in', 'ans']])));
  const { verdict, tests } = await withChecker('testlib', 'sleep 20', { juryTimeMs: 100, jobs: 1 }, many);
  expect([verdict, tests.length]).toEqual(['JE', 1]);
});

test('--checker FILE: FAIL is status 3, and no scratch file is left', async () => {
  const cwd = folderWith({ ...TESTS, 'a.sh': 'echo out', 'c.sh': says('FAIL no', 3), 'k.sh': 'exit 42' });
  const env = { TMPDIR: folderWith() };
  const status = async (...args) => (await tilejudge([...args, 'a.sh'], { cwd, env })).exitCode;
  expect(await status('judge', '--tests', 'tests', '--checker', 'c.sh')).toBe(3);
  expect(await status('judge', '--tests', 'tests', '--checker', 'k.sh', '--checker-protocol', 'kattis')).toBe(0);
  expect(await status('fuzz', '--runs', '3', '--checker', 'k.sh', '--checker-protocol', 'kattis')).toBe(0);
  expect(await status('fuzz', '--runs', '3', '--checker', 'c.sh')).toBe(3);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test.runIf(hasSandbox)("a checker cannot read the user's files", async () => {
  const secret = join(folderWith({ secret: 'x' }), 'secret');
  expect((await withChecker('testlib', `cat ${secret}`)).first.message).toMatch(
    /secret: (No such file|Permission denied)/,
  );
});

describe("building a problem's programs", () => {
  const usesTestlib = '#include <testlib.h>\nint main() { return VERDICT; }\n';
  const header = '#define VERDICT 0\n';

  test('testlib.h comes from beside the checker, the problem or the configured path', async () => {
    const verdictWith = async (files, options) =>
      (
        await judgeOn(
          problemWith('checker: own/c.c', { 'own/c.c': usesTestlib, ...TESTS, ...files }),
          'a.sh',
          '',
          options,
        )
      ).verdict;
    const testlib = folderWith({ 'testlib.h': '#define VERDICT 1\n' });
    expect(await verdictWith({ 'own/testlib.h': header }, { testlib })).toBe('AC');
    expect(await verdictWith({ 'testlib.h': header })).toBe('AC');
    expect(await verdictWith({}, { testlib })).toBe('WA');
    expect(await verdictWith({}, { testlib: join(testlib, 'testlib.h') })).toBe('WA');
  });

  test('a missing testlib.h is status 2', async () => {
    const cwd = folderWith({ ...TESTS, 'a.sh': '', 'c.c': usesTestlib });
    const env = { TILEJUDGE_TESTLIB: '' };
    const { exitCode, stderr } = await tilejudge(['judge', 'a.sh', '--tests', 'tests', '--checker', 'c.c'], {
      cwd,
      env,
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/c\.c needs testlib\.h.*--testlib/)]);
  });

  test('a folder of sources and headers, with an include folder', async () => {
    const files = {
      'c/start.c': '#include "inner/part.h"\nint main() { return part(); }\n',
      'c/part.c': '#include "shared.h"\nint part(void) { return VERDICT; }\n',
      'c/inner/part.h': 'int part(void);\n',
      'common/shared.h': header,
      ...TESTS,
    };
    const yaml = 'checker: {program: c, include: [common]}';
    expect((await judgeOn(problemWith(yaml, files), 'a.sh', '')).verdict).toBe('AC');
    const broken = judgeOn(problemWith(yaml, { ...files, 'c/part.c': 'nonsense' }), 'a.sh', '');
    await expect(broken).rejects.toThrow(JudgeError);
    await expect(broken).rejects.toThrow(/the checker .*c does not compile:.*part\.c/s);
  });

  test.runIf(hasTool('python3'))('a folder of Python modules', async () => {
    const files = { 'c/main.py': 'import rule\nrule.run()\n', 'c/rule.py': 'def run(): exit(42)\n', ...TESTS };
    expect((await judgeOn(problemWith('checker: {program: c, protocol: kattis}', files), 'a.sh', '')).verdict).toBe(
      'AC',
    );
  });

  test.each([
    ['checker: c', { 'c/run': '', 'c/a.sh': '' }, 'its own "run" script'],
    ['checker: c', { 'c/a.sh': '', 'c/b.sh': '' }, 'cannot tell where the program starts'],
    ['checker: {program: c.c, flags: -I/opt}', { 'c.c': '' }, 'its flags name a folder'],
  ])('refuses %s with %j', async (yaml, files, message) => {
    await expect(judgeOn(problemWith(yaml, { ...files, ...TESTS }), 'a.sh', '')).rejects.toThrow(message);
  });

  test.runIf(hasLinuxBackend)('a link out of the problem is not copied into the sandbox', async () => {
    const problem = problemWith('checker: c', { 'c/main.sh': '', ...TESTS });
    symlinkSync(join(folderWith({ secret: 'x' }), 'secret'), join(problem, 'c/data'));
    await expect(judgeOn(problem, 'a.sh', '')).rejects.toThrow('leads out of the problem');
  });
});

describe('validators', () => {
  const tests = testFiles({ a: [1, 1], b: [20, 1] });
  const below = (accept, reject) =>
    `read n; [ $n -lt \${1:-100} ] && exit ${accept}; echo too large >&2; exit ${reject}`;
  const validated = (yaml, script) => judgeOn(problemWith(yaml, { 'v.sh': script, ...tests }), 'a.sh', 'echo 1');

  test.each([
    ['testlib', 0, 3],
    ['kattis', 42, 43],
  ])('%s: an invalid input is named', async (protocol, accept, reject) => {
    const yaml = (args) => `validator: {program: v.sh, protocol: ${protocol}, args: ${args}}`;
    expect((await validated(yaml(21), below(accept, reject))).verdict).toBe('AC');
    const refused = validated(yaml(20), below(accept, reject));
    await expect(refused).rejects.toThrow(UsageError);
    await expect(refused).rejects.toThrow(/b\.in is not a valid input.*too large/);
  });

  test("a subtask's bounds hold for its tests only", async () => {
    const yaml = (name) => `validator: v.sh\nsubtasks:\n  - {points: 100, tests: ${name}, validatorArgs: 5}`;
    expect((await validated(yaml('a'), below(0, 1))).verdict).toBe('AC');
    await expect(validated(yaml('b'), below(0, 1))).rejects.toThrow(/b\.in is not a valid input/);
  });

  test('a crash is a judge error', async () => {
    await expect(validated('validator: v.sh', 'kill -SEGV $$')).rejects.toThrow(JudgeError);
  });
});

describe("a package's own rules", () => {
  const textOf = (text) => [Buffer.from(text)];
  const timed = (name, limits) => ({ name, input: textOf(''), answer: textOf(''), limits });

  test("each test's limits hold, in one sandbox, and give way to the user's", async () => {
    const tests = [timed('tight', { timeMs: 50 }), timed('usual'), timed('loose', { timeMs: 5000 })];
    const problem = { ...(await openProblem(problemWith('limits: {time: 100ms}'))), tests };
    const source = 'pwd >&2; sleep 1';
    const result = await judgeOn(problem, 'a.sh', source, { jobs: 1 });
    expect(result.tests.map(({ verdict }) => verdict)).toEqual(['TLE', 'TLE', 'AC']);
    expect(new Set(result.tests.map(({ stderr }) => stderr)).size).toBe(1);
    expect((await judgeOn(problem, 'a.sh', source, { limits: { timeMs: 5000 } })).verdict).toBe('AC');
  });

  test('its programs do not run unconfined unless the user says so', async () => {
    const problem = {
      ...(await openProblem(problemWith('checker: c.sh', { 'c.sh': '' }))),
      origin: 'package',
      tests: [timed('one')],
    };
    await expect(judgeOn(problem, 'a.sh', '', { backend: 'portable' })).rejects.toThrow('--no-sandbox');
    expect((await judgeOn(problem, 'a.sh', '', { backend: 'portable', sandbox: false })).verdict).toBe('AC');
  });

  test('a time limit is derived from the accepted solutions', async () => {
    const folder = problemWith('', { 'solutions/AC/a.sh': 'echo ans', ...TESTS });
    const timing = { acceptedFactor: 2, tooSlowFactor: 1.5, deriveInStepsOfMs: 7000 };
    const problem = { ...(await openProblem(folder)), timing };
    expect((await judgeOn(problem, 'a.sh', '')).report.limits.timeMs).toBe(7000);
    writeFileSync(join(folder, 'solutions/AC/a.sh'), 'exit 1');
    await expect(judgeOn(problem, 'a.sh', '')).rejects.toThrow('give --time-limit');
  });
});
