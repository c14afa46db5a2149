import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { ResultCache } from '../../../src/exec/result-cache.ts';
import { check, formatReport, generateTests, judge, judgeContest } from '../../../src/index.ts';
import { emptyCache, tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { cProgram, hasSandbox } from '../../support/judging.ts';
import { ADD, contestWith, DATA, MULTIPLY, scoresOf } from './support.ts';

/** Prints something new to standard error on every run. */
const STAMP = 'date +%s%N >&2\n';
const stampsOf = ({ submissions }) => submissions.flatMap(({ tests }) => tests.map(({ stderr }) => stderr));

let results: string;
beforeEach(() => {
  const cache = emptyCache();
  results = join(cache, 'results');
  vi.stubEnv('TILEJUDGE_CACHE_DIR', cache);
  return () => vi.unstubAllEnvs();
});

function classOf(sources) {
  const folder = folderWith({ ...DATA, ...sources });
  return { folder, options: { programs: [join(folder, 'class')], tests: join(folder, 'data/add') } };
}

describe.skipIf(!hasSandbox)('the cache of results', () => {
  test('runs only the fixed source, the new test and the changed answer', async () => {
    const contest = contestWith();
    const first = await judgeContest({ contest });
    expect(first.reuse).toEqual({ reused: 0, total: 14 });
    const again = await judgeContest({ contest });
    expect(again.standings).toEqual(first.standings);
    expect(again.problems[1].report.submissions[0]).toEqual(first.problems[1].report.submissions[0]);
    expect(await formatReport(again)).toContain('Reused 14 of 14 results');

    writeFileSync(join(contest, 'source/bob/mul.sh'), `${MULTIPLY}\n`);
    const fixed = await judgeContest({ contest });
    expect([fixed.reuse.reused, scoresOf(fixed).bob]).toEqual([12, [100, 100]]);
    writeFileSync(join(contest, 'data/add/3.in'), '0 0\n');
    writeFileSync(join(contest, 'data/add/3.out'), '0\n');
    expect((await judgeContest({ contest })).reuse).toEqual({ reused: 14, total: 18 });
    writeFileSync(join(contest, 'data/add/2.out'), '6\n');
    const changed = await judgeContest({ contest });
    expect([changed.reuse.reused, scoresOf(changed).cat]).toEqual([14, [100, 100]]);
  });

  test('keeps the cause of a failure, until the source changes', async () => {
    const overflowing = (start) => cProgram(`volatile int n = ${start}; printf("%d\\n", n + 1);`);
    const { folder, options } = classOf({ 'class/a.c': overflowing(2 ** 31 - 1) });
    const outcome = async () => {
      let buildCount = 0;
      const onEvent = ({ type }) => (buildCount += Number(type === 'build'));
      const { submissions } = await judge({ ...options, diagnose: true, onEvent });
      return [submissions[0].tests[0].diagnosis?.kind, buildCount];
    };
    expect([await outcome(), await outcome()]).toEqual([
      ['overflow', 2],
      ['overflow', 0],
    ]);
    writeFileSync(join(folder, 'class/a.c'), overflowing(77));
    expect(await outcome()).toEqual([undefined, 2]);
  });

  test('is passed over with --no-cache, for a named program, and under other rules', async () => {
    const { folder, options } = classOf({ 'class/a.sh': STAMP + ADD, 'yes.sh': 'echo ok >&2\n' });
    const stamps = stampsOf(await judge(options));
    expect(stampsOf(await judge(options))).toEqual(stamps);
    const lone = { programs: [join(folder, 'class/a.sh')] };
    const own = { checker: () => ({ verdict: 'AC' }) };
    const changes = [
      { cache: false },
      lone,
      lone,
      own,
      own,
      { limits: { timeMs: 900 } },
      { io: 'add+streams' },
      { checker: join(folder, 'yes.sh') },
    ];
    for (const change of changes) stamps.push(...stampsOf(await judge({ ...options, ...change })));
    expect(new Set(stamps).size).toBe(2 + 2 * changes.length);
    writeFileSync(join(folder, 'yes.sh'), 'echo wrong answer >&2; exit 1\n');
    expect((await judge({ ...options, ...changes.at(-1) })).submissions[0].verdict).toBe('WA');
    const command = ['judge', 'class', '--tests', 'data/add'];
    expect((await tilejudge(command, { cwd: folder })).stdout).not.toContain('Reused 0');
    expect((await tilejudge(command, { cwd: folder })).stdout).toContain('Reused 2 of 2');
    expect((await tilejudge([...command, '--no-cache'], { cwd: folder })).stdout).not.toContain('Reused');
  });

  test.each([
    ['near the time limit', 'burn(130);', 'AC', 0],
    ['just past it', 'burn(230);', 'TLE', 0],
    ['far past it', 'burn(2000);', 'TLE', 1],
    ['near the memory limit', 'touch(14);', 'AC', 0],
    ['just past that', 'touch(16);', 'MLE', 0],
    ['far past that', 'touch(64);', 'MLE', 1],
  ])('for a run %s', async (_, body, verdict, reused) => {
    const { options } = classOf({ 'class/a.c': cProgram(`${body} puts("4");`) });
    const limited = { ...options, only: ['1'], limits: { timeMs: 200, memoryKiB: 16 * 1024 } };
    await judge(limited);
    const report = await judge(limited);
    expect([report.submissions[0].verdict, report.reuse.reused]).toEqual([verdict, reused]);
  });

  test('needs no build for a program whose results it has, and keeps its remark', async () => {
    const { folder, options } = classOf({ 'class/a.c': cProgram('puts("4");', 'char unused[300 << 20];') });
    const first = await judge(options);
    rmSync(join(results, '../builds'), { recursive: true });
    const built = [];
    const onEvent = (event) => event.type === 'build' && built.push(event.program);
    expect((await judge({ ...options, onEvent })).submissions).toEqual(first.submissions);
    expect([built, first.submissions[0].remark]).toEqual([[], expect.stringContaining('300 MiB')]);
    writeFileSync(join(folder, 'data/add/2.out'), '4\n');
    expect((await judge({ ...options, onEvent })).submissions[0].score).toBe(100);
    expect(built).toHaveLength(1);
  });

  test('survives damage, and a folder that cannot be written', async () => {
    const { options } = classOf({ 'class/a.sh': MULTIPLY });
    await judge(options);
    const paths = readdirSync(results).map((name) => join(results, name));
    const path = paths.find((each) => readFileSync(each, 'latin1').includes('verdict'));
    const whole = readFileSync(path, 'latin1');
    expect(whole).toContain('WA');
    for (const damaged of [whole.replace('WA', 'AC'), whole.slice(0, 100), '']) {
      writeFileSync(path, damaged, 'latin1');
      const { reuse, submissions } = await judge(options);
      expect([reuse.reused, submissions[0].score]).toEqual([0, 50]);
    }
    expect((await judge(options)).reuse.reused).toBe(2);
    const blocked = folderWith({ results: '' });
    vi.stubEnv('TILEJUDGE_CACHE_DIR', blocked);
    expect((await judge(options)).submissions[0].score).toBe(50);
  });

  test('keeps what a format and a checker made of each test, until either changes', async () => {
    const problem = folderWith({
      'problem.yaml': 'formatVersion: 1\nreference: ref.sh\nchecker: same.sh\ninput: input.fmt\n',
      'input.fmt': 'a b\n1 <= a, b <= 9\n',
      'ref.sh': ADD,
      'same.sh': 'cmp -s $2 $3 && echo ok >&2\n',
      'tests/1.in': '1 9\n',
      'tests/1.out': '10\n',
    });
    const failed = async () => (await check({ problem })).steps.find(({ outcome }) => outcome === 'failed')?.name;
    const { steps } = await check({ problem });
    expect(await check({ problem })).toMatchObject({ status: 0, steps, reuse: { reused: 1, total: 1 } });
    writeFileSync(join(problem, 'same.sh'), 'echo wrong answer >&2; exit 1\n');
    expect(await failed()).toBe('answers');
    writeFileSync(join(problem, 'input.fmt'), 'a b\n1 <= a, b <= 8\n');
    expect(await failed()).toBe('inputs');
  });

  test('serves gen and check, and keeps apart the runs of a generator that takes no seed', async () => {
    const problem = folderWith({
      'problem.yaml':
        'formatVersion: 1\nreference: ref.sh\nvalidator: valid.sh\ngenerators:\n  - {name: a, program: gen.sh}\n  - {name: b, program: gen.sh}\n',
      'gen.sh': 'echo $(date +%s%N) 1\n',
      'ref.sh': ADD,
      'valid.sh': 'read a b; [ $b = 1 ]\n',
      'solutions/AC/add.sh': ADD,
      'solutions/WA/mul.sh': MULTIPLY,
    });
    const inputs = () =>
      readdirSync(join(problem, 'tests'))
        .filter((name) => name.endsWith('.in'))
        .map((name) => readFileSync(join(problem, 'tests', name), 'utf8'));
    expect((await generateTests({ problem })).reuse).toEqual({ reused: 0, total: 6 });
    const made = inputs();
    expect(new Set(made).size).toBe(2);
    expect(await formatReport(await generateTests({ problem }))).toContain('Reused 6 of 6');
    expect(inputs()).toEqual(made);
    expect(await check({ problem })).toMatchObject({ status: 0, reuse: { reused: 4, total: 8 } });
    expect(await formatReport(await check({ problem }))).toContain('Reused 8 of 8');
    writeFileSync(join(problem, 'solutions/AC/add.sh'), MULTIPLY);
    expect(await check({ problem })).toMatchObject({ status: 1, reuse: { reused: 6 } });
    writeFileSync(join(problem, 'valid.sh'), 'exit 1\n');
    expect((await check({ problem })).steps[0].outcome).toBe('failed');
  });
});

test('the cache of results stays within its size, and drops what was used longest ago', async () => {
  const store = async (program) => {
    const cache = new ResultCache(50_000);
    await cache.output({ program, settings: null, contents: [] }, async () => Buffer.alloc(20_000));
    cache.close();
    await new Promise((done) => setTimeout(done, 20));
    return cache.reuse.reused;
  };
  const reused = [];
  for (const program of 'abacab') reused.push(await store(program));
  expect(reused).toEqual([0, 0, 1, 0, 1, 0]);
  const sizes = readdirSync(results).map((name) => statSync(join(results, name)).size);
  expect(sizes.filter((size) => size > 1000)).toEqual([20_064, 20_064]);
});

test('the cache of results keeps many small outputs in one file, byte for byte', async () => {
  const outputs = [0, 10, 200, 255].map((byte) => Buffer.from([byte, 13]));
  const ask = async (run) => {
    const cache = new ResultCache();
    const given = outputs.map((_, settings) =>
      cache.output({ program: 'a', settings, contents: [] }, () => run(settings)),
    );
    return Promise.all(given).finally(() => cache.close());
  };
  await ask(async (position) => outputs[position]);
  expect([await ask(async () => Buffer.from('ran')), readdirSync(results).length]).toEqual([outputs, 1]);
});
