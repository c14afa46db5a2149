import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { textBytes } from '../../src/core/bytes.ts';
import { digestOf, sha256Of } from '../../src/core/digest.ts';
import { range } from '../../src/core/sequences.ts';
import { packagePath } from '../../src/files/paths.ts';
import { generateTests, JudgeError, listProblems, openProblem } from '../../src/index.ts';
import { PuzzleInput } from '../../src/sliding/inputs/puzzle-input.ts';
import { confirmAnswer } from '../../src/sliding/puzzle/confirm.ts';
import { puzzleFolder, spaceOf } from '../problem/folder/support.ts';
import { folderWith } from '../support/files.ts';
import { problemWith } from '../support/problems.ts';

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function testsIn(folder) {
  const files = contents(folder);
  const names = Object.keys(files).filter((name) => name.endsWith('.in'));
  return names.sort().map((name) => ({ input: files[name], answer: files[name.replace(/in$/, 'out')] }));
}

async function generated(options) {
  const out = folderWith();
  await generateTests({ ...options, out });
  return testsIn(out);
}

test.each((await listProblems()).map(({ id }) => id))('testdata/%s regenerates byte for byte', async (problem) => {
  const out = folderWith();
  await generateTests({ problem, out });
  expect(contents(out)).toEqual(contents(packagePath('testdata', problem)));
});

test('testdata/p1379 has every depth, and every blank cell at shallow, middle and deep boards', () => {
  const tests = testsIn(packagePath('testdata/p1379'));
  expect(new Set(tests.map(({ input }) => input)).size).toBe(100);
  expect(tests[0]).toEqual({ input: '283104765\n', answer: '4\n' });
  expect(new Set(tests.map(({ answer }) => Number(answer)))).toEqual(new Set(range(0, 30)));
  for (const band of [range(0, 6), range(13, 18), range(25, 30)]) {
    const inBand = tests.filter(({ answer }) => band.includes(Number(answer)));
    expect(new Set(inBand.map(({ input }) => input.indexOf('0')))).toEqual(new Set(range(0, 8)));
  }
});

// The start of the SHA-256 of the inputs and answers, as 0.1.0 wrote them.
test.each([
  [{ problem: 'p1379', count: 100 }, 'fd1f953880a4113d'],
  [{ problem: 'two-boards', seed: 1 }, 'eb1d5b9959cad6a5'],
  [{ problem: 'poj1077', seed: 1, count: 40 }, '6e08ae63e11669ff'],
  [{ problem: 'hdu3567', seed: 1 }, 'c2a542790ff2e7a0'],
])('%j draws the same bytes in every release', async (options, digest) => {
  const texts = (await generated(options)).flatMap(({ input, answer }) => [input, answer]);
  expect(sha256Of(textBytes(texts.join(''))).slice(0, 16)).toBe(digest);
});

describe("a puzzle's own list of boards", () => {
  const SIX = 'rows: 2, columns: 3, goal: "123450", input: {layout: digits}';
  const withList = (keys, list, name = 'list.txt') =>
    problemWith(`puzzle: {${keys}, boards: ${name}}`, { 'list.txt': list });
  const inputsOf = async (options) => (await generated(options)).map(({ input }) => input);

  test('follows the samples, shallowest first and each board once, however it was saved', async () => {
    const list = '\ufeff# Hard ones\r\n4 5 x / 1 2 3  # the deepest\r\n\r\n123405\r\n123045\r\n450123';
    const problem = withList(`${SIX}, samples: ["123045"]`, list);
    expect(await inputsOf({ problem })).toEqual(['123045\n', '123405\n', '450123\n']);
  });

  test('is shared out in its own order where a test has several cases', async () => {
    const keys = 'rows: 2, columns: 2, goal: input, input: {layout: digits, cases: counted, casesPerRun: 2}';
    const problem = withList(keys, '0123 -> 0123\n1203 -> 1230\n1230->1230\n');
    expect(await inputsOf({ problem })).toEqual(['1\n0123\n0123\n', '2\n1203\n1230\n1230\n1230\n']);
  });

  test.each([{ seed: 1 }, { count: 5 }, { depth: { min: 0, max: 4 } }])('plays no part with %j', async (options) => {
    expect(await generated({ ...options, problem: withList(SIX, '450123') })).toEqual(
      await generated({ ...options, problem: problemWith(`puzzle: {${SIX}}`) }),
    );
  });

  test('stays out of what shards and checkpoints agree on', async () => {
    const digestIn = async (folder) => digestOf((await openProblem(folder)).puzzle);
    expect(await digestIn(withList(SIX, '450123'))).toBe(await digestIn(problemWith(`puzzle: {${SIX}}`)));
  });

  test.each([
    [SIX, '123450\n\n123455', 'list.txt:3: tile 5 is repeated'],
    [SIX, '123540', 'list.txt:1: the board is unsolvable'],
    [`${SIX}, maxDepth: 20`, '450123', 'list.txt:1: the board needs 21 moves, but maxDepth is 20'],
    [SIX, '123405 -> 123450', 'list.txt:1: the goal is fixed'],
    ['rows: 2, columns: 3, goal: input', '123405', 'list.txt:1: write START -> GOAL'],
    [SIX, '# None yet\n', 'list.txt: it lists no boards'],
  ])('with %s refuses %j', async (keys, list, message) => {
    await expect(generated({ problem: withList(keys, list) })).rejects.toThrow(message);
  });

  test("must be a file in the problem's folder", async () => {
    const elsewhere = `../${basename(withList(SIX, '450123'))}/list.txt`;
    for (const [name, cause] of [
      ['missing.txt', 'there is no missing.txt'],
      [elsewhere, `${elsewhere} lies outside`],
      ['.', 'cannot read'],
    ]) {
      await expect(generated({ problem: withList(SIX, '450123', name) })).rejects.toThrow(cause);
    }
  });
});

