// The commands agree with each other, whatever kind of problem they are given and however programs do their I/O.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { listFiles } from '../../src/files/walk.ts';
import {
  check,
  exportProblem,
  formatReport,
  fuzz,
  generateTests,
  judge,
  openHost,
  solve,
  verify,
} from '../../src/index.ts';
import { tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { FRUGAL, hasSandbox } from '../support/judging.ts';
import { problemWith } from '../support/problems.ts';

const SHELL = '#!/bin/sh\n';
const STREAMS = { right: 'read n; echo $((2 * n))', wrong: 'read n; echo $((n > 5 ? 0 : 2 * n))' };
const inFiles = (script) => `exec <sum.in >sum.out; ${script}`;
const PROGRAMS = {
  'gen.sh': `${SHELL}echo $(($1 % 50 + 1))`,
  'valid.sh': `${SHELL}read n; [ "$n" -ge 1 ] && [ "$n" -le 50 ]`,
  'ref.sh': SHELL + STREAMS.right,
};
const LISTED = 'reference: ref.sh\nvalidator: valid.sh\ngenerators: [{ program: gen.sh, seeds: 1..9 }]\n';
const SUBTASKS = 'subtasks: [{ points: 40, tests: "gen-[1-4]" }, { points: 60, tests: "gen-[5-9]" }]\n';
const INTERACTOR = `${SHELL}read n <"$1"; echo $n; read m; [ "$m" = $((2 * n)) ]`;

const MODES = {
  streams: { yaml: '', programs: STREAMS, format: 'luogu' },
  files: {
    yaml: 'io: sum\n',
    programs: { right: inFiles(STREAMS.right), wrong: inFiles(STREAMS.wrong) },
    format: 'hydro',
  },
  interactive: { yaml: 'interactor: talk.sh\n', programs: STREAMS },
};

function workshop({ yaml, programs }) {
  const files = { ...PROGRAMS, 'talk.sh': INTERACTOR, 'problem.yaml': `formatVersion: 1\n${LISTED}${SUBTASKS}${yaml}` };
  const cwd = folderWith({
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`double/${name}`, text])),
    ...PROGRAMS,
    'right.sh': SHELL + programs.right,
    'wrong.sh': SHELL + programs.wrong,
  });
  return { cwd, at: (name) => join(cwd, name) };
}

async function scores(at, options) {
  const { submissions } = await judge({ programs: [at('right.sh'), at('wrong.sh')], ...FRUGAL, ...options });
  return submissions.map(({ verdict, score }) => [verdict, score]);
}

/** What `fuzz` saves is a valid test, on which `judge` gives the same verdict. */
async function expectFuzzToAgree(at, options, judging = { problem: options.problem }) {
  const { counterexample } = await fuzz({
    program: at('wrong.sh'),
    seed: 1,
    runs: 50,
    shrinkRuns: 10,
    ...FRUGAL,
    saveFolder: at('saved'),
    ...options,
  });
  expect(counterexample.verdict).toBe('WA');
  expect(await scores(at, { ...judging, tests: dirname(counterexample.savedPath) })).toEqual([
    ['AC', 100],
    ['WA', 0],
  ]);
}

function zipUp(folder, path) {
  const files = listFiles(folder).map(({ path: name }) => [name, readFileSync(join(folder, name))]);
  writeFileSync(path, zipSync(Object.fromEntries(files)));
  return path;
}

