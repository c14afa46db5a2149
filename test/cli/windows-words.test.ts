// What differs on Windows, as far as any system can try it.
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expandWildcards } from '../../src/cli/wildcards.ts';
import { removeByEntries } from '../../src/files/remove.ts';
import { shellLine } from '../../src/report/shell-words.ts';
import { folderWith } from '../support/files.ts';

test('wildcards are expanded in any part of a path, and in any letter case', () => {
  const names = ['张三/sum.cpp', 'Bob (2)/sum.cpp', 'cat/other.CPP', '.git/sum.cpp', 'a+.in', 'aa.in'];
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
  const expanded = (pattern, platform = 'win32') =>
    expandWildcards([`${folder}/${pattern}`], platform).map((path) => path.slice(folder.length + 1));
  expect(expanded('*/sum.cpp')).toEqual(['Bob (2)/sum.cpp', '张三/sum.cpp']);
  expect(expanded('c??/*.cpp')).toEqual(['cat/other.CPP']);
  expect(expanded('a+*')).toEqual(['a+.in']);
  expect([expanded('*/none'), expanded('*.in', 'linux')]).toEqual([['*/none'], ['*.in']]);
});

test.each([
  ['class\\张三\\a.cpp', 'class\\张三\\a.cpp'],
  ['n; 1 <= n <= 9', '"n; 1 <= n <= 9"'],
  ["it's 100%", `"it's 100%"`],
  ['in.txt,out.txt', '"in.txt,out.txt"'],
  ['-DX=1.5', '"-DX=1.5"'],
  ['my tests\\', '"my tests/"'],
  ['', '""'],
  ["$(calc)'s", "'$(calc)''s'"],
])('a shell on Windows gets %j as %s', (word, quoted) => {
  expect(shellLine([word], true)).toBe(quoted);
});

test('removing a folder does not follow a link out of it', () => {
  const folder = folderWith({ '旧/里/a': '', 'kept/a': '' });
  symlinkSync(join(folder, 'kept'), join(folder, '旧/link'), 'junction');
  for (const _ of ['there', 'gone']) removeByEntries(join(folder, '旧'));
  expect([readdirSync(folder), existsSync(join(folder, 'kept/a'))]).toEqual([['kept'], true]);
});
