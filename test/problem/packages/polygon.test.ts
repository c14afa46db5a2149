import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, exportProblem } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { folderWith } from '../../support/files.ts';
import { echoExcept, filesIn, POLYGON, refusalOf, resultsOn, scoresOn } from './support.ts';

const edited = (from, to) => ({ ...POLYGON, 'problem.xml': POLYGON['problem.xml'].replace(from, to) });

test('reads the title, the limits and the main testset', async () => {
  const { title, limits, tests, io } = await openProblem(folderWith(POLYGON));
  expect([title, limits.timeMs, limits.memoryKiB, io]).toEqual(['Echo & more', 2500, 65536, undefined]);
  expect(tests.map(({ name, sample }) => name + (sample ? ' sample' : ''))).toEqual(['01 sample', '02', '03', '04']);
  const files = edited('input-file="" output-file=""', 'input-file="maze.in" output-file="maze.out"');
  expect((await openProblem(folderWith(files))).io).toBe('maze');
  expect((await openProblem(folderWith(edited('input-file=""', 'input-file="input.txt"')))).io).toBe(
    'input.txt,stdout',
  );
});

test("scores by the groups' policies and dependencies, with the package's checker", async () => {
  expect(await scoresOn(folderWith(POLYGON), 'echo 9', echoExcept(1), echoExcept(3), echoExcept(4))).toEqual([
    100, 0, 70, 60,
  ]);
});

test("a checker's points may be percentages", async () => {
  const { 'problem.xml': xml } = edited('input-file=""', 'treat-points-from-checker-as-percent="true"');
  const files = {
    ...POLYGON,
    'problem.xml': xml.replace('check.cpp" type="cpp.g++17', 'c.sh').replace(/<dependencies>.*<\/dependencies>/, ''),
  };
  expect(await scoresOn(folderWith({ ...files, 'files/c.sh': 'echo points 25 >&2; exit 7' }), 'true')).toEqual([25]);
});

test.each(['python.2', 'pas.dpr', 'kotlin19', 'cpp.ms2017'])(
  'a solution of the type %s is not judged, and never CE',
  async (type) => {
    const files = { ...edited('solutions/wrong.sh"', `solutions/a.cpp" type="${type}"`), 'solutions/a.cpp': 'print 1' };
    const { status, solutions } = await check({ problem: folderWith(files) });
    expect([status, solutions.map(({ verdict }) => verdict)]).toEqual([0, ['AC', null]]);
  },
);

test('a standard package makes its tests, again when its programs or the cache change', async () => {
  const xml = POLYGON['problem.xml']
    .replace('method="manual" group="2"', 'method="generated" cmd="gen &quot;3&quot;" group="2"')
    .replace('method="manual" group="2"', 'method="generated" cmd="gen 4" from-file="4" group="2"')
    .replace(
      '<assets>',
      '<files><executables><executable><source path="files/gen.sh"/></executable></executables></files><assets>',
    );
  const kept = Object.entries(POLYGON).filter(([name]) => !/^tests\/0[34]$|\.a$/.test(name));
  const files = { ...Object.fromEntries(kept), 'problem.xml': xml, 'files/gen.sh': 'echo $1; echo $1 >04' };
  const folder = folderWith(files);
  const [{ score, tests }] = await resultsOn(folder, echoExcept(3));
  expect([score, filesIn(folder)]).toEqual([70, files]);
  writeFileSync(tests[2].failure.answerPath, '0\n');
  expect(await scoresOn(folder, 'echo 2')).toEqual([30]);
  expect(await scoresOn(folderWith({ ...files, 'solutions/right.sh': 'echo 1' }), 'echo 2')).toEqual([100]);
  await expect(scoresOn(folderWith({ ...files, 'solutions/right.sh': 'exit 1' }), 'true')).rejects.toThrow(
    'cannot make the answers: it gets RE on test 01',
  );
});

/** Wants its input back, and then hands on 10 more. */
const RELAY = 'read n <$1; echo $n; read m; [ $m = $n ] || exit 1; echo $((n + 10)) >$2';

test.each([
  ['no interactor', '', 'read n <$1; read m <$2; [ $m = $n ] && echo $((n + 10))'],
  [
    'an interactor in the first run',
    '<interactor><source path="files/i.sh"/></interactor>',
    'read n <$1; read m <$2; [ $m = $((n + 10)) ]',
  ],
  [
    'an interactor in both runs',
    '<interactor><source path="files/i.sh"/><runs><run>1</run><run>2</run></runs></interactor>',
    'read n <$1; read m <$2; [ $m = $((n + 20)) ]',
  ],
])('runs the solution twice with %s, also after an export', async (_, interactor, checker) => {
  const xml = POLYGON['problem.xml']
    .replace('input-file=""', 'run-count="2"')
    .replace('<solutions>', `${interactor}<solutions>`)
    .replace('check.cpp" type="cpp.g++17', 'c.sh');
  const problem = folderWith({ ...POLYGON, 'problem.xml': xml, 'files/c.sh': checker, 'files/i.sh': RELAY });
  const { path } = await exportProblem({ problem, format: 'polygon', out: join(folderWith(), 'out') });
  for (const each of [problem, path])
    expect(await scoresOn(each, echoExcept(), echoExcept(4), echoExcept(13))).toEqual([100, 60, 70]);
});

test('check holds solutions to their tags', async () => {
  const findings = async (files) =>
    (await check({ problem: folderWith(files) })).steps.flatMap((step) => step.findings);
  expect(await findings(POLYGON)).toEqual([]);
  expect(await findings(edited('wrong-answer', 'rejected'))).toEqual([]);
  expect((await findings(edited('wrong-answer', 'time-limit-exceeded')))[0].message).toContain(
    'wrong.sh gets WA on test 04',
  );
});

test.each([
  ['tests/%02d', 'tests/%03d', 'tests/001 is not in the package, and no generator makes it'],
  ['files/check.cpp', '../check.cpp', 'leads outside the package'],
  ['<test-count>4', '<test-count>5', 'test-count is not the number of tests'],
  ['2500', 'soon', '/problem/judging/testset/time-limit: "soon" is not a number'],
  ['</problem>', '', 'it is not valid XML'],
  ['input-file=""', 'input-file="../input.txt"', 'is not a plain file name'],
  ['input-file=""', 'run-count="3"', 'does not support a run-count of 3'],
  ['wrong-answer', 'lucky', 'does not support the tag lucky'],
  ['each-test', 'best-test', 'does not support the points-policy best-test'],
])('refuses %j changed to %j', async (from, to, message) => {
  expect(await refusalOf(edited(from, to))).toContain(message);
});
