// Runs the `console` blocks of the manual. In their output, a line of `...` stands for any lines, and `...` within a line
// for any text. Times and memory may differ.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/paths.ts';
import { eventually, shell } from '../commands/support.ts';
import { command, endWithTest } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasSandbox, hasTool } from '../support/judging.ts';
import { blocksOf, pagesOfManual } from './manual.ts';

const PROGRESS_LINE = /^.*: [\d,]+\/[\d,]+(, about .* left)?$/;

const stepsOf = (page) =>
  blocksOf(page, 'console').flatMap((block) =>
    block
      .split(/^\$ /m)
      .slice(1)
      .map((step) => step.trimEnd().split('\n'))
      .map(([line, ...shown]) => ({ line, shown })),
  );

function patternOf(shown) {
  const lines = shown.map((line) => {
    if (line === '...') return '(?:.*\n)*';
    const literal = line.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('\\.\\.\\.', '.*');
    return `${literal.replace(/\d[\d\\.]* (ms|KiB)|(?<=port )\d+/g, '[\\d.]+( \\w+)?')}\n`;
  });
  return new RegExp(`^${lines.join('')}$`);
}

/** Plays the browser's part, on a port of the system's choice. */
async function listenOnce() {
  const cwd = folderWith({ 'template.cpp': '' });
  const listener = execa(process.execPath, [command, 'listen', '--port', '0'], { cwd, reject: false });
  endWithTest(listener);
  let output = '';
  for (const stream of [listener.stdout, listener.stderr]) stream.on('data', (chunk) => (output += chunk));
  await eventually(() => expect(output).toMatch(/port \d+\./));
  const sample = { input: '2 3\n', output: '6\n' };
  const problem = { name: 'A. Rectangle', url: '', timeLimit: 1000, memoryLimit: 256, tests: [sample, sample] };
  await fetch(`http://127.0.0.1:${output.match(/port (\d+)/)[1]}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(problem),
  });
  await eventually(() => expect(output).toContain('Rectangle'));
  return { stdout: output.trimEnd(), exitCode: 0 };
}

describe.skipIf(!hasSandbox || !hasTool('sh'))('the commands give the output that is shown', () => {
  const pages = pagesOfManual().filter((page) => !page.endsWith('.zh.md') && stepsOf(page).length > 0);
  test.each(pages)('in %s', async (page) => {
    let cwd = folderWith();
    for (const folder of ['docs/examples', 'problems/p1379/solutions'])
      cpSync(packagePath(folder), join(cwd, folder), { recursive: true });
    let status = 0;
    for (const { line, shown } of stepsOf(page)) {
      if (line.startsWith('cd ')) {
        cwd = join(cwd, line.slice(3));
        continue;
      }
      const { stdout, exitCode } =
        line === 'tilejudge listen' ? await listenOnce() : await shell(`exec 2>&1; (exit ${status}); ${line}`, cwd);
      status = exitCode;
      const lines = stdout.split('\n').filter((one) => !PROGRESS_LINE.test(one));
      expect(`${lines.join('\n')}\n`, line).toMatch(patternOf(shown));
    }
  });
});

test.each(['README', 'docs/contestant', 'docs/coach'])('%s shows the same commands and output in Chinese', (stem) => {
  for (const kind of ['console', 'sh']) expect(blocksOf(`${stem}.zh.md`, kind)).toEqual(blocksOf(`${stem}.md`, kind));
});

test.skipIf(!hasTool('sh'))("the README's first command ends in an accepted solution", async () => {
  const [, line] = blocksOf('README.md', 'sh')[0].match(/^npm ci && npx (.*)/);
  expect(await shell(line, packagePath('.'))).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^AC /) });
});
