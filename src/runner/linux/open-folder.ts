import { closeSync, openSync } from 'node:fs';
import { lseek, syscallOnDescriptor } from './libc.ts';
import { syscallNumber } from './syscall-numbers.ts';

/** What `.` and `..` take as struct linux_dirent64. Any other entry adds to it. */
const EMPTY_LISTING_BYTES = 48;
/** Room for those two and the longest name. */
const listing = new Uint8Array(512);

/** A folder that is kept open, to see after every run whether it is empty at a fraction of the cost of readdir. */
export class OpenFolder {
  readonly #descriptor: number;

  constructor(path: string) {
    this.#descriptor = openSync(path, 'r');
  }

  isEmpty(): boolean {
    lseek(this.#descriptor, 0, 0);
    return (
      syscallOnDescriptor(syscallNumber('getdents64'), this.#descriptor, listing, listing.length) ===
      EMPTY_LISTING_BYTES
    );
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
