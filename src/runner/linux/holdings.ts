// What a run holds that is neither resident in a process nor named in its folder.
import { readlinkSync, type Stats, statfsSync, statSync } from 'node:fs';
import { sum } from '../../core/numbers.ts';
import { KIB } from '../../core/units.ts';
import { TMP } from './file-tree.ts';
import { LENT_PATH } from './lent-input.ts';
import { STREAM_NAME } from './memory-file.ts';
import { mappings, numberedEntries } from './proc.ts';

/** What the kernel keeps for one when it is full. A confined program cannot enlarge either. */
const BUFFER_KIB = { pipe: 64, socket: 256 };
/** So that a runtime's own few change no figure. */
const FREE_BUFFER_COUNT = 32;
const BLOCK_BYTES = 512;
/** Far more than a tree needs for itself. Each further one counts as a block, so that empty files are not free. */
const FREE_ENTRY_COUNT = 10_000;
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

/** The file system in memory that bubblewrap gives a run for its /tmp. */
function ownTmp(thread: number): { device: number; usedBytes: number } | undefined {
  const root = `/proc/${thread}/root`;
  const device = statSync(root + TMP).dev;
  if (device === statSync(`${root}/`).dev || device === attempt(() => statSync(TMP).dev)) return undefined;
  const { blocks, bfree, bsize, files, ffree } = statfsSync(root + TMP);
  return { device, usedBytes: (blocks - bfree + Math.max(0, files - ffree - FREE_ENTRY_COUNT)) * bsize };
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
    const tmp = threads.map((thread) => attempt(() => ownTmp(thread))).find((found) => found);
    for (const thread of threads) {
      for (const descriptor of numberedEntries(`/proc/${thread}/fd`)) {
        const path = `/proc/${thread}/fd/${descriptor}`;
        const name = attempt(() => readlinkSync(path)) ?? '';
        if (name.startsWith('pipe:')) buffers.set(name, BUFFER_KIB.pipe);
        else if (name.startsWith('socket:')) buffers.set(name, BUFFER_KIB.socket);
        else if (!STREAM.test(name)) {
          const stats = attempt(() => statSync(path));
          if (stats && (stats.isFIFO() || stats.dev !== tmp?.device)) this.#noteOpen(stats, files, buffers);
        }
      }
      for (const { name, range, inode, reachBytes } of mappings(thread)) {
        const isShared = SHARED_MEMORY.test(name);
        // The kernel names a file that never had a name by its inode.
        const isOwn = name.startsWith(this.#folder) || (!tmp && name.startsWith(`${TMP}/#`));
        if (!isShared && !isOwn && !this.#knownBytes.has(inode)) continue;
        const stats = attempt(() => statSync(`/proc/${thread}/map_files/${range}`));
        const guessBytes = Math.max(reachBytes, this.#knownBytes.get(inode) ?? 0);
        this.#knownBytes.set(inode, guessBytes);
        if (isShared) shared.set(inode, stats ? stats.blocks * BLOCK_BYTES : guessBytes);
        else if (!files.has(inode)) files.set(stats?.ino ?? inode, stats?.size ?? guessBytes);
      }
    }
    const bufferKiB = sum([...buffers.values()].slice(FREE_BUFFER_COUNT));
    const fileBytes = sum([...files.values()]) + (tmp?.usedBytes ?? 0);
    return { fileBytes, memoryKiB: Math.ceil(sum([...shared.values()]) / KIB) + bufferKiB };
  }

  #noteOpen(stats: Stats, files: Map<number, number>, buffers: Map<string, number>): void {
    if (stats.isFIFO()) buffers.set(`${stats.ino}`, BUFFER_KIB.pipe);
    if (!stats.isFile()) return;
    this.#knownBytes.set(stats.ino, stats.size);
    if (stats.nlink === 0) files.set(stats.ino, stats.size);
  }
}
