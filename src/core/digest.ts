import { createHash } from 'node:crypto';
import type { ByteSource } from './bytes.ts';

/** A SHA-256, in hexadecimal, of some JSON-like settings and any number of files. */
export function digestOf(settings: unknown, contents: Iterable<ByteSource> = []): string {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const content of contents) {
    let sizeBytes = 0;
    for (const chunk of content) {
      hash.update(chunk);
      sizeBytes += chunk.length;
    }
    // Marks where one file ends and the next begins.
    hash.update(`\0${sizeBytes}\0`);
  }
  return hash.digest('hex');
}

/** The plain SHA-256 of one file, as stored manifests and `sha256sum` give it. */
export function sha256Of(content: ByteSource): string {
  const hash = createHash('sha256');
  for (const chunk of content) hash.update(chunk);
  return hash.digest('hex');
}
