import { readlinkSync } from 'node:fs';
import type { Backend } from '../backend.ts';
import type { Command } from '../runner.ts';
import { confinementNotes, findConfinement } from './confinement.ts';
import { hardLimits } from './hard-limits.ts';
import { startLinuxJanitor } from './janitor.ts';
import { checked, close, prctl, syscall } from './libc.ts';
import { LinuxStarter } from './linux-starter.ts';
import { readsOwnProc } from './served-files.ts';
import { AUDIT_ARCH, syscallNumber } from './syscall-numbers.ts';

const PR_SET_CHILD_SUBREAPER = 36;

/** A parked interpreter has already looked at its program. */
function confinesAlike(first: Command, second: Command): boolean {
  return !first.isPlainPython && readsOwnProc(first) === readsOwnProc(second);
}

/** Throws, saying why, on a system where this back end cannot work. */
export async function linuxBackend(sandbox: boolean, shellPath: string = '/bin/sh'): Promise<Backend> {
  if (AUDIT_ARCH === undefined) throw new Error(`the processor is ${process.arch}, not x64 or arm64`);
  if (readlinkSync('/proc/self') !== String(process.pid)) throw new Error('/proc belongs to another container');
  close(checked('pidfd_open', syscall(syscallNumber('pidfd_open'), process.pid, 0, 0)));
  checked('prctl', prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0));
  const confinement = await findConfinement(sandbox);
  const sandboxed = confinement.files !== undefined;
  const notes = confinementNotes(confinement, sandbox);
  const limits = hardLimits();
  return {
    hardLimits: limits,
    refusesSignals: sandboxed && confinement.signals === 'harmless',
    startJanitor: startLinuxJanitor,
    info: { backend: 'linux', sandboxed, measuresCpu: true, measuresMemory: true, notes },
    // Without the gate, a program can reach the shell that starts the next one.
    confinesAlike: sandboxed && confinement.hasGate ? confinesAlike : undefined,
    open: (command, scratch) => new LinuxStarter(command, scratch, { confinement, shellPath, hardLimits: limits }),
  };
}
