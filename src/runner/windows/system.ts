import { join, parse } from 'node:path';
import { GetSystemWindowsDirectoryW, TEXT_LETTERS, textFrom } from './win32.ts';

let folder: string | undefined;
const windowsFolder = (): string => (folder ??= textFrom((memory) => GetSystemWindowsDirectoryW(memory, TEXT_LETTERS)));

export const systemProgram = (name: string): string => join(windowsFolder(), 'System32', name);

/** What the system's own libraries expect in an environment, with `home` for all that is the user's. */
export function systemVariables(home: string): Record<string, string> {
  return {
    SystemRoot: windowsFolder(),
    SystemDrive: parse(windowsFolder()).root.slice(0, 2),
    windir: windowsFolder(),
    ComSpec: systemProgram('cmd.exe'),
    PATHEXT: '.COM;.EXE;.BAT;.CMD',
    TEMP: home,
    TMP: home,
    USERPROFILE: home,
    // Otherwise an old MinGW prints 1e+005.
    PRINTF_EXPONENT_DIGITS: '2',
  };
}
