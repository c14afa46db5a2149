import { errorMessage, JudgeError } from '../../core/errors.ts';
import type { Command } from '../runner.ts';
import type { Scratch } from '../scratch.ts';
import { enterTree, sealTmp, TMP, treeNamespaces } from './file-tree.ts';
import type { Gate } from './gate.ts';
import { allowOpening, createRuleset } from './landlock.ts';
import { addressOf, checked, close, syscall, syscallWithMemoryLast } from './libc.ts';
import { fifoFolder } from './pipes.ts';
import { barNewPrivileges, dropPrivileges } from './privileges.ts';
import { allowingFilter, type FilterOptions, seccompFilter } from './seccomp.ts';
import { readsOwnProc } from './served-files.ts';
import { MAX_PATH_BYTES, ShownTree } from './shown-tree.ts';
import { type SpawnPlan, spawnProcess } from './spawn.ts';
import { byStandIn, dieWithJudge, interruptWaits } from './stand-in.ts';
import { syscallNumber } from './syscall-numbers.ts';
import { treeOf } from './tree-plan.ts';
import { readablePaths, writablePaths } from './visible-paths.ts';

const SET_MODE_FILTER = 1;
// Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down with speculation barriers.
const [FLAG_SPEC_ALLOW, FLAG_NEW_LISTENER] = [4, 8];
/** Once the gate has a call, only a fatal signal interrupts it. */
const FLAG_WAIT_KILLABLE_RECV = 32;
/** The kernel picks the address of so large a buffer at random, to within its size. */
const HIDING_ROOM_BYTES = 2 ** 21;

interface ConfineSite {
  readonly command: Command;
  readonly scratch: Scratch;
  readonly gate: Gate;
  readonly options: FilterOptions;
  readonly hasTree: boolean;
  readonly hasStandstill: boolean;
  /** See lent-input.ts. */
  readonly lentPath: string | undefined;
}

/** Kept here, since the kernel is only given its address. */
let filter: Uint32Array;

let hidingRoom: Buffer | undefined;

/** Some bytes at an address that no program can guess. */
function hiddenRoom(): Buffer {
  hidingRoom ??= Buffer.allocUnsafe(HIDING_ROOM_BYTES + MAX_PATH_BYTES);
  return hidingRoom.subarray(Math.floor(Math.random() * HIDING_ROOM_BYTES));
}

/** Returns the listener, if the flags ask for one. */
function setFilter(instructions: Uint32Array, flags: number): number {
  filter = instructions;
  // struct sock_fprog
  const program = BigUint64Array.of(BigInt(filter.length / 2), addressOf(filter));
  return syscallWithMemoryLast(syscallNumber('seccomp'), SET_MODE_FILTER, FLAG_SPEC_ALLOW | flags, program, 0);
}

/** Only setting a listener tells whether one can be set. */
export function takesListener(): boolean {
  const listener = byStandIn(() => {
    barNewPrivileges();
    return setFilter(allowingFilter(), FLAG_NEW_LISTENER);
  });
  close(listener);
  return listener >= 0;
}

/** Like `spawnProcess`, but the process and all that it starts are confined, and answer to `gate`. */
export function spawnConfined(plan: SpawnPlan, site: ConfineSite): number {
  const { command, scratch, gate, options, hasTree, hasStandstill, lentPath } = site;
  let [ruleset, listener] = [-1, -1];
  try {
    const [readable, writable] = [readablePaths(command, scratch), writablePaths(command, scratch)];
    const tree = hasTree ? { ...treeOf(command, scratch, readable), lentPath } : undefined;
    if (lentPath) readable.push(lentPath);
    if (options.confines) {
      // With neither a gate nor a tree to give it its own entry, a program that needs one gets them all.
      if (!options.hasGate && !hasTree && readsOwnProc(command)) readable.push('/proc');
      ruleset = createRuleset(readable, writable, fifoFolder(scratch));
    }
    const seeker = options.hidesPathsFrom;
    const hiding = seeker && {
      seeker,
      tree: new ShownTree(treeOf(command, scratch, readable), [...readable, ...writable]),
    };
    const needsStandstill = seeker === 'program' && hasStandstill;
    const pathRoom = seeker === 'program' ? hiddenRoom() : undefined;
    const instructions = seccompFilter(options, pathRoom && addressOf(pathRoom));
    const flags = (options.hasGate ? FLAG_NEW_LISTENER : 0) | (needsStandstill ? FLAG_WAIT_KILLABLE_RECV : 0);
    const confineAndSpawn = (): number => {
      if (tree) enterTree(tree);
      // With a gate, the judge makes the file.
      if (tree && !options.hasGate && sealTmp(tree)) allowOpening(ruleset, TMP);
      barNewPrivileges();
      if (options.confines) {
        dropPrivileges();
        dieWithJudge();
        checked('landlock_restrict_self', syscall(syscallNumber('landlock_restrict_self'), ruleset, 0, 0));
      }
      if (hiding || options.servesOwnProc) interruptWaits();
      const result = checked('seccomp', setFilter(instructions, flags));
      if (options.hasGate) listener = result;
      return spawnProcess({ ...plan, pathRoom });
    };
    const pid = byStandIn(confineAndSpawn, tree ? treeNamespaces() : 0);
    if (options.hasGate) gate.listen(listener, { servesOwnProc: options.servesOwnProc, hiding, needsStandstill });
    return pid;
  } catch (error) {
    close(listener);
    throw new JudgeError(`the sandbox cannot start: ${errorMessage(error)}. --no-sandbox runs without it.`);
  } finally {
    close(ruleset);
  }
}
