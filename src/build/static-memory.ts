import { KIB } from '../core/units.ts';

/** The magic number, then 64 bits and little-endian. */
const ELF_START = '\x7fELF\x02\x01';
const [HEADER_BYTES, SEGMENT_BYTES] = [64, 56];
const [PT_LOAD, PF_W] = [1, 2];
const [SECTION_BYTES, IMAGE_SCN_MEM_WRITE] = [40, 0x80000000];

function elfDataBytes(elf: Buffer): number | undefined {
  const start = Number(elf.readBigUInt64LE(32));
  const end = start + elf.readUInt16LE(56) * SEGMENT_BYTES;
  if (end > elf.length) return undefined;
  let bytes = 0;
  for (let segment = start; segment < end; segment += SEGMENT_BYTES) {
    const isData = elf.readUInt32LE(segment) === PT_LOAD && elf.readUInt32LE(segment + 4) & PF_W;
    if (isData) bytes += Number(elf.readBigUInt64LE(segment + 40));
  }
  return bytes;
}

function exeDataBytes(exe: Buffer): number | undefined {
  const header = exe.readUInt32LE(60);
  if (exe.toString('latin1', header, header + 4) !== 'PE\0\0' || header + 24 > exe.length) return undefined;
  const start = header + 24 + exe.readUInt16LE(header + 20);
  const end = start + exe.readUInt16LE(header + 6) * SECTION_BYTES;
  if (end > exe.length) return undefined;
  let bytes = 0;
  for (let section = start; section < end; section += SECTION_BYTES) {
    if (exe.readUInt32LE(section + 36) & IMAGE_SCN_MEM_WRITE) bytes += exe.readUInt32LE(section + 8);
  }
  return bytes;
}

/** The size of an executable's global variables, touched or not. Undefined unless it is 64-bit ELF or for Windows. */
export function staticMemoryKiB(executable: Uint8Array | undefined): number | undefined {
  if (!executable || executable.length < HEADER_BYTES) return undefined;
  const file = Buffer.from(executable.buffer, executable.byteOffset, executable.length);
  const start = file.toString('latin1', 0, ELF_START.length);
  const bytes = start === ELF_START ? elfDataBytes(file) : start.startsWith('MZ') ? exeDataBytes(file) : undefined;
  return bytes && Math.ceil(bytes / KIB);
}
