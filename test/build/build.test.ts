import {
  appendFileSync,
  chmodSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { cacheBuild, cachedBuild } from '../../src/build/build-cache.ts';
import { javaNames } from '../../src/build/java-names.ts';
import { emptyCache, tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasSandbox, hasTool, judgeSource, SAMPLE } from '../support/judging.ts';

const PRINTS_N = '#include <stdio.h>\nint main(void) { printf("%d\\n", N); }\n';
// A comment in GBK, which is not valid UTF-8.
const GBK = Buffer.from([0x2f, 0x2f, 0xb0, 0xcb, 0xca, 0xfd, 0xc2, 0xeb, 0x0a]);

function project(files) {
  const folder = folderWith({ ...SAMPLE, ...files });
  const cache = emptyCache();
  const options = (env) => ({ cwd: folder, env: { TILEJUDGE_CACHE_DIR: cache, ...env } });
  const args = (words) => ['judge', '--tests', 'tests', '--time-limit', '10s', ...words];
  return {
    folder,
    builds: () => readdirSync(join(cache, 'builds')).map((name) => join(cache, 'builds', name)),
    run: (words, env) => tilejudge(args(words), options(env)),
    verdict: async (words, env) => (await tilejudgeJson(args(words), options(env))).report.submissions[0].verdict,
    tool(name, script) {
      writeFileSync(join(folder, 'tools', name), `#!/bin/sh\n${script}\n`);
      chmodSync(join(folder, 'tools', name), 0o755);
      return { PATH: `${join(folder, 'tools')}:${process.env.PATH}` };
    },
  };
}

describe('the build cache', () => {
  test('builds once, and again when a flag or a header changes', async () => {
    const { verdict, builds, folder } = project({
      'a.c': `#include "lib/n.h"\n${PRINTS_N}`,
      'lib/n.h': '#define N (M + 1)\n',
    });
    expect(await verdict(['a.c', '--flags=-DM=3'])).toBe('AC');
    const { ino } = statSync(builds()[0]);
    expect(await verdict(['a.c', '--flags=-DM=3'])).toBe('AC');
    expect(builds().map((path) => statSync(path).ino)).toEqual([ino]);
    expect(await verdict(['a.c', '--flags=-DM=4'])).toBe('WA');
    writeFileSync(join(folder, 'lib/n.h'), '#define N (M + 0)\n');
    expect(await verdict(['a.c', '--flags=-DM=4'])).toBe('AC');
  });

  test('builds again when a header under -I changes', async () => {
    const { verdict, folder } = project({ 'a.c': `#include <n.h>\n${PRINTS_N}`, 'inc/n.h': '#define N 4\n' });
    expect(await verdict(['a.c', '--flags=-I inc'])).toBe('AC');
    writeFileSync(join(folder, 'inc/n.h'), '#define N 5\n');
    expect(await verdict(['a.c', '--flags=-I inc'])).toBe('WA');
  });

  test('builds again when the compiler changes', async () => {
    const { verdict, tool } = project({ 'a.c': PRINTS_N, 'tools/gcc': '' });
    expect(await verdict(['a.c'], tool('gcc', `exec ${which.sync('gcc')} -DN=4 "$@"`))).toBe('AC');
    expect(await verdict(['a.c'], tool('gcc', `exec ${which.sync('gcc')} -DN=5 "$@"`))).toBe('WA');
  });

  test('survives two judges at once, a damaged entry and a cache that cannot be written', async () => {
    const { verdict, builds, folder } = project({ 'a.c': PRINTS_N });
    const args = ['a.c', '--flags=-DN=4'];
    expect(await Promise.all([verdict(args), verdict(args)])).toEqual(['AC', 'AC']);
    truncateSync(builds()[0], 5000);
    expect(await verdict(args)).toBe('AC');
    expect(await verdict(args, { TILEJUDGE_CACHE_DIR: join(folder, 'a.c') })).toBe('AC');
  });

  test('evicts the least recently used, and only its own files', async () => {
    const folder = folderWith({ 'builds/notes.txt': 'x'.repeat(9000) });
    vi.stubEnv('TILEJUDGE_CACHE_DIR', folder);
    const build = { files: new Map([['main', Buffer.alloc(1000)]]), compilerOutput: '' };
    const [a, b, c] = [...'abc'].map((letter) => letter.repeat(64));
    for (const step of [() => cacheBuild(a, build, 2500), () => cacheBuild(b, build, 2500), () => cachedBuild(a)]) {
      await step();
      await new Promise((later) => setTimeout(later, 30));
    }
    await cacheBuild(c, build, 2500);
    vi.unstubAllEnvs();
    expect(readdirSync(join(folder, 'builds')).sort()).toEqual([a, c, 'notes.txt']);
  });
});

describe('a build that fails', () => {
  test.each([
    ['gnu++20', 'template <class T> concept Any = true; int main() { __builtin_puts("4"); }', '20'],
    ['gnu++14', 'void f() throw(int) {} int main() { __builtin_puts("4"); }', 'c++14'],
  ])('says when %s would compile', async (standard, source, std) => {
    expect((await judgeSource('a.cpp', source)).compilerOutput).toContain(`does with --std ${standard}`);
    expect((await judgeSource('a.cpp', source, { std })).verdict).toBe('AC');
  });

  test("is readable with GBK on the failing line, and names the user's file", async () => {
    const source = (code) => Buffer.concat([Buffer.from(`int main() { __builtin_puts("4"); ${code} } `), GBK]);
    expect((await judgeSource('八.cpp', source(''))).verdict).toBe('AC');
    expect((await judgeSource('八.cpp', source('oops;'))).compilerOutput).toMatch(/八\.cpp:1:\d+: error: .*oops/);
  });

  test.skipIf(!hasTool('javac'))('is not caused by GBK comments in Java (needs javac)', async () => {
    const code = 'class A { public static void main(String[] a) { System.out.println(4); } }';
    expect(
      (await judgeSource('a.java', Buffer.concat([GBK, Buffer.from(code)]), { limits: { timeMs: 10_000 } })).verdict,
    ).toBe('AC');
  });

  test('is status 2 where the toolchain or the flags are at fault', async () => {
    const { run, tool, folder } = project({ 'a.c': PRINTS_N, 'tools/gcc': '' });
    const missing = await run(['a.c'], { PATH: folder });
    expect([missing.exitCode, missing.stderr]).toEqual([
      2,
      expect.stringMatching(/a\.c: C needs gcc.*apt install gcc/),
    ]);
    const badFlag = await run(['a.c', '--flags=-fno-such-flag']);
    expect([badFlag.exitCode, badFlag.stderr]).toEqual([2, expect.stringContaining('-fno-such-flag')]);
    expect((await run(['a.c'], tool('gcc', 'exit 1'))).exitCode).toBe(2);
  });

  test('links dynamically where static linking is impossible', async () => {
    const { verdict, tool } = project({ 'a.c': PRINTS_N, 'tools/gcc': '' });
    const env = tool('gcc', `case "$*" in *-static*) exit 1;; esac; exec ${which.sync('gcc')} -DN=4 "$@"`);
    expect(await verdict(['a.c'], env)).toBe('AC');
  });

  test.skipIf(!hasSandbox)(
    'cannot include an answer by a relative path, or through a link named like a header',
    async () => {
      const including = (name) => `#include <stdio.h>\nint main(void) { printf("%d",\n#include "${name}"\n); }`;
      const { verdict, folder } = project({ 'a.c': including('tests/1.out'), 'b.c': including('n.h') });
      symlinkSync('tests/1.out', join(folder, 'n.h'));
      expect([await verdict(['a.c']), await verdict(['b.c'])]).toEqual(['CE', 'CE']);
    },
  );
});

test.skipIf(!hasTool('python3'))(
  'a shim is asked once, away from the current folder, and needs nothing in the sandbox (needs python3)',
  async () => {
    const { verdict, tool, folder } = project({
      'a.py': 'print(4)\n',
      'tools/python3': '',
      'tests/2.in': '',
      'tests/2.out': '4',
    });
    const env = tool('python3', `pwd >> ${folder}/calls || exit; exec ${which.sync('python3')} "$@"`);
    expect(await verdict(['a.py'], { ...env, PATH: env.PATH })).toBe('AC');
    expect(readFileSync(join(folder, 'calls'), 'utf8')).toBe('/\n');
  },
);

test.skipIf(!hasTool('python3'))(
  'a #! line cannot make the judge run a file of its choice (needs python3)',
  async () => {
    const { verdict, tool, folder } = project({ 'tools/python3': '' });
    tool('python3', `touch ${folder}/ran`);
    writeFileSync(join(folder, 'a'), `#!${folder}/tools/python3\nprint(4)\n`);
    expect(await verdict(['a'])).toBe('AC');
    expect(readdirSync(folder)).not.toContain('ran');
  },
);

test('a build with sanitizers runs, and they report', async () => {
  const source = (index) =>
    `#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { volatile char *p = malloc(4); p[${index}] = 1; puts("4"); }`;
  const options = { flags: ['-fsanitize=address,undefined'], limits: { timeMs: 10_000 } };
  expect((await judgeSource('a.c', source('n'), options)).verdict).toBe('AC');
  expect((await judgeSource('a.c', source('n + 3'), options)).first.stderr).toContain('heap-buffer-overflow');
});

test('a languages file adds a language and changes one', async () => {
  const table = `formatVersion: 1
languages:
  sed:
    extensions: [.sed]
    tools: [sed]
    run: ['{tool}', -f, '{build}/{source}']
  c:
    compile: ['{tool}', -DN=4, -o, main, '{source}']
`;
  const { verdict, run, folder } = project({ 'languages.yaml': table, 'a.sed': 's/.*/4/\n', 'a.c': PRINTS_N });
  expect(await verdict(['a.sed', '--languages-file', 'languages.yaml'])).toBe('AC');
  expect(await verdict(['a.c'], { TILEJUDGE_CONFIG_DIR: folder })).toBe('AC');
  appendFileSync(join(folder, 'languages.yaml'), '    compiler: gcc\n');
  expect((await run(['a.c'], { TILEJUDGE_CONFIG_DIR: folder })).stderr).toMatch(/languages\.yaml:9: .*unknown key/);
});

test.each([
  ['class Helper {} public final class Maze { public static void main(String[] a) {} }', 'Maze', 'Maze'],
  [
    '// public class No {\nclass A { String s = "class B { void main("; char c = \'{\'; } class C { static void main(String... a) {} }',
    'Main',
    'C',
  ],
  [
    'package a.b; public class Outer { Object o = Outer.class; static class In { public static void main(String[] a) {} } }',
    'Outer',
    'a.b.Outer$In',
  ],
])('finds the classes of %j', (source, publicClass, mainClass) => {
  expect(javaNames(source)).toEqual({ publicClass, mainClass });
});
