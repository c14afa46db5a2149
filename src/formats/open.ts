import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { WorkOptions } from '../core/events.ts';
import type { Problem } from '../core/problem.ts';
import { unpackZip } from '../core/zip.ts';
import { loadProblem } from '../problems/load.ts';

async function openZip(path: string, options: WorkOptions): Promise<Problem> {
  const { folder, remove } = await unpackZip(path, options);
  try {
    const id = basename(path, extname(path));
    const problem = await loadProblem(folder);
    return { ...problem, id, title: problem.title === problem.id ? id : problem.title, zipPath: path, close: remove };
  } catch (error) {
    remove();
    throw error instanceof UsageError ? new UsageError(error.message.replaceAll(folder, () => path)) : error;
  }
}

/** A built-in problem, a problem folder or a zip of one. The caller calls its `close`, if it has one. */
export function openProblem(idOrPath: string, options: WorkOptions = {}): Promise<Problem> {
  const isZip = /\.zip$/i.test(idOrPath) && statSync(idOrPath, { throwIfNoEntry: false })?.isFile();
  return isZip ? openZip(idOrPath, options) : loadProblem(idOrPath);
}
