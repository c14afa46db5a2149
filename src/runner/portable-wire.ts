import type { Readable, Writable } from 'node:stream';
import type { Wire } from './runner.ts';

/** Joins a child's pipes to a wire. Once the child has exited, the function that it returns passes on what is left. */
export function connectWire(wire: Wire, stdin?: Writable | null, stdout?: Readable | null): () => Promise<void> {
  let hasExited = false;
  const closed = new Promise((resolve) => (stdout ? stdout.on('error', () => {}).once('close', resolve) : resolve(0)));
  // A program may stop reading whenever it likes.
  if (stdin) wire.input.pipe(stdin.on('error', () => {}));
  stdout?.on('data', (chunk: Buffer) => {
    if (!wire.output.write(chunk) && !hasExited) stdout.pause();
  });
  stdout?.on('end', () => wire.onOutputEnd());
  wire.output.on('drain', () => stdout?.resume());
  return async () => {
    hasExited = true;
    if (stdin) wire.input.unpipe(stdin.destroy());
    stdout?.resume();
    await closed;
  };
}
