import { closeSync, fstatSync, openSync } from 'node:fs';
import { checked, close, O_PATH, syscallWithMemory, syscallWithMemoryLast } from './libc.ts';
import { syscallNumber } from './syscall-numbers.ts';

const [EXECUTE, WRITE_FILE, READ_FILE, READ_DIR] = [1 << 0, 1 << 1, 1 << 2, 1 << 3];
const [MAKE_CHAR, MAKE_BLOCK, REFER, TRUNCATE] = [1 << 6, 1 << 11, 1 << 13, 1 << 14];
const FIRST_VERSION_RIGHTS = (1 << 13) - 1;
const FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
const SCOPE_SOCKETS_AND_SIGNALS = 3;
const CREATE_RULESET_VERSION = 1;
const RULE_PATH_BENEATH = 1;

/** Not positive where the kernel has no Landlock, or has it turned off. */
export function landlockVersion(): number {
  return syscallWithMemory(syscallNumber('landlock_create_ruleset'), null, 0, CREATE_RULESET_VERSION);
}

/** The descriptor of a ruleset that allows these paths and nothing else. Paths that do not exist are skipped. */
export function createRuleset(readable: readonly string[], writable: readonly string[], fifoFolder: string): number {
  const version = landlockVersion();
  const handled = FIRST_VERSION_RIGHTS | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0);
  // struct landlock_ruleset_attr. Older kernels accept the longer struct as long as its tail is zero.
  const attributes = BigUint64Array.from([handled, 0, version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0], BigInt);
  const ruleset = checked(
    'landlock_create_ruleset',
    syscallWithMemory(syscallNumber('landlock_create_ruleset'), attributes, attributes.byteLength, 0),
  );
  try {
    for (const path of readable) allow(ruleset, path, EXECUTE | READ_FILE | READ_DIR);
    for (const path of writable) allow(ruleset, path, handled & ~(MAKE_CHAR | MAKE_BLOCK));
    allowOpening(ruleset, fifoFolder);
    return ruleset;
  } catch (error) {
    close(ruleset);
    throw error;
  }
}

/** Lets a program open the files in a folder and below, and make unnamed ones. It can add no name there. */
export function allowOpening(ruleset: number, folder: string): void {
  allow(ruleset, folder, READ_FILE | WRITE_FILE | (landlockVersion() >= 3 ? TRUNCATE : 0));
}

function allow(ruleset: number, path: string, rights: number): void {
  let descriptor: number;
  try {
    descriptor = openSync(path, O_PATH);
  } catch {
    return;
  }
  try {
    // struct landlock_path_beneath_attr: 64 bits of rights, then the descriptor.
    const rule = Int32Array.of(fstatSync(descriptor).isDirectory() ? rights : rights & FILE_RIGHTS, 0, descriptor);
    checked(
      `landlock_add_rule for ${path}`,
      syscallWithMemoryLast(syscallNumber('landlock_add_rule'), ruleset, RULE_PATH_BENEATH, rule, 0),
    );
  } finally {
    closeSync(descriptor);
  }
}
