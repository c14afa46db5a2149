import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { command, tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasTool } from '../support/judging.ts';

const solve = (args: string, options = {}) => tilejudge(['solve', ...args.split(' ').filter(Boolean)], options);

test.each([
  ['283104765', '4'],
  ['023184765', '2'],
  ['2 8 3 1 x 4 7 6 5', '4'],
  ['-- 023184765', '2'],
  ['123456780', '-1'],
  ['--path 283104765', '4 uldr'],
  ['123804765 --path', '0'],
  ['23415x768 --goal 12345678x --algorithm oracle --path', '19 dlurullddrurdllurdr'],
  ['412503', '5'],
  ['123405 --size 3x2 --algorithm BFS', '1'],
  ['283104765 --heuristic misplaced', '4'],
  ['1 2 3 4 6 7 8 0 5 10 11 12 9 13 14 15', '8'],
])('solve %s', async (args, line) => {
  expect(await solve(args)).toMatchObject({ stdout: `${line}\n`, stderr: '', exitCode: 0 });
});

test('reads one board a line, of any shape, as Notepad saves them', async () => {
  const input = '\ufeff283104765\r\n\r\n1,2,3,4,0,5\r\n  \r\n123456780';
  expect(await solve('', { input })).toMatchObject({ stdout: '4\n1\n-1\n', exitCode: 0 });
});

test.each([
  ['', '283104765\n\n283104766\n', 'line 3: tile 6 is repeated, and tile 5 is missing'],
  ['', '\n', 'no board'],
  ['', '28\x1b104765\n', 'line 1: "\\x1b" is not a tile'],
  ['283104765 --goal 123450', '', 'a 2x3 board has 6 cells, but this one has 9'],
  ['283104765 --size 3', '', '--size: "3" is not a size'],
  ['283104765 --algorithm dfs', '', '"dfs" is not one of'],
  ['283104765 --algorithm bfs --heuristic manhattan', '', 'bfs takes no heuristic'],
  ['283104765 --algorithm astar --heuristic patterns', '', 'astar takes one of misplaced, manhattan'],
  ['283104765 --compare --algorithm bfs', '', 'mutually exclusive'],
  ['--algorithm bfs', '0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1', 'line 1: this algorithm would have to hold more'],
  ['--heuristic patterns', [...Array(25).keys()].join(' '), 'up to 16 cells, not 5x5'],
])('refuses solve %s with input %j', async (args, input, message) => {
  const result = await solve(args, { input });
  expect(result).toMatchObject({ stdout: '', exitCode: 2 });
  expect(result.stderr).toContain(message);
});

test('--compare lists every algorithm with the same length', async () => {
  const { stdout } = await solve('23415x768 --goal 12345678x --compare');
  const rows = stdout
    .trim()
    .split('\n')
    .slice(2)
    .map((line) => line.split(/ +/));
  expect(rows.map(([algorithm, heuristic, moves]) => `${algorithm} ${heuristic} ${moves}`)).toEqual([
    'bfs - 19',
    'bidirectional - 19',
    'oracle - 19',
    'astar misplaced 19',
    'astar manhattan 19',
    'idastar manhattan 19',
    'idastar linear-conflict 19',
    'idastar patterns 19',
  ]);
  const [bfs, bidirectional] = rows.map((row) => Number(row[3].replaceAll(',', '')));
  expect(bfs).toBeGreaterThan(10 * bidirectional);
});

describe('the cache of pattern tables', () => {
  const args = '567408321 --heuristic patterns';

  test.each([
    ['one wrong byte', (bytes) => Buffer.from(bytes).fill(99, 5000, 5001)],
    ['its end cut off', (bytes) => bytes.subarray(0, 1000)],
    ['nothing in it', () => ''],
  ])('is rebuilt when it has %s', async (_, damage) => {
    const env = { TILEJUDGE_CACHE_DIR: folderWith() };
    const file = join(env.TILEJUDGE_CACHE_DIR, 'patterns', '3x3-blank4-v1.bin');
    await solve(args, { env });
    const sound = readFileSync(file);
    writeFileSync(file, damage(sound));
    expect(await solve(args, { env })).toMatchObject({ stdout: '30\n', stderr: expect.stringContaining('damaged') });
    expect(readFileSync(file).equals(sound)).toBe(true);
    expect(await solve(args, { env })).toMatchObject({ stdout: '30\n', stderr: '' });
  });

  test('is not needed for an answer', async () => {
    const env = { TILEJUDGE_CACHE_DIR: join(folderWith({ file: '' }), 'file') };
    const stderr = expect.stringContaining('Cannot keep');
    expect(await solve(args, { env })).toMatchObject({ stdout: '30\n', stderr, exitCode: 0 });
  });
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C ends a long search with status 130, keeping the answers so far',
  async () => {
    const input = '283104765\n0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n';
    const child = solve('--heuristic manhattan', { input, timeout: 30_000, killSignal: 'SIGKILL' });
    child.stdout.once('data', () => child.kill('SIGINT'));
    expect(await child).toMatchObject({ stdout: '4\n', exitCode: 130 });
  },
);

// util-linux's script gives the command a terminal.
test.runIf(process.platform === 'linux' && hasTool('script'))(
  'on a terminal, answers each line as it is typed and draws the path',
  async () => {
    const child = execa('script', ['-qec', '"$NODE" "$COMMAND" solve --path', '/dev/null'], {
      env: { NODE: process.execPath, COMMAND: command, SHELL: '/bin/sh' },
      timeout: 30_000,
    });
    child.stdin.write('283104765\n');
    for await (const line of child) if (line.includes('4 uldr')) child.stdin.end('123456780\n\x04');
    const { stdout } = await child;
    expect(stdout).toContain('| 2 8 3 |  | 2 . 3 |');
    expect(stdout).toContain('-1 (no moves lead to the goal 123804765)');
  },
);
