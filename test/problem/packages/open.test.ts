import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readText } from '../../../src/core/bytes.ts';
import { UsageError } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { planScoring } from '../../../src/task/score.ts';
import { folderWith } from '../../support/files.ts';
import { zipWith } from '../../support/zip.ts';
import { echoTests, HYDRO, KATTIS, LUOGU, POLYGON, refusalOf } from './support.ts';

const LEGACY = {
  ...KATTIS,
  'problem.yaml': 'type: scoring\nvalidation: default\nvalidator_flags: float_tolerance 0.5\nlimits:\n  memory: 64\n',
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\n',
  'data/secret/testdata.yaml': 'grader_flags: sum always_accept\naccept_score: 5\nrange: 0 20\n',
};
const OJ = { 'oj.yaml': 'formatVersion: 1\ntime: 2s\nmemory: 64M\n', 'test/1.in': '1\n', 'test/1.out': '1\n' };
const PACKAGES = Object.entries({ LUOGU, HYDRO, KATTIS, LEGACY, POLYGON, OJ });

function essence({ limits, subtasks, tests }) {
  return [
    limits,
    subtasks,
    tests.map((each) => [each.name, each.limits, each.points, readText(each.input), readText(each.answer)]),
  ];
}

describe.each(PACKAGES)('%s', (_, files) => {
  test('is the same in a zip with a folder around it, saved with a BOM and CRLF', async () => {
    const entries = Object.entries(files).map(([name, text]) => ({
      name: `echo/${name}`,
      content: `\ufeff${text.replaceAll('\n', '\r\n')}`,
    }));
    const zipped = await openProblem(zipWith(entries));
    expect(essence(zipped)).toEqual(essence(await openProblem(folderWith(files))));
    zipped.close();
    expect(existsSync(zipped.folder)).toBe(false);
  });

  test('never reads a test through a link that leads outside', async () => {
    const folder = folderWith(files);
    const { inputPath } = (await openProblem(folder)).tests[0];
    rmSync(inputPath);
    symlinkSync(join(folderWith({ secret: 'mine' }), 'secret'), inputPath);
    await expect(openProblem(folder)).rejects.toThrow('a link that leads outside the package');
  });

  test('gives a problem or a UsageError, however its settings are changed', async () => {
    const names = Object.keys(files).filter((name) => /\.(ya?ml|xml)$/.test(name));
    const piece = fc.oneof(
      fc.constantFrom(
        '',
        '0',
        '-1',
        '1e999',
        '~',
        '[]',
        '{}',
        '[[1]]',
        '{a: 1}',
        '..',
        '/',
        '*',
        '__proto__',
        'constructor',
      ),
      fc.constantFrom('min', 'max', 'sample', 'secret', 'true', '<test/>', '&x;', '"', '\n', ': ', '- ', '\0', '%999d'),
      fc.string({ maxLength: 6 }),
    );
    const edit = fc.record({ name: fc.constantFrom(...names), at: fc.nat(), piece });
    const outcomes = { opened: 0, refused: 0 };
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
      const changed = { ...files };
      for (const { name, at, piece: text } of edits) {
        const parts = changed[name].split(/([\w./%-]+)/);
        changed[name] = parts.with(at % parts.length, text).join('');
      }
      try {
        const problem = await openProblem(folderWith(changed));
        problem.solutions?.();
        const plan = (await planScoring(problem.subtasks, problem.tests)) ?? [];
        const numbers = [
          ...Object.values(problem.limits),
          ...plan.flatMap(({ points, tests }) => [points, ...tests.map((each) => each.points)]),
        ];
        expect(numbers.filter((number) => !(Number.isFinite(number) && number >= 0))).toEqual([]);
        outcomes.opened++;
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        expect(error.message).not.toMatch(/\[object |undefined|Invalid type/);
        outcomes.refused++;
      }
    });
    await fc.assert(property, { seed: 6, numRuns: Number(process.env.TILEJUDGE_FUZZ_RUNS ?? 150) });
    expect(Math.min(outcomes.opened, outcomes.refused)).toBeGreaterThan(0);
  });
});

test('a link that leads outside refuses nothing where it changes no verdict, and is not followed', async () => {
  const folder = folderWith({ ...KATTIS, 'input_validators/v/main.sh': 'exit 43', 'statement/notes': '' });
  const outside = join(folderWith({ secret: 'mine' }), 'secret');
  for (const name of ['input_validators/v/a.h', 'statement/problem.en.md', 'submissions/accepted/a.c'])
    symlinkSync(outside, join(folder, name));
  const { validators, statementPaths, solutions } = await openProblem(folder);
  expect([validators, statementPaths, solutions().length]).toEqual([[], [], 2]);
});

test('a folder that fits two formats is refused', async () => {
  expect(await refusalOf({ ...POLYGON, ...KATTIS })).toContain('kattis by its data/, and polygon by its problem.xml');
});

test('a folder of several problems, or of none, is refused', async () => {
  expect(await refusalOf({ 'a/problem.yaml': '', 'b/problem.yaml': '' })).toContain('name one of its folders a, b');
  expect(await refusalOf({ 'notes.txt': '' })).toContain('no Luogu, Hydro, Kattis or Polygon package');
});

test("tilejudge's own folder stays its own, whatever else it holds", async () => {
  const problem = await openProblem(folderWith({ ...KATTIS, 'problem.yaml': 'formatVersion: 1\ntitle: Mine\n' }));
  expect([problem.title, problem.tests]).toEqual(['Mine', undefined]);
});

test.each([
  [{ 'task.yaml': 'name: maze', 'input/input0.txt': '', 'output/output0.txt': '' }, '--tests . will take its 1 test;'],
  [{ 'problem.yaml': 'kind: other', 'PARITY.I1': '', 'PARITY.O1': '' }, '--tests . will take its 1 test;'],
  [{ 'doc/example.in': '', ...echoTests({ 'tests/1': 1, 'tests/2': 2 }) }, '--tests ./tests will take its 2 tests;'],
  [{ 'a/problem.xml': '', 'b/domjudge-problem.ini': '' }, 'name one of its folders a, b'],
])('a folder in no known format is told what will take it (%#)', async (files, advice) => {
  expect(await refusalOf(files)).toContain(advice);
});
