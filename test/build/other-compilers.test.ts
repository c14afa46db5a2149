// Compilers that are older than ours, or are not GCC. A script around the real one refuses what they would.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import which from 'which';
import { runsOnCygwin } from '../../src/build/cygwin.ts';
import { installAdvice } from '../../src/build/install-advice.ts';
import { nextStandard, refusesStandard } from '../../src/build/standards.ts';
import { BUILT_IN_LANGUAGES } from '../../src/build/table.ts';
import { toolCandidates } from '../../src/build/tool-places.ts';
import { folderWith } from '../support/files.ts';
import { build } from './building.ts';

afterEach(() => vi.unstubAllEnvs());

function putOnPath(scripts) {
  const folder = folderWith(
    Object.fromEntries(Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  return folder;
}

function refusing(tool, standards) {
  const refuse = `echo "${tool}: error: unrecognized command line option '$word'" >&2; exit 1`;
  const pattern = standards.map((standard) => `-std=${standard}`).join('|');
  putOnPath({ [tool]: `for word; do case $word in ${pattern}) ${refuse};; esac; done; exec ${which.sync(tool)} "$@"` });
}

describe.skipIf(process.platform === 'win32')('behind a shell script', () => {
  test.each([
    ['a.c', 'gcc', ['gnu17', 'gnu18'], '__STDC_VERSION__', 11, /not know gnu17, so it builds as gnu11/],
    ['a.cpp', 'g++', ['gnu++17', 'gnu++1z'], '__cplusplus', 14, /not know gnu\+\+17, so it builds as gnu\+\+14/],
  ])('%s gets the newest standard that %s knows, with a remark', async (name, tool, unknown, macro, year, remark) => {
    refusing(tool, unknown);
    for (const _ of ['built', 'cached']) {
      const { run, notices } = await build(name, `int main(void) { return ${macro} / 100 % 100; }`);
      expect([(await run()).exitCode, notices]).toEqual([year, [expect.stringMatching(remark)]]);
    }
  });

  test("a draft's name serves for its standard, with no remark", async () => {
    refusing('g++', ['gnu++20']);
    const source = 'template <class T> concept Any = true; int main() {}';
    const { command, notices } = await build('a.cpp', source, { std: '20' });
    expect([command, notices]).toEqual([expect.any(Function), []]);
    expect((await build('a.cpp', source)).compilerOutput).toContain('does with --std gnu++20');
  });

  test.runIf(process.platform === 'linux')(
    "MSYS2's shell is refused in the sandbox, where it would die at its start",
    async () => {
      const git = folderWith({
        'bin/bash': '',
        'bin/g++': '',
        'usr/bin/bash': 'MZ msys-2.0.dll',
        'usr/bin/msys-2.0.dll': '',
      });
      chmodSync(join(git, 'bin/bash'), 0o755);
      vi.stubEnv('PATH', join(git, 'bin') + delimiter + process.env.PATH);
      await expect(build('a.sh', 'echo')).rejects.toThrow(/bash runs on Cygwin or MSYS2.*--no-sandbox/);
      expect(runsOnCygwin(join(git, 'bin/g++'))).toBe(false);
    },
  );

  test('a standard that never was is still an error', async () => {
    await expect(build('a.cpp', 'int main() {}', { std: 'c++19' })).rejects.toThrow('-std=c++19');
  });

  test('a library without bits/stdc++.h gets ours', async () => {
    const library = { 'include/vector': 'struct Vector {};', 'include/span': '#error too new' };
    const flags = ['-nostdinc', '-I', join(folderWith(library), 'include')];
    const { run } = await build('a.cpp', '#include <bits/stdc++.h>\nint main() { return sizeof(Vector); }', { flags });
    expect((await run()).exitCode).toBe(1);
  });

  test("on macOS, Homebrew's newest g++ comes before the system's", async () => {
    const folder = putOnPath({ 'g++': '', 'g++-99': '', 'g++-100': '' });
    const first = async (platform) => (await toolCandidates(['g++'], platform).next()).value[0];
    expect([await first('darwin'), await first('linux')]).toEqual([join(folder, 'g++-100'), join(folder, 'g++')]);
  });
});

test.each([
  ["g++.exe: error: unrecognized command line option '-std=gnu++17'", true],
  ['g++: error: unrecognized command-line option ‘-std=gnu++17’; did you mean ‘-std=gnu++14’?', true],
  ["error: invalid value 'gnu++17' in '-std=gnu++17'", true],
  ["g++: error: unrecognized command line option '-std=gnu++20'; did you mean '-std=gnu++17'?", false],
  ["a.cpp:1:2: error: #error unrecognized command line option '-std=gnu++17'", false],
])('%s refuses gnu++17: %s', (message, expected) => {
  expect(refusesStandard(`${message}\n`, 'gnu++17')).toBe(expected);
});

test('the dialect is kept on the way down', () => {
  expect(['c++23', 'gnu++2b', 'c11', 'c++98', '2021'].map(nextStandard)).toEqual([
    'c++2b',
    'gnu++20',
    'c1x',
    undefined,
    undefined,
  ]);
});

test.each([
  ['linux', 'apt install g++'],
  ['darwin', 'brew install gcc'],
  ['win32', 'Dev-C++'],
])('the advice on %s is %s', (platform, words) => {
  expect(installAdvice(BUILT_IN_LANGUAGES.cpp, platform)).toContain(words);
});
