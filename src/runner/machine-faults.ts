// Failures that come from the machine. They end the work with an error, and never become a program's verdict.
// A program chooses its own last words, so those only count where the machine is in fact short of what they name.

import { tmpdir } from 'node:os';
import { errorCode, UsageError } from '../core/errors.ts';
import { ends } from '../core/preview.ts';
import { formatDuration, formatSize, KIB, MIB } from '../core/units.ts';
import { diskFull, isDiskFull } from '../files/temporary-folder.ts';
import type { Backend, Ending } from './backend.ts';
import { maxTasks } from './broken-limit.ts';
import type { Command, RunRequest } from './runner.ts';
import { freeBytes } from './scratch.ts';
import { MAX_OPEN_FILES } from './ulimits.ts';

const LAST_WORDS_BYTES = 16 * KIB;
const NEARLY_FULL_BYTES = 16 * MIB;
/** The kernel holds a process to its CPU limit by a coarser clock than the one that it reports. */
const CPU_CLOCK_SHARE = 0.8;

const NO_SPACE = /no space left|not enough space/i;
const NO_MEMORY = /bad_alloc|allocat|reserve|out of memory|MemoryError|failed to map|memory exhausted/i;
const NO_TASKS =
  /temporarily unavailable|EAGAIN|(cannot|can't) (v?fork|start new thread)|create (a |new |native )*(OS )?thread/i;

const NO_SIGNAL = /kill[\s\S]{0,200}(not permitted|EPERM)/;

function tooLow(what: string, flag: string, shown: string | number): UsageError {
  return new UsageError(
    `the hard limit on ${what} is ${shown} here (ulimit -H -${flag}), and a program needed more: raise it, or judge from another shell`,
  );
}

/** For an error from the judge's own work on a box. */
export function explained(error: unknown): unknown {
  if (isDiskFull(error)) return diskFull();
  if (errorCode(error) !== 'EFBIG') return error;
  return new UsageError('a test or a program is larger than the limit on the size of files here (ulimit -f): raise it');
}

/** Why a run that the judge did not stop for a limit of its own may have failed, if the machine is to blame. */
export function machineFault(
  { hardLimits: hard, streamsAreOnDisk, refusesSignals }: Backend,
  { limits, writable = [] }: Command,
  request: RunRequest,
  ending: Ending,
): Error | undefined {
  const { exitCode, signal, cpuMs } = ending;
  const isFileCapLow = hard !== undefined && hard.fileBytes <= limits.outputBytes;
  const fileCap = (): Error => tooLow('the size of a file', 'f', formatSize(hard?.fileBytes ?? 0));
  // A program that ignores SIGXFSZ may well end with status 0.
  if (isFileCapLow && ending.streamBytes >= Math.max(1, hard.fileBytes)) return fileCap();
  if (exitCode === 0) return undefined;

  const words = ends(ending.stderr, LAST_WORDS_BYTES);
  const shortDisk =
    NO_SPACE.test(words) && [tmpdir(), ...writable].find((path) => freeBytes(path) < limits.outputBytes);
  if (shortDisk) return diskFull(shortDisk);
  // Where standard error is a file there, the complaint itself finds no room.
  if (streamsAreOnDisk && words === '' && freeBytes(tmpdir()) < NEARLY_FULL_BYTES) return diskFull();
  if (refusesSignals && NO_SIGNAL.test(words)) {
    return new UsageError(
      'a program had to signal its own processes, which the plain sandbox allows only from Linux 6.12 on: ' +
        'in WSL, turn mirrored networking off; or, if you trust the program, add --no-sandbox',
    );
  }
  if (!hard) return undefined;
  if (ending.ranOutOfStack) return tooLow('the stack', 's', formatSize(hard.stackBytes));
  if (isFileCapLow && (signal === 'SIGXFSZ' || /file too large|file size limit/i.test(words))) return fileCap();
  if (hard.cpuMs < request.stopAfterCpuMs && (cpuMs ?? 0) >= CPU_CLOCK_SHARE * hard.cpuMs) {
    const wasEnded = signal === 'SIGKILL' || signal === 'SIGXCPU' || /killed|CPU time limit/i.test(words);
    if (wasEnded && (cpuMs ?? 0) <= limits.timeMs) return tooLow('CPU time', 't', formatDuration(hard.cpuMs));
  }
  // Runtimes reserve far more than they use, so any such bound can be too low. A C program just meets a null pointer.
  const lacked = (capBytes: number): boolean =>
    Number.isFinite(capBytes) && (NO_MEMORY.test(words) || (signal === 'SIGSEGV' && capBytes < limits.memoryKiB * KIB));
  if (lacked(hard.addressBytes)) return tooLow('address space', 'v', formatSize(hard.addressBytes));
  if (lacked(hard.dataBytes)) return tooLow('data', 'd', formatSize(hard.dataBytes));
  if (hard.openFiles < MAX_OPEN_FILES && /too many open files/i.test(words)) {
    return tooLow('open files', 'n', hard.openFiles);
  }
  if (NO_TASKS.test(words) && hard.tasks < hard.tasksInUse() + maxTasks()) return tooLow('processes', 'u', hard.tasks);
  return undefined;
}