describe.each(Object.entries(MODES))('with %s', (_, mode) => {
  it.each(['folder', 'zip'])('a %s is generated, checked, judged, fuzzed and exported alike', async (kind) => {
    const { at } = workshop(mode);
    await generateTests({ problem: at('double'), jobs: 1 });
    const problem = kind === 'zip' ? zipUp(at('double'), at('double.zip')) : at('double');
    const options = { problem, sandbox: hasSandbox, jobs: 1 };
    expect((await check(options)).steps.flatMap(({ findings }) => findings)).toEqual([]);
    const expected = [
      ['AC', 100],
      ['WA', 40],
    ];
    expect(await scores(at, options)).toEqual(expected);
    await expectFuzzToAgree(at, options, options);
    await generateTests({ ...options, out: at('again') });
    expect((await scores(at, { ...options, tests: at('again') }))[0]).toEqual(['AC', 100]);
    if (!mode.format) return;

    for (const out of [at('package'), at('package.zip')]) {
      await exportProblem({ ...options, format: mode.format, out });
      const exported = { ...options, problem: out };
      expect(await scores(at, exported)).toEqual(expected);
      expect((await check(exported)).status).toBe(0);
      await expectFuzzToAgree(at, { ...exported, gen: at('gen.sh'), reference: at('ref.sh') }, exported);
      await expect(verify({ ...exported, program: at('right.sh') })).rejects.toThrow('its inputs cannot be listed');
    }
  });
});

it.each([undefined, 'sum'])('what --gen writes and finds, --tests judges alike, with the io %s', async (io) => {
  const { at } = workshop(io ? MODES.files : MODES.streams);
  const programs = { gen: at('gen.sh'), reference: at('ref.sh'), validator: at('valid.sh'), io };
  await generateTests({ ...programs, count: 8, out: at('tests') });
  expect((await scores(at, { tests: at('tests'), io })).map(([verdict]) => verdict)).toEqual(['AC', 'WA']);
  await expectFuzzToAgree(at, programs, { io });
});

it("keeps to a puzzle's validator in gen, fuzz and verify", async () => {
  const problem = problemWith(
    'validator: valid.sh\npuzzle: { rows: 2, columns: 2, goal: "1230", input: { layout: digits } }',
    {
      'valid.sh': `${SHELL}read board; case $board in 1*) exit 1;; esac`,
      'zero.sh': `${SHELL}echo 0`,
    },
  );
  const program = join(problem, 'zero.sh');
  expect(await generateTests({ problem, count: 5 })).toMatchObject({ tests: 5 });
  expect((await check({ problem })).status).toBe(0);
  const { counterexample } = await fuzz({ problem, program, seed: 1, runs: 20 });
  expect(counterexample).toMatchObject({ verdict: 'WA', expected: '2\n', provenSmallest: true });
  const report = await verify({ problem, program, keepGoing: true });
  expect(report).toMatchObject({ boards: 12, excluded: 3, failures: 9 });
  expect(await formatReport(report)).toContain('fails on 9 of 9 boards');
});

it("does not let --gen replace the tests of the working folder's problem", async () => {
  const { at } = workshop(MODES.streams);
  await generateTests({ problem: at('double'), jobs: 1 });
  const result = await tilejudge(['gen', '--gen', 'gen.sh', '--reference', 'ref.sh', '--count', '2'], {
    cwd: at('double'),
  });
  expect([result.exitCode, result.stderr]).toEqual([2, expect.stringContaining('--out')]);
  expect(readdirSync(at('double/tests'))).toHaveLength(19);
});

it("gives --std to a reference that replaces the problem's", async () => {
  const { at } = workshop(MODES.streams);
  writeFileSync(at('new.cpp'), '#include <cstdio>\nint main() { printf("%d\\n", __cplusplus > 201703L); }');
  await generateTests({ problem: at('double'), reference: at('new.cpp'), std: 'c++2a', out: at('out') });
  expect(readFileSync(at('out/gen-1.out'), 'utf8')).toBe('1\n');
});

it('names the files of a zip by the zip, in reports, events and errors', async () => {
  const { cwd, at } = workshop(MODES.streams);
  await generateTests({ problem: at('double'), jobs: 1 });
  zipUp(at('double'), at('x.zip'));
  const flags = hasSandbox ? [] : ['--no-sandbox'];
  const { stdout } = await tilejudge(['judge', 'wrong.sh', '-p', 'x.zip', '--events', ...flags], { cwd });
  expect(stdout).toContain('"inputPath":"x.zip/tests/gen-5.in"');
  expect(stdout).toContain('"program":"x.zip/valid.sh"');
  expect(stdout).not.toContain('tilejudge-zip');
  writeFileSync(at('double/tests/extra.in'), '99\n');
  writeFileSync(at('double/tests/extra.out'), '0\n');
  const problem = zipUp(at('double'), at('y.zip'));
  const refusal = judge({ problem, programs: [at('right.sh')], sandbox: hasSandbox });
  await expect(refusal).rejects.toMatchObject({ kind: 'input', path: at('y.zip/tests/extra.in') });
});

