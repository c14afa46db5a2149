import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { csvReport, formatReport, judge, judgeContest } from '../../../src/index.ts';
import { tilejudgeJson } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { ADD, cdf, DATA, lemonCase, lemonTask, withFiles } from './support.ts';

const RIGHT = withFiles('add', ADD);
const FILES = 'freopen("add.in", "r", stdin); freopen("add.out", "w", stdout);';
const cpp = (head, opening = FILES) =>
  `#include <stdio.h>\n${head}\nint main() {\n${opening}\nint a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n`;

/** Each contestant's file, the remark on it, and its verdict or fault under NOI's rules. */
const ENTRIES = {
  flat: ['add.sh', RIGHT, undefined, 'AC'],
  nested: ['add/add.sh', RIGHT, undefined, 'AC'],
  upper: ['Add.sh', RIGHT, 'The source is Add.sh, and must be add.sh or add/add.sh.', 'missing'],
  folder: ['ADD/add.sh', RIGHT, 'The source is ADD/add.sh', 'missing'],
  streams: ['add.sh', ADD, 'It uses the standard streams, not add.in and add.out.', 'WA'],
  wrong: ['add.sh', 'echo 0\n', 'It uses the standard streams', 'WA'],
  capital: ['add.c', cpp('', FILES.replace('add.out', 'Add.out')), 'It opens Add.out, not add.in and add.out.', 'WA'],
  half: ['add.sh', `exec >add.out\n${ADD}`, 'It uses the standard streams', 'WA'],
  long: ['add.sh', `${RIGHT}#${'x'.repeat(102_400)}\n`, undefined, 'unusable'],
  big: ['add.cpp', cpp('char unused[300 << 20];'), 'Its static arrays take 300 MiB', 'MLE'],
  newer: ['add.cpp', cpp('#include <optional>\nstd::optional<int> x;'), 'It does not compile as c++14', 'CE'],
  guarded: ['add.cpp', cpp('int gcd;', `#ifndef ONLINE_JUDGE\n${FILES}\n#endif`), 'It uses the standard streams', 'AC'],
};

function contestOf(names, more = {}) {
  const sources = names.map((name) => [`source/${name}/${ENTRIES[name][0]}`, ENTRIES[name][1]]);
  return folderWith({ ...DATA, ...Object.fromEntries(sources), ...more });
}

const byName = ({ submissions }, pick) => Object.fromEntries(submissions.map((one) => [one.contestant, pick(one)]));
const expected = (pick) => Object.fromEntries(Object.entries(ENTRIES).map(([name, entry]) => [name, pick(entry)]));

describe.skipIf(!hasSandbox)('what would cost points in a real contest', () => {
  test('costs none by default, and is remarked on in the terminal and the CSV', async () => {
    const report = await judgeContest({ contest: contestOf(Object.keys(ENTRIES)), task: 'add' });
    expect(report.standings.filter(({ total }) => total < 100).map(({ contestant }) => contestant)).toEqual([
      'capital',
      'wrong',
    ]);
    expect(byName(report.problems[0].report, ({ remark }) => remark)).toEqual(
      expected(([, , remark]) => remark && expect.stringContaining(remark)),
    );
    for (const text of [await formatReport(report), await csvReport(report)])
      expect(text).toMatch(/upper.*add: The source is Add.sh/);
  });

  test('is found without starving a program of the standard input that it waits for', async () => {
    const contest = contestOf([], { 'source/ann/add.sh': 'read a b || sleep 600\necho $((a + b))\n' });
    const { problems } = await judgeContest({ contest, task: 'add', limits: { timeMs: 300_000 } });
    expect(byName(problems[0].report, ({ remark }) => remark)).toEqual({ ann: ENTRIES.streams[2] });
  });

  test('costs them under --rules noi', async () => {
    const { report } = await tilejudgeJson([
      'judge',
      contestOf(Object.keys(ENTRIES)),
      '--task',
      'add',
      '--rules',
      'noi',
    ]);
    const [{ report: add }] = report.problems;
    expect(byName(add, ({ verdict, error }) => error?.fault ?? verdict)).toEqual(
      expected(([, , , outcome]) => outcome),
    );
    expect(report.standings.map(({ total }) => total)).toEqual([100, 100, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    expect(byName(add, ({ remark }) => remark)).toMatchObject({
      streams: ENTRIES.streams[2],
      newer: expect.stringContaining('but does with --std gnu++17'),
    });
  });

  test.each([
    [
      'a grader that uses the streams',
      'add.c',
      'int add(int a, int b) { return a + b; }',
      {
        'data/add/grader.c': cpp('int add(int, int);', '').replace('a + b', 'add(a, b)'),
      },
    ],
    [
      'a grader that opens files',
      'add.c',
      'int add(int a, int b) { return a + b; }',
      {
        'data/add/grader.c': cpp('int add(int, int);').replace('a + b', 'add(a, b)'),
      },
    ],
    [
      'several passes',
      'add.sh',
      ADD,
      {
        'data/add/problem.yaml': 'formatVersion: 1\npasses: 2\nchecker: check.sh\n',
        'data/add/check.sh': 'grep -qx 4 $2',
        'data/add/tests/1.in': '2 2\n',
      },
    ],
  ])('is not the lack of file I/O, with %s', async (_, file, source, data) => {
    const contest = contestOf([], { ...data, [`source/ann/${file}`]: source });
    const { problems } = await judgeContest({ contest, task: 'add', rules: 'noi' });
    expect(byName(problems[0].report, ({ score, remark }) => [score, remark])).toEqual({ ann: [100, undefined] });
  });

  test("follows Lemon's choice between a subfolder and none", async () => {
    const task = lemonTask('add', [lemonCase(100, ['add/1'])], { subFolderCheck: true });
    const contest = contestOf(['flat', 'nested'], { 'a.cdf': cdf(task), 'source/nested/add.sh': 'echo 0\n' });
    const { standings } = await judgeContest({ contest, rules: 'noi' });
    expect(standings.map(({ contestant, total }) => [contestant, total])).toEqual([
      ['nested', 100],
      ['flat', 0],
    ]);
  });

  test('counts in a class and for one program too', async () => {
    const folder = contestOf(['flat', 'upper', 'streams']);
    const options = { programs: [join(folder, 'source')], tests: join(folder, 'data/add') };
    expect(await csvReport(await judge({ ...options, io: 'add' }))).toMatch(
      /upper,AC,100,.*The source is Add.sh.*\r\n.*streams,WA,0,.*standard streams/,
    );
    expect(byName(await judge({ ...options, task: 'add', rules: 'noi' }), ({ score }) => score)).toEqual({
      flat: 100,
      upper: 0,
      streams: 0,
    });
    await expect(judge({ ...options, rules: 'noi' })).rejects.toThrow('add --task NAME');
    await expect(judge({ ...options, rules: 'ioi' })).rejects.toThrow('no rules "ioi"');
    const lone = async (path) =>
      (
        await judge({
          ...options,
          programs: [join(folder, 'source', path)],
          task: 'add',
          rules: 'noi',
          diagnose: false,
        })
      ).submissions[0].score;
    expect([await lone('flat/add.sh'), await lone('upper/Add.sh'), await lone('streams/add.sh')]).toEqual([100, 0, 0]);
  });
});
