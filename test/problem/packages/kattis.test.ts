import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, merge } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { tilejudgeJson } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { echoExcept, echoTests, KATTIS, noticesOf, refusalOf, resultsOn, scoresOn, verdictsOn } from './support.ts';

const data = (numbers) =>
  echoTests(
    Object.fromEntries(Object.entries(numbers).map(([name, number]) => [`data/${name}`, number])),
    '.in',
    '.ans',
  );
const legacy = (metadata, files) => ({ 'problem.yaml': metadata, '.timelimit': '2\n', ...files });
const GROUPED = data({ 'sample/1': 1, 'secret/a/1': 2, 'secret/a/2': 3, 'secret/b/1': 4, 'secret/b/2': 5 });

test('tests come in lexicographic order, and files with other names are absent', async () => {
  const files = legacy(
    '',
    data({ 'secret/2': 2, 'secret/10': 10, 'sample/z': 1, 'secret/-x': 3, 'invalid_input/1': 4 }),
  );
  const { tests, limits } = await openProblem(folderWith(files));
  expect(tests.map(({ name, sample }) => [name, sample])).toEqual([
    ['sample/z', true],
    ['secret/10', false],
    ['secret/2', false],
  ]);
  expect(limits).toEqual({ timeMs: 2000, memoryKiB: 2048 * 1024, outputBytes: 8 * 1024 * 1024 });
  expect(await noticesOf(files)).toMatch(/secret\/-x\.in.*data\/invalid_input/s);
});

test.each([
  ['name: A', { acceptedFactor: 5, tooSlowFactor: 2, deriveInStepsOfMs: 1000 }],
  [
    'problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}',
    { acceptedFactor: 2, tooSlowFactor: 1.5, deriveInStepsOfMs: 500 },
  ],
])('the time limit of %j is derived', async (metadata, timing) => {
  expect((await openProblem(folderWith({ 'problem.yaml': metadata, ...GROUPED }))).timing).toEqual(timing);
});

test.each([
  ['', ['AC', 'AC', 'WA']],
  ['case_sensitive', ['WA', 'AC', 'WA']],
  ['space_change_sensitive', ['AC', 'WA', 'WA']],
  ['float_relative_tolerance 0.01', ['AC', 'AC', 'AC']],
  ['float_absolute_tolerance 0.01', ['AC', 'AC', 'WA']],
])('the default validator with the flags %j', async (flags, verdicts) => {
  const folder = folderWith(legacy(`validator_flags: ${flags}`, data({ 'secret/1': 'yes 100' })));
  expect(await verdictsOn(folder, 'echo YES 100', 'echo yes; echo 100', 'echo yes 100.5')).toEqual(verdicts);
});

test("a group's or a test's own flags reach the default validator", async () => {
  const files = {
    ...KATTIS,
    'data/secret/a/test_group.yaml': 'max_score: 30\noutput_validator_args: [float_tolerance, "0.1"]',
    'data/secret/b/test_group.yaml': 'max_score: 70\nscore_aggregation: sum',
    'data/secret/b/2.yaml': 'output_validator_args: [float_tolerance, "0.1"]',
  };
  expect(await scoresOn(folderWith(files), 'read n; echo $n.01')).toEqual([65]);
});

test('a custom validator gets its flags, and a pass-fail problem scores all or nothing', async () => {
  const files = legacy('validation: custom\nvalidator_flags: 9', {
    ...GROUPED,
    'output_validators/any/main.sh': 'read n; read m <"$2"; [ $n = $m ] || [ $n = $4 ] && exit 42; exit 43',
  });
  expect(await scoresOn(folderWith(files), 'echo 9', echoExcept(), echoExcept(5))).toEqual([100, 100, 0]);
});

test('2025-09 scores by group, with dependencies', async () => {
  const scores = await scoresOn(folderWith(KATTIS), echoExcept(), echoExcept(1), echoExcept(2), echoExcept(4));
  expect(scores).toEqual([100, 30, 0, 65]);
});

