/** Stands for a byte where the file has ended. */
export const END = -1;
export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;

/** A space, tab, line feed, vertical tab, form feed or carriage return, as in C's `isspace`. */
export function isWhitespace(byte: number): boolean {
  return byte === SPACE || (byte >= TAB && byte <= CR);
}

export function endsToken(byte: number): boolean {
  return byte === END || isWhitespace(byte);
}

export function toLowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

/** What may trail a line without counting. */
export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB || byte === CR;
}
