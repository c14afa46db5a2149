// A call that the gate lets proceed reads its path a second time, and another thread or process of the run could have
// changed the path, or the folders on its way, since the judge looked. So all of them are stopped until it is done.
import { constants } from 'node:os';
import { pause } from '../../core/pause.ts';
import { kill, SIGKILL, syscall } from './libc.ts';
import { withRightsOver } from './privileges.ts';
import { callInProgress, groupMembers, numberedEntries, threadState } from './proc.ts';
import type { Caller } from './shown-tree.ts';
import { syscallNumber } from './syscall-numbers.ts';

const { SIGCONT, SIGSTOP } = constants.signals;
/** Stopped, stopped for a tracer, ended, or gone. */
const STILL_STATES = ['T', 't', 'Z', 'X', ''];
const PAUSE_MS = 0.02;
/** Even on a busy machine a thread stops in a fraction of this. The judge must not wait for ever. */
const PATIENCE_MS = 20_000;

/** The parent of a vfork cannot stop while it waits for its child, and cannot go on either. */
function isStill(thread: number): boolean {
  const state = threadState(thread);
  if (state !== 'D') return STILL_STATES.includes(state);
  const call = withRightsOver(thread, () => callInProgress(thread));
  return call === syscallNumber('clone') || call === syscallNumber('vfork');
}

/** Returns once all that `listThreads` gives are still. False if there was none. */
function stopAll(group: number, listThreads: () => number[]): boolean {
  const startedAtMs = performance.now();
  const stopped = new Set<number>();
  for (;;) {
    const threads = listThreads().filter((thread) => !stopped.has(thread));
    if (threads.length === 0) return stopped.size > 0;
    // A signal for a process goes to any one of its threads, which may be the caller. One for a group reaches new forks.
    for (const thread of threads) syscall(syscallNumber('tkill'), thread, SIGSTOP, 0);
    kill(-group, SIGSTOP);
    for (const thread of threads) {
      while (!isStill(thread)) {
        if (performance.now() - startedAtMs > PATIENCE_MS) kill(-group, SIGKILL);
        pause(PAUSE_MS);
      }
      stopped.add(thread);
    }
  }
}

/** `answer` is to release the caller, which must be one that no signal interrupts: see confine.ts. */
export function atStandstill({ thread, group }: Caller, answer: () => void): void {
  const others = (): number[] =>
    groupMembers(group)
      .flatMap((pid) => numberedEntries(`/proc/${pid}/task`))
      .filter((other) => other !== thread);
  // First, so that no process slips through the search by forking and ending.
  kill(-group, SIGSTOP);
  try {
    const hasCompany = stopAll(group, others);
    answer();
    // It stops as the call returns.
    if (hasCompany) stopAll(group, () => [thread]);
  } finally {
    kill(-group, SIGCONT);
  }
}
