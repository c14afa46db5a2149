import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa, type Options } from 'execa';
import { onTestFinished } from 'vitest';
import { cachePath, packagePath } from '../../src/files/paths.ts';
import { folderWith } from './files.ts';

export const command = packagePath('dist/bin/tilejudge.cjs');
/** `FRUGAL` for the command. */
export const FRUGALLY = ['--no-diagnose', '--jobs', '1'];

/** A cache that has only the command's bytecode, without which each start takes twice as long. */
export function emptyCache() {
  const folder = folderWith();
  mkdirSync(cachePath('bytecode'), { recursive: true });
  symlinkSync(cachePath('bytecode'), join(folder, 'bytecode'));
  return folder;
}

/** Runs the built command. A non-zero exit status is a result, not an exception. */
export function tilejudge(args: string[], options: Options = {}) {
  return execa(process.execPath, [command, ...args], { reject: false, stripFinalNewline: false, ...options });
}

/** Runs the built command with `--json`, and adds the parsed document as `report`. */
export async function tilejudgeJson(args: string[], options: Options = {}) {
  const result = await tilejudge([...args, '--json'], options);
  if (!result.stdout) throw new Error(`no report, status ${result.exitCode}: ${result.stderr}`);
  return { ...result, report: JSON.parse(result.stdout) };
}

/** For a command that would run on. The test waits until it is gone, since it may write in a folder that is removed next. */
export function endWithTest(running) {
  onTestFinished(async () => {
    running.kill();
    await running;
  });
}
