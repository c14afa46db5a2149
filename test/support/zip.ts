import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { folderWith } from './files.ts';

function fields(...values: [bytes: number, value: number][]) {
  return values.map(([bytes, value]) => {
    const field = Buffer.alloc(bytes);
    field.writeUIntLE(value, 0, bytes);
    return field;
  });
}

/** The path of a new `tests.zip`. Any field of an entry can be set, also to a value that no archiver would write. */
export function zipWith(entries) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const entry of entries) {
    const [name, content] = [Buffer.from(entry.name), Buffer.from(entry.content ?? '')];
    const { method = 8, flags = 0, mode = 0o100644, crc = crc32(content), size = content.length } = entry;
    const packed = entry.packed ?? (method === 8 ? deflateRawSync(content) : content);
    const shared = fields([2, 20], [2, flags], [2, method], [4, 0], [4, crc], [4, packed.length], [4, size]);
    shared.push(...fields([2, name.length], [2, 0]));
    const local = Buffer.concat([...fields([4, 0x04034b50]), ...shared, name, packed]);
    directory.push(
      ...fields([4, 0x02014b50], [2, 0x314]),
      ...shared,
      ...fields([6, 0], [2, 0], [2, mode], [4, offset]),
      name,
    );
    body.push(local);
    offset += local.length;
  }
  const central = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, central.length],
    [4, offset],
    [2, 0],
  );
  const path = join(folderWith(), 'tests.zip');
  writeFileSync(path, Buffer.concat([...body, central, ...end]));
  return path;
}
