// The editors that contestants use on Windows bring a MinGW, and do not put it on PATH.
import { dirname, isAbsolute, join } from 'node:path';

/** The folders that hold tools, below a drive or its Program Files. Those that tend to be newer come first. */
const USUAL_FOLDERS = [
  ...['msys64/ucrt64', 'msys64/mingw64', 'mingw64', 'RedPanda-Cpp/mingw64', 'CodeBlocks/MinGW', 'TDM-GCC-64'],
  ...['Embarcadero/Dev-Cpp/TDM-GCC-64', 'Dev-Cpp/MinGW64', 'Dev-Cpp/MinGW32', 'MinGW', 'Git'],
];
const MAX_LEMON_COMPILERS = 16;
const MAX_PATH_BYTES = 4096;
const [CURRENT_USER, LOCAL_MACHINE] = [0x80000001 | 0, 0x80000002 | 0];
const RRF_RT_REG_SZ = 2;

type ReadText = (root: number, key: string, name: string) => string[];

/** The function gives the value, or nothing. */
async function registry(): Promise<ReadText> {
  const { default: koffi } = await import('koffi');
  const getValue = koffi
    .load('advapi32.dll')
    .func('long __stdcall RegGetValueW(intptr_t, str16, str16, uint32_t, void *, void *, void *)');
  return (root, key, name) => {
    const text = Buffer.alloc(MAX_PATH_BYTES);
    const status = getValue(root, `Software\\${key}`, name, RRF_RT_REG_SZ, null, text, Uint32Array.of(text.length));
    return status === 0 ? [text.toString('utf16le').split('\0')[0].replaceAll('"', '')] : [];
  };
}

/** What LemonLime's user has chosen, and where the installers of Code::Blocks and Dev-C++ have been sent. */
function recordedFolders(read: ReadText): string[] {
  const lemon = Array.from({ length: MAX_LEMON_COMPILERS }, (_, index) =>
    read(CURRENT_USER, `LemonLime\\lemon\\v1.2\\CompilerSettings\\${index + 1}`, 'CompilerLocation'),
  );
  const devCpp = ['', 'WOW6432Node\\'].flatMap((view) =>
    read(LOCAL_MACHINE, `${view}Microsoft\\Windows\\CurrentVersion\\Uninstall\\Dev-C++`, 'UninstallString'),
  );
  return [
    ...lemon.flat().map((compiler) => dirname(compiler)),
    ...read(CURRENT_USER, 'CodeBlocks', 'Path').map((folder) => join(folder, 'MinGW', 'bin')),
    ...devCpp.flatMap((file) => ['TDM-GCC-64', 'MinGW64', 'MinGW32'].map((name) => join(dirname(file), name, 'bin'))),
  ];
}

export async function installedFolders(): Promise<string[]> {
  const drives = [process.env.SystemDrive ?? 'C:', 'D:'];
  const roots = drives.flatMap((drive) =>
    ['', 'Program Files', 'Program Files (x86)'].map((name) => `${drive}\\${name}`),
  );
  // Without koffi, the usual folders still serve.
  const recorded = await registry().then(recordedFolders, () => []);
  const usual = USUAL_FOLDERS.flatMap((folder) => roots.map((root) => join(root, folder, 'bin')));
  return [...recorded.filter((folder) => isAbsolute(folder)), ...usual];
}
