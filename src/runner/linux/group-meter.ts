import { availableParallelism } from 'node:os';
import { maxOf, sum } from '../../core/numbers.ts';
import type { Reading } from '../backend.ts';
import { maxTasks } from '../broken-limit.ts';
import type { RunResult } from '../runner.ts';
import { exitOfStatus } from '../wait-status.ts';
import { Holdings } from './holdings.ts';
import { kill, SIGKILL, setpriority } from './libc.ts';
import { withRightsOver } from './privileges.ts';
import { groupMembers, type ProcessState, processState, proportionalKiB, systemTasks, wantsCore } from './proc.ts';
import { endGroup, type Reaped, reap } from './reap.ts';

/** A container may show a stale newest pid, so the search for members is also repeated after this many samples. */
const SAMPLES_PER_SEARCH = 10;
/** The kernel's totals are rounded down. */
const ROUNDING_MS = 1;
const DOMINANT_SHARE = 0.9;
/** More processes than a solution has a use for. If they all compute, the judge gets too little of a core to stop them. */
const crowdSize = (): number => 16 + 2 * availableParallelism();
/** A crowd gets a tenth of the usual share for each process. Less would stall it on a busy machine. */
const CROWD_NICENESS = 10;
const PRIO_PGRP = 1;

export interface Usage extends Pick<RunResult, 'exitCode' | 'signal' | 'missedCpu'> {
  readonly cpuMs: number;
  readonly memoryKiB: number;
}

/**
 * The time and memory of one run, which is a process group. The kernel's totals for ended processes are exact.
 * Samples are needed to stop a run early, to add up the memory of processes that live at the same time, and to see
 * children whose totals the kernel drops because their parent ignores SIGCHLD.
 */
export class GroupMeter {
  readonly #group: number;
  readonly #folder: string;
  readonly #isParent: boolean;
  readonly #reaped: Reaped[] = [];
  #members: number[] = [];
  #newestPid = 0;
  #sampleCount = 0;
  #ownCpuMsByPid: Map<number, number> | undefined;
  #sampledCpuMs = 0;
  #previousSumKiB = 0;
  #sampledPeakKiB = 0;
  #ignoredChildren = false;
  #holdings: Holdings | undefined;

  /** The run's files are in `folder`. An onlooker collects no process, since their totals are for the parent's meter. */
  constructor(group: number, folder: string, role: 'parent' | 'onlooker') {
    this.#group = group;
    this.#folder = folder;
    this.#isParent = role === 'parent';
  }

  sample(): Reading {
    this.#findMembers();
    // A close look at each would take longer than they need to multiply.
    if (this.#members.length > maxTasks()) return { cpuMs: this.#sampledCpuMs, taskCount: this.#members.length };
    const states = this.#states();
    this.#holdings ??= new Holdings(this.#folder);
    const holdings = this.#holdings;
    const unnamedFileBytes = withRightsOver(this.#group, () => {
      const { fileBytes, memoryKiB } = holdings.sample(states.map((state) => state.liveThread));
      this.#sampleMemory(states, memoryKiB);
      return fileBytes;
    });
    return {
      cpuMs: this.#sampleCpuMs(states),
      peakKiB: this.#sampledPeakKiB,
      unnamedFileBytes,
      taskCount: sum(states.map((state) => state.threadCount)),
      // One that has ended since the search was running a moment ago.
      wantsCore: states.length < this.#members.length || states.some(wantsCore),
    };
  }

  /** For when a process is about to end. */
  readonly sampleCpu = (): void => {
    this.#findMembers();
    this.#sampleCpuMs(this.#states());
  };

