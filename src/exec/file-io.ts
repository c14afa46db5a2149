import { join } from 'node:path';
import type { BuiltProgram } from '../build/builder.ts';
import type { ByteSource } from '../core/bytes.ts';
import type { FileIo } from '../core/file-io.ts';
import { leftFile } from '../runner/files.ts';
import type { Execution, Job } from './executor.ts';

/** Puts an input where the program is to find it. */
export function inputThrough({ input: name, orStreams }: FileIo, input: ByteSource): Pick<Job, 'input' | 'files'> {
  return name === undefined ? { input } : { input: orStreams ? input : [], files: new Map([[name, input]]) };
}

/** Undefined where the program had to write a file, and did not. */
export function outputThrough({ output, orStreams }: FileIo, { run, folder }: Execution): ByteSource | undefined {
  if (output === undefined) return run.stdout;
  return leftFile(join(folder, output)) ?? (orStreams ? run.stdout : undefined);
}

/** The files that every run of this program finds in its working folder. */
export function workFilesOf({ workFiles = new Map() }: BuiltProgram): Map<string, ByteSource> {
  return new Map(Array.from(workFiles, ([name, bytes]) => [name, [bytes]]));
}
