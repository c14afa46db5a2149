import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listFiles } from '../../../src/files/walk.ts';
import { checkContest, judgeContest, merge } from '../../../src/index.ts';
import { tilejudge, tilejudgeJson } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { zipWith } from '../../support/zip.ts';
import { ADD, contestWith, SOURCES, scoresOf } from './support.ts';

const STANDINGS = [
  { contestant: '张三', rank: 1, total: 200, scores: { add: 100, mul: 100 } },
  { contestant: 'bob', rank: 2, total: 150, scores: { add: 100, mul: 50 } },
  { contestant: 'cat', rank: 2, total: 150, scores: { add: 50, mul: 100 } },
  { contestant: 'dan', rank: 4, total: 100, scores: { add: 100, mul: 0 } },
];

const contentsOf = (folder) => listFiles(folder).map(({ path }) => [path, readFileSync(join(folder, path), 'utf8')]);

describe.skipIf(!hasSandbox)('a contest', () => {
  test('with no settings has the same totals in every report, and its folder stays as it was', async () => {
    const [contest, cwd] = [contestWith(), folderWith()];
    const before = contentsOf(contest);
    const files = ['--csv', 'a.csv', '--html', 'a.html', '--junit', 'a.xml'];
    const { stdout, exitCode } = await tilejudge(['judge', contest, ...files], { cwd });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/rank +contestant +total\/200 +add +mul\n +1 +张三 +200 +100 +100\n/);
    expect(stdout).toMatch(/4 +dan +100 +100 +missing\n/);
    const read = (name) => readFileSync(join(cwd, name), 'utf8');
    expect(read('a.csv')).toMatch(/^\ufeffrank,contestant,total,add,mul,.*\r\n1,张三,200,100,100,AC,AC,\r\n2,bob,150,/);
    expect(read('a.xml').match(/<testsuite /g)).toHaveLength(8);
    const ids = Array.from(read('a.html').matchAll(/ id="(.*?)"/g), ([, id]) => id);
    expect(new Set(ids).size).toBe(ids.length);
    for (const [, target] of read('a.html').matchAll(/href="#(.*?)"/g)) expect(ids).toContain(target);
    expect((await tilejudgeJson(['judge', contest, ...files], { cwd })).report.standings).toEqual(STANDINGS);
    expect(contentsOf(contest)).toEqual(before);

    const one = await tilejudge(['judge', contest, '--task', 'ADD', '--csv', 'a.csv'], { cwd });
    expect(one.stdout).toMatch(/total\/100 +add\n/);
    expect(one.stderr).toContain('problem mul, which this run did not judge');
  });

  test('is a class where tests are named', async () => {
    const cwd = contestWith();
    const { report } = await tilejudgeJson(['judge', '.', '--tests', 'data/mul', '--task', 'mul'], { cwd });
    expect([report.command, report.submissions.length]).toEqual(['judge', 4]);
  });

  test('goes on past a broken source, problem or checker, and a problem that nobody tried', async () => {
    const contest = contestWith({
      'source/dan/mul.c': 'no C',
      'data/empty/notes.txt': '',
      'data/unbuilt/1.in': '',
      'data/unbuilt/1.out': '',
      'data/unbuilt/checker.c': 'no C',
      'data/untried/1.in': '',
      'data/untried/1.out': '',
      'data/crash/1.in': '',
      'data/crash/1.out': '',
      'data/crash/chk.sh': 'kill -SEGV $$\n',
      'source/bob/crash.sh': 'echo\n',
    });
    const { report, exitCode } = await tilejudgeJson(['judge', contest]);
    expect(exitCode).toBe(3);
    expect(report.standings.map(({ total }) => total)).toEqual([200, 150, 150, 100]);
    expect(report.standings[1].scores).toEqual({
      add: 100,
      crash: null,
      empty: null,
      mul: 50,
      unbuilt: null,
      untried: 0,
    });
    const errors = report.problems.flatMap(({ name, error }) => (error ? [[name, error.status]] : []));
    expect(errors).toEqual([
      ['empty', 2],
      ['unbuilt', 3],
    ]);
    const { stdout } = await tilejudge(['judge', contest]);
    expect(stdout).toMatch(/unbuilt is left out:\n {2}the checker .* does not compile/);
    expect(stdout).toMatch(/bob, crash: .* on test 1/);
    expect((await checkContest({ contest })).problems.map(({ report }) => report?.status)).toEqual([
      0,
      0,
      undefined,
      0,
      undefined,
      0,
    ]);
  });

  test("with no settings takes a task's interactor, and its header for a grader", async () => {
    const contest = folderWith({
      'data/echo/1.in': '5\n',
      'data/echo/interactor.sh': 'echo 7; read reply; [ "$reply" = 7 ]',
      'source/ann/echo.sh': 'read n; echo $n',
      'data/one/1.in': '',
      'data/one/1.out': '1\n',
      'data/one/grader.c': '#include <stdio.h>\nint one(void);\nint main(void) { printf("%d\\n", one()); }\n',
      'data/one/one.h': 'int one(void);\n',
      'source/ann/one.c': '#include "one.h"\nint one(void) { return 1; }\n',
    });
    expect(scoresOf(await judgeContest({ contest }))).toEqual({ ann: [100, 100] });
  });

  test('remarks on an output that no test takes, and on two sources of one name', async () => {
    const contest = contestWith({
      'data/draw/problem.yaml': 'formatVersion: 1\ntype: output-only\n',
      'data/draw/tests/d1.in': '',
      'data/draw/tests/d1.out': '1\n',
      'data/draw/tests/d2.in': '',
      'data/draw/tests/d2.out': '2\n',
      'source/bob/draw/d1.out': '1\n',
      'source/bob/draw/2.out': '2\n',
      'source/bob/add.py': '',
    });
    const { stdout } = await tilejudge(['judge', contest]);
    expect(stdout).toContain('bob, draw: There is no d2.out, and no test takes draw/2.out.');
    expect(stdout).toContain('bob, add: several sources: add.py, add.sh; keep one\n');
  });

  test("keeps a program from other problems' answers and other people's sources", async () => {
    const contest = contestWith();
    const peek = (path) => `cat ${contest}/${path} >/dev/null && exit 1; ${ADD}`;
    writeFileSync(join(contest, 'source/bob/add.sh'), peek('data/mul/mul1.ans'));
    writeFileSync(join(contest, 'source/cat/add.sh'), peek('source/bob/mul.sh'));
    expect(scoresOf(await judgeContest({ contest, task: 'add' }))).toMatchObject({ bob: [100], cat: [100] });
  });

  test('in contest.yaml lists problem folders, zips and built-in problems', async () => {
    const contest = folderWith({
      ...SOURCES,
      'contest.yaml':
        '\ufeffformatVersion: 1\r\ntitle: Round 1\r\nproblems:\r\n  - {path: sum, name: add}\r\n  - mul.zip\r\n  - p1379\r\n  - lost\r\n',
      'sum/problem.yaml': 'formatVersion: 1\nio: add\n',
      'sum/tests/1.in': '1 2\n',
      'sum/tests/1.out': '3\n',
      'mul.zip': readFileSync(
        zipWith([
          { name: '1.in', content: '3 3\n' },
          { name: '1.out', content: '9\n' },
        ]),
      ),
    });
    const report = await judgeContest({ contest: join(contest, 'contest.yaml') });
    expect([report.title, report.maxScore]).toEqual(['Round 1', 300]);
    expect(scoresOf(report)).toMatchObject({ 张三: [100, 100, 0, null], cat: [0, 100, 0, null] });
    expect(report.problems[3].error.message).toMatch(/contest.yaml:7: .*lost is no folder/);
    writeFileSync(join(contest, 'contest.yaml'), 'formatVersion: 1\nproblems: [{path: sum, name: add}, lost]');
    const checked = await tilejudge(['check', contest]);
    expect(checked.stdout).toMatch(/add passes the check[\s\S]*lost is left out/);
    expect(checked.exitCode).toBe(2);
  });

  test.each([
    ['problems: [a]', /must have the line "formatVersion: 1"/],
    ['formatVersion: 2\nrounds: 1', /needs a newer tilejudge/],
    ['formatVersion: 1\nproblems: []', /has no problems/],
    ['formatVersion: 1\nproblems: [data/add, old/Add]', /two problems are named Add/],
  ])('is refused for the contest.yaml %j', async (text, message) => {
    await expect(judgeContest({ contest: contestWith({ 'contest.yaml': text }) })).rejects.toThrow(message);
  });

  test('refuses an unknown option or task before any work', async () => {
    const contest = contestWith();
    await expect(judgeContest({ contest, tests: 'data' })).rejects.toThrow('judgeContest has no option "tests"');
    await expect(judgeContest({ contest, task: 'sub' })).rejects.toThrow('no problem "sub"; it has add, mul');
  });

  test('in shards merges to the whole, unless a source changed between them', async () => {
    const [contest, folder] = [contestWith({ 'data/empty/notes.txt': '' }), folderWith()];
    async function shard(index) {
      const path = join(folder, `${index}.json`);
      writeFileSync(path, JSON.stringify(await judgeContest({ contest, shard: { index, count: 3 } })));
      return path;
    }
    const paths = [await shard(3), await shard(1), await shard(2)];
    const { report, exitCode } = await tilejudgeJson(['merge', ...paths, '--csv', join(folder, 'all.csv')]);
    expect(report.standings).toMatchObject(STANDINGS);
    expect([exitCode, report.shard, report.problems[0].report.shard]).toEqual([2, null, null]);
    await expect(merge(paths.slice(1))).rejects.toThrow('missing shard 3/3');
    writeFileSync(join(contest, 'source/bob/mul.sh'), 'echo 6\n');
    await shard(2);
    await expect(merge(paths)).rejects.toThrow('in mul, their programs, inputs or options differ');
  });
});
