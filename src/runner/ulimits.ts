import type { Limits } from '../core/limits.ts';

const FILE_BLOCK_BYTES = 512;

/** POSIX shell commands that raise the stack to the memory limit, cap files just above the output limit, and bar cores. */
export function ulimitCommands({ memoryKiB, outputBytes }: Limits): string {
  const stack = `ulimit -S -s ${memoryKiB} || ulimit -S -s "$(ulimit -H -s)"`;
  return `${stack}; ulimit -f ${Math.floor(outputBytes / FILE_BLOCK_BYTES) + 1}; ulimit -c 0`;
}
