// Cygwin's runtime, which MSYS2 and Git Bash share, needs system-wide objects that Windows denies at low integrity.
// A program on it dies before `main`, which would be taken for its own fault. MSYS2's MinGW compilers do not use it.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const RUNTIMES = ['cygwin1.dll', 'msys-2.0.dll'];

export function runsOnCygwin(tool: string): boolean {
  // Git's bin\bash.exe only starts the one in usr\bin.
  return [tool, join(dirname(tool), '..', 'usr', 'bin', basename(tool))].some((path) =>
    RUNTIMES.some(
      (dll) => existsSync(join(dirname(path), dll)) && existsSync(path) && readFileSync(path).includes(dll),
    ),
  );
}
