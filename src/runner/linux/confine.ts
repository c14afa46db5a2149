import { errorMessage, JudgeError } from '../../core/errors.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import type { ConfineReply, ConfineRequest } from './confine.worker.ts';
import type { Gate } from './gate.ts';
import { createRuleset } from './landlock.ts';
import { close } from './libc.ts';
import { fifoFolder } from './pipes.ts';
import type { FilterOptions } from './seccomp.ts';
import { readsOwnProc } from './served-files.ts';
import { dismissThread, startSpareThread, takeThread } from './spare-thread.ts';
import type { SpawnPlan } from './spawn.ts';
import { readablePaths, writablePaths } from './visible-paths.ts';

interface ConfineSite {
  readonly command: Command;
  readonly scratch: Scratch;
  readonly gate: Gate;
  readonly options: FilterOptions;
}

/** Like `spawnProcess`, but the process and all that it starts are confined, and answer to `gate`. */
export async function spawnConfined(
  plan: SpawnPlan,
  { command, scratch, gate, options }: ConfineSite,
): Promise<number> {
  const worker = takeThread();
  let ruleset = -1;
  try {
    if (options.confines) {
      const [readable, writable] = [readablePaths(command, scratch), writablePaths(command, scratch)];
      // Without a gate to hand it its own entry, a program that needs one gets them all.
      if (!options.hasGate && readsOwnProc(command)) readable.push('/proc');
      gate.visible = [...readable, ...writable];
      ruleset = createRuleset(readable, writable, fifoFolder(scratch));
    }
    const shell = await new Promise<number>((resolve, reject) => {
      let pid: number | undefined;
      worker.on('message', (reply: ConfineReply) => {
        pid = reply.pid;
        if (options.hasGate) gate.listen(reply.listener);
      });
      worker.on('error', reject);
      // The thread shares the sandbox with the program and its memory with the judge, so it must be gone first.
      worker.on('exit', () => (pid === undefined ? reject(new Error('its thread ended early')) : resolve(pid)));
      worker.postMessage({ ruleset, options, plan } satisfies ConfineRequest);
    });
    // What a compiler builds is about to be run.
    if (command.isCompiler) startSpareThread();
    return shell;
  } catch (error) {
    dismissThread(worker);
    throw new JudgeError(`the sandbox cannot start: ${errorMessage(error)}. --no-sandbox runs without it.`);
  } finally {
    close(ruleset);
  }
}
