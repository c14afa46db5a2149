import { describe, expect, test } from 'vitest';
import { textBytes } from '../../../src/core/bytes.ts';
import { judgeContest } from '../../../src/index.ts';
import { lemonDiff, lemonLines, lemonReals, lemonWords } from '../../../src/problem/packages/lemon-checkers.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { ADD, cdf, contestWith, lemonCase, lemonTask, scoresOf } from './support.ts';

test.each([
  // The answer, the output, and whether lines, words, diff and reals accept it.
  ['1 2\n3\n', '1 2\r\n3\r\n', 'yyyy'],
  ['1 2', '1 2\n', 'yyyy'],
  ['1 2\n', '1 2', 'nyyy'],
  ['1 2\n', '1 2 \n', 'nyyy'],
  ['1 2\n', '1 \t2\n', 'nyyy'],
  ['1  2\n', '1 2\n', 'nyyy'],
  ['1 2\n', ' 1 2\n', 'nyny'],
  ['1 2\n', '1 2\n\n\n', 'nyny'],
  ['1 2\n', '1\n2\n', 'nnny'],
  ['1\n2\n', '1\n\n2\n', 'nnny'],
  ['1 2\n', '1 2.0009\n', 'nnny'],
  ['1 2\n', '1 2.01\n', 'nnnn'],
  ['1 2\n', '12\n', 'nnnn'],
  ['1 2\n', '1 2 3\n', 'nnnn'],
  ['1\n2\n', '1\n', 'nnnn'],
  ['1\n', '', 'nnnn'],
])("Lemon's comparisons of %j with %j", (answer, output, accepted) => {
  const files = { input: [], answer: textBytes(answer), output: textBytes(output) };
  const verdicts = [lemonLines, lemonWords, lemonDiff, lemonReals(3)].map((checker) => checker(files).verdict);
  expect(verdicts.map((verdict) => (verdict === 'AC' ? 'y' : 'n')).join('')).toBe(accepted);
});

describe.skipIf(!hasSandbox)("LemonLime's contest", () => {
  const cases = [lemonCase(30, ['add/2']), lemonCase(70, ['ADD\\1'], { timeLimit: 2500, memoryLimit: 64 })];

  test("keeps each test's points and limits, and the task's files", async () => {
    const files = { standardInputCheck: false, standardOutputCheck: false };
    const streams = await judgeContest({ contest: contestWith({ 'a.cdf': cdf(lemonTask('add', cases)) }) });
    expect(scoresOf(streams)).toMatchObject({ bob: [100], cat: [70], dan: [0] });
    expect(
      streams.problems[0].report.submissions[0].tests.map(({ limits }) => [limits.timeMs, limits.memoryKiB]),
    ).toEqual([
      [1000, 131072],
      [2500, 65536],
    ]);
    const report = await judgeContest({ contest: contestWith({ 'a.cdf': cdf(lemonTask('add', cases, files)) }) });
    expect(scoresOf(report)).toMatchObject({ bob: [0], dan: [100] });
  });

  test('scores a subtask by its worst test, and by those that it depends on', async () => {
    const subtasks = [
      lemonCase(10, ['add/1']),
      lemonCase(20, ['add/1', 'add/2']),
      lemonCase(30, ['add/1', 2]),
      lemonCase(40, ['add/1', 1]),
    ];
    const report = await judgeContest({ contest: contestWith({ 'a.cdf': cdf(lemonTask('add', subtasks)) }) });
    expect(scoresOf(report)).toMatchObject({ bob: [100], cat: [50] });
    expect(report.problems[0].report.testCount).toBe(2);
  });

  test("builds a checker from the source beside it, and passes on a dependency's share", async () => {
    const judged = { comparisonMode: 4, specialJudge: 'add/spj.exe' };
    const contest = contestWith({
      'a.cdf': cdf(lemonTask('add', [lemonCase(40, ['add/2']), lemonCase(60, ['add/1', 1])], judged)),
      'data/add/spj.exe': 'MZ\0',
      'data/add/spj.sh': 'read a <$2; read b <$3; if [ "$a" = "$b" ]; then echo $4; else echo $(($4 / 2)); fi >$5\n',
    });
    expect(scoresOf(await judgeContest({ contest }))).toMatchObject({ bob: [100], cat: [50] });
  });

  test("rounds each test case's partial score down", async () => {
    const judged = { comparisonMode: 5, specialJudge: 'add/half.sh' };
    const contest = contestWith({
      'a.cdf': cdf(
        lemonTask('add', [lemonCase(5, ['add/1']), lemonCase(7, ['add/2'])], judged),
        lemonTask('mul', [lemonCase(9, ['add/1', 'add/2'])], judged),
      ),
      'data/add/half.sh': 'echo points 0.5 >&2; exit 7\n',
    });
    expect(scoresOf(await judgeContest({ contest })).bob).toEqual([5, 4]);
  });

  test('refuses by name, and alone, a task that cannot be judged', async () => {
    const contest = contestWith({
      'a.cdf': cdf(
        lemonTask('draw', cases, { taskType: 5 }),
        lemonTask('guess', cases, { taskType: 2 }),
        lemonTask('lost', [lemonCase(100, ['add/9'])]),
        lemonTask('outside', [lemonCase(100, ['../../1'])]),
        lemonTask('odd', [lemonCase('all', ['add/1'])]),
        lemonTask('add', cases),
      ),
    });
    const report = await judgeContest({ contest });
    expect(report.problems.map(({ error }) => error?.message)).toEqual([
      expect.stringContaining('draw: tilejudge does not support the task type 5'),
      expect.stringContaining('grader'),
      expect.stringContaining('9.in'),
      expect.stringContaining('leads outside'),
      expect.stringContaining('odd: testCases.0.fullScore'),
      undefined,
    ]);
    expect(report.standings[0]).toMatchObject({ contestant: 'bob', total: 100 });
  });

  test.each([
    [{ 'a.cdf': '\0\0\0\x01' }, /old binary format/],
    [{ 'a.cdf': '{"tasks": [' }, /a.cdf: .*JSON/],
    [{ 'a.cdf': '{"version": "2.0", "tasks": []}' }, /only "1.0" is known/],
    [{ 'a.cdf': cdf(), 'b.cdf': cdf() }, /a.cdf and b.cdf; name one/],
  ])('is refused for %j', async (files, message) => {
    const contest = folderWith({ ...files, 'data/1.in': '', 'source/a/add.sh': ADD });
    await expect(judgeContest({ contest })).rejects.toThrow(message);
  });
});
