import { closeSync, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorName } from 'node:util';
import { type ByteSource, descriptorBytes } from '../../core/bytes.ts';
import { JudgeError } from '../../core/errors.ts';
import { writeBytes } from '../files.ts';
import { connectWire } from '../portable-wire.ts';
import type { Wire } from '../runner.ts';
import { WIN } from './abi.ts';
import { checked, type Handle, handleOf, SetFilePointerEx, uvPipe } from './win32.ts';

/** libuv's flag for an end that the event loop can serve. A program needs the plain kind. */
const UV_NONBLOCK_PIPE = 0x40;

/** The standard streams of a box's runs. They stay open, since a virus scanner takes hold of a file when it is closed. */
export class StreamFiles {
  /** The judge's end of the input, and then the program's three. */
  readonly #descriptors: number[] = [];

  constructor(folder: string) {
    const files = [
      ['stdin', 'w'],
      ['stdin', 'r'],
      ['stdout', 'w+'],
      ['stderr', 'w+'],
    ];
    try {
      for (const [name, flags] of files) this.#descriptors.push(openSync(join(folder, name), flags));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Returns the handles for the next run. */
  reset(input: ByteSource): Handle[] {
    const [supply, ...own] = this.#descriptors;
    ftruncateSync(supply, writeBytes(supply, input));
    for (const descriptor of own.slice(1)) ftruncateSync(descriptor, 0);
    const handles = own.map((descriptor) => handleOf(descriptor));
    for (const handle of handles) checked('SetFilePointerEx', SetFilePointerEx(handle, 0, null, WIN.FILE_BEGIN));
    return handles;
  }

  /** The longer of the two outputs. */
  sizeBytes(): number {
    return Math.max(...this.#descriptors.slice(2).map((descriptor) => fstatSync(descriptor).size));
  }

  outputs(): { readonly stdout: ByteSource; readonly stderr: ByteSource } {
    const [stdout, stderr] = this.#descriptors.slice(2).map((file) => descriptorBytes(file, fstatSync(file).size));
    return { stdout, stderr };
  }

  close(): void {
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
  }
}

/** The end to read, and the end to write. */
function pipe(readFlags: number, writeFlags: number): Int32Array {
  const ends = new Int32Array(2);
  const status = uvPipe(ends, readFlags, writeFlags);
  if (status < 0) throw new JudgeError(`cannot make a pipe: ${getSystemErrorName(status)}`);
  return ends;
}

/** What takes the place of standard input and output in one interactive run. */
export class Pipes {
  readonly #input: Int32Array = pipe(0, UV_NONBLOCK_PIPE);
  readonly #output: Int32Array = pipe(UV_NONBLOCK_PIPE, 0);
  readonly handles: readonly Handle[] = [handleOf(this.#input[0]), handleOf(this.#output[1])];

  /** Once the program holds its ends. The function that it returns passes on what is left when the run is over. */
  connect(wire: Wire): () => Promise<void> {
    const { Socket } = process.getBuiltinModule('node:net');
    closeSync(this.#input[0]);
    closeSync(this.#output[1]);
    const stdin = new Socket({ fd: this.#input[1], readable: false, writable: true });
    return connectWire(wire, stdin, new Socket({ fd: this.#output[0], readable: true, writable: false }));
  }

  /** In place of `connect`. */
  discard(): void {
    for (const descriptor of [...this.#input, ...this.#output]) closeSync(descriptor);
  }
}
