// Flags that make a program behave under MinGW as it does under GCC on Linux.
import { basename } from 'node:path';

/** In a string: `long double`, the sizes of C99, and exponents, which Microsoft's library prints with three digits. */
const C99_FORMAT = /"[^"\n]{0,200}%[-+#\d.*]{0,9}(L[aefg]|(hh|[jzt])[diuxo]|l?[eg])/;

export function mingwFlags(source: Buffer, companions: readonly (readonly [string, Buffer])[]): string[] {
  // testlib would demand CRLF, and every input that a program gets from us has LF.
  const hasTestlib = companions.some(([name]) => basename(name) === 'testlib.h');
  // MinGW's own printf and scanf are slower, so only a program that needs them gets them.
  const needsC99 = C99_FORMAT.test(source.toString('latin1'));
  return [...(hasTestlib ? ['-DFOR_LINUX'] : []), ...(needsC99 ? ['-D__USE_MINGW_ANSI_STDIO=1'] : [])];
}
