import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/paths.ts';
import { pagesOfManual, textOf } from './manual.ts';

const proseOf = (page) => textOf(page).replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub names them. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link of the manual leads to a file and a heading', () => {
  const broken = [...pagesOfManual(), 'CHANGELOG.md'].flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https:)([^)#\s]*)(?:#([^)\s]*))?\)/g)).flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(packagePath(target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
