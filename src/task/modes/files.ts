import { type FileIo, fileIoOf } from '../../core/file-io.ts';
import { inputThrough, outputThrough } from '../../exec/file-io.ts';
import type { TaskChecker } from '../checker.ts';
import type { Ruling } from '../referee.ts';
import type { TaskMode } from './mode.ts';
import { throughStreams } from './streams.ts';

/** The program reads a file, writes one, or both. */
export function throughFiles(io: FileIo, check: TaskChecker['check']): TaskMode['run'] {
  const missing: Ruling = { verdict: 'WA', message: `the program wrote no file ${io.output}` };
  return (executor, test, limits, inspect) =>
    executor.execute({ ...inputThrough(io, test.input), limits }, async (execution) => {
      const { run, fault } = execution;
      const output = outputThrough(io, execution);
      return inspect({ run, output, outcome: fault ?? (output ? await check(test, output) : missing) });
    });
}

export function throughFilesOrStreams(io: string | undefined, check: TaskChecker['check']): TaskMode['run'] {
  return io === undefined ? throughStreams(check) : throughFiles(fileIoOf(io), check);
}
