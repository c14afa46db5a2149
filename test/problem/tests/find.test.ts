import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readBytes, readText } from '../../../src/core/bytes.ts';
import { UsageError } from '../../../src/core/errors.ts';
import { openTests } from '../../../src/problem/tests/find.ts';
import { folderWith } from '../../support/files.ts';
import { zipWith } from '../../support/zip.ts';

/** Each file holds its own name. */
const folderOf = (names) => folderWith(Object.fromEntries(names.split(' ').map((name) => [name, name])));
const namesIn = async (path) => (await openTests(path)).tests.map(({ name }) => name).join(' ');

test.each([
  ['1.in', '1.out', '1'],
  ['1.in', '1.ans', '1'],
  ['Maze1.IN', 'maze1.OUT', 'Maze1'],
  ['a.in', 'a.out', 'a'],
  ['no-answer.in', 'no-answer.ans', 'no-answer'],
  ['1.in.txt', '1.out.txt', '1'],
  ['input1.txt', 'output1.txt', '1'],
  ['input.txt', 'expected_output.txt', 'test'],
  ['sample_input_2.txt', 'sample_output_2.txt', 'sample2'],
  ['3_in.txt', '3_out.txt', '3'],
  ['input.007', 'answer.007', '007'],
  ['maze.in7', 'maze.out7', 'maze7'],
  ['maze.in7', 'maze.ou7', 'maze7'],
  ['p1379.in.2a', 'p1379.out.2a', 'p1379-2a'],
  ['PARITY.I1', 'PARITY.O1', 'PARITY1'],
  ['maze.i02a', 'maze.o02a', 'maze02a'],
  ['I.3', 'O.3', '3'],
  ['grader.in.2-1', 'grader.expect.2-1', 'grader2-1'],
  ['maze1.in', 'maze1.sol', 'maze1'],
  ['maze.in1', 'maze.res1', 'maze1'],
  ['01.tst', '01.ans', '01'],
  ['001.dat', '001.ans', '001'],
  ['01', '01.a', '01'],
  ['in/big.txt', 'out/big.txt', 'big'],
  ['in/1.txt', 'out/1.txt', '1'],
  ['A/in/random_01', 'A/out/random_01', 'A/random_01'],
  ['input/input00.txt', 'output/output00.txt', '00'],
  ['inputs/1.in', 'answers/1.ans', '1'],
  ['7/input.txt', '7/output.txt', '7'],
  ['7/in', '7/out', '7'],
  ['八数码(1).in', '八数码(1).out', '八数码(1)'],
])('pairs %s with %s', async (input, answer, name) => {
  const folder = folderOf(`${input} ${answer}`);
  const [found, ...others] = (await openTests(folder)).tests;
  expect(others).toEqual([]);
  expect(found).toMatchObject({ name, inputPath: join(folder, input), answerPath: join(folder, answer) });
  expect([readText(found.input), readText(found.answer)]).toEqual([input, answer]);
});

test('a rare ending makes no test beside the usual ones, and a missing half of its own kind is an error', async () => {
  expect(await namesIn(folderOf('1.in 1.out 1.res 2.sol job.o12 1379.o a.i o2'))).toBe('1');
  await expect(namesIn(folderOf('PARITY.I1 PARITY.O1 PARITY.I2'))).rejects.toThrow('PARITY.I2 has no answer');
});

test('orders tests as people count', async () => {
  const names = `0 01 1 2 10 ${'9'.repeat(30)} A a b2 B10 sample/1 secret/2-9 secret/2-10 secret/10-1 secret-old/1`;
  expect(await namesIn(folderOf(names.replace(/\S+/g, '$&.in $&.ans')))).toBe(names);
});

test('ignores litter, sources and programs', async () => {
  const litter = '.DS_Store ._1.in __MACOSX/2.in Thumbs.db .git/3.in 1.in~ .tilejudge-manifest.json';
  const unrelated = 'README.md config.yml input.cpp check_output.py 1.cpp 1 1379 a.out libx.a out/Main.class in/README';
  expect(await namesIn(folderOf(`1.in 1.out ${litter} ${unrelated}`))).toBe('1');
});