  kill(): void {
    kill(-this.#group, SIGKILL);
    // Without the sandbox, the leader can move to another group.
    kill(this.#group, SIGKILL);
  }

  /** Once the leader has ended: ends the rest of the group, and adds everything up. */
  finish(): Usage {
    const ended = this.#reaped.concat(endGroup(this.#group));
    const leader = ended.find(({ pid }) => pid === this.#group) ?? reap(this.#group, 'block');
    if (!leader) throw new Error('something else in this process collected the program');
    if (!ended.includes(leader)) ended.push(leader);
    const totalCpuMs = sum(ended.map(({ cpuMs }) => cpuMs));
    return {
      ...exitOfStatus(leader.status),
      cpuMs: Math.max(this.#sampledCpuMs, totalCpuMs),
      // SA_NOCLDWAIT has the same effect, and only shows in the sums.
      missedCpu: this.#ignoredChildren || this.#sampledCpuMs > totalCpuMs + ROUNDING_MS,
      memoryKiB: maxOf(
        ended.map(({ peakKiB }) => peakKiB),
        this.#sampledPeakKiB,
      ),
    };
  }

  #findMembers(): void {
    const { newestPid } = systemTasks();
    if (this.#sampleCount++ % SAMPLES_PER_SEARCH !== 0 && newestPid === this.#newestPid) return;
    this.#members = groupMembers(this.#group);
    this.#newestPid = newestPid;
    // Orphans that have ended would otherwise pile up. The leader is left, as its pid reserves the group's number.
    if (this.#isParent && this.#members.length > 1) this.#reapEndedOrphans();
    if (this.#members.length > crowdSize()) setpriority(PRIO_PGRP, this.#group, CROWD_NICENESS);
  }

  #states(): ProcessState[] {
    return this.#members.flatMap((pid) => processState(pid) ?? []);
  }

  #reapEndedOrphans(): void {
    this.#members = this.#members.filter((pid) => {
      // The main program's own children are not the judge's, so this leaves them alone.
      const orphan = pid === this.#group ? undefined : reap(pid, 'peek');
      if (orphan) this.#reaped.push(orphan);
      return !orphan;
    });
  }

  /** Returns the best estimate so far. Only what cannot count a process twice is kept for the final figure. */
  #sampleCpuMs(states: readonly ProcessState[]): number {
    this.#ownCpuMsByPid ??= new Map();
    this.#ignoredChildren ||= states.some((state) => state.ignoresChildren);
    for (const { pid, ownCpuMs } of states) {
      const gainMs = ownCpuMs - (this.#ownCpuMsByPid.get(pid) ?? 0);
      if (gainMs <= 0) continue;
      this.#sampledCpuMs += gainMs;
      this.#ownCpuMsByPid.set(pid, ownCpuMs);
    }
    const liveCpuMs = sum(states.map((state) => state.ownCpuMs + state.waitedForCpuMs));
    return Math.max(this.#sampledCpuMs, liveCpuMs + sum(this.#reaped.map(({ cpuMs }) => cpuMs)));
  }

  #sampleMemory(states: readonly ProcessState[], heldKiB: number): void {
    const isVforkChild = (child: ProcessState): boolean =>
      !child.hasExeced && states.some(({ pid, isBlocked }) => pid === child.parent && isBlocked);
    // Pages shared after a fork count once, and a vfork child has none of its own.
    const owners = states.filter((state) => state.residentKiB > 0 && !isVforkChild(state));
    const ownKiB = ({ pid, residentKiB }: ProcessState): number =>
      proportionalKiB(pid, 'Pss') ?? Math.min(residentKiB, processState(pid)?.residentKiB ?? 0);
    const residents = owners.map((state) => state.residentKiB);
    // Summing walks every page. Beside one large process, as in a compile, the others add too little to do it each time.
    const isDue = maxOf(residents) < DOMINANT_SHARE * sum(residents) || this.#sampleCount % SAMPLES_PER_SEARCH < 2;
    const worthSumming = owners.length > 1 && isDue && sum(residents) > this.#sampledPeakKiB;
    const privateKiB = ({ liveThread }: ProcessState): number => proportionalKiB(liveThread, 'Pss_Anon') ?? 0;
    const withHeldKiB = heldKiB > 0 ? heldKiB + sum(owners.map(privateKiB)) : 0;
    const sumKiB = Math.max(withHeldKiB, worthSumming ? sum(owners.map(ownKiB)) : 0);
    // Processes are read one after another, so a single sum can be too high. It has to show twice running.
    const confirmedKiB = Math.min(sumKiB, this.#previousSumKiB);
    this.#previousSumKiB = sumKiB;
    this.#sampledPeakKiB = Math.max(this.#sampledPeakKiB, confirmedKiB, ...states.map((state) => state.residentKiB));
  }
}
