import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportContest, exportProblem, judge, judgeContest } from '../../../src/index.ts';
import { tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { cdf, contestWith, lemonCase, lemonTask, scoresOf } from './support.ts';

const tasksOf = (out) => JSON.parse(readFileSync(join(out, 'out.cdf'), 'utf8')).tasks;

describe.skipIf(!hasSandbox)('exporting a contest', () => {
  const subtasks = [
    lemonCase(10, ['add/1']),
    lemonCase(30, ['add/1', 'add/2']),
    lemonCase(60, ['add/1', 2], { timeLimit: 700 }),
  ];

  test('for Lemon keeps every score, and goes on past a problem that it cannot write', async () => {
    const contest = contestWith({
      'a.cdf': cdf(lemonTask('draw', subtasks, { taskType: 5 }), lemonTask('add', subtasks)),
    });
    const out = join(folderWith(), 'out');
    const { stdout, exitCode } = await tilejudge(['export', contest, '--format', 'lemon', '--out', out]);
    expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/draw is left out[\s\S]*Wrote add with 3 tests/)]);
    expect(tasksOf(out)[0].testCases[2]).toMatchObject({
      fullScore: 60,
      timeLimit: 700,
      inputFiles: ['add/003.in', '2_lemon_SUbtaskDEPENDENCE_fLAg'],
    });
    expect(scoresOf(await judgeContest({ contest: out }))).toEqual({ bob: [100], cat: [10], dan: [0], 张三: [0] });
  });

  test('with no settings gives Lemon files, and is not written over itself', async () => {
    const [contest, out] = [
      contestWith({ 'source/eve/mul/mul.sh': '', 'source/fay/mul/mul.sh': '' }),
      join(folderWith(), 'out'),
    ];
    expect((await exportContest({ contest, format: 'lemon', out })).status).toBe(0);
    expect(tasksOf(out)).toMatchObject([
      {
        sourceFileName: 'add',
        standardInputCheck: false,
        inputFileName: 'add.in',
        subFolderCheck: false,
        comparisonMode: 1,
      },
      { sourceFileName: 'mul', subFolderCheck: true, testCases: [{ fullScore: 50 }, { fullScore: 50 }] },
    ]);
    await expect(exportContest({ contest: out, format: 'lemon', out })).rejects.toThrow('is what is being exported');
  });

  test('for Lemon puts what was rightly handed in where Lemon looks, and keeps a zip of outputs', async () => {
    const contest = contestWith({
      'data/draw/problem.yaml': 'formatVersion: 1\ntype: output-only\n',
      'data/draw/tests/1.in': '1\n',
      'data/draw/tests/1.out': '7\n',
      'source/bob/1.out': '7\n',
      'source/cat/draw/1.out': '7\n',
      'source/dan/draw.zip': '',
    });
    const out = join(folderWith(), 'out');
    const { stderr } = await tilejudge(['export', contest, '--format', 'lemon', '--out', out]);
    expect(stderr).toContain('unpack source/dan/draw.zip');
    expect(scoresOf(await judgeContest({ contest: out, rules: 'noi' }))).toMatchObject({
      张三: [100, 0, 100],
      bob: [0, 100, 0],
      cat: [0, 100, 0],
    });
  });

  test('for Lemon keeps contestants who handed in no source', async () => {
    const [contest, out] = [contestWith({ 'source/eve/notes.txt': '' }), join(folderWith(), 'out')];
    mkdirSync(join(contest, 'source/fay'));
    await exportContest({ contest, format: 'lemon', out });
    expect(scoresOf(await judgeContest({ contest: out, task: 'add' }))).toMatchObject({ eve: [0], fay: [0] });
  });

  test('for another judge writes a package for each problem', async () => {
    const [contest, out] = [contestWith({ 'a.cdf': cdf(lemonTask('add', subtasks)) }), join(folderWith(), 'out')];
    const { problems } = await exportContest({ contest, format: 'hydro', out });
    expect([readdirSync(out), problems[0].report.notes[0]]).toEqual([
      ['add.zip'],
      expect.stringContaining('looser "tokens"'),
    ]);
    const { submissions } = await judge({
      programs: [join(contest, 'source')],
      task: 'add',
      problem: join(out, 'add.zip'),
    });
    expect(submissions.map(({ score }) => score)).toEqual([100, 10, 0, 0]);
    await expect(exportContest({ contest, format: 'cms', out })).rejects.toThrow('cannot export as "cms"');
  });

  test.each([
    ['float:1e-4', '0.5\n', { comparisonMode: 3, realPrecision: 4 }],
    ['float:1e-4', 'area 0.5\n', { comparisonMode: 5, specialJudge: 'sum/checker' }],
  ])('of one problem with the checker %s and the answer %j', async (checker, answer, keys) => {
    const folder = folderWith({
      'sum/problem.yaml': `formatVersion: 1\nchecker: ${checker}\n`,
      'sum/tests/1.in': '1\n',
      'sum/tests/1.out': answer,
    });
    await exportProblem({ problem: join(folder, 'sum'), format: 'lemon', out: join(folder, 'out') });
    expect(tasksOf(join(folder, 'out'))).toMatchObject([keys]);
  });
});
