// On Windows a program's stack is fixed by a number in its header: 1 or 2 MiB, unless the linker was told otherwise.
import { GIB, KIB, MIB } from '../../core/units.ts';

const HEADER_POINTER = 0x3c;
/** From the start of the PE header. */
const [CHARACTERISTICS, MAGIC, IMAGE_SIZE, STACK_RESERVE] = [22, 24, 80, 96];
const [MAGIC_32, MAGIC_64] = [0x10b, 0x20b];
const LARGE_ADDRESS_AWARE = 0x20;
/** Every thread reserves as much, also the few that Windows starts itself, and 4 GiB must hold them all. */
const MAX_32_BIT_BYTES = 512 * MIB;

function headerOf(file: Buffer): Buffer | undefined {
  if (file.length < HEADER_POINTER + 4 || file.toString('latin1', 0, 2) !== 'MZ') return undefined;
  const header = file.subarray(file.readUInt32LE(HEADER_POINTER));
  return header.length >= STACK_RESERVE + 8 && header.toString('latin1', 0, 4) === 'PE\0\0' ? header : undefined;
}

/** What Windows must find room for before it starts an executable: the code, and every global array. */
export function imageBytes(executable: Uint8Array): number {
  return headerOf(Buffer.from(executable))?.readUInt32LE(IMAGE_SIZE) ?? 0;
}

/**
 * A copy of an executable whose stack can fill the memory limit. Undefined for any other file. Reserving costs nothing,
 * so the stack is made far larger: an endless recursion is then stopped for its memory before it overflows, which
 * matters under Wine, where an overflow ends the program with status 0.
 */
export function withStack(executable: Uint8Array, memoryKiB: number): Buffer | undefined {
  const copy = Buffer.from(executable);
  const header = headerOf(copy);
  if (!header) return undefined;
  const limitBytes = Math.ceil((memoryKiB * KIB) / MIB) * MIB;
  const magic = header.readUInt16LE(MAGIC);
  if (magic === MAGIC_64) {
    const bytes = Math.max(limitBytes + GIB, Number(header.readBigUInt64LE(STACK_RESERVE)));
    header.writeBigUInt64LE(BigInt(Math.min(bytes, Number.MAX_SAFE_INTEGER)), STACK_RESERVE);
  } else if (magic === MAGIC_32) {
    const bytes = Math.max(Math.min(limitBytes, MAX_32_BIT_BYTES), header.readUInt32LE(STACK_RESERVE));
    header.writeUInt32LE(bytes, STACK_RESERVE);
  } else return undefined;
  // Without this flag, the stack and all else must fit in 2 GiB.
  header.writeUInt16LE(header.readUInt16LE(CHARACTERISTICS) | LARGE_ADDRESS_AWARE, CHARACTERISTICS);
  return copy;
}