test.each([
  ['1.in 1.out 2.in', /2\.in has no answer/],
  ['1.in 1.out 2.ans', /2\.ans has no input/],
  ['01 01.a 02', /02 has no answer/],
  ['in/1.txt out/1.txt in/2.txt', /in\/2\.txt has no answer/],
  ['1.in 1.out 1.ans', /1\.ans and .*1\.out are answers for the same input, .*1\.in/],
  ['1.in input1.txt 1.out', /1\.in and .*input1\.txt are inputs for the same answer/],
  [Array.from({ length: 25 }, (_, index) => `${index + 1}.in`).join(' '), /10\.in has no answer\n {2}and 15 more$/],
  ['main.cpp', /no tests in .*1\.in with 1\.out/],
])('case %# is refused with %s', async (names, message) => {
  const opening = openTests(folderOf(names));
  await expect(opening).rejects.toThrow(UsageError);
  await expect(opening).rejects.toThrow(message);
});

test('refuses a path that is neither a folder nor a zip', async () => {
  const folder = folderOf('1.in a.rar');
  await expect(openTests(join(folder, 'gone'))).rejects.toThrow(/cannot read .*gone: no such file or directory$/);
  await expect(openTests(join(folder, '1.in'))).rejects.toThrow('1.in is not a folder or a zip');
  await expect(openTests(join(folder, 'a.rar'))).rejects.toThrow('a.rar is damaged, or not a zip');
});

test('follows links, but not round a loop or up out of the folder', async () => {
  const folder = folderOf('tests/a/1.in tests/b/2.in tests/b/2.out other/3.in other/3.out');
  const links = { 'a/1.out': '../b/2.out', 'a/self': '.', up: '..', 'a/round': 'round', gone: 'none', c: '../other' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, 'tests', name));
  symlinkSync('../tests', join(folder, 'other/back'));
  expect(await namesIn(join(folder, 'tests'))).toBe('a/1 b/2 c/3');
});

test('refuses a pipe or a broken link in place of a test', async () => {
  const folder = folderOf('1.out 2.out');
  execaSync('mkfifo', [join(folder, '1.in')]);
  symlinkSync('none', join(folder, '2.in'));
  await expect(openTests(folder)).rejects.toThrow(/1\.in is a broken link or not a file\n.*2\.in is a broken/);
});

test('cleans files of any size as they are read', async () => {
  const lines = 2 ** 18;
  const folder = folderWith({
    '1.in': `\ufeff${'1\r\n'.repeat(lines)}`,
    '1.out': 'x'.repeat(lines),
    '2.in': '',
    '2.out': Buffer.from('\ufeff4', 'utf16le'),
  });
  const [first, second] = (await openTests(folder)).tests;
  expect(readText(first.input)).toBe('1\n'.repeat(lines));
  expect(readBytes(first.answer)).toHaveLength(lines);
  expect(readText(second.input)).toBe('');
  expect(readText(second.answer)).toBe('4');
});

test.runIf(process.platform === 'linux')('an abandoned read holds no descriptor', async () => {
  const [{ input }] = (await openTests(folderWith({ '1.in': 'x'.repeat(1e6), '1.out': '' }))).tests;
  const before = readdirSync('/proc/self/fd').length;
  for (let count = 0; count < 50; count++) input[Symbol.iterator]().next();
  expect(readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before);
});

test("a zip gives its folder's tests under its own name, and is removed on closing or refusal", async () => {
  const whole = zipWith([{ name: 'data\\3.in', content: '1\r\n' }, { name: 'data\\3.out' }]);
  const unpaired = zipWith([{ name: 'data/3.in' }]);
  const temporary = folderWith();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { tests, close } = await openTests(whole);
  expect(tests).toMatchObject([{ name: '3', inputPath: `${whole}/3.in`, answerPath: `${whole}/3.out` }]);
  expect(readText(tests[0].input)).toBe('1\n');
  close();
  await expect(openTests(unpaired)).rejects.toThrow(`${unpaired}/3.in has no answer`);
  expect(readdirSync(temporary)).toEqual([]);
});
