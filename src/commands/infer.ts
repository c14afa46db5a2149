import { join } from 'node:path';
import { fileError, UsageError } from '../core/errors.ts';
import { WORK_OPTIONS, type WorkOptions } from '../core/events.ts';
import { type OptionNames, refuseUnknownOptions } from '../core/options.ts';
import { shownPath } from '../core/shown-path.ts';
import { cleanFile } from '../files/clean.ts';
import { isFolder, isZipName } from '../files/paths.ts';
import { listFiles } from '../files/walk.ts';
import { type UnpackedZip, unpackZip } from '../files/zip/unpack.ts';
import type { Sample } from '../inputs/format/infer/infer.ts';
import { parseTestFileName } from '../problem/tests/names.ts';

export interface InferOptions extends WorkOptions {
  /** Folders or zips of tests, or input files. */
  readonly tests: readonly string[];
}

const OPTION_NAMES: OptionNames<InferOptions> = { ...WORK_OPTIONS, tests: true };

/** Answers play no part, so an input needs none. */
function samplesIn(folder: string): Sample[] {
  const paths = listFiles(folder).filter(
    ({ path, isRegular }) => isRegular && parseTestFileName(path)?.role === 'input',
  );
  if (paths.length === 0) throw fileError(folder, 'no inputs here; name the files themselves');
  return paths.map(({ path }) => sampleAt(join(folder, path)));
}

function sampleAt(path: string): Sample {
  return { path, input: cleanFile(path) };
}

/** Drafts an input format from tests. */
export async function infer(options: InferOptions): Promise<string> {
  refuseUnknownOptions(options, OPTION_NAMES, 'infer');
  const paths = [options.tests ?? []].flat();
  if (paths.length === 0) throw new UsageError('name a folder of tests, or some input files');
  const [{ inferFormat }, { parseFormat }, { complaintAbout, NO_FINAL_LINE_END }] = await Promise.all([
    import('../inputs/format/infer/infer.ts'),
    import('../inputs/format/notation/parse.ts'),
    import('../inputs/format/text/read.ts'),
  ]);
  const zips: UnpackedZip[] = [];
  try {
    const samples: Sample[][] = [];
    for (const path of paths) {
      const zip = isZipName(path) ? await unpackZip(path, options) : undefined;
      if (zip) zips.push(zip);
      samples.push(zip || isFolder(path) ? samplesIn(zip?.folder ?? path) : [sampleAt(path)]);
    }
    const draft = inferFormat(samples.flat());
    const format = parseFormat(draft, 'the draft');
    for (const { path, input } of samples.flat()) {
      const complaint = complaintAbout(format, input);
      if (!complaint || complaint === NO_FINAL_LINE_END) continue;
      options.onEvent?.({
        type: 'notice',
        message: `A format is strict about spacing, and rejects ${shownPath(path)}: ${complaint}`,
      });
      break;
    }
    return draft;
  } finally {
    for (const { remove } of zips) remove();
  }
}