test("2025-09 takes a validator's score", async () => {
  const files = { ...KATTIS, 'output_validator/main.sh': 'read n; [ $n = 5 ] && echo 7 >"$3score.txt"; exit 42' };
  expect(await scoresOn(folderWith(files), echoExcept())).toEqual([72]);
});

test.each([
  ['grader_flags: ignore_sample', 'on_reject: continue\ngrader_flags: accept_if_any_accepted', [100, 100, 70, 65]],
  ['grader_flags: ignore_sample', 'on_reject: break\ngrader_flags: always_accept', [100, 100, 0, 65]],
  ['grader_flags: ignore_sample', 'grader_flags: worst_error', [100, 100, 0, 0]],
  ['', 'on_reject: continue\ngrader_flags: avg always_accept', [50, 0, 35, 32.5]],
])('legacy scoring with %j above %j', async (root, secret, scores) => {
  const files = legacy('type: scoring', {
    ...GROUPED,
    'data/testdata.yaml': root,
    'data/sample/testdata.yaml': 'accept_score: 0',
    'data/secret/testdata.yaml': secret,
    'data/secret/a/testdata.yaml': 'grader_flags: min\naccept_score: 30',
    'data/secret/b/testdata.yaml': 'grader_flags: sum\naccept_score: 35',
  });
  expect(await scoresOn(folderWith(files), echoExcept(), echoExcept(1), echoExcept(3), echoExcept(5))).toEqual(scores);
});

const ECHOES_SCORE = { 'output_validators/v.sh': 'read n; [ $n = wrong ] && exit 43; echo $n >"$3score.txt"; exit 42' };

test.each([
  ['on_reject: continue\ngrader_flags: always_accept', 'AC 100, WA 30, WA 70'],
  ['on_reject: break\ngrader_flags: always_accept', 'AC 100, WA 0, WA 70'],
  ['on_reject: continue', 'AC 100, WA 0, WA 0'],
  ['on_reject: continue\ngrader_flags: max accept_if_any_accepted', 'PC 70, WA 30, WA 70'],
])("a validator's scores are points, and range bounds only their total: %j", async (root, outcomes) => {
  const files = legacy('type: scoring\nvalidation: custom score', {
    ...ECHOES_SCORE,
    ...data({ 'sample/1': 0, 'secret/1': 70, 'secret/2': 30 }),
    'data/testdata.yaml': `range: 0 100\n${root}`,
  });
  const results = await resultsOn(folderWith(files), echoExcept(), echoExcept(70), echoExcept(30));
  expect(results.map(({ verdict, score }) => `${verdict} ${score}`).join(', ')).toBe(outcomes);
});

test.each([
  ['grader_flags: avg always_accept\naccept_score: 90', [90, 45, 60]],
  ['grader_flags: always_accept\non_reject: continue\naccept_score: 5\nreject_score: 1', [15, 11, 11]],
])('the grader with %j, whose shards merge', async (settings, scores) => {
  const files = legacy('type: scoring', {
    ...data({ 'secret/1': 1, 'secret/2': 2, 'secret/3': 3 }),
    'data/secret/testdata.yaml': settings,
  });
  const cwd = folderWith({ ...files, 'a.sh': echoExcept(2) });
  expect(await scoresOn(cwd, echoExcept(), echoExcept(2), echoExcept(3))).toEqual(scores);
  const shards = [1, 2].map((index) => join(cwd, `${index}.json`));
  for (const [index, path] of shards.entries())
    writeFileSync(
      path,
      (await tilejudgeJson(['judge', 'a.sh', '-p', '.', '--shard', `${index + 1}/2`], { cwd })).stdout,
    );
  expect((await merge(shards)).submissions[0].score).toBe(scores[1]);
});

