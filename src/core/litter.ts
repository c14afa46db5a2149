const LITTER = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN)$/is;

/** Whether this is the name of a file or folder that an operating system adds on its own. */
export function isSystemLitter(name: string): boolean {
  return LITTER.test(name);
}
