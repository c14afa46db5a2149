import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import { isFolder } from '../files/paths.ts';
import { installedFolders } from './windows-places.ts';

/**
 * The PATH for a Windows executable that was built elsewhere. It runs as a copy, and must still find its DLLs: MinGW's,
 * and for the user's own program those beside it. A stranger's is not told where it came from.
 */
export async function dllPath(executable: string, isOwn: boolean): Promise<string> {
  const usual = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const installed = (await installedFolders()).filter(isFolder);
  return [...(isOwn ? [dirname(resolve(executable))] : []), ...usual, ...installed].join(delimiter);
}
