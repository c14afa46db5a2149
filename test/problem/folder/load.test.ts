import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { textBytes } from '../../../src/core/bytes.ts';
import { DEFAULT_LIMITS } from '../../../src/core/limits.ts';
import { packagePath } from '../../../src/files/paths.ts';
import { openProblem, UsageError } from '../../../src/index.ts';
import { readCases } from '../../../src/sliding/puzzle/input.ts';
import { folderWith } from '../../support/files.ts';
import { puzzleFolder } from './support.ts';

async function faultOf(folder) {
  const error = await openProblem(folder).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  return error.message.replace(join(folder, 'problem.yaml'), 'FILE');
}

describe('finding a problem', () => {
  test.each([undefined, 'p1379', 'P1379', 'CodeVS1225', packagePath('problems/p1379/')])(
    '%s is P1379',
    async (name) => {
      expect(await openProblem(name)).toMatchObject({
        id: 'p1379',
        origin: 'built-in',
        limits: { timeMs: 1000, memoryKiB: 128_000 },
        testsPath: packagePath('testdata/p1379'),
      });
    },
  );

  test('an unknown name lists the known ones', async () => {
    await expect(openProblem('p1378')).rejects.toThrow(/"p1378".*hdu3567.*p1379, codevs1225/);
  });

  test('a folder needs a problem.yaml', async () => {
    await expect(openProblem(folderWith())).rejects.toThrow('has no problem.yaml');
  });

  test('a folder with no puzzle is an ordinary problem', async () => {
    const folder = folderWith({ 'sum/problem.yaml': 'formatVersion: 1\n' });
    const problem = await openProblem(join(folder, 'sum/problem.yaml'));
    expect(problem).toMatchObject({ id: 'sum', origin: 'folder', limits: DEFAULT_LIMITS, puzzle: undefined });
    expect(problem.testsPath).toBe(join(folder, 'sum/tests'));
    expect(problem.puzzle).toBeUndefined();
  });
});

describe('problem.yaml', () => {
  const yaml = 'formatVersion: 1\ntitle: 求和\nlimits:\n  time: 250ms\n  memory: 32M\nchecker: float:1e-2\nio: sum\n';

  test.each([yaml, yaml.replaceAll('\n', '\r'), `\ufeff${yaml.replaceAll('\n', '\r\n')}`])(
    'gives limits, checker and file I/O',
    async (text) => {
      const problem = await openProblem(folderWith({ 'problem.yaml': text }));
      expect(problem).toMatchObject({ title: '求和', io: 'sum', limits: { timeMs: 250, memoryKiB: 32_768 } });
      expect(problem.checker({ input: [], answer: textBytes('1'), output: textBytes('1.001') }).verdict).toBe('AC');
    },
  );

  test('keeps the leading zero of a goal and a sample', async () => {
    const folder = puzzleFolder(
      'rows: 2',
      'columns: 3',
      'goal: 012345',
      'input: {layout: digits}',
      'samples: [012345]',
    );
    expect((await openProblem(folder)).puzzle).toMatchObject({ goalTiles: [0, 1, 2, 3, 4, 5], samples: ['012345\n'] });
  });

  test.each([
    ['', 'FILE:1: the file must have the line "formatVersion: 1"'],
    ['title: a\n', 'must have the line "formatVersion: 1"'],
    ['novel: a\nformatVersion: 2\n', 'FILE:2: formatVersion: version 2 needs a newer tilejudge'],
    [
      'formatVersion: 1\nlimits:\n  time: 1s\n  memroy: 1M\n',
      'FILE:4: limits.memroy: unknown key; the keys here are time',
    ],
    ['formatVersion: 1\nlimits:\n  time: 1000\n', 'FILE:3: limits.time: "1000" is not a positive time with a unit'],
    ['formatVersion: 1\nlimits: 1s\n', 'FILE:2: limits: expected keys and values'],
    ['formatVersion: 1\nlimits: []\n', 'FILE:2: limits: expected keys and values'],
    ['formatVersion: 1\n\nchecker: diff\n', 'FILE:3: checker: "diff" is not one of lines'],
    ['formatVersion: 1\nio: ../a\n', 'FILE:2: io: "../a" is not a plain file name'],
    ['formatVersion: 1\ntitle: a\ntitle: b\n', 'FILE:3: Map keys must be unique'],
    ['formatVersion: 1\nlimits:\n  time: 1s\n  "time": 2s\n', 'FILE:4: Map keys must be unique'],
    [`formatVersion: &v 1\naliases: [${'*v,'.repeat(2001)}]`, 'FILE: it has more than 2,000 aliases'],
    ['formatVersion: 1\ntitle：和\nio: a\n', 'FILE:2: a non-breaking or full-width character'],
    ['```yaml\nformatVersion: 1\n```\n', 'FILE:1: this line belongs to Markdown'],
    ['formatVersion: 1\nlimits:\n\ttime: 1s\n', 'FILE:3: Tabs are not allowed'],
    [Buffer.from('formatVersion: 1\ntitle: \xb0\xcb\n', 'latin1'), 'FILE: it is not UTF-8 text'],
    [`formatVersion: 1\n${'#'.repeat(2 ** 20)}`, 'FILE: it is larger than 1 MiB'],
  ])('refuses bad file %#', async (text, message) => {
    expect(await faultOf(folderWith({ 'problem.yaml': text }))).toContain(message);
  });

  test.each([
    ['TRUE', true],
    ['False', false],
  ])('takes the boolean %s', async (written, stopOnFailure) => {
    const text = `formatVersion: 1\nsubtasks: [{ points: 1, tests: a, stopOnFailure: ${written} }]\n`;
    expect((await openProblem(folderWith({ 'problem.yaml': text }))).subtasks).toMatchObject([{ stopOnFailure }]);
  });

  const eight = ['rows: 3', 'columns: 3', 'goal: 123456780'];
  test.each([
    [['rows: 3', 'columns: 3'], 'FILE:2: puzzle.goal: this key is missing'],
    [['rows: 3', 'colums: 3', 'goal: input'], 'FILE:4: puzzle.colums: unknown key'],
    [['rows: 3', 'columns: 3', 'goal: 123456788'], 'FILE:5: puzzle.goal: tile 8 is repeated'],
    [['rows: 5', 'columns: 5', 'goal: input'], 'FILE:3: puzzle.rows: a 5x5 board is too large'],
    [['rows: 4', 'columns: 4', 'goal: input'], 'puzzle.maxDepth: a board of more than 10 cells needs this key'],
    [['rows: 4', 'columns: 4', 'goal: input', 'maxDepth: 9', 'input: {layout: digits}'], 'FILE:7: puzzle.input.layout'],
    [[...eight, 'input: {maxCases: 2}'], 'several cases need'],
    [[...eight, 'input: {cases: counted, maxCases: 2, casesPerRun: 3}'], 'an input holds no more than 2'],
    [[...eight, 'output: {ask: path}'], '"path" is not one of count, any-path'],
    [[...eight, 'output:', '  format: {count}'], 'FILE:7: puzzle.output.format: expected text; put quotes'],
    [[...eight, 'output: {format: "{moves}"}'], '{moves} cannot be used here'],
    [[...eight, 'output: {ask: any-path, format: "{count} {path}"}'], 'on a line of its own'],
    [[...eight, 'output: {ask: any-path, letters: uulr}'], 'four different letters'],
    [[...eight, 'output: {ask: first-shortest-path, letters: NSWE}'], 'must sort as'],
    [[...eight, 'output: {ask: any-path, maxPathLength: 20}'], 'a maxDepth that is no greater'],
    [
      [...eight, 'samples:', '  - 1 2 3 4 5 6 7 8 0', '  - 2 1 3 4 5 6 7 8 0'],
      'FILE:8: puzzle.samples.1: line 1: the board is unsolvable',
    ],
  ])('refuses bad puzzle %#', async (lines, message) => {
    expect(await faultOf(puzzleFolder(...lines))).toContain(message);
  });
});

