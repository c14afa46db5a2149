// Where tools are looked for: on PATH, and where a system's users have them without knowing it.
import { readdirSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import which from 'which';
import { isFolder } from '../files/paths.ts';

const HOMEBREW_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];
/** These start Linux under WSL, where no file of ours is in its place. */
const WSL_LAUNCHER = /\\(System32|WindowsApps)\\bash\.exe$/i;

function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).map((folder) => folder.replaceAll('"', ''));
}

/** Folder by folder, since on Windows `which` would start with the current one, which may be a stranger's. */
function matchesIn(folders: readonly string[], name: string): string[] {
  const paths = /[\\/]/.test(name) ? [resolve(name)] : folders.map((folder) => resolve(folder, name));
  return paths.flatMap((path) => which.sync(path, { nothrow: true }) ?? []).filter((path) => !WSL_LAUNCHER.test(path));
}

/** On macOS `g++` is Clang, and Homebrew's GCC has its version in its name. The newest comes first. */
function homebrewCompilers(folders: readonly string[]): string[] {
  const names = folders.filter(isFolder).flatMap((folder) => readdirSync(folder));
  return names.filter((name) => /^g\+\+-\d+$/.test(name)).sort((a, b) => Number(b.slice(4)) - Number(a.slice(4)));
}

/** Each file that may be the tool, best first, with the later ones of its name. */
export async function* toolCandidates(
  names: readonly string[],
  platform: string = process.platform,
): AsyncGenerator<string[]> {
  const searches = [{ names, folders: pathFolders().filter((folder) => platform !== 'win32' || isAbsolute(folder)) }];
  if (platform === 'darwin' && names[0] === 'g++') {
    const folders = [...pathFolders(), ...HOMEBREW_FOLDERS];
    searches.unshift({ names: homebrewCompilers(folders), folders });
  }
  function* found(search: (typeof searches)[number]): Generator<string[]> {
    for (const name of search.names) {
      const matches = matchesIn(search.folders, name);
      for (const index of matches.keys()) yield matches.slice(index);
    }
  }
  for (const search of searches) yield* found(search);
  if (platform !== 'win32') return;
  const { installedFolders } = await import('./windows-places.ts');
  yield* found({ names, folders: await installedFolders() });
}
