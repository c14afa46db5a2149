import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sum } from '../../src/core/numbers.ts';
import { formatBoard, verify } from '../../src/index.ts';
import { emptyCache, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { problemWith } from '../support/problems.ts';
import { boardsAt, eventually, oracle, solution, solverThat } from './support.ts';

test('the reference is right on every board', async () => {
  const { stdout, exitCode } = await tilejudge(['verify']);
  expect([stdout, exitCode]).toEqual([expect.stringContaining('right on all 181,440 boards'), 0]);
});

test('one wrong board among all is found, and is proven smallest', async () => {
  const wrong = boardsAt(23)[12_345];
  const solver = (start) => oracle.distance(start) + Number(formatBoard(start) === wrong);
  const report = await verify({ solver, keepGoing: true });
  expect(report).toMatchObject({ verdict: 'WA', runs: 181_440, failures: 1 });
  expect(report.counterexample).toMatchObject({ input: `${wrong}\n`, provenSmallest: true });
});

test('every depth comes within the first runs', async () => {
  for (const depth of [0, 30]) {
    const solver = (start) => oracle.distance(start) + Number(oracle.distance(start) === depth);
    expect((await verify({ solver, shrinkRuns: 0 })).runs).toBeLessThanOrEqual(31);
  }
});

test('--keep-going counts failures by depth', async () => {
  const cwd = folderWith({ 'a.cpp': solverThat("if (text[0] == '0') bound++;") });
  const { report, exitCode } = await tilejudgeJson(
    ['verify', 'a.cpp', '--depth', '..8', '--keep-going', '--no-diagnose'],
    { cwd },
  );
  const wrongAt = (depth: number) => boardsAt(depth).filter((board) => board[0] === '0').length;
  expect(report.depths.map(({ failures }) => failures)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8].map(wrongAt));
  expect([report.counterexample.cases[0].depth, exitCode]).toEqual([2, 1]);
});

test.each([
  [['--depth', '0..4'], 'right on the 37 boards of depth 0 to 4; others were not checked'],
  [['--shard', '3/5000'], 'no failure in 37 of 181,440 boards; the rest were not checked'],
])('%j is not worded as a proof', async (args, statement) => {
  const { stdout, exitCode } = await tilejudge(['verify', solution('AC/idastar.cpp'), ...args]);
  expect([stdout, exitCode]).toEqual([expect.stringContaining(statement), 0]);
  expect(stdout).not.toMatch(/\ball\b/);
  expect(stdout).toMatch(/Slowest input: \d{9}, .*Peak memory/);
});

test('shards are disjoint, and each has an even share of every depth', async () => {
  const seen = new Set();
  const solver = (start) => seen.add(formatBoard(start)) && oracle.distance(start);
  const reports = [];
  for (const index of [1, 2, 3, 4, 5, 6, 7]) reports.push(await verify({ solver, shard: { index, count: 7 } }));
  expect(reports.map(({ runs }) => runs)).toEqual(new Array(7).fill(181_440 / 7));
  expect(seen.size).toBe(181_440);
  for (const { boards, checked } of reports.flatMap(({ depths }) => depths)) {
    expect(Math.abs(checked - boards / 7)).toBeLessThan(1);
  }
});

test('a problem of many cases gets many boards a run, and a goal where it needs one', async () => {
  const args = ['verify', solution('AC/idastar-in-order.cpp', 'hdu3567'), '-p', 'hdu3567', '--depth', '0..12'];
  const refused = await tilejudge(args);
  expect([refused.stderr, refused.exitCode]).toEqual([expect.stringContaining('choose one with --goal'), 2]);
  const { report } = await tilejudgeJson([...args, '--goal', '12345678X']);
  expect(report).toMatchObject({ verdict: 'AC', checked: report.boards, wholeSpace: false, goal: '123456780' });
  expect(report.runs).toBeLessThan(report.boards / 20);
});

test('the 15-puzzle is verified near its goal, and otherwise says why not', async () => {
  const args = ['verify', solution('AC/idastar-linear-conflict.cpp', 'aoj-alds1-13-c'), '-p', 'aoj-alds1-13-c'];
  expect((await tilejudge(args)).stderr).toMatch(/too many 4x4 boards.*--depth 0\.\.\d+/);
  expect((await tilejudge([...args, '--depth', '0..4'])).stdout).toContain('right on the 41 boards');
});

test('a slow program gets an estimate at once', async () => {
  const cwd = folderWith({ 'a.cpp': solverThat('usleep(200000);') });
  const running = tilejudge(['verify', 'a.cpp', '-j', '2'], { cwd });
  running.stderr.once('data', () => running.kill('SIGINT'));
  const { stderr, stdout } = await running;
  expect(stderr).toMatch(
    /^This will take about \d+ h.*\n(.*\n)*Stopped after \d\d? of 181,440 boards, so nothing is proven/,
  );
  expect(stdout).toBe('');
});

