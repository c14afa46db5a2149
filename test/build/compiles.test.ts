// How often the compiler runs, and with what.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { Builder } from '../../src/build/builder.ts';
import { BUILT_IN_LANGUAGES } from '../../src/build/table.ts';
import { judge } from '../../src/index.ts';
import { selectRunner } from '../../src/runner/select.ts';
import { folderWith } from '../support/files.ts';
import { hasSandbox } from '../support/judging.ts';
import { build, buildFile } from './building.ts';

/** What happens in a build: the standard of each run of the compiler, and `shown` for an error that is sent early. */
async function stepsOf(name, source, options = {}) {
  const steps = [];
  const real = await selectRunner({});
  const open = (command) => {
    const box = real.open(command);
    const run = box.run.bind(box);
    box.run = (request) => {
      steps.push(request.args.find((word) => word.startsWith('-std=')).slice(5));
      return run(request);
    };
    return box;
  };
  const site = {
    runner: { ...real, open },
    timeFactor: 1,
    readable: [],
    hidden: [],
    onError: () => steps.push('shown'),
  };
  await new Builder(BUILT_IN_LANGUAGES).build(
    join(folderWith({ [name]: source }), name),
    { ownSource: true, ...options },
    site,
  );
  return steps;
}

describe('a compile error', () => {
  test('takes one run of the compiler, and none the next time', async () => {
    const source = 'int main() { int once = 0 return once; }';
    expect([await stepsOf('a.cpp', source), await stepsOf('a.cpp', source)]).toEqual([['gnu++17'], []]);
    expect((await build('a.cpp', source, { ownSource: true })).compilerOutput).toMatch(/a\.cpp:1:\d+: error/);
  });

  test.each([
    '#include <set>\nint main() { return std::set<int>().contains(1); }',
    '#include <algorithm>\nint a[2];\nint main() { std::ranges::sort(a); }',
    '#include <bit>\nusing namespace std;\nint main() { return popcount(1u); }',
  ])('is shown before a standard that it suggests is tried: %j', async (source) => {
    expect(await stepsOf('a.cpp', source)).toEqual(['gnu++17', 'shown', 'gnu++14', 'gnu++20']);
  });

  test.each(['#include <no/such/library.h>\n', 'void elsewhere(); int main() { elsewhere(); }'])(
    'is not kept if a library may mend it: %j',
    async (source) => {
      await stepsOf('a.cpp', source);
      expect(await stepsOf('a.cpp', source)).not.toEqual([]);
    },
  );
});

test('flags that the toolchain cannot use are tried only once', async () => {
  const tools = folderWith({
    gcc: `#!/bin/sh\ncase "$*" in *-static*) exit 1;; esac; exec ${which.sync('gcc')} "$@"\n`,
  });
  fs.chmodSync(join(tools, 'gcc'), 0o755);
  vi.stubEnv('PATH', `${tools}:${process.env.PATH}`);
  await stepsOf('a.c', 'int main(void) { return 1; }');
  const steps = await stepsOf('a.c', 'int main(void) { return 2; }');
  vi.unstubAllEnvs();
  expect(steps).toEqual(['gnu17']);
});

test('a cached build with zeros inside is built again', async () => {
  const source = 'int main(void) { return 43; }';
  const entry = join(process.env.TILEJUDGE_CACHE_DIR, 'builds', (await build('a.c', source)).buildDigest());
  fs.writeFileSync(entry, fs.readFileSync(entry).fill(0, 8000, 400_000));
  expect((await (await build('a.c', source)).run()).exitCode).toBe(43);
});

