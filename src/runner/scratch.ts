import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ByteSource } from '../core/bytes.ts';
import { errorCode, UsageError } from '../core/errors.ts';
import { createFile, removeTree } from './files.ts';
import { type Command, PROGRAM_FOLDER } from './runner.ts';

/** More entries than this in a working folder count as a flood of output. */
const MAX_ENTRIES = 10_000;

// Buffers, because a program may choose names that are not UTF-8.
function entriesOf(folder: Buffer): Buffer[] {
  return fs.readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from('/'), name]));
}

/** The private files of a box: a copy of the program, and the folder that it works in. */
export class Scratch {
  readonly root: string;
  /** Emptied rather than replaced between runs, because the sandbox's rules name its inode. */
  readonly workFolder: string;
  readonly programFolder: string;
  /** The whole environment of a run: nothing of the judge's, so no secret of its user or of CI. */
  readonly env: Readonly<Record<string, string>>;
  #suppliedBytes = 0;

  constructor(command: Command) {
    let root: string | undefined;
    try {
      root = fs.mkdtempSync(join(tmpdir(), 'tilejudge-'));
      this.root = fs.realpathSync.native(root);
      this.workFolder = join(this.root, 'work');
      this.programFolder = join(this.workFolder, PROGRAM_FOLDER);
      fs.mkdirSync(this.workFolder);
      for (const [name, bytes] of command.files ?? []) createFile(join(this.programFolder, name), [bytes], 0o755);
      // Fails on a file system that is mounted noexec.
      if (command.argv[0].startsWith(PROGRAM_FOLDER)) {
        fs.accessSync(join(this.workFolder, command.argv[0]), fs.constants.X_OK);
      }
    } catch (error) {
      if (root) removeTree(root);
      throw new UsageError(`${tmpdir()}: cannot run programs from here (${errorCode(error)}); set TMPDIR`);
    }
    this.env = { LANG: 'C.UTF-8', ONLINE_JUDGE: '1', HOME: this.workFolder, TMPDIR: this.workFolder, ...command.env };
  }

  reset(files: ReadonlyMap<string, ByteSource> | undefined, knownEmpty: boolean = false): void {
    if (!knownEmpty) for (const path of entriesOf(Buffer.from(this.workFolder))) this.#discard(path);
    this.#suppliedBytes = 0;
    for (const [name, source] of files ?? []) this.#suppliedBytes += createFile(join(this.workFolder, name), source);
  }

  /** Whether the program has written more than `limitBytes`. */
  overflows(limitBytes: number): boolean {
    const pending: Buffer[] = [Buffer.from(this.workFolder)];
    let spareBytes = limitBytes + this.#suppliedBytes;
    for (const path of pending) {
      if (pending.length > MAX_ENTRIES) return true;
      try {
        const stats = fs.lstatSync(path);
        if (stats.isDirectory()) for (const entry of entriesOf(path)) pending.push(entry);
        else spareBytes -= stats.size;
      } catch {
        // The program removed it meanwhile.
      }
    }
    return spareBytes < 0;
  }

  remove(): void {
    removeTree(this.root);
  }

  #discard(path: Buffer): void {
    if (!fs.lstatSync(path).isDirectory()) {
      fs.unlinkSync(path);
      return;
    }
    // Moved out first, under a name that can be passed to a tool.
    const discarded = join(this.root, 'discarded');
    fs.chmodSync(path, 0o700);
    fs.renameSync(path, discarded);
    removeTree(discarded);
  }
}
