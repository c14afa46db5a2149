import { GIB, KIB } from '../../core/units.ts';
import { maxTasks } from '../broken-limit.ts';
import { LAYOUT, POINTER_BYTES, TICKS_PER_MS, WIN } from './abi.ts';
import { endOf } from './waiter.ts';
import {
  CloseHandle,
  CreateJobObjectW,
  checked,
  type Handle,
  IsProcessInJob,
  numberAt,
  OpenProcess,
  QueryInformationJobObject,
  SetInformationJobObject,
  TerminateJobObject,
} from './win32.ts';

export interface JobLimits {
  /** When the supervisor stops the run, which may be long after the time limit. */
  readonly stopAfterCpuMs: number;
  readonly memoryKiB: number;
}

const MEMBER_RIGHTS = WIN.SYNCHRONIZE | WIN.PROCESS_QUERY_LIMITED_INFORMATION | WIN.PROCESS_VM_READ;
/** Above what the supervisor allows, so that it sees the excess. */
const maxProcesses = (): number => maxTasks() + 8;

/**
 * Windows checks a job's time only every few seconds, and counts its memory when it is allocated, not when it is
 * touched. So these limits decide no verdict: they are far out, and guard the machine while the judge is held up.
 */
function outerLimits({ stopAfterCpuMs, memoryKiB }: JobLimits): Buffer {
  const layout = LAYOUT.JOBOBJECT_EXTENDED_LIMIT_INFORMATION;
  const limits = Buffer.alloc(layout.size);
  const flags =
    WIN.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
    WIN.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
    WIN.JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
    WIN.JOB_OBJECT_LIMIT_JOB_TIME |
    WIN.JOB_OBJECT_LIMIT_JOB_MEMORY;
  const ticks = Math.min(Math.ceil(2 * stopAfterCpuMs + 1000) * TICKS_PER_MS, Number.MAX_SAFE_INTEGER);
  limits.writeUInt32LE(flags, layout['BasicLimitInformation.LimitFlags']);
  limits.writeUInt32LE(maxProcesses(), layout['BasicLimitInformation.ActiveProcessLimit']);
  limits.writeBigInt64LE(BigInt(ticks), layout['BasicLimitInformation.PerJobUserTimeLimit']);
  // Global arrays can take up to 2 GiB, untouched.
  limits.writeBigInt64LE(BigInt(Math.ceil(2 * memoryKiB * KIB + 2 * GIB)), layout.JobMemoryLimit);
  return limits;
}

/** The processes of one run. None can leave it, and all end with the judge, which holds its only handle. */
export class Job {
  readonly handle: Handle = checked('CreateJobObject', CreateJobObjectW(null, null));

  /** `barsDesktop` keeps it from other programs' windows, the clipboard, the display's settings and logging off. */
  constructor(limits: JobLimits, barsDesktop: boolean) {
    try {
      this.#set(WIN.JobObjectExtendedLimitInformation, outerLimits(limits));
      if (barsDesktop) this.#set(WIN.JobObjectBasicUIRestrictions, Uint32Array.of(WIN.JOB_OBJECT_UILIMIT_ALL));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Also of the processes that have ended. */
  cpuMs(): number {
    const layout = LAYOUT.JOBOBJECT_BASIC_ACCOUNTING_INFORMATION;
    const totals = this.#query(WIN.JobObjectBasicAccountingInformation, layout.size);
    return (numberAt(totals, layout.TotalUserTime) + numberAt(totals, layout.TotalKernelTime)) / TICKS_PER_MS;
  }

  processIds(): number[] {
    const layout = LAYOUT.JOBOBJECT_BASIC_PROCESS_ID_LIST;
    const list = this.#query(WIN.JobObjectBasicProcessIdList, layout.size + 2 * maxProcesses() * POINTER_BYTES);
    const length = list.readUInt32LE(layout.NumberOfProcessIdsInList);
    return Array.from({ length }, (_, index) => numberAt(list, layout.ProcessIdList + index * POINTER_BYTES));
  }

  /** Handles for the caller to close. A process that has ended meanwhile is left out. */
  open(ids: readonly number[]): Handle[] {
    return ids.flatMap((id) => {
      const handle = OpenProcess(MEMBER_RIGHTS, 0, id);
      if (handle === 0) return [];
      // Windows soon gives the same id to another process. Wine will not say, with these rights.
      const isMember = new Int32Array(1);
      const isKnown = IsProcessInJob(handle, this.handle, isMember);
      if (!isKnown || isMember[0]) return [handle];
      CloseHandle(handle);
      return [];
    });
  }

  kill(): void {
    TerminateJobObject(this.handle, 1);
  }

  /** Ends what a process has left behind, and waits for that: until they are gone, they hold their folder and files. */
  async clearAfter(endedId: number): Promise<void> {
    const seen = new Set([endedId]);
    for (;;) {
      const ids = this.processIds().filter((id) => !seen.has(id));
      const members = this.open(ids);
      this.kill();
      if (ids.length === 0) return;
      for (const id of ids) seen.add(id);
      await Promise.all(members.map(endOf));
      for (const member of members) CloseHandle(member);
    }
  }

  close(): void {
    CloseHandle(this.handle);
  }

  #set(kind: number, value: ArrayBufferView): void {
    checked('SetInformationJobObject', SetInformationJobObject(this.handle, kind, value, value.byteLength));
  }

  /** A list that does not fit is cut short, and any other failure leaves zeros. */
  #query(kind: number, sizeBytes: number): Buffer {
    const value = Buffer.alloc(sizeBytes);
    QueryInformationJobObject(this.handle, kind, value, sizeBytes, null);
    return value;
  }
}
