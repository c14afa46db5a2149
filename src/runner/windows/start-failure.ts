// Why Windows would not start a process: the fault is either the executable's, and so a verdict, or the machine's.
import { tmpdir } from 'node:os';
import { JudgeError } from '../../core/errors.ts';
import { KIB } from '../../core/units.ts';
import type { Run } from '../backend.ts';
import { windowsExit } from '../crashes.ts';
import { type Command, PROGRAM_FOLDER } from '../runner.ts';
import { WIN } from './abi.ts';
import { imageBytes } from './stack.ts';
import type { WindowsError } from './win32.ts';

/** Not among the others, since the headers that they are tested against lack it. */
const ERROR_ELEVATION_REQUIRED = 740;
const [NO_MEMORY, BAD_IMAGE] = [0xc000_0017, 0xc000_007b];
/** The status with which it would have ended, had the same been found a moment later. */
const OWN_FAULTS: Readonly<Record<number, number>> = {
  [WIN.ERROR_NOT_ENOUGH_MEMORY]: NO_MEMORY,
  [WIN.ERROR_COMMITMENT_LIMIT]: NO_MEMORY,
  [WIN.ERROR_BAD_EXE_FORMAT]: BAD_IMAGE,
  [WIN.ERROR_EXE_MACHINE_TYPE_MISMATCH]: BAD_IMAGE,
  [ERROR_ELEVATION_REQUIRED]: BAD_IMAGE,
  [WIN.ERROR_SXS_CANT_GEN_ACTCTX]: BAD_IMAGE,
};

/** A run that is over at once. Throws if the program is not to blame. */
export function failedStart({ argv: [path], files, limits }: Command, error: WindowsError, isConfined: boolean): Run {
  const isOwn = path.startsWith(PROGRAM_FOLDER);
  const status = isOwn ? OWN_FAULTS[error.errorNumber] : undefined;
  const isTooLarge = (file: Uint8Array): boolean => imageBytes(file) > limits.memoryKiB * KIB;
  if (status === NO_MEMORY && ![...(files?.values() ?? [])].some(isTooLarge))
    throw new JudgeError(`Windows has too little memory to start a program: close others, or lower --jobs`);
  if (status === undefined) {
    const advice = isOwn
      ? `\nA virus scanner or a policy may bar new programs in ${tmpdir()}: allow them there, or set TEMP.`
      : isConfined
        ? '\nIt may not work in the sandbox: try --no-sandbox.'
        : '';
    throw new JudgeError(`cannot start ${isOwn ? 'a program' : path}: ${error.message}${advice}`);
  }
  const nothing = { cpuMs: 0, memoryKiB: 0, streamBytes: 0, stdout: [], stderr: [] };
  const ended = Promise.resolve({ ...windowsExit(status), ...nothing, wasKilled: false, leftFolderEmpty: false });
  return { ended, measure: () => ({}), kill() {} };
}
