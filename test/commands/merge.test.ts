import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { formatReport, judge, junitReport, merge, UsageError, verify } from '../../src/index.ts';
import { openProblem } from '../../src/problem/open.ts';
import { FRUGALLY, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { problemWith, testFiles } from '../support/problems.ts';
import { oracle, solution } from './support.ts';

const RIGHT = solution('AC/idastar.cpp');
const WRONG = solution('WA/bidirectional-no-start-check.cpp');
const JOBS = {
  verify: ['verify', WRONG, '--depth', '0..5', '--keep-going', '--no-save', ...FRUGALLY],
  fuzz: ['fuzz', WRONG, '--seed', '1', '--runs', '40', '--no-save', ...FRUGALLY],
  judge: ['judge', WRONG, RIGHT, ...FRUGALLY],
};
const shardOf = async (args: string[], shard: string) =>
  (await tilejudge([...args, '--shard', shard, '--json'])).stdout;
const shards = {};

beforeAll(async () => {
  for (const [name, args] of Object.entries(JOBS))
    shards[name] = [await shardOf(args, '1/2'), await shardOf(args, '2/2')];
});

function mergeTexts(texts: (string | Buffer)[], more: string[] = []) {
  const files = Object.fromEntries(texts.map((text, index) => [`${index}.json`, text]));
  return tilejudge(['merge', ...Object.keys(files), ...more], { cwd: folderWith(files) });
}

test.each([
  ['verify', (report) => [report.checked, report.failures, report.counterexample.input]],
  ['fuzz', (report) => [report.verdict, report.counterexample.input]],
  [
    'judge',
    (report) => report.submissions.map(({ score, tests }) => [score, tests.map((one) => one.name + one.verdict)]),
  ],
])('merged shards of %s say what the whole job says', async (name, gist) => {
  const { stdout, exitCode } = await mergeTexts(shards[name].toReversed(), ['--json']);
  expect(gist(JSON.parse(stdout))).toEqual(gist((await tilejudgeJson(JOBS[name])).report));
  expect(exitCode).toBe(1);
});

test('only all the shards together make a proof', async () => {
  const solver = (start) => oracle.distance(start);
  const reports = [
    await verify({ solver, shard: { index: 1, count: 2 } }),
    await verify({ solver, shard: { index: 2, count: 2 } }),
  ];
  const { stdout, exitCode } = await mergeTexts(reports.map((report) => JSON.stringify(report)));
  expect([stdout, exitCode]).toEqual([expect.stringContaining('right on all 181,440 boards'), 0]);
});

test('a report that Windows has saved with a BOM and CRLF is the same report', async () => {
  const saved = shards.verify.map(
    (text) => `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`,
  );
  expect((await mergeTexts(saved)).stdout).toBe((await mergeTexts(shards.verify)).stdout);
});

const edited = (text: string, changes: object) => JSON.stringify({ ...JSON.parse(text), ...changes });

test.each([
  ['missing shard 2/2', ([first]) => [first]],
  ['shard 1/2 is given twice', ([first, second]) => [first, second, first]],
  ['one is from fuzz and one from verify', ([first]) => [first, shards.fuzz[1]]],
  ['different numbers of shards', async ([first]) => [first, await shardOf(JOBS.verify, '2/3')]],
  ['limits differ', async ([first]) => [first, await shardOf([...JOBS.verify, '--time-limit', '2s'], '2/2')]],
  ['programs, inputs or options differ', async ([first]) => [first, await shardOf(JOBS.verify.with(1, RIGHT), '2/2')]],
  ['programs, inputs or options differ', async ([first]) => [first, await shardOf(JOBS.verify.with(3, '0..4'), '2/2')]],
  ['programs, inputs or options differ', async () => [shards.fuzz[0], await shardOf(JOBS.fuzz.with(3, '2'), '2/2')]],
  ['without --shard', ([first]) => [edited(first, { shard: null })]],
  ['1.json is empty', ([first]) => [first, '']],
  ['1.json is not JSON', ([first, second]) => [first, second.slice(0, 200)]],
  ['1.json is not JSON', ([first, second]) => [first, Buffer.from(second, 'utf16le')]],
  ['from a newer tilejudge', ([first, second]) => [first, edited(second, { formatVersion: 2 })]],
  ['0.json is damaged', ([first, second]) => [edited(first, { verdict: 'AC' }), second]],
  ['1.json is damaged', ([first, second]) => [first, edited(second, { checked: 1000 })]],
])('refuses: %s', async (message, choose) => {
  const { stderr, stdout, exitCode } = await mergeTexts(await choose(shards.verify));
  expect([stderr, stdout, exitCode]).toEqual([expect.stringContaining(message), '', 2]);
});

const checkedBy = (checker) => problemWith(`checker: ${checker}`, testFiles({ 1: [1, 1], 2: [2, 2] }));
const kattisWith = (metadata, group = '') =>
  folderWith({
    'problem.yaml': metadata,
    '.timelimit': '1',
    'data/sample/1.in': '1\n',
    'data/sample/1.ans': '1\n',
    'data/secret/1.in': '2\n',
    'data/secret/1.ans': '2\n',
    'data/secret/testdata.yaml': `output_validator_flags: ${group}`,
  });

test.each([
  ['checker', () => [checkedBy('lines'), checkedBy('exact')]],
  ['tolerance', () => [checkedBy('float:1e-4'), checkedBy('float:1e-2')]],
  ['validator flags', () => [kattisWith('name: A'), kattisWith('validator_flags: case_sensitive')]],
  ['flags for a group', () => ['1', '2'].map((bound) => kattisWith('name: A', `float_tolerance ${bound}`))],
])('shards are not merged across a change of the problem: its %s', async (_, versions) => {
  const folder = folderWith({ 'a.sh': 'cat' });
  const shardPath = async (version, index) => {
    const problem = { ...(await openProblem(version)), id: 'one' };
    const report = await judge({ problem, programs: [join(folder, 'a.sh')], shard: { index, count: 2 } });
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(report));
    return join(folder, `${index}.json`);
  };
  const [before, after] = versions();
  const first = await shardPath(before, 1);
  expect((await merge([first, await shardPath(before, 2)])).testCount).toBe(2);
  await expect(merge([first, await shardPath(after, 2)])).rejects.toThrow('not shards of one job');
});

/** Every [holder, key] in a document. */
function placesIn(holder) {
  if (holder === null || typeof holder !== 'object') return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])]);
}

test.each(Object.keys(JOBS))('a %s report with any one value changed is shown or refused', async (name) => {
  const folder = folderWith();
  const paths = [0, 1].map((index) => join(folder, `${index}.json`));
  const values = fc.oneof(
    fc.constantFrom(undefined, null, [], {}, -1, 0, 2 ** 40, '', 'AC', '\x1b[2J'),
    fc.jsonValue(),
  );
  const outcomes = new Set();
  const property = fc.asyncProperty(fc.nat(), values, async (choice, value) => {
    const reports = shards[name].map((text) => JSON.parse(text));
    // Passing tests are all alike, and would crowd out every other place.
    for (const one of reports.flatMap(({ submissions = [] }) => submissions)) one.tests.length = 3;
    const places = reports.flatMap(placesIn);
    const [holder, key] = places[choice % places.length];
    holder[key] = value;
    for (const [index, path] of paths.entries()) writeFileSync(path, JSON.stringify(reports[index]));
    try {
      const merged = await merge(paths);
      expect((await formatReport(merged)) + (await junitReport(merged))).not.toContain('\x1b');
      outcomes.add('shown');
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      outcomes.add('refused');
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(outcomes.size).toBe(2);
});
