// Earlier results, by all that decides them. A file holds one program's results, and starts with a digest of its name
// and the rest. So a file that is damaged, or cannot be read or written, only costs time.

import { mkdirSync } from 'node:fs';
import { arch, cpus } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import type { ByteSource } from '../core/bytes.ts';
import { digestOf, sha256Of } from '../core/digest.ts';
import { KIB, MIB } from '../core/units.ts';
import { entryOf, evictLeastRecent, readEntry, unlessRefused } from '../files/cache-entries.ts';
import { fileBytes } from '../files/file-bytes.ts';
import { cachePath, packagePath } from '../files/paths.ts';
import type { Reuse } from '../report/schema/common.ts';

const MAX_CACHE_BYTES = 512 * MIB;
/** What a small file takes on disk. */
const BLOCK_BYTES = 4 * KIB;
const MAX_HELD_BYTES = 16 * MIB;
const IN_OWN_FILE = true;
/** How many results that a call did not ask for stay in a file. They serve other shards, and tests that come back. */
const MAX_IDLE_RESULTS = 10_000;

/** One result, as its maker describes it. */
export interface Wanted<Value> {
  /** Names the program and all that its runs share. */
  readonly program: string;
  /** The rest of what decides the result. */
  readonly settings: unknown;
  readonly contents: readonly ByteSource[];
  readonly isLasting?: (value: Value) => boolean;
}

interface Shelf {
  readonly earlier: Map<string, unknown>;
  readonly used: Map<string, unknown>;
  hasNews: boolean;
}

/** The cache as one call sees it. What the call adds is stored for good by `close`. */
export class ResultCache {
  readonly #folder = cachePath('results');
  /** Another release may judge otherwise, and another processor takes other times. */
  readonly #judge = digestOf([arch(), cpus()[0]?.model], [fileBytes(packagePath('dist', 'bin', 'main.cjs'))]);
  readonly #maxBytes: number;
  readonly #shelves = new Map<string, Shelf>();
  readonly #digests = new WeakMap<ByteSource, string>();
  readonly #repeats = new Map<string, number>();
  #writtenBytes = 0;
  #heldBytes = 0;
  #reusedCount = 0;
  #wantedCount = 0;

  constructor(maxBytes: number = MAX_CACHE_BYTES) {
    this.#maxBytes = maxBytes;
  }

  get reuse(): Reuse {
    return { reused: this.#reusedCount, total: this.#wantedCount };
  }

  has(wanted: Omit<Wanted<unknown>, 'isLasting'>): boolean {
    return this.#shelfOf(wanted.program).earlier.has(this.#keyOf(wanted));
  }

  /** The earlier result, or else the one that `run` gives. `isCounted` says whether it shows in `reuse`. */
  async result<Value>(wanted: Wanted<Value>, run: () => Promise<Value>, isCounted: boolean = true): Promise<Value> {
    const { isKnown, earlier, keep } = this.#placeOf(wanted);
    if (isCounted) this.#count(isKnown);
    return keep(isKnown ? earlier : await run());
  }

  /** The same for what is worked out here and now, with no run. */
  value<Value>(wanted: Wanted<Value>, workOut: () => Value): Value {
    const { isKnown, earlier, keep } = this.#placeOf(wanted);
    return keep(isKnown ? earlier : workOut());
  }

  /** The same for all that a program prints. A large output is not held until the call ends, and gets a file of its own. */
  async output(wanted: Wanted<Buffer>, run: () => Promise<Buffer>): Promise<Buffer> {
    const call = this.#keyOf(wanted);
    // A generator that takes no seed may be listed several times, for as many different inputs.
    const repeat = (this.#repeats.get(call) ?? 0) + 1;
    this.#repeats.set(call, repeat);
    const key = `${call} ${repeat}`;
    const shelf = this.#shelfOf(wanted.program);
    const held = shelf.earlier.get(key);
    const earlier =
      typeof held === 'string' ? Buffer.from(held, 'latin1') : held === IN_OWN_FILE ? this.#read(key) : undefined;
    this.#count(earlier !== undefined);
    const bytes = earlier ?? (await run());
    shelf.used.set(key, earlier ? held : this.#stored(key, bytes));
    shelf.hasNews ||= !earlier;
    return bytes;
  }

  /** A test's files are read once, however many programs run on them. */
  sha256Of(content: ByteSource): string {
    const digest = this.#digests.get(content) ?? sha256Of(content);
    this.#digests.set(content, digest);
    return digest;
  }

  close(): void {
    for (const [program, { earlier, used, hasNews }] of this.#shelves) {
      if (!hasNews) continue;
      const idle = [...earlier].filter(([key]) => !used.has(key)).slice(0, MAX_IDLE_RESULTS);
      this.#write(program, serialize(new Map([...used, ...idle])));
    }
    this.#shelves.clear();
    if (this.#writtenBytes === 0) return;
    unlessRefused(() =>
      evictLeastRecent(this.#folder, this.#maxBytes, ({ sizeBytes }) => Math.max(sizeBytes, BLOCK_BYTES)),
    );
  }

  /** What stands for an output among its program's results. A file for each small one would cost more than the run. */
  #stored(key: string, output: Buffer): string | typeof IN_OWN_FILE {
    if (output.length <= BLOCK_BYTES && this.#heldBytes < MAX_HELD_BYTES) {
      this.#heldBytes += output.length;
      return output.toString('latin1');
    }
    // More would only push out what this call has just stored.
    if (this.#writtenBytes + output.length <= this.#maxBytes) this.#write(key, output);
    return IN_OWN_FILE;
  }

  #count(isReused: boolean): void {
    this.#wantedCount++;
    this.#reusedCount += Number(isReused);
  }

  #keyOf({ program, settings, contents }: Omit<Wanted<unknown>, 'isLasting'>): string {
    return digestOf([program, settings, contents.map((content) => this.sha256Of(content))]);
  }

  #placeOf<Value>(wanted: Wanted<Value>): { isKnown: boolean; earlier: Value; keep: (value: Value) => Value } {
    const { program, isLasting = (): boolean => true } = wanted;
    const shelf = this.#shelfOf(program);
    const key = this.#keyOf(wanted);
    const isKnown = shelf.earlier.has(key);
    const keep = (value: Value): Value => {
      if (!isKnown && !isLasting(value)) return value;
      shelf.used.set(key, value);
      shelf.hasNews ||= !isKnown;
      return value;
    };
    return { isKnown, earlier: shelf.earlier.get(key) as Value, keep };
  }

  #shelfOf(program: string): Shelf {
    const known = this.#shelves.get(program);
    if (known) return known;
    const stored = this.#read(program);
    const shelf = { earlier: stored ? deserialize(stored) : new Map(), used: new Map(), hasNews: false };
    this.#shelves.set(program, shelf);
    return shelf;
  }

  #read(key: string): Buffer | undefined {
    return readEntry(this.#folder, digestOf([this.#judge, key]));
  }

  #write(key: string, content: Buffer): void {
    const name = digestOf([this.#judge, key]);
    this.#writtenBytes += Math.max(content.length, BLOCK_BYTES);
    unlessRefused(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileAtomic.sync(join(this.#folder, name), entryOf(name, content), { fsync: false });
    });
  }
}
