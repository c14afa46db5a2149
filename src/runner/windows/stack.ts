// On Windows a program's stack is fixed by a number in its header: 1 or 2 MiB, unless the linker was told otherwise.
import { GIB, KIB, MIB } from '../../core/units.ts';

const HEADER_POINTER = 0x3c;
/** From the start of the PE header. */
const [CHARACTERISTICS, MAGIC, STACK_RESERVE] = [22, 24, 96];
const [MAGIC_32, MAGIC_64] = [0x10b, 0x20b];
const LARGE_ADDRESS_AWARE = 0x20;
/** Every thread reserves as much, also the few that Windows starts itself, and 4 GiB must hold them all. */
const MAX_32_BIT_BYTES = 512 * MIB;

/**
 * A copy of an executable whose stack can fill the memory limit. Undefined for any other file. Reserving costs nothing,
 * so the stack is made far larger: an endless recursion is then stopped for its memory before it overflows, which
 * matters under Wine, where an overflow ends the program with status 0.
 */
export function withStack(executable: Uint8Array, memoryKiB: number): Buffer | undefined {
  const copy = Buffer.from(executable);
  if (copy.length < HEADER_POINTER + 4 || copy.toString('latin1', 0, 2) !== 'MZ') return undefined;
  const header = copy.subarray(copy.readUInt32LE(HEADER_POINTER));
  if (header.length < STACK_RESERVE + 8 || header.toString('latin1', 0, 4) !== 'PE\0\0') return undefined;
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
