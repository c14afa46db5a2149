import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ByteSource } from '../core/bytes.ts';
import { errorCode, UsageError } from '../core/errors.ts';
import { KIB } from '../core/units.ts';
import { asciiPath } from '../files/ascii-path.ts';
import type { Janitor, StartJanitor } from '../files/janitor.ts';
import { realPath } from '../files/real-path.ts';
import { TEMP_VARIABLE, temporaryFolder } from '../files/temporary-folder.ts';
import { removeAtExit, removeOrExplain } from './busy-files.ts';
import { createFile, entriesOf, removeTree } from './files.ts';
import { type Command, PROGRAM_FOLDER } from './runner.ts';

/** File systems start to refuse writes a little before the last block. */
const FULL_BELOW_BYTES = 64 * KIB;

/** All boxes share a disk, and one may free the space that another has just lacked. */
let diskWasFullAtMs = -1;

/** What a new file there could hold. */
export function freeBytes(folder: string): number {
  const { bavail, bsize, blocks, ffree, files } = fs.statfsSync(folder);
  // Some file systems keep no count of blocks, or of files.
  if (files > 0 && ffree === 0) return 0;
  return blocks > 0 ? bavail * bsize : Number.POSITIVE_INFINITY;
}

/** The private files of a box: a copy of the program, and the folder that it works in. */
export class Scratch {
  readonly root: string;
  /** Emptied rather than replaced between runs, because the sandbox's rules name its inode. */
  readonly workFolder: string;
  readonly programFolder: string;
  /** The whole environment of a run: nothing of the judge's, so no secret of its user or of CI. */
  readonly env: Readonly<Record<string, string>>;
  readonly janitor: Janitor;
  readonly holdsStreams: boolean;
  /** The size of the files that the judge put into the working folder. */
  suppliedBytes = 0;

  constructor(command: Command, startJanitor: StartJanitor | undefined, holdsStreams: boolean) {
    this.holdsStreams = holdsStreams;
    const { folder, janitor } = temporaryFolder('', startJanitor);
    this.janitor = janitor;
    this.root = asciiPath(realPath(folder));
    this.workFolder = join(this.root, 'work');
    this.programFolder = join(this.workFolder, PROGRAM_FOLDER);
    this.env = { LANG: 'C.UTF-8', ONLINE_JUDGE: '1', HOME: this.workFolder, TMPDIR: this.workFolder, ...command.env };
  }

  /** Apart from the constructor, so that the caller can remove what a failure leaves. */
  install({ files, argv }: Command): void {
    fs.mkdirSync(this.workFolder, { recursive: true });
    for (const [name, bytes] of files ?? []) createFile(join(this.programFolder, name), [bytes], 0o755);
    try {
      // Fails on a file system that is mounted noexec.
      if (argv[0].startsWith(PROGRAM_FOLDER)) fs.accessSync(join(this.workFolder, argv[0]), fs.constants.X_OK);
    } catch (error) {
      throw new UsageError(`${tmpdir()}: cannot run programs from here (${errorCode(error)}); set ${TEMP_VARIABLE}`);
    }
  }

  /** Empties both folders. They themselves stay, since the sandbox's rules name them. */
  uninstall(): void {
    this.reset(undefined, false);
    if (fs.existsSync(this.programFolder))
      for (const path of entriesOf(Buffer.from(this.programFolder))) this.#discard(path);
  }

  reset(files: ReadonlyMap<string, ByteSource> | undefined, knownEmpty: boolean): void {
    if (!knownEmpty) {
      this.lookAtDisk();
      for (const path of entriesOf(Buffer.from(this.workFolder))) this.#discard(path);
    }
    this.suppliedBytes = 0;
    for (const [name, source] of files ?? []) this.suppliedBytes += createFile(join(this.workFolder, name), source);
  }

  /** Returns when the disk was last seen full, by `performance.now`. */
  lookAtDisk(): number {
    if (freeBytes(this.root) < FULL_BELOW_BYTES) diskWasFullAtMs = performance.now();
    return diskWasFullAtMs;
  }

  remove(): void {
    if (fs.existsSync(this.root)) this.lookAtDisk();
    try {
      removeTree(this.root);
    } catch (error) {
      // There a file cannot be removed while anything has it open, such as a virus scanner. The verdicts stand.
      if (process.platform !== 'win32') throw error;
      removeAtExit(this.root, this.janitor);
      return;
    }
    this.janitor.dismiss();
  }

  #discard(path: Buffer): void {
    if (process.platform === 'win32') {
      removeOrExplain(path.toString());
      return;
    }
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