test('a partial score is accepted, also for what depends on it', async () => {
  const validator = 'read n; [ $n -le 2 ] && echo 0.5 >"$3score_multiplier.txt"; exit 42';
  const files = {
    ...KATTIS,
    'output_validator/v.sh': validator,
    'data/secret/a/test_group.yaml': 'max_score: 30\nscore_aggregation: min',
  };
  expect(await scoresOn(folderWith(files), echoExcept())).toEqual([85]);
});

test('the default validator allows nothing for rounding, and reads what scanf reads', async () => {
  const folder = folderWith(legacy('validator_flags: float_absolute_tolerance 0.01', data({ 'secret/1': '1.00' })));
  expect(await verdictsOn(folder, 'echo 1.01', 'echo 1.009', 'echo 0x1p0')).toEqual(['WA', 'AC', 'AC']);
});

test.each([
  [{ 'data/secret/a/test_group.yaml': 'scoring: {score: 10, aggregation: min}' }, 80],
  [{ 'data/secret/testdata.yaml': 'output_validator_flags: {name: v, flags: a}' }, 100],
  [{ 'problem.yaml': 'type: scoring\ngrading: {on_reject: grade, accept_score: 3}', '.timelimit': '1' }, 15],
  [{ 'data/sample/2.in': '', 'data/secret/a/3.ans': '', 'include/README.md': '', 'config.yml': 'theme: plain' }, 100],
  [{ 'input_validators/a.hs': 'main', 'input_validators/notes.pdf': '', 'output_validator/README': '' }, 100],
  [{ 'output_validator/v.cpp': '#include <bit>\nint main() { return 40 + std::popcount(3u); }' }, 100],
])('opens with %j', async (files, score) => {
  expect(await scoresOn(folderWith({ ...KATTIS, ...files }), echoExcept())).toEqual([score]);
});

test('a program may read to the end of what an interactor says', async () => {
  const interactor = 'cat "$1"; exec >&-; read n; [ $n = 1 ] && exit 42; exit 43';
  const files = legacy('validation: custom interactive', {
    'data/secret/1.in': '1\n',
    'output_validators/v.sh': interactor,
  });
  expect(await verdictsOn(folderWith(files), 'n=$(cat); echo $n')).toEqual(['AC']);
});

test('samples alone are tests, and an interactive test needs no answer', async () => {
  const interactor = 'cat "$1"; read n; [ $n = 1 ] && exit 42; exit 43';
  const files = legacy('validation: custom interactive', {
    'data/sample/1.in': '1\n',
    'output_validators/v.sh': interactor,
  });
  expect(await verdictsOn(folderWith(files), echoExcept(), echoExcept(1))).toEqual(['AC', 'WA']);
});

test.each([
  ['2025-09', '', true],
  ['2025-09', 'wrong_answer: {use_for_time_limit: False}', false],
  ['legacy', '', false],
])('in %s with %j, a wrong answer bounds the time limit: %s', async (version, rules, isBound) => {
  const files = {
    'problem.yaml': `problem_format_version: ${version}\nlimits: {time_resolution: 0.5}`,
    ...data({ 'secret/1': 1 }),
    'submissions/accepted/a.sh': echoExcept(),
    'submissions/wrong_answer/slow.c': '#include <time.h>\nint main(void) { while (clock() < 0.3 * CLOCKS_PER_SEC); }',
    'submissions/submissions.yaml': rules,
  };
  const { limits, status } = await check({ problem: folderWith(files) });
  expect([limits.timeMs > 500, status]).toEqual([isBound, 0]);
});

test("check honours a source's own results, and in a legacy package the first failure", async () => {
  const expecting = (results, source) => `# @EXPECTED_RESULTS@: ${results}\n${source}`;
  const files = legacy('', {
    ...GROUPED,
    'submissions/accepted/a.sh': expecting('CORRECT, wrong-answer', echoExcept(2)),
    'submissions/mixed/crash.sh': expecting('TIMELIMIT, RUN-ERROR', 'exit 1'),
    'submissions/mixed/right.sh': expecting('WRONG-ANSWER', echoExcept()),
    'submissions/no_output/a.sh': 'true',
    'submissions/wrong_answer/first.sh': 'read n; [ $n = 1 ]',
    'submissions/wrong_answer/old.py': '#!/usr/bin/env python2\nprint 1',
    'submissions/wrong_answer/older.py': 'print(raw_input())',
    'submissions/wrong_answer/second.sh': 'read n; [ $n != 1 ]',
  });
  const { solutions } = await check({ problem: folderWith(files) });
  expect(solutions.map(({ asDeclared }) => asDeclared)).toEqual([true, true, false, true, true, null, null, false]);
});

