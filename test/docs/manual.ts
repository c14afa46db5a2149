import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/files/paths.ts';

export const pagesOfManual = () => [
  'README.md',
  'README.zh.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const textOf = (page) => readFileSync(packagePath(page), 'utf8').replaceAll('\r\n', '\n');

/** The text of each fenced block of this kind. */
export const blocksOf = (page, kind) =>
  Array.from(textOf(page).matchAll(new RegExp(`^\`\`\`${kind}\n([^]*?)^\`\`\``, 'gm')), ([, block]) => block);
