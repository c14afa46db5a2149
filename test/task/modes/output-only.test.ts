import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, formatReport, fuzz, generateTests, judge, judgeContest, merge, verify } from '../../../src/index.ts';
import { tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { judgeOn, problemWith } from '../../support/problems.ts';
import { SUMS } from '../../support/task-types.ts';
import { zipWith } from '../../support/zip.ts';

const outputOnly = (yaml = '') => problemWith(`type: output-only\n${yaml}`, SUMS);
const RIGHT = { '1.out': '5\n', '2.out': '42\n' };
const zipped = (files) => zipWith(Object.entries(files).map(([name, content]) => ({ name, content })));
const scores = ({ submissions }) => Object.fromEntries(submissions.map(({ contestant, score }) => [contestant, score]));

test('a folder, a zip or one output is a submission', async () => {
  const half = folderWith({ '1.ANS': '5\r\n', 'notes.txt': '' });
  const programs = [folderWith(RIGHT), zipped({ 'a/1.txt': '5', 'a/2.out': '0' }), half, join(half, '1.ANS')];
  const { submissions } = await judge({ problem: outputOnly(), programs });
  expect(submissions.map(({ score }) => score)).toEqual([100, 50, 50, 50]);
  expect(submissions[1].tests[1].failure.actual.text).toBe('0');
  expect(submissions[2].tests[1]).toMatchObject({ verdict: 'WA', message: 'no file 2.out was handed in' });
});

test('an output is read like a test, however its editor saved it', async () => {
  const problem = problemWith('type: output-only', { 'tests/1.in': '1\n', 'tests/1.out': '5\né\n' });
  const saved = ['\ufeff5\r\né\r\n', Buffer.from('\ufeff5\r\né\r\n', 'utf16le'), '5\ré\r', '\ufeff6\né\n'];
  const { submissions } = await judge({ problem, programs: saved.map((content) => folderWith({ '1.out': content })) });
  expect(submissions.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC', 'WA']);
});

test('the command shows a failure, and exits with 1', async () => {
  const { stdout, exitCode } = await tilejudge(['judge', folderWith({ '1.out': '6\n' }), '-p', outputOnly()]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain('expected "5", found "6"');
});

test('in a class, one bad member stops no other, and a link to the answer earns nothing', async () => {
  const problem = outputOnly('limits: { output: 1K }');
  const folder = folderWith({
    'ann/1.out': '5\n',
    'ann/deep/2.out': '42\n',
    'bob.zip': readFileSync(zipped(RIGHT)),
    'cy/mine.zip': readFileSync(zipped({ '2.out': '42' })),
    'dee.zip': 'no zip',
    'eve/1.out': `5${' '.repeat(2000)}`,
    'fay/a.cpp': '',
  });
  symlinkSync(join(problem, 'tests/2.out'), join(folder, 'eve/2.out'));
  const report = await judge({ problem, programs: [folder] });
  expect(scores(report)).toEqual({ ann: 100, bob: 100, cy: 50, dee: 0, eve: 0, fay: 0 });
  expect(await formatReport(report)).toMatch(/cy +WA +50 +1\/2\n/);
  const of = (name) => report.submissions.find(({ contestant }) => contestant === name);
  expect(of('eve').tests.map(({ verdict }) => verdict)).toEqual(['OLE', 'WA']);
  expect(of('fay').error.message).toBe('no output such as 1.out; found a.cpp');
  writeFileSync(join(folder, 'ann/1.out'), '6\n');
  const again = await judge({ problem, programs: [folder] });
  expect([scores(again).ann, again.reuse]).toEqual([50, { reused: 4, total: 5 }]);
});

test('shards merge only if they had the same outputs', async () => {
  const [problem, folder] = [outputOnly(), folderWith(RIGHT)];
  const shard = (index) => judge({ problem, programs: [folder], shard: { index, count: 2 } });
  const [first, second] = [await shard(1), await shard(2)];
  const saved = folderWith({ 1: JSON.stringify(first), 2: JSON.stringify(second) });
  expect((await merge([join(saved, '1'), join(saved, '2')])).submissions[0].score).toBe(100);
  writeFileSync(join(folder, '1.out'), '6\n');
  expect((await shard(2)).fingerprint).not.toBe(first.fingerprint);
});

test.runIf(hasSandbox)("a contest keeps each task's outputs apart, and NOI's rules want exact names", async () => {
  const inProblem = (name) =>
    Object.entries({ ...SUMS, 'problem.yaml': 'formatVersion: 1\ntype: output-only\n' }).map(([file, text]) => [
      `data/${name}/${file}`,
      text,
    ]);
  const contest = folderWith({
    ...Object.fromEntries([...inProblem('a'), ...inProblem('b')]),
    'source/ann/a/1.out': '5\n',
    'source/ann/a/2.OUT': '42\n',
    'source/bob/b.zip': readFileSync(zipped(RIGHT)),
  });
  const totals = ({ standings }) => Object.fromEntries(standings.map((row) => [row.contestant, row.scores]));
  const report = await judgeContest({ contest });
  expect(totals(report)).toEqual({ ann: { a: 100, b: 0 }, bob: { a: 0, b: 100 } });
  expect(report.problems[0].report.submissions[0].remark).toBe('The output is a/2.OUT, and must be a/2.out.');
  expect(totals(await judgeContest({ contest, rules: 'noi' })).ann).toEqual({ a: 50, b: 0 });
});

test('gen answers with the reference, and check takes outputs and programs', async () => {
  const problem = problemWith('type: output-only\nreference: solutions/AC/add.sh', {
    'inputs/1.in': '2 3\n',
    'solutions/AC/add.sh': 'read a b; echo $((a+b))',
    'solutions/AC/by-hand/1.out': '5\n',
    'solutions/WA/guess.zip': readFileSync(zipped({ '1.out': '6' })),
  });
  await generateTests({ problem });
  const { steps } = await check({ problem });
  expect(steps.flatMap(({ findings }) => findings)).toEqual([]);
  expect(steps.find(({ name }) => name === 'solutions').summary).toContain('3 solutions as declared');
});

test('a program is refused', async () => {
  const problem = outputOnly();
  await expect(judgeOn(problem, 'a.sh', 'echo 5')).rejects.toThrow('is output-only: judge takes a folder or a zip');
  const folder = folderWith({ 'a.sh': 'echo 5' });
  for (const search of [fuzz, verify])
    await expect(search({ problem, program: join(folder, 'a.sh') })).rejects.toThrow('is output-only');
  await expect(judge({ problem, programs: [folder] })).rejects.toThrow('holds none of its outputs');
});