it('shows the statement of a package, checks several problems, and judges on only one', async () => {
  const { cwd, at } = workshop(MODES.streams);
  await generateTests({ problem: at('double'), jobs: 1 });
  await exportProblem({ format: 'kattis', out: at('eight.zip') });
  expect((await tilejudge(['problems', 'eight.zip'], { cwd })).stdout).toContain('eight tiles');
  mkdirSync(at('other'));
  writeFileSync(at('other/problem.yaml'), 'formatVersion: 1\n');
  const both = await tilejudge(['check', '-p', 'other', '-p', 'double'], { cwd });
  expect([both.exitCode, both.stdout]).toEqual([2, expect.stringContaining('double passes')]);
  expect((await tilejudge(['judge', 'right.sh', '-p', 'other', '-p', 'double'], { cwd })).stderr).toContain(
    'name one problem',
  );
});

it('prints events as JSON lines, which end with the report or the error', async () => {
  const { cwd } = workshop(MODES.streams);
  await tilejudge(['gen', '-p', 'double'], { cwd });
  const eventsOf = async (program) => {
    const { stdout } = await tilejudge(['judge', program, '-p', 'double', '--events', '--no-diagnose'], { cwd });
    return stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ type }) => type !== 'progress');
  };
  const events = await eventsOf('wrong.sh');
  expect(events.map(({ type }) => type)).toEqual(['build', 'build', ...Array(9).fill('test'), 'submission', 'report']);
  expect(events[6]).toMatchObject({ program: 'wrong.sh', name: 'gen-5', verdict: 'WA' });
  expect((await eventsOf('gone.c')).at(-1)).toMatchObject({ type: 'error', kind: 'program', path: 'gone.c' });
});

it('shares the jobs of a host between calls', async () => {
  const { at } = workshop(MODES.streams);
  await generateTests({ problem: at('double'), jobs: 1 });
  const host = await openHost({ jobs: 1 });
  const pool = vi.spyOn(host.pool, 'run');
  const both = await Promise.all([0, 1].map(() => scores(at, { host, tests: at('double/tests') })));
  expect(both[0]).toEqual(both[1]);
  expect(pool.mock.calls.length).toBeGreaterThanOrEqual(2 * 2 * 9);
});

it('refuses options that a call does not have, and formats every report', async () => {
  await expect(judge({ programs: ['a.c'], timeLimit: 500 })).rejects.toThrow('judge has no option "timeLimit"');
  await expect(judge({ programs: ['a.c'], limits: { time: 500 } })).rejects.toThrow('limits has no option "time"');
  await expect(fuzz({ companions: new Map() })).rejects.toThrow('no option "companions"');
  await expect(solve('283104765', { gaol: '1' })).rejects.toThrow('no option "gaol"');
  const { at } = workshop(MODES.streams);
  const problem = at('double');
  expect(await formatReport(await generateTests({ problem }))).toContain('Wrote 9 tests');
  expect(await formatReport(await check({ problem }))).toContain('double passes the check');
  expect(await formatReport(await exportProblem({ problem, format: 'oj', out: at('oj') }))).toContain('for oj');
});

it('accepts a program as its own reference, though it prints a lone carriage return', async () => {
  const folder = folderWith({ 'gen.sh': PROGRAMS['gen.sh'], 'a.sh': `${SHELL}printf 'a\\rb\\r\\n'` });
  const [gen, reference, tests] = ['gen.sh', 'a.sh', 'tests'].map((name) => join(folder, name));
  expect((await fuzz({ program: reference, gen, reference, seed: 1, runs: 2 })).verdict).toBe('AC');
  await generateTests({ gen, reference, out: tests, count: 1 });
  expect((await judge({ programs: [reference], tests })).submissions[0].verdict).toBe('AC');
});
