// On Windows a file can be opened to the exclusion of all others. Node.js can do that too, but it has only 8,192
// descriptors there, and a class may have more answers. Handles come by the million.
import { toNamespacedPath } from 'node:path';
import { kernel32 } from './kernel32.ts';

const [GENERIC_READ, NO_SHARING, OPEN_EXISTING, FILE_BEGIN, INVALID_HANDLE] = [0x8000_0000, 0, 3, 0, -1];

export interface LockedFile {
  /** Returns the number of bytes. */
  read(into: Buffer, position: number): number;
  close(): void;
}

const bindCalls = () => ({
  open: kernel32('intptr_t __stdcall CreateFileW(str16, uint32_t, uint32_t, void *, uint32_t, uint32_t, void *)'),
  seek: kernel32('int __stdcall SetFilePointerEx(intptr_t, int64_t, void *, uint32_t)'),
  read: kernel32('int __stdcall ReadFile(intptr_t, void *, uint32_t, void *, void *)'),
  close: kernel32('int __stdcall CloseHandle(intptr_t)'),
  lastError: kernel32('uint32_t __stdcall GetLastError()'),
});
let calls: ReturnType<typeof bindCalls> | undefined;

/** Throws if any program has the file open. */
export function lockFile(path: string): LockedFile {
  calls ??= bindCalls();
  const { open, seek, read, close, lastError } = calls;
  const failure = (): Error => new Error(`Windows gave error ${lastError()}`);
  const handle = open(toNamespacedPath(path), GENERIC_READ, NO_SHARING, null, OPEN_EXISTING, 0, null);
  if (handle === INVALID_HANDLE) throw failure();
  return {
    read(into, position) {
      const count = new Uint32Array(1);
      if (!seek(handle, position, null, FILE_BEGIN) || !read(handle, into, into.length, count, null)) throw failure();
      return count[0];
    },
    close: () => void close(handle),
  };
}
