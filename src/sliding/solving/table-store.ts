import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorMessage } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { sum } from '../../core/numbers.ts';
import { cachePath } from '../../files/paths.ts';
import type { Board } from '../board/board.ts';
import { formatShape } from '../board/notation.ts';
import { type Pattern, patternsFor, tableLength } from '../heuristics/patterns.ts';
import type { Method } from './methods.ts';

const CHECKSUM_BYTES = 32;

// A search without tables gets about as long as reading them would take, or a fifth as long as building them.
const NODES_BEFORE_READING = 300_000;
const NODES_BEFORE_BUILDING = 5_000_000;

/** By path. The memory is shared, so worker threads use it with no copy. */
const inMemory = new Map<string, Uint8Array>();

export interface TablePart {
  readonly pattern: Pattern;
  readonly table: Uint8Array;
}

/** The pattern tables of one goal, in memory and in the cache. A cache file is a SHA-256, then the tables. */
export class TableStore {
  readonly path: string;
  /** For messages. */
  readonly name: string;
  readonly #patterns: Pattern[];
  readonly #onEvent: WorkOptions['onEvent'];

  constructor(goal: Board, options: WorkOptions) {
    this.#patterns = patternsFor(goal);
    this.#onEvent = options.onEvent;
    this.name = `the ${formatShape(goal)} pattern tables`;
    this.path = cachePath('patterns', `${formatShape(goal)}-blank${this.#patterns[0].blankHome}-v1.bin`);
  }

  get isBuilt(): boolean {
    return inMemory.has(this.path) || existsSync(this.path);
  }

  /** The search to try before turning to the tables, unless they are at hand already. */
  firstAttempt(): Method | undefined {
    if (inMemory.has(this.path)) return undefined;
    const maxNodes = existsSync(this.path) ? NODES_BEFORE_READING : NODES_BEFORE_BUILDING;
    return { algorithm: 'idastar', heuristic: 'linear-conflict', maxNodes };
  }

  /** The tables, or undefined where they must be built. */
  find(): Uint8Array | undefined {
    if (inMemory.has(this.path) || !existsSync(this.path)) return inMemory.get(this.path);
    try {
      const file = readFileSync(this.path);
      const stored = file.subarray(CHECKSUM_BYTES);
      if (!this.#checksum(stored).equals(file.subarray(0, CHECKSUM_BYTES))) throw new Error('wrong checksum');
      const { tables } = this.allocate();
      tables.set(stored);
      inMemory.set(this.path, tables);
      return tables;
    } catch (error) {
      this.notify(`Rebuilding ${this.path}, which is damaged: ${errorMessage(error)}`);
      return undefined;
    }
  }

  /** Empty tables, and the part of them that each pattern fills. */
  allocate(): { tables: Uint8Array; parts: TablePart[] } {
    const length = sum(this.#patterns.map(tableLength));
    const tables = new Uint8Array(new SharedArrayBuffer(length));
    let end = 0;
    const parts = this.#patterns.map((pattern) => {
      end += tableLength(pattern);
      return { pattern, table: tables.subarray(end - tableLength(pattern), end) };
    });
    return { tables, parts };
  }

  save(tables: Uint8Array): void {
    inMemory.set(this.path, tables);
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      // The checksum catches what a power cut leaves, so there is no need to wait for the disk.
      writeFileAtomic.sync(this.path, Buffer.concat([this.#checksum(tables), tables]), { fsync: false });
    } catch (error) {
      this.notify(`Cannot keep ${this.name} for next time: ${errorMessage(error)}`);
    }
  }

  notify(message: string): void {
    this.#onEvent?.({ type: 'notice', message });
  }

  /** It covers the patterns too, so that tables made for others are never taken. */
  #checksum(tables: Uint8Array): Buffer {
    return createHash('sha256').update(JSON.stringify(this.#patterns)).update(tables).digest();
  }
}
