/** `content` in chunks of the given sizes, over and over. Like a file's, each chunk overwrites the one before. */
export function inChunks(content: string | Uint8Array, sizes: number[]) {
  const bytes = Buffer.from(content);
  return {
    *[Symbol.iterator]() {
      const reused = Buffer.alloc(Math.max(...sizes));
      for (let start = 0, turn = 0; start < bytes.length; turn++) {
        const length = bytes.copy(reused.fill('?'), 0, start, start + sizes[turn % sizes.length]);
        start += length;
        yield reused.subarray(0, length);
      }
    },
  };
}
