#!/usr/bin/env node
// Compiling the command's bundle takes longer than starting Node, and Node 20 has no compile cache of its own. So this
// loader keeps V8's bytecode from one start to the next, in a file for each command.
import { existsSync, mkdirSync, readFileSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cachePath } from '../files/paths.ts';

/** Set by the bundler. V8 checks its own version and flags, but of the source only the length. */
declare const BUNDLE_DIGEST: string;

const CHECKSUM_DIGITS = 8;

const bundlePath: string = join(__dirname, 'main.cjs');
const commandName: string = /^[a-z]{3,8}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const bytecodePath: string = cachePath('bytecode', commandName);

/** V8 trusts the bytecode itself, and aborts on damage. */
function headerFor(bytecode: Buffer): string {
  return `${BUNDLE_DIGEST}${crc32(bytecode).toString(16).padStart(CHECKSUM_DIGITS, '0')}`;
}

function savedBytecode(): Buffer | undefined {
  try {
    const saved = readFileSync(bytecodePath);
    const headerBytes = BUNDLE_DIGEST.length + CHECKSUM_DIGITS;
    const bytecode = saved.subarray(headerBytes);
    return saved.toString('latin1', 0, headerBytes) === headerFor(bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveBytecode(script: Script): void {
  const partialPath = `${bytecodePath}.${process.pid}`;
  try {
    mkdirSync(dirname(bytecodePath), { recursive: true, mode: 0o700 });
    const bytecode = script.createCachedData();
    writeFileSync(partialPath, Buffer.concat([Buffer.from(headerFor(bytecode)), bytecode]));
    renameSync(partialPath, bytecodePath);
  } catch {
    // The next start is only slower. A full disk may have left a part of the file.
    if (existsSync(partialPath)) unlinkSync(partialPath);
  }
}

const cachedData: Buffer | undefined = savedBytecode();
const source = `(function (require, __filename) {${readFileSync(bundlePath, 'latin1')}\n})`;
const script = new Script(source, { filename: bundlePath, cachedData });
if (!cachedData || script.cachedDataRejected) {
  // At the end, when the functions that the command calls have been compiled. Bad usage calls few of them.
  const didItsWork = (status: number): boolean =>
    status < 2 && !process.argv.some((word) => /^(-h|--help)$/.test(word));
  process.once('exit', (status) => didItsWork(status) && saveBytecode(script));
}
script.runInThisContext()(require, bundlePath);
