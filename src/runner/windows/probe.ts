import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../core/bytes.ts';
import { KIB, MIB } from '../../core/units.ts';
import type { Runner } from '../runner.ts';
import { systemProgram } from './system.ts';

const TIME_MS = 20_000;
/**
 * Makes a file, adds to one that it was given, and then tries to write beside its folder. First it starts a program
 * that needs the desktop's DLLs, as compilers and runtimes do, and cmd.exe itself may not.
 */
const SCRIPT = '%SystemRoot%\\System32\\whoami.exe&&echo a>made&echo a>>given&echo a>..\\escaped';

/** Runs a small script as any program would be run. Throws, saying why, unless its writes stay within its folder. */
export async function probe(runner: Runner): Promise<void> {
  const limits = { timeMs: TIME_MS, memoryKiB: 256 * KIB, outputBytes: MIB };
  const argv = [systemProgram('cmd.exe'), '/d', '/s', '/c', SCRIPT];
  const box = runner.open({ argv, env: {}, readable: [], hidden: [], limits });
  try {
    const files = new Map([['given', []]]);
    const run = await box.run({ input: [], files, stopAfterCpuMs: TIME_MS, stopAfterWallMs: TIME_MS });
    if (existsSync(join(box.folder, '../escaped'))) throw new Error('this system does not enforce one');
    const hasWritten = existsSync(join(box.folder, 'made')) && statSync(join(box.folder, 'given')).size > 0;
    // The complaint shows that the last write was tried.
    if (!hasWritten || run.signal || readText(run.stderr, KIB) === '')
      throw new Error('programs do not work in one here');
  } finally {
    await box.close();
  }
}
