import type { Readable, Writable } from 'node:stream';
import type { Wire } from './runner.ts';

/** Joins a child's pipes to a wire. The function that it returns is for when the child has exited. */
export function connectWire(wire: Wire, stdin: Writable | null, stdout: Readable | null): () => void {
  let hasExited = false;
  // A program may stop reading whenever it likes.
  if (stdin) wire.input.pipe(stdin.on('error', () => {}));
  stdout?.on('data', (chunk: Buffer) => {
    if (!wire.output.write(chunk) && !hasExited) stdout.pause();
  });
  stdout?.on('end', () => wire.onOutputEnd());
  wire.output.on('drain', () => stdout?.resume());
  return () => {
    hasExited = true;
    stdout?.resume();
  };
}