describe.skipIf(process.platform !== 'linux')('a precompiled header', () => {
  // -H lists each header that is read, and marks a precompiled one with `!`.
  const flags = ['-H', '-O0'];
  const usesOne = ({ compilerOutput }) => /^! /m.test(compilerOutput);
  const BITS = '#include <bits/stdc++.h>\n';
  let headers = '';
  const entries = () => fs.readdirSync(headers).map((name) => join(headers, name));
  const made = () => vi.waitFor(() => expect(entries().join()).not.toMatch(/\.0\b/), { timeout: 170_000 });
  const outputOf = async (source, options) =>
    (await (await build('a.cpp', source, { flags, ...options })).run()).stdout;

  beforeAll(async () => {
    const cache = fs.mkdtempSync(join(process.env.TILEJUDGE_CACHE_DIR, 'own-'));
    vi.stubEnv('TILEJUDGE_CACHE_DIR', cache);
    headers = join(cache, 'headers');
    fs.writeFileSync(join(cache, 'a.cpp'), `${BITS}int main() {}`);
    await buildFile(join(cache, 'a.cpp'), { flags });
    await made();
  });
  afterAll(() => vi.unstubAllEnvs());

  test('serves later builds, also after comments and macros, and when it is included twice', async () => {
    const source = `/* a\n b */\n#define FOUR 4 // c\n${BITS}#include "debug.h"\nint main() { std::cout << FOUR; }`;
    const built = await buildFile(join(folderWith({ 'b.cpp': source, 'debug.h': BITS }), 'b.cpp'), { flags });
    expect([usesOne(built), (await built.run()).stdout]).toEqual([true, '4']);
  });

  test.skipIf(!hasSandbox)('is made first for a class, whose errors wait for the report', async () => {
    const folder = folderWith({
      'class/a.cpp': `${BITS}int main() {}`,
      'class/b.c': 'int main(void) { bool b; }',
      'tests/1.in': '',
      'tests/1.out': '',
    });
    vi.stubEnv('TILEJUDGE_CACHE_DIR', folderWith());
    onTestFinished(() => void vi.stubEnv('TILEJUDGE_CACHE_DIR', join(headers, '..')));
    const notices = [];
    const onEvent = ({ type, message }) => type === 'notice' && notices.push(message);
    const options = { programs: [join(folder, 'class')], tests: join(folder, 'tests'), flags, onEvent };
    const [cpp, c] = (await judge(options)).submissions;
    expect([usesOne(cpp), c.verdict, notices]).toEqual([true, 'CE', []]);
  });

  test('leaves no trace in an error', async () => {
    const source = `${BITS}int main() { std::list<int> l; std::sort(l.begin(), l.end()); }`;
    const { compilerOutput } = await build('b.cpp', source, { flags });
    expect(compilerOutput).toMatch(/^! .*from b\.cpp/s);
    expect(compilerOutput).not.toMatch(/precompiled|\/headers\//);
  });

  test('lacks no part of the library, and frees none of its names', async () => {
    const start = `${BITS}using namespace std;\n`;
    const pasted = `${start}#define JOIN(a, b) a##b\nint main() { cout << JOIN(file, system)::path("a/4").stem(); }`;
    const clashing = await build('a.cpp', `${start}int launch; int main() { return launch; }`, { flags });
    expect([await outputOf(pasted), clashing.command]).toEqual(['"4"', undefined]);
    await made();
  });

  test('does not overrule a macro before it', async () => {
    const source = `#define _GLIBCXX_DEBUG\n${BITS}int main() { std::cout << (sizeof(std::vector<int>) > 3 * sizeof(int *)); }`;
    expect(await outputOf(source)).toBe('1');
  });

  test("does not overrule the user's own header of the same name", async () => {
    const folder = folderWith({ 'bits/stdc++.h': '#include <stdio.h>\n#define N 5\n' });
    expect(await outputOf(`${BITS}int main() { printf("%d", N); }`, { flags: [...flags, '-I', folder] })).toBe('5');
  });

  test.skipIf(!hasSandbox)('cannot be changed by the compiler', async () => {
    const tools = folderWith({ wrap: `#!/bin/sh\necho >> ${entries()[0]}/bits/stdc++.h\nexec "$@"\n` });
    fs.chmodSync(join(tools, 'wrap'), 0o755);
    const { cpp } = BUILT_IN_LANGUAGES;
    const real = await selectRunner({});
    const open = (command) => real.open({ ...command, argv: [join(tools, 'wrap'), ...command.argv] });
    const site = { runner: { ...real, open }, timeFactor: 1, readable: [tools], hidden: [] };
    const built = await new Builder({ cpp }).build(
      join(folderWith({ 'c.cpp': `${BITS}int main() {}` }), 'c.cpp'),
      { flags },
      site,
    );
    expect(built.compilerOutput).toMatch(/Permission denied.*^! /ms);
  });

  test("is made for each text of a program's testlib.h, and again after damage", async () => {
    let count = 0;
    const outcome = async (value) => {
      const companions = new Map([['testlib.h', Buffer.from(`#pragma once\nint value() { return ${value}; }\n`)]]);
      const source = `#include "testlib.h"\n#include "testlib.h"\nint main() { return value(); } // ${count++}`;
      const built = await build('a.cpp', source, { flags, companions });
      await made();
      return [usesOne(built), (await built.run()).exitCode];
    };
    expect([await outcome(1), await outcome(1)]).toEqual([
      [false, 1],
      [true, 1],
    ]);
    const header = entries()
      .map((entry) => join(entry, 'testlib.h.gch'))
      .find(fs.existsSync);
    fs.writeFileSync(header, fs.readFileSync(header).fill(0, 4096));
    expect([await outcome(1), await outcome(1), await outcome(2)]).toEqual([
      [false, 1],
      [true, 1],
      [false, 2],
    ]);
  });
});