test("DOMjudge's flat layout has its own limit and comparison", async () => {
  const files = {
    ...echoTests({ 'a.1': 'yes 1' }),
    'domjudge-problem.ini': "name = 'Flat'\ntimelimit = 3\nspecial_compare = float\n",
    'two.py': '# @EXPECTED_RESULTS@: CORRECT\nimport sys\nprint(sys.stdin.next())',
    'right.sh': '# @EXPECTED_RESULTS@: CORRECT\necho yes 1.00000001',
  };
  expect(await check({ problem: folderWith(files) })).toMatchObject({
    limits: { timeMs: 3000 },
    solutions: [{ verdict: 'AC' }, { verdict: null }],
  });
  expect(await refusalOf({ ...files, 'domjudge-problem.ini': 'special_compare = rps' })).toContain(
    'rps lies on the DOMjudge server',
  );
});

test("DOMjudge's scoring takes a validator's score unasked, calls it correct, and leaves out the samples", async () => {
  const declaring = (score) => `# @EXPECTED_RESULTS@: CORRECT\n# @EXPECTED_SCORE@: ${score}\n`;
  const files = {
    'problem.yaml': 'type: scoring\nvalidation: custom',
    ...echoTests({ 'data/sample/1': 1, 'data/secret/main/1': 2 }, '.in', '.ans'),
    'data/testdata.yaml': 'on_reject: continue',
    'data/secret/testdata.yaml': 'on_reject: continue',
    'data/secret/main/testdata.yaml': 'range: 0 100',
    'output_validators/v.sh': 'cat > $3/score.txt; exit 42',
    'submissions/accepted/best.sh': `${declaring(100)}echo 100`,
    'submissions/partial/fair.sh': `${declaring(62.5)}echo 62.5`,
    'submissions/partial/worse.sh': `${declaring(62.5)}echo 30`,
  };
  expect((await check({ problem: folderWith(files) })).solutions).toMatchObject([
    { verdict: 'AC', score: 100, asDeclared: true },
    { verdict: 'PC', score: 62.5, asDeclared: true },
    { verdict: 'PC', score: 30, asDeclared: false },
  ]);
});

test.each([
  ['DOMjudge', { 'domjudge-problem.ini': 'timelimit = 5' }, [40, 30, 25]],
  ['DOMjudge', { 'submissions/accepted/a.sh': '# @EXPECTED_SCORE@: 40\ncat' }, [40, 30, 25]],
  ['Kattis', {}, [66, 0, 0]],
])('%s has its own meaning for accept_score, and for a rejected whole', async (_, marks, scores) => {
  const tests = {
    'sample/1': 1,
    'secret/a/1': 2,
    'secret/a/2': 3,
    'secret/b/x/1': 4,
    'secret/b/y/1': 5,
    'secret/b/y/2': 6,
  };
  const files = {
    'problem.yaml': 'type: scoring\nlimits: {time_limit: 5}',
    ...echoTests(Object.fromEntries(Object.entries(tests).map(([name, n]) => [`data/${name}`, n])), '.in', '.ans'),
    'data/testdata.yaml': 'on_reject: continue',
    'data/secret/testdata.yaml': 'on_reject: continue',
    'data/secret/a/testdata.yaml': 'accept_score: 10',
    'data/secret/b/testdata.yaml': 'grader_flags: avg\non_reject: continue',
    'data/secret/b/x/testdata.yaml': 'accept_score: 30',
    'data/secret/b/y/testdata.yaml': 'accept_score: 30\ngrader_flags: sum',
    ...marks,
  };
  expect(await scoresOn(folderWith(files), echoExcept(), echoExcept(3), echoExcept(5))).toEqual(scores);
});

