import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { command, tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasTool } from '../support/judging.ts';

const QUESTION = 'Run them anyway';
const ARGS = ['judge', 'a', 'b', '--tests', 'tests', '--backend', 'portable'];
const twoClasses = () =>
  folderWith({ 'a/ann.sh': 'echo 3\n', 'b/bob.sh': 'echo 3\n', 'tests/1.in': '1 2\n', 'tests/1.out': '3\n' });

describe.runIf(process.platform === 'linux' && hasTool('script'))('a class with no sandbox, at a terminal', () => {
  function typing(input: string, flags = '') {
    const line = `"$NODE" "$COMMAND" ${ARGS.join(' ')} ${flags}`;
    const env = { NODE: process.execPath, COMMAND: command, NO_COLOR: '1' };
    return execa('script', ['-qec', line, '/dev/null'], { cwd: twoClasses(), env, input, reject: false });
  }

  test('is judged after one yes', async () => {
    const { stdout, exitCode } = await typing('y\n');
    expect(stdout.split(QUESTION)).toHaveLength(2);
    expect(stdout).toMatch(/ann.*bob/s);
    expect(exitCode).toBe(0);
  });

  test.each(['\n', 'no\n', '\x04'])('is refused after %j', async (input) => {
    const { stdout, exitCode } = await typing(input);
    expect(stdout).toContain(QUESTION);
    expect(stdout).not.toMatch(/\bann\b/);
    expect(exitCode).toBe(2);
  });

  test('is refused with no question if the sandbox was asked for', async () => {
    const { stdout, exitCode } = await typing('y\n', '--sandbox');
    expect(stdout).not.toContain(QUESTION);
    expect(exitCode).toBe(2);
  });
});

test('a yes from a pipe is nobody’s word', async () => {
  const { stderr, exitCode } = await tilejudge(ARGS, { cwd: twoClasses(), input: 'y\n' });
  expect(stderr).not.toContain(QUESTION);
  expect(stderr).toContain('add --no-sandbox');
  expect(exitCode).toBe(2);
});
