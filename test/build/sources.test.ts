import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { judge } from '../../src/index.ts';
import { folderWith } from '../support/files.ts';
import { hasSandbox, hasTool, SAMPLE } from '../support/judging.ts';
import { build, buildFile } from './building.ts';

afterEach(() => vi.unstubAllEnvs());

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
const returning = (header) => `#include ${header}\nint main(void) { return N; }\n`;
const statusOf = async (built) => (built.command ? (await built.run()).exitCode : built.compilerOutput);
const OWN = { ownSource: true };

describe('encodings', () => {
  test.each([{}, OWN])('a source and its headers may be UTF-16 (%j)', async (options) => {
    const files = { 'a.c': utf16(returning('"n.h"')), 'n.h': utf16('#include "m.h"\n').swap16() };
    const folder = folderWith({ ...files, 'm.h': utf16('#define N sizeof "八"\n') });
    expect(await statusOf(await buildFile(join(folder, 'a.c'), options))).toBe(4);
  });

  test("so may the headers of a problem's program", async () => {
    const companions = new Map([['n.h', utf16('#define N 5\n')]]);
    expect(await statusOf(await build('a.c', returning('"n.h"'), { companions }))).toBe(5);
  });

  test.each(['a.java', 'a.rs', 'a.go', 'a.js'])('text in GBK is named, and not replaced, in %s', async (name) => {
    const source = Buffer.from('/* \xb0\xcb\n*/ // \xb0\xcb\nx = \'"\' + "//\xc4\xe3";\n', 'latin1');
    await expect(build(name, source)).rejects.toMatchObject({
      kind: 'program',
      message: expect.stringMatching(/line 3 is not UTF-8.*GBK/),
    });
  });
});

describe('a language that is lacking', () => {
  const lacks = (name) => ({ kind: 'program', message: expect.stringContaining(`written in ${name},`) });

  test.each([
    ['a.py2', 'print 4\n', 'Python 2'],
    ['a.py', '#!/usr/bin/env python2.7\nprint(7 / 2)\n', 'Python 2'],
    ['a.kt', 'fun main() {}\n', 'Kotlin'],
  ])('is named for %s', (name, source, language) => expect(build(name, source)).rejects.toMatchObject(lacks(language)));

  test('is named where a package gives its id', () =>
    expect(build('a.py', 'print(4)\n', { language: 'python2' })).rejects.toMatchObject(lacks('Python 2')));

  test.skipIf(!hasSandbox)('is not held against a member of a class', async () => {
    const folder = folderWith({ ...SAMPLE, 'class/a.py': '#!/usr/bin/python2\nprint 4\n', 'class/b.sh': 'echo 4\n' });
    const { submissions } = await judge({ programs: [join(folder, 'class')], tests: join(folder, 'tests') });
    expect(submissions.map(({ verdict }) => verdict)).toEqual(['JE', 'AC']);
  });

  test.skipIf(!hasTool('python3'))('is told from a syntax error (needs python3)', async () => {
    for (const source of ['print 4\n', 'n = 1L\nprint n\n', 'print 4\n']) {
      await expect(build('a.py', source)).rejects.toMatchObject(lacks('Python 2'));
    }
    expect((await build('a.py', 'print (4\n')).compilerOutput).toContain('SyntaxError');
  });
});

describe("the user's own source", () => {
  const project = (source) =>
    folderWith({
      'A/a.c': source,
      'A/debug.c': '#include "../lib/n.h"\n',
      'A/1.out': '#define N 9\n',
      'lib/n.h': '#include "../top.h"\n',
      'top.h': '#define N 7\n',
      'acl/ac/dsu': '#include "ac/dsu.hpp"\n',
      'acl/ac/dsu.hpp': '#define N 7\n',
    });
  const buildIn = (folder, options = OWN, site = {}) =>
    buildFile(join(folder, 'A/a.c'), options, { hidden: [join(folder, 'A')], ...site });

  test.each([
    ['"../top.h"', 'top.h'],
    ['"debug.c"', 'top.h'],
    ['"ROOT/lib/n.h"', 'top.h'],
    ['<ac/dsu>', 'acl/ac/dsu.hpp'],
  ])('includes %s, and is built again when %s changes', async (header, changed) => {
    const folder = project('');
    writeFileSync(join(folder, 'A/a.c'), returning(header.replace('ROOT', folder)));
    vi.stubEnv('C_INCLUDE_PATH', join(folder, 'acl'));
    expect(await statusOf(await buildIn(folder))).toBe(7);
    writeFileSync(join(folder, changed), '#define N 8\n');
    expect(await statusOf(await buildIn(folder))).toBe(8);
  });

  test('has its errors shown as by the compiler itself', async () => {
    const folder = project(returning('"../top.h"'));
    writeFileSync(join(folder, 'top.h'), 'oops\n');
    expect(await statusOf(await buildIn(folder))).toMatch(/^\.\.\/top\.h:1:\d+: error/m);
  });

  test.skipIf(!hasSandbox).each(['"1.out"', '"alias.h"', '"ROOT/A/1.out"', '"ROOT/A/alias.h"', '<1.out>'])(
    'cannot include an answer as %s, and is told why',
    async (header) => {
      const folder = project('');
      symlinkSync('1.out', join(folder, 'A/alias.h'));
      writeFileSync(join(folder, 'A/a.c'), returning(header.replace('ROOT', folder)));
      vi.stubEnv('C_INCLUDE_PATH', join(folder, 'A'));
      expect(await statusOf(await buildIn(folder))).toMatch(/The sandbox keeps .*(1\.out|alias\.h) from the compiler/);
    },
  );

  test('includes any file that is allowed by name', async () => {
    const folder = project(returning('"1.out"'));
    expect(await statusOf(await buildIn(folder, OWN, { readable: [join(folder, 'A/1.out')] }))).toBe(9);
  });

  test.each([{}, { ...OWN, localHeaders: true }, { ...OWN, localHeaders: false }])(
    'has more rights than one built with %j',
    async (options) => {
      const log = await statusOf(await buildIn(project(returning('"../top.h"')), options));
      expect(log).toContain('The sandbox keeps ../top.h from the compiler');
      const absent = await statusOf(await buildIn(project(returning('"../not.h"')), options));
      expect(absent).toBe(log.replaceAll('top.h', 'not.h'));
    },
  );

  test('does not blame the sandbox for a file that is not there', async () => {
    expect(await statusOf(await buildIn(project(returning('"none.h"'))))).not.toContain('sandbox');
  });
});

test.skipIf(process.platform !== 'linux')('arrays too large for a static link are linked dynamically', async () => {
  const source = '#include <cstdio>\nint a[800000000];\nint main(int n, char **) { a[n] = 3; printf("%d", a[1]); }';
  expect((await (await build('a.cpp', source)).run()).stdout).toBe('3');
});