describe('the inputs of a puzzle', () => {
  test.each([
    ['p1379', '283104765'],
    ['p1379', '\n 023184765 \r\n\n'],
    ['acwing845', '2 1 3\n4 5 6\t7 8 x\n'],
    ['hdu1043', '1 2 3 4 5 6 7 8 x\n\n1 2 3 4 5 6 7 x 8\n\n'],
  ])('%s accepts %j', async (id, text) => {
    const { puzzle } = await openProblem(id);
    expect(() => readCases(textBytes(text), puzzle)).not.toThrow();
  });

  test.each([
    ['p1379', '', 'line 1: the input ends where the board should be'],
    ['p1379', '2 8 3 1 0 4 7 6 5\n', 'must be 9 characters with no spaces between them, not "2"'],
    ['p1379', '2831x4765\n', '"x" is not a tile: write 1 to 8, and 0 for the blank'],
    ['p1379', '283104766\n', 'tile 6 is repeated'],
    ['p1379', '283104765\u00a0\n', 'must be 9 characters'],
    ['p1379', '\n123456780\n', 'line 2: the board is unsolvable'],
    ['p1379', '283104765\n283104765\n', 'line 2: the input should end after 1 case'],
    ['acwing845', '1 2 3 4 5 6 7 8 X', '"X" is not a tile'],
    ['acwing845', '1 2 3 4 5 6 7 8 0', '"0" is not a tile'],
    ['two-boards', '283104765\n', 'ends where the goal should be'],
    ['hdu1043', '1 2 3 4 5 6 7 8 x\n1 2 3\n', 'line 2: the input ends where cell 4 of the board should be'],
    ['hdu3567', '201\n', 'must be from 1 to 200'],
    ['hdu3567', '2\n12345678X\n12345678X\n', 'the input ends'],
  ])('%s refuses %j', async (id, text, message) => {
    const { puzzle } = await openProblem(id);
    expect(() => readCases(textBytes(text), puzzle)).toThrow(message);
  });

  test('refuses a board past the depth cap', async () => {
    const { puzzle } = await openProblem(puzzleFolder('rows: 2', 'columns: 3', 'goal: 123450', 'maxDepth: 20'));
    expect(() => readCases(textBytes('4 5 0\n1 2 3\n'), puzzle)).toThrow(
      'needs 21 moves, but this problem promises at most 20',
    );
  });
});
