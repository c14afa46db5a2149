import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readText } from '../../src/core/bytes.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { selectRunner } from '../../src/runner/select.ts';
import { SpareBoxes } from '../../src/runner/spare-boxes.ts';
import { folderWith } from '../support/files.ts';
import { hasLinuxBackend, hasSandbox } from '../support/judging.ts';

function commandOf(files, changes = {}) {
  return {
    argv: ['/bin/sh', '../program/main.sh'],
    files: new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
    env: { PATH: '/usr/bin:/bin' },
    readable: [],
    hidden: [],
    limits: DEFAULT_LIMITS,
    ...changes,
  };
}

async function sparing(options = {}, maxCount = 2) {
  const spares = new SpareBoxes(maxCount);
  onTestFinished(() => spares.close());
  const runner = spares.serving(await selectRunner(options));
  async function runOnce(command, input = '') {
    const box = runner.open(command);
    const { stdout } = await box.run({ input: [Buffer.from(input)], stopAfterCpuMs: 1000, stopAfterWallMs: 5000 });
    const printed = readText(stdout);
    await box.close();
    return { box, folder: box.folder, printed };
  }
  return { spares, runner, runOnce };
}

describe.runIf(hasLinuxBackend && hasSandbox)('a spare box', () => {
  const QUIET = { 'main.sh': ':' };

  test('serves the next program, which finds nothing of the last', async () => {
    const { runOnce, spares } = await sparing();
    const first = await runOnce(
      commandOf({ 'main.sh': 'mkdir d; echo a >d/f; cat', 'lib/secret': 'x' }),
      'a long input',
    );
    const second = await runOnce(commandOf({ 'main.sh': 'ls -A . ../program; cat' }), 'b');
    expect([second.folder, second.printed]).toEqual([first.folder, '.:\n\n../program:\nmain.sh\nb']);
    await spares.close();
    expect(existsSync(first.folder)).toBe(false);
  });

  test.each([
    ['other limits', QUIET, { limits: { ...DEFAULT_LIMITS, memoryKiB: 65_536 } }],
    ['more to read', QUIET, { readable: ['/etc'] }],
    ['a compiler', QUIET, { isCompiler: true }],
    ['a need for /proc', { 'main.sh': ': /proc/self/status' }, {}],
  ])('is not for a program with %s', async (_, files, changes) => {
    const { runOnce } = await sparing();
    const first = await runOnce(commandOf(QUIET));
    expect((await runOnce(commandOf(files, changes))).folder).not.toBe(first.folder);
  });

  test('is not for a program that reads a folder which has been replaced', async () => {
    const { runOnce } = await sparing();
    const shared = join(folderWith({ 'shared/f': 'old', 'new/f': 'new' }), 'shared');
    const command = commandOf({ 'main.sh': `cat ${shared}/f` }, { readable: [shared] });
    expect((await runOnce(command)).printed).toBe('old');
    renameSync(shared, `${shared}.old`);
    renameSync(join(shared, '../new'), shared);
    expect((await runOnce(command)).printed).toBe('new');
  });

  test('is out of its last holder’s reach', async () => {
    const { runOnce } = await sparing();
    const { box, folder } = await runOnce(commandOf(QUIET));
    box.cancel();
    await expect(box.run({ input: [], stopAfterCpuMs: 1, stopAfterWallMs: 1 })).rejects.toThrow('cancelled');
    expect((await runOnce(commandOf(QUIET))).folder).toBe(folder);
  });

  test('is not kept once cancelled, beyond the count, or without the sandbox', async () => {
    const { runner, runOnce } = await sparing({}, 1);
    const cancelled = runner.open(commandOf(QUIET));
    cancelled.cancel();
    await cancelled.close();
    const oldest = await runOnce(commandOf(QUIET));
    const newest = await runOnce(commandOf(QUIET, { readable: ['/etc'] }));
    const unconfined = await (await sparing({ sandbox: false })).runOnce(commandOf(QUIET));
    expect([cancelled, oldest, newest, unconfined].map(({ folder }) => existsSync(folder))).toEqual([
      false,
      false,
      true,
      false,
    ]);
  });
});
