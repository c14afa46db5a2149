import { kernel32 } from './kernel32.ts';

const MAX_PATH_CHARACTERS = 32_768;

let shorten: ((path: string, into: Buffer, characters: number) => number) | undefined;

/**
 * A name for an existing path that GCC, Java and the like can use on Windows. They read names in the system's code
 * page, which may lack the letters of the user's own name, and some builds of GCC cannot link from a folder with a
 * space. So such a folder goes by its 8.3 name, if it has one.
 */
export function asciiPath(path: string): string {
  const [, start, rest] = (process.platform === 'win32' && /^(.*[^!-~][^\\/]*)(.*)$/.exec(path)) || [];
  if (!start) return path;
  try {
    shorten ??= kernel32('uint32_t __stdcall GetShortPathNameW(str16, void *, uint32_t)');
  } catch {
    return path;
  }
  const name = Buffer.alloc(2 * MAX_PATH_CHARACTERS);
  const length = shorten(start, name, MAX_PATH_CHARACTERS);
  return length > 0 ? name.toString('utf16le', 0, 2 * length) + rest : path;
}
