import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, exportProblem } from '../../../src/index.ts';
import { folderWith } from '../../support/files.ts';
import { echoExcept, echoTests, filesIn, KATTIS, POLYGON } from './support.ts';

const inC = (...wrong) =>
  `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${wrong.map((n) => `n == ${n} ? 0 : `).join('')}n); }\n`;

async function breachesOf(problem) {
  const { solutions, steps } = await check({ problem });
  expect(solutions.filter(({ asDeclared }) => asDeclared === null)).toEqual([]);
  return steps.flatMap(({ name, findings }) => (name === 'solutions' ? findings.map(({ message }) => message) : []));
}

async function exported(format, declaration) {
  const problem = folderWith({
    'problem.yaml': `formatVersion: 1
subtasks:
  - {name: small, points: 40, scoring: min, tests: a*}
  - {name: large, points: 60, scoring: min, tests: b*}
solutions: {half.c: ${declaration}}`,
    ...echoTests({ 'tests/a1': 1, 'tests/a2': 2, 'tests/b1': 3, 'tests/b2': 4 }),
    'solutions/AC/all.c': inC(),
    'solutions/half.c': inC(4),
  });
  return (await exportProblem({ problem, format, out: join(folderWith(), 'out') })).path;
}

test.each([
  ['kattis', 'scores 40, but is declared to score 60'],
  ['bapctools', 'on no test'],
  ['polygon', 'on no test'],
  ['domjudge', 'scores 40, but is declared to score 60'],
])('a %s export holds a solution to the subtasks that it is declared to solve', async (format, breach) => {
  expect(await breachesOf(await exported(format, '{solves: small}'))).toEqual([]);
  expect((await breachesOf(await exported(format, '{solves: large}'))).join()).toContain(breach);
});

test('a Kattis export states a score and the verdicts in submissions.yaml', async () => {
  const files = filesIn(await exported('kattis', '{score: 30..50, solves: small, verdicts: WA}'));
  expect(parse(files['submissions/submissions.yaml'])['partially_accepted/half.c']).toMatchObject({
    permitted: ['AC', 'WA'],
    required: ['WA'],
    score: 40,
    'secret/1-small': { permitted: ['AC'] },
    'secret/2-large': { required: ['WA', 'TLE', 'RTE'] },
  });
});

test('a BAPCtools export names the tests of a subtask by a pattern that starts with their folder', async () => {
  const rules = parse(filesIn(await exported('bapctools', '{solves: small}'))['submissions/submissions.yaml']);
  expect(Object.keys(rules['rejected/half.c'])).toEqual(['secret/{001,002}', 'secret/{003,004}']);
});

test('a pattern may have spaces, and braces around one choice', async () => {
  const rules = 'wrong_answer/*: {"secret/{a, b}/{ 2 }": {required: [WA]}}';
  expect(await breachesOf(folderWith({ ...KATTIS, 'submissions/submissions.yaml': rules }))).toEqual([]);
});

test('a score under a pattern holds for each group that it names', async () => {
  const withScore = (score) =>
    folderWith({ ...KATTIS, 'submissions/submissions.yaml': `wrong_answer/*: {secret/*: {score: ${score}}}` });
  expect(await breachesOf(withScore('[30, 35]'))).toEqual([]);
  expect(await breachesOf(withScore(30))).toEqual([expect.stringContaining('scores 35 in secret/b')]);
});

test.each([
  ['accepted', 'group="2" tag="wrong-answer"', echoExcept(4), []],
  ['accepted', 'group="2" tag="wrong-answer"', echoExcept(1, 4), ['gets WA on test 01']],
  ['rejected', 'group="1" tag="accepted"', echoExcept(2), ['gets WA on test 02']],
  ['wrong-answer', 'group="1" tag="wrong-answer"', echoExcept(4), ['on no test']],
  ['wrong-answer', 'testset="pretests" tag="accepted"', echoExcept(4), []],
])('a Polygon solution that is %s may have the extra tag %s', async (tag, extra, source, breaches) => {
  const xml = POLYGON['problem.xml'].replace(
    '"wrong-answer">',
    `"${tag}"><extra-tags><extra-tag ${extra}/></extra-tags>`,
  );
  expect(await breachesOf(folderWith({ ...POLYGON, 'problem.xml': xml, 'solutions/wrong.sh': source }))).toEqual(
    breaches.map((words) => expect.stringContaining(words)),
  );
});