/** A job whose program logs each board, and waits a while at the sixtieth or so until there is a file `go`. */
function stoppableJob() {
  const [cwd, cache] = [folderWith(), emptyCache()];
  const statement = `FILE *log = fopen("${cwd}/log", "a"); fprintf(log, "%s\\n", text); fflush(log);
    if (ftell(log) >= 600) for (int wait = 0; wait < 500 && access("${cwd}/go", F_OK); wait++) usleep(10000);`;
  writeFileSync(join(cwd, 'a.cpp'), solverThat(statement));
  const args = ['verify', 'a.cpp', '--depth', '0..7', '-j', '1', '--time-limit', '5s', '--no-sandbox'];
  // A killed judge cannot remove its scratch files, so they go where the test will.
  const options = { cwd, env: { TILEJUDGE_CACHE_DIR: cache, TMPDIR: cwd } };
  const logged = () => (existsSync(join(cwd, 'log')) ? readFileSync(join(cwd, 'log'), 'utf8').trim().split('\n') : []);
  return {
    cwd,
    cache,
    logged,
    finish: async (more = []) => (await tilejudgeJson([...args, ...more], options)).report,
    async stop(signal) {
      const running = tilejudge(args, options);
      await eventually(() => expect(logged()).toHaveLength(60));
      running.kill(signal);
      const result = await running;
      writeFileSync(join(cwd, 'go'), '');
      return result;
    },
  };
}

test.each(['SIGINT', 'SIGKILL'])('after %s only the run that was under way is done again', async (signal) => {
  const { cache, stop, finish, logged } = stoppableJob();
  expect(await stop(signal)).toMatchObject(signal === 'SIGINT' ? { exitCode: 130 } : { signal });
  const checkpoints = join(cache, 'checkpoints');
  appendFileSync(join(checkpoints, readdirSync(checkpoints)[0]), '[17,0.4,0.');
  const all = [0, 1, 2, 3, 4, 5, 6, 7].flatMap(boardsAt);
  expect(await finish()).toMatchObject({ verdict: 'AC', resumedRuns: 59, checked: all.length });
  expect(logged().toSpliced(59, 1).sort()).toEqual(all.sort());
  expect(readdirSync(checkpoints)).toEqual([]);
});

test('nothing is resumed across changed limits, flags or source', async () => {
  const { cwd, stop, finish } = stoppableJob();
  await stop('SIGINT');
  expect((await finish(['--memory-limit', '100M'])).resumedRuns).toBe(0);
  expect((await finish(['--flags=-DX'])).resumedRuns).toBe(0);
  const source = readFileSync(join(cwd, 'a.cpp'));
  appendFileSync(join(cwd, 'a.cpp'), '// changed\n');
  expect((await finish()).resumedRuns).toBe(0);
  writeFileSync(join(cwd, 'a.cpp'), source);
  expect((await finish()).resumedRuns).toBe(59);
});

test('--restart discards the checkpoint', async () => {
  const { stop, finish } = stoppableJob();
  await stop('SIGINT');
  expect((await finish(['--restart'])).resumedRuns).toBe(0);
});

/** Stops a verify after its first boards, and returns how many runs a second one, with `changes`, takes over. */
async function resumedRunsAfter(options, changes) {
  const job = { program: solution('AC/idastar.cpp'), depth: { min: 0, max: 3 }, jobs: 1, ...options };
  const controller = new AbortController();
  const onEvent = ({ done }) => done === 3 && controller.abort();
  await expect(verify({ ...job, restart: true, signal: controller.signal, onEvent })).rejects.toThrow('aborted');
  return (await verify({ ...job, ...changes() })).resumedRuns;
}

test("nothing is resumed once the problem's checker has changed", async () => {
  const problem = problemWith('puzzle: {rows: 3, columns: 3, goal: 123804765, input: {layout: digits}}');
  expect(await resumedRunsAfter({ problem }, () => {})).toBe(3);
  expect(
    await resumedRunsAfter({ problem }, () => appendFileSync(join(problem, 'problem.yaml'), 'checker: tokens\n')),
  ).toBe(0);
});

test('the verdicts of a checker function are never resumed, since its text does not show what it closes over', async () => {
  const checkerSaying = (verdict) => () => ({ verdict, message: '' });
  expect(await resumedRunsAfter({ checker: checkerSaying('AC') }, () => ({ checker: checkerSaying('WA') }))).toBe(0);
});

test('the counts agree with a proof that the counterexample is the smallest', async () => {
  const solver = (start) => oracle.distance(start) + Number(oracle.distance(start) >= 6 && start.tiles[0] !== 1);
  const { counterexample, depths, checked } = await verify({ solver });
  expect(counterexample).toMatchObject({ provenSmallest: true, clearedDepth: 5 });
  expect(depths.slice(0, 6).map((tally) => tally.boards - tally.checked + tally.failures)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(depths[6].failures).toBe(1);
  expect(checked).toBe(sum(depths.map((tally) => tally.checked)));
});
