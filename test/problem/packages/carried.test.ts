// The C++ programs that an export carries must agree with the TypeScript that they stand in for.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInChecker } from '../../../checkers/index.ts';
import { tokenChecker } from '../../../checkers/support/token-rule.ts';
import { readBytes, readText, textBytes } from '../../../src/core/bytes.ts';
import { generateTests, openProblem } from '../../../src/index.ts';
import { carriedChecker, carriedValidator } from '../../../src/problem/packages/carried.ts';
import { hydroDefault, hydroStrict } from '../../../src/problem/packages/hydro/checkers.ts';
import { openTests } from '../../../src/problem/tests/find.ts';
import { readCases } from '../../../src/sliding/puzzle/input.ts';
import { folderWith } from '../../support/files.ts';

const RUNS = { seed: 6, numRuns: Number(process.env.TILEJUDGE_FUZZ_RUNS ?? 300) };
const VERDICTS = { testlib: { 0: 'AC', 1: 'WA', 3: 'JE' }, kattis: { 42: 'AC', 43: 'WA', 1: 'JE' } };
const CALLS = { testlib: 'input output answer', kattis: 'input answer ./ <output' };

/**
 * Builds the source, and runs it in one folder for each set of files. A shell starts the runs, since Node takes several
 * times as long over each.
 */
function runsOf(source, call, fileSets) {
  const files = fileSets.flatMap((set, index) => Object.entries(set).map(([name, text]) => [`${index}/${name}`, text]));
  const cwd = folderWith({ 'main.cpp': readBytes(source), ...Object.fromEntries(files) });
  const script = `g++ -std=c++14 -fno-asm -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS main.cpp || exit
    ulimit -t 10
    for index; do cd $index; ../a.out ${call} 2>stderr; echo $?; cd ..; done`;
  const statuses = execFileSync('sh', ['-c', script, 'sh', ...Object.keys(fileSets)], { cwd, encoding: 'utf8' });
  return fileSets.map((texts, index) => ({
    texts,
    status: Number(statuses.split('\n')[index]),
    read: (name) => readFileSync(join(cwd, `${index}/${name}`), 'utf8'),
  }));
}

/** Returns the verdicts that were seen. */
function expectAgreement(problem, protocol, arbitrary) {
  const runs = runsOf(carriedChecker(problem, protocol), CALLS[protocol], fc.sample(arbitrary, RUNS));
  const verdicts = runs.map(({ texts, status, read }) => {
    const { verdict } = problem.checker({
      input: textBytes(texts.input),
      answer: textBytes(texts.answer),
      output: textBytes(texts.output),
    });
    expect(VERDICTS[protocol][status], JSON.stringify(texts)).toBe(verdict);
    if (protocol === 'kattis') expect(read('judgemessage.txt')).not.toBe('');
    else expect(read('stderr')).toMatch({ AC: /^ok /, WA: /^wrong answer /, JE: /^FAIL / }[verdict]);
    return verdict;
  });
  return [...new Set(verdicts)].sort();
}

/** The text, mostly as it is or with one small change. */
function nearly(text, pieces, chance) {
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const at = fc.oneof(fc.nat(text.length), fc.constantFrom(0, text.length, ...ends));
  const edited = fc
    .tuple(at, fc.nat(2), fc.constantFrom('', ...pieces))
    .map(([start, cut, piece]) => text.slice(0, start) + piece + text.slice(start + (cut === 2 ? 1 : 0)));
  return fc.oneof({ arbitrary: fc.constant(text), weight: 10 - chance }, { arbitrary: edited, weight: chance });
}

async function smallTests(id) {
  const { tests } = await openTests((await openProblem(id)).testsPath);
  return tests
    .map(({ input, answer }) => ({ input: readText(input), answer: readText(answer) }))
    .filter(({ input }) => input.length < 600);
}

const ODD_PUZZLE = `formatVersion: 1
puzzle:
  rows: 2
  columns: 3
  goal: input
  maxDepth: 12
  input: {blank: "?", layout: line, cases: until-end, casesPerRun: 2}
  output: {ask: shortest-path, letters: 'n"\\e', format: "第{case}: {count}??/\\n{path}\\nend {count}", unsolvable: "no {case}\\n\\nway"}
`;