test('an argument may be empty, and a list that is no arguments is refused', async () => {
  const files = (list) => ({
    ...KATTIS,
    'input_validators/v.sh': '[ $# = 0 ] || [ "$#:$1:$2" = "2::a b" ] && exit 42',
    'output_validator/v.sh': 'read n; [ "$n" = "$#" ] && exit 42; exit 43',
    'data/secret/a/test_group.yaml': `max_score: 30\ninput_validator_args: ${list}\noutput_validator_args: ${list}\nargs: ${list}`,
  });
  expect(await scoresOn(folderWith(files('["", "a b"]')), 'echo $(($# + 3))', 'echo 3')).toEqual([100, 0]);
  expect(await refusalOf(files('[[a]]'))).toContain('input_validator_args');
});

test('constants are filled into programs and settings', async () => {
  const files = {
    ...KATTIS,
    'problem.yaml': `${KATTIS['problem.yaml']}constants: {most: {value: 5, word: five}, first: 10}`,
    'data/secret/a/test_group.yaml': 'max_score: {{first}}',
    'output_validator/main.sh': 'read n; [ $n = {{most.word}} ] && . "$(dirname "$0")/end.inc"; exit 43',
    'output_validator/end.inc': 'exit $((37 + {{most}}))',
  };
  expect(await scoresOn(folderWith(files), 'echo five', 'echo 5')).toEqual([80, 0]);
});

test.each([
  [{ run: '#!/bin/sh\nread n; exit $((41 + n))' }],
  [{ build: '#!/bin/sh\ncc -o run v.c', 'v.c': '#include <stdio.h>\nint main(void) { return getchar() - 7; }' }],
  [
    {
      build: '#!/bin/sh\ncp v.txt made; chmod +x run',
      run: '#!/bin/sh\n. "$(dirname "$0")/made"',
      'v.txt': 'read n; exit $((41 + n))',
    },
  ],
])('an output validator with the scripts %j', async (scripts) => {
  const files = Object.entries(scripts).map(([name, text]) => [`output_validator/${name}`, text]);
  expect(await verdictsOn(folderWith({ ...KATTIS, ...Object.fromEntries(files) }), 'echo 1', 'echo 2')).toEqual([
    'AC',
    'WA',
  ]);
});

test('check holds submissions to their folders and to submissions.yaml', async () => {
  const findings = async (files) => {
    const { steps } = await check({ problem: folderWith({ ...KATTIS, ...files }) });
    return steps.flatMap((step) => step.findings.map(({ message }) => message)).join('\n');
  };
  expect(
    await findings({
      'submissions/partially_accepted/a.sh': echoExcept(4),
      'submissions/run_time_error/a.sh': 'exit 1',
    }),
  ).toBe('');
  const wrong = await findings({
    'submissions/wrong_answer/other.sh': echoExcept(2),
    'submissions/partially_accepted/full.sh': echoExcept(),
    'submissions/rejected/right.sh': echoExcept(),
  });
  expect(wrong).toContain('wrong_answer/other.sh gets WA on test secret/a/1, where only AC or PC is declared');
  expect(wrong).toContain('wrong_answer/other.sh scores 0, but is declared to score 65');
  expect(wrong).toContain('partially_accepted/full.sh scores 100');
  expect(wrong).toContain('rejected/right.sh gets WA or TLE');
});

test('each input validator gets its own arguments', async () => {
  const files = (limit) => ({
    ...KATTIS,
    'input_validators/small.sh': 'read n; [ $# = 0 ] || [ $n -le $1 ] && exit 42',
    'input_validators/format.ctd': 'INT(1,9) NEWLINE',
    'data/secret/a/test_group.yaml': `max_score: 30\ninput_validator_args: {small: ["${limit}"]}`,
  });
  expect(await noticesOf(files(3))).toContain('input_validators/format.ctd');
  expect(await verdictsOn(folderWith(files(3)), echoExcept())).toEqual(['AC']);
  await expect(verdictsOn(folderWith(files(2)), echoExcept())).rejects.toThrow(/a\/2\.in is not a valid input/);
});

