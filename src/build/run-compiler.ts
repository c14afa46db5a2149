import { readText } from '../core/bytes.ts';
import type { Limits } from '../core/limits.ts';
import { formatDuration, formatSize, KIB } from '../core/units.ts';
import type { Command, Runner, StopReason } from '../runner/runner.ts';

const MAX_LOG_BYTES = 16 * KIB;
/** How GCC tells that the limit on files ended its assembler or linker. It takes that for a bug of its own. */
const STEP_WROTE_TOO_MUCH = /^\S+: (internal compiler|fatal) error: .*File size limit exceeded/m;

export interface CompilerJob {
  readonly command: Command;
  /** Put into its working folder, by relative path. */
  readonly inputs: ReadonlyMap<string, Uint8Array>;
}

export interface CompilerRun<Made> {
  /** Undefined if it failed. */
  readonly made?: Made;
  readonly log: string;
  readonly brokeLimit: boolean;
}

function overrunMessage(reason: StopReason, limits: Limits): string {
  const time = `took more than ${formatDuration(limits.timeMs)}`;
  const messages: Record<StopReason, string> = {
    cpu: time,
    wall: time,
    memory: `needed more than ${formatSize(limits.memoryKiB * KIB)}`,
    output: `wrote more than ${formatSize(limits.outputBytes)}. An array with an initial value is stored whole`,
    tasks: 'started too many processes',
  };
  return `The compiler ${messages[reason]}.\n`;
}

/** One run of a compiler, confined and limited like any program. If it succeeds, `collect` gets its working folder. */
export async function runCompiler<Made>(
  { command, inputs }: CompilerJob,
  { runner, signal }: { readonly runner: Runner; readonly signal?: AbortSignal },
  collect: (folder: string) => Made,
): Promise<CompilerRun<Made>> {
  signal?.throwIfAborted();
  const { limits } = command;
  const [compiler, ...args] = command.argv;
  // With the arguments apart, one box can serve sources of any name.
  const box = runner.open({ ...command, argv: [compiler], isCompiler: true });
  signal?.addEventListener('abort', box.cancel);
  try {
    const run = await box.run({
      input: [],
      args,
      files: new Map([...inputs].map(([name, bytes]) => [name, [bytes]])),
      stopAfterCpuMs: limits.timeMs,
      stopAfterWallMs: limits.timeMs,
    });
    const log = (readText(run.stdout, MAX_LOG_BYTES) + readText(run.stderr, MAX_LOG_BYTES)).replaceAll('\r\n', '\n');
    if (STEP_WROTE_TOO_MUCH.test(log)) return { log: overrunMessage('output', limits), brokeLimit: true };
    if (run.stoppedFor) return { log: overrunMessage(run.stoppedFor, limits) + log, brokeLimit: true };
    return { made: run.exitCode === 0 ? collect(box.folder) : undefined, log, brokeLimit: false };
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', box.cancel);
    await box.close();
  }
}