describe('choosing boards', () => {
  test('a small set spends no two boards on one depth', async () => {
    const tests = await generated({ count: 32, seed: 9 });
    expect(new Set(tests.map(({ answer }) => answer)).size).toBe(31);
  });

  test('another seed gives other boards', async () => {
    expect(await generated({ count: 10, seed: 2 })).not.toEqual(await generated({ count: 10, seed: 3 }));
  });

  test('a depth range leaves out the sample, and lowers the default count to what exists', async () => {
    const tests = await generated({ depth: { min: 0, max: 1 } });
    expect(tests.map(({ answer }) => Number(answer))).toEqual([0, 1, 1, 1, 1]);
  });

  test('shares out the boards where they are too few to fill each test', async () => {
    const tests = await generated({ problem: 'hdu1043', count: 3, depth: { min: 0, max: 2 } });
    expect(tests.map(({ input }) => input.split('\n').length - 1)).toEqual([2, 2, 3]);
  });

  test.each([
    [{ count: 181_441 }, 'this problem has only 181,440 boards'],
    [{ count: 149, depth: { min: 30, max: 30 } }, 'only 148 boards in that range of depths'],
    [{ depth: { min: 31, max: 40 } }, 'no boards in that range of depths'],
    [{ problem: 'two-boards', count: 10 ** 9 }, 'the most is 500,000'],
    [{ count: 0 }, 'count must be a whole number of at least 1'],
  ])('refuses %j and writes nothing', async (options, message) => {
    const out = join(folderWith(), 'tests');
    await expect(generateTests({ ...options, out })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  });
});

test("a teacher's own variant needs no code", async () => {
  const problem = puzzleFolder(
    'rows: 2',
    'columns: 3',
    'goal: 1 2 3 / 4 5 *',
    'input: {blank: "*", layout: grid}',
    'output: {ask: shortest-path, letters: NSWE, format: "{count} moves\\n{path}", unsolvable: never}',
    'samples: ["1 2 3\\n* 4 5"]',
  );
  await generateTests({ problem, count: 720 });
  const tests = testsIn(join(problem, 'tests'));
  expect(tests[0]).toEqual({ input: '1 2 3\n* 4 5\n', answer: '2 moves\nEE\n' });
  expect(new Set(tests.map(({ input }) => input)).size).toBe(720);
  expect(tests.filter(({ answer }) => answer === 'never\n')).toHaveLength(360);
});

test('an aborted run writes nothing', async () => {
  const out = join(folderWith(), 'tests');
  const controller = new AbortController();
  const onEvent = ({ label }) => label === 'Generating' && controller.abort(new Error('stopped'));
  await expect(generateTests({ out, onEvent, signal: controller.signal })).rejects.toThrow('stopped');
  expect(existsSync(out)).toBe(false);
});

describe('confirming answers', () => {
  async function confirm(id, text, spaceChanges) {
    const space = { ...(await spaceOf(id)), ...spaceChanges };
    const input = new PuzzleInput(space, space.parseInput(text), text);
    return confirmAnswer(space, (await openProblem(id)).checker, input, [Buffer.from(space.answer(input.cases))]);
  }

  test('an oracle that disagrees with the reference is a judge error', async () => {
    const error = await confirm('p1379', '283104765\n', { depthOf: () => 6 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(JudgeError);
    expect(error.message).toContain('from 283104765 to 123804765, one solver gives 6 and another 4');
  });

  test('so is a path that does not replay', async () => {
    await expect(confirm('poj1077', '1 2 3 4 5 6 7 x 8\n', { answer: () => 'l\n' })).rejects.toThrow(
      'the checker rejects',
    );
  });

  test('and a shortest path that is not the first', async () => {
    const pathOf = () => 'ullddrurdllurdruldr';
    await expect(confirm('hdu3567', '1\n23415X768\n12345678X\n', { pathOf })).rejects.toThrow('dlurullddrurdllurdr');
  });

  test('and a 15-puzzle path that is too long', async () => {
    const changes = { depthOf: () => 41, pathOf: () => `${'lr'.repeat(20)}r` };
    await expect(confirm('aoj-alds1-13-c', '1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15', changes)).rejects.toThrow(
      /another r$/,
    );
  });
});