async function oddPuzzle() {
  const folder = folderWith({ 'problem.yaml': ODD_PUZZLE });
  await generateTests({ problem: folder, count: 20 });
  return folder;
}

test.each([
  ['poj1077', 'testlib'],
  ['hdu1043', 'kattis'],
  ['hdu3567', 'testlib'],
  ['uva10181', 'kattis'],
  ['odd', 'testlib'],
])('the path checker of %s, speaking %s', async (source, protocol) => {
  const id = source === 'odd' ? await oddPuzzle() : source;
  const problem = await openProblem(id);
  const { letters, unsolvable = '' } = problem.puzzle.output;
  const [up, down, left, right] = letters;
  const pieces = [
    ...letters,
    up + down,
    down + up,
    left + right,
    right + left,
    (left + right).repeat(25),
    ' ',
    '\n',
    '\t',
    '0',
    '1',
    unsolvable,
  ];
  const cases = fc.constantFrom(...(await smallTests(id))).chain(({ input, answer }) =>
    fc.record({
      input: nearly(input, ['1', ' '], 1),
      answer: nearly(answer, pieces, 2),
      output: nearly(answer, [...pieces, '\r', '\0', 'é'], 8),
    }),
  );
  expect(expectAgreement(problem, protocol, cases)).toEqual(['AC', 'JE', 'WA']);
});

test('of equally short paths, the first is accepted, a later one is wrong, and an earlier one is a fault', async () => {
  const yaml = 'formatVersion: 1\npuzzle: {rows: 2, columns: 2, goal: 3201, output: {ask: first-shortest-path}}';
  const checker = carriedChecker(await openProblem(folderWith({ 'problem.yaml': yaml })), 'testlib');
  // On a 2x2 board, the farthest one is six moves away in either direction.
  const [input, first, second] = ['1 0\n2 3\n', 'dlurdl', 'ldruld'];
  const runs = runsOf(checker, CALLS.testlib, [
    { input, answer: first, output: first },
    { input, answer: first, output: second },
    { input, answer: second, output: first },
  ]);
  expect(runs.map(({ status }) => status)).toEqual([0, 1, 3]);
});

test.each([
  ...['lines', 'luogu', 'exact', 'ignore-case', 'float:1e-2'].map((name) => [name, builtInChecker(name)]),
  ['hydro', hydroDefault],
  ['strict', hydroStrict],
  ['spaces', tokenChecker({ spaceSensitive: true, tolerance: { absolute: 0, relative: 0.5, likeKattis: true } })],
])('the text checker %s', (_, checker) => {
  const pieces = ['a', 'A', '1', '0', '.', '.01', 'e1', '-', '0x1', 'inf', ' ', '\t', '\n', '\v'];
  const cases = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).chain((parts) =>
    fc.record({
      input: fc.constant(''),
      answer: fc.constant(parts.join('')),
      output: nearly(parts.join(''), [...pieces, '\r', '\0'], 9),
    }),
  );
  expect(expectAgreement({ checker }, 'testlib', cases)).toEqual(['AC', 'WA']);
});

test.each(['p1379', 'hdu3567', 'odd'])('the input validator of %s', async (source) => {
  const id = source === 'odd' ? await oddPuzzle() : source;
  const { puzzle } = await openProblem(id);
  const swapped = (input) =>
    fc
      .tuple(fc.nat(input.length - 1), fc.nat(input.length - 1))
      .map(([i, j]) => [...input].with(i, input[j]).with(j, input[i]).join(''));
  const inputs = fc
    .constantFrom(...(await smallTests(id)))
    .chain(({ input }) => fc.oneof(nearly(input, ['0', '1', '9', ' ', '\n', 'x'], 8), swapped(input)));
  const runs = runsOf(carriedValidator(puzzle), '<input', fc.sample(fc.record({ input: inputs }), RUNS));
  for (const { texts, status } of runs) {
    const validating = expect(() => readCases(textBytes(texts.input), puzzle), texts.input);
    (status === 42 ? validating.not : validating).toThrow();
  }
  expect([...new Set(runs.map(({ status }) => status))].sort()).toEqual([42, 43]);
});
