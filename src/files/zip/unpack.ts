import type { WorkOptions } from '../../core/events.ts';
import { showAs } from '../../core/shown-path.ts';
import { temporaryFolder } from '../temporary-folder.ts';

export interface UnpackedZip {
  /** Where the content is, inside any folder that wrapped all of it. `shownPath` gives the zip's path for it. */
  readonly folder: string;
  remove(): void;
}

/** Unpacks a zip into a private temporary folder. A failure or an abort leaves nothing behind. */
export async function unpackZip(path: string, options: WorkOptions = {}): Promise<UnpackedZip> {
  const { extractZip } = await import('./extract.ts');
  const { folder: root, remove } = temporaryFolder('zip');
  try {
    const folder = await extractZip(path, root, options);
    const forget = showAs(folder, path);
    return {
      folder,
      remove: () => {
        forget();
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}