test('a package with no data is still known by its version', async () => {
  const files = { 'problem.yaml': 'problem_format_version: 2025-09' };
  expect(await refusalOf(files)).toBe('./data/secret: there are no tests here');
});

test.each([
  [{ 'problem.yaml': 'problem_format_version: 2031-01\nfuture: 1' }, 'does not support the version "2031-01"'],
  [{ 'problem.yaml': 'type: [scoring, multi-pass]' }, 'needs an output validator'],
  [{ 'problem.yaml': 'type: submit-answer interactive' }, 'is neither interactive nor multi-pass'],
  [{ 'problem.yaml': 'name: A\ncolour: red' }, 'problem.yaml:2: colour: unknown key'],
  [{ 'problem.yaml': 'grading: {objective: min}' }, 'does not support the objective "min"'],
  [{ 'problem.yaml': 'validation: custom' }, 'needs an output validator'],
  [{ 'problem.yaml': 'validator_flags: loose' }, 'has no flag loose'],
  [{ 'static_validator/a.py': '' }, 'does not support static validators'],
  [{ 'data/secret/a/test_group.yaml': '' }, 'does not support unbounded scores'],
  [{ 'data/secret/a/test_group.yaml': 'max_score: 1\nrequire_pass: secret/b' }, 'secret/b is not an earlier group'],
  [{ 'data/testdata.yaml': 'grading: custom' }, 'does not support custom graders'],
])('refuses %j', async (files, message) => {
  expect(await refusalOf({ ...KATTIS, ...files })).toContain(message);
});

test('check spares a solution the tests that can change nothing, once two have timed out', async () => {
  const slow = 'read n; [ $n = 4 ] || exec sleep 5; echo $n';
  const numbers = { 'secret/a/1': 1, 'secret/a/2': 2, 'secret/a/3': 3, 'secret/b/1': 4 };
  const files = {
    ...legacy('type: scoring', data(numbers)),
    '.timelimit': '0.05',
    'data/secret/testdata.yaml': 'on_reject: continue\ngrader_flags: always_accept',
    'data/secret/a/testdata.yaml': 'grader_flags: min',
    'data/secret/b/testdata.yaml': 'grader_flags: min',
    'submissions/partially_accepted/slow.sh': slow,
  };
  const judged = [];
  const onEvent = ({ type, name }) => type === 'test' && judged.push(name);
  const { status, solutions } = await check({ problem: folderWith(files), onEvent });
  expect([status, solutions[0].score, judged]).toEqual([0, 1, ['secret/a/1', 'secret/a/2', 'secret/b/1']]);
});

test('a BAPCtools problem whose tests were never generated says how to make them', async () => {
  const files = { 'problem.yaml': 'problem_format_version: 2025-09', 'generators/generators.yaml': '' };
  expect(await refusalOf(files)).toContain('bt generate');
  expect(await noticesOf({ ...files, ...data({ 'sample/1': 1 }) })).toContain('bt generate');
});

test('a submission that needs Python 2, or a library that is missing here, is not judged', async () => {
  const files = legacy('', {
    ...data({ 'secret/1': 1 }),
    'submissions/accepted/alias.py': 'read = raw_input\nprint(read())',
    'submissions/accepted/both.py': 'try: input = raw_input\nexcept NameError: pass\nprint(input())  # no xrange',
    'submissions/accepted/boost.c': '#include <boost/none.h>',
    'submissions/accepted/scipy.py': 'import scipy.none',
  });
  const { solutions } = await check({ problem: folderWith(files) });
  expect(solutions.map(({ asDeclared }) => asDeclared)).toEqual([null, null, true, null]);
});
