// What a run holds that is neither resident in a process nor named in its folder.
import { readlinkSync, type Stats, statSync } from 'node:fs';
import { sum } from '../../core/numbers.ts';
import { KIB } from '../../core/units.ts';
import { LENT_PATH } from './lent-input.ts';
import { STREAM_NAME } from './memory-file.ts';
import { mappings, numberedEntries } from './proc.ts';

/** What the kernel keeps for one when it is full. A confined program cannot enlarge either. */
const BUFFER_KIB = { pipe: 64, socket: 256 };
/** So that a runtime's own few change no figure. */
const FREE_BUFFER_COUNT = 32;
const BLOCK_BYTES = 512;
/** A lent input is not the program's, even if the user deletes it meanwhile. */
const STREAM = new RegExp(`^(/memfd:${STREAM_NAME}|${LENT_PATH}( \\(deleted\\))?$)`);
const SHARED_MEMORY = /^\/(dev\/zero|SYSV)/;

export interface Held {
  /** Files that were deleted, or never had a name. */
  readonly fileBytes: number;
  /** Shared memory, which stays when its pages are dropped from a process, and pipes and sockets. */
  readonly memoryKiB: number;
}

/** Undefined for what has gone meanwhile, or is not for the judge to see. */
function attempt<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export class Holdings {
  readonly #folder: string;
  /** By inode. Only root may ask for the size of what is mapped but no longer open. */
  readonly #knownBytes = new Map<number, number>();

  constructor(folder: string) {
    this.#folder = `${folder}/`;
  }

  /** Takes one live thread of each process. */
  sample(threads: readonly number[]): Held {
    const [files, shared] = [new Map<number, number>(), new Map<number, number>()];
    const buffers = new Map<string, number>();
    for (const thread of threads) {
      for (const descriptor of numberedEntries(`/proc/${thread}/fd`)) {
        const path = `/proc/${thread}/fd/${descriptor}`;
        const name = attempt(() => readlinkSync(path)) ?? '';
        if (name.startsWith('pipe:')) buffers.set(name, BUFFER_KIB.pipe);
        else if (name.startsWith('socket:')) buffers.set(name, BUFFER_KIB.socket);
        else if (!STREAM.test(name))
          this.#noteOpen(
            attempt(() => statSync(path)),
            files,
            buffers,
          );
      }
      for (const { name, range, inode, reachBytes } of mappings(thread)) {
        const isShared = SHARED_MEMORY.test(name);
        if (!isShared && !name.startsWith(this.#folder) && !this.#knownBytes.has(inode)) continue;
        const stats = attempt(() => statSync(`/proc/${thread}/map_files/${range}`));
        const guessBytes = Math.max(reachBytes, this.#knownBytes.get(inode) ?? 0);
        this.#knownBytes.set(inode, guessBytes);
        if (isShared) shared.set(inode, stats ? stats.blocks * BLOCK_BYTES : guessBytes);
        else if (!files.has(inode)) files.set(stats?.ino ?? inode, stats?.size ?? guessBytes);
      }
    }
    const bufferKiB = sum([...buffers.values()].slice(FREE_BUFFER_COUNT));
    return { fileBytes: sum([...files.values()]), memoryKiB: Math.ceil(sum([...shared.values()]) / KIB) + bufferKiB };
  }

  #noteOpen(stats: Stats | undefined, files: Map<number, number>, buffers: Map<string, number>): void {
    if (stats?.isFIFO()) buffers.set(`${stats.ino}`, BUFFER_KIB.pipe);
    if (!stats?.isFile()) return;
    this.#knownBytes.set(stats.ino, stats.size);
    if (stats.nlink === 0) files.set(stats.ino, stats.size);
  }
}
