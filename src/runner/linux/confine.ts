import { errorMessage, JudgeError } from '../../core/errors.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { enterTree, treeNamespaces } from './file-tree.ts';
import type { Gate } from './gate.ts';
import { createRuleset } from './landlock.ts';
import { addressOf, checked, close, syscall, syscallWithMemoryLast } from './libc.ts';
import { fifoFolder } from './pipes.ts';
import { barNewPrivileges, dropPrivileges } from './privileges.ts';
import { allowingFilter, type FilterOptions, seccompFilter } from './seccomp.ts';
import { readsOwnProc } from './served-files.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { byStandIn, dieWithJudge } from './stand-in.ts';
import { syscallNumber } from './syscall-numbers.ts';
import { treeOf } from './tree-plan.ts';
import { readablePaths, writablePaths } from './visible-paths.ts';

const SET_MODE_FILTER = 1;
// Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down with speculation barriers.
const [FLAG_SPEC_ALLOW, FLAG_NEW_LISTENER] = [4, 8];

interface ConfineSite {
  readonly command: Command;
  readonly scratch: Scratch;
  readonly gate: Gate;
  readonly options: FilterOptions;
  readonly hasTree: boolean;
  /** See lent-input.ts. */
  readonly lentPath: string | undefined;
}

/** Kept here, since the kernel is only given its address. */
let filter: Uint32Array;

/** Returns the listener, if there is to be one. */
function setFilter(instructions: Uint32Array, listens: boolean): number {
  filter = instructions;
  // struct sock_fprog
  const program = BigUint64Array.of(BigInt(filter.length / 2), addressOf(filter));
  const flags = FLAG_SPEC_ALLOW | (listens ? FLAG_NEW_LISTENER : 0);
  return syscallWithMemoryLast(syscallNumber('seccomp'), SET_MODE_FILTER, flags, program, 0);
}

/** Only setting a listener tells whether one can be set. */
export function takesListener(): boolean {
  const listener = byStandIn(() => {
    barNewPrivileges();
    return setFilter(allowingFilter(), true);
  });
  close(listener);
  return listener >= 0;
}

/** Like `spawnProcess`, but the process and all that it starts are confined, and answer to `gate`. */
export function spawnConfined(plan: SpawnPlan, site: ConfineSite): number {
  const { command, scratch, gate, options, hasTree, lentPath } = site;
  let [ruleset, listener] = [-1, -1];
  try {
    const [readable, writable] = [readablePaths(command, scratch), writablePaths(command, scratch)];
    const tree = hasTree ? { ...treeOf(command, scratch, readable), lentPath } : undefined;
    if (lentPath) readable.push(lentPath);
    if (options.confines) {
      // Without a gate to hand it its own entry, a program that needs one gets them all.
      if (!options.hasGate && readsOwnProc(command)) readable.push('/proc');
      gate.visible = [...readable, ...writable];
      ruleset = createRuleset(readable, writable, fifoFolder(scratch));
    }
    const instructions = seccompFilter(options);
    const confineAndSpawn = (): number => {
      if (tree) enterTree(tree);
      barNewPrivileges();
      if (options.confines) {
        dropPrivileges();
        dieWithJudge();
        checked('landlock_restrict_self', syscall(syscallNumber('landlock_restrict_self'), ruleset, 0, 0));
      }
      const result = checked('seccomp', setFilter(instructions, options.hasGate));
      if (options.hasGate) listener = result;
      return spawnProcess(plan);
    };
    const pid = byStandIn(confineAndSpawn, tree ? treeNamespaces() : 0);
    if (options.hasGate) gate.listen(listener);
    return pid;
  } catch (error) {
    close(listener);
    throw new JudgeError(`the sandbox cannot start: ${errorMessage(error)}. --no-sandbox runs without it.`);
  } finally {
    close(ruleset);
  }
}
