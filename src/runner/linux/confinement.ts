// What this machine offers for a sandbox. Landlock or else bubblewrap guards the files, and a seccomp filter the rest.
import { existsSync, readFileSync } from 'node:fs';
import { release } from 'node:os';
import { workingBubblewrap } from './bubblewrap.ts';
import { takesListener } from './confine.ts';
import { canMakeTree } from './file-tree.ts';
import { landlockVersion } from './landlock.ts';
import { prctl } from './libc.ts';
import type { SignalRule } from './seccomp.ts';

const PR_GET_SECCOMP = 21;
const LANDLOCK_WITH_SIGNALS = 6;
const YAMA_SCOPE = '/proc/sys/kernel/yama/ptrace_scope';
const SHOWS_SIZES =
  'No mount namespace may be made here, so programs can learn the size of a file whose path they guess.';

export interface Confinement {
  readonly files: 'landlock' | { readonly bubblewrap: string } | undefined;
  /** Whether a filter can put calls to the judge: see gate.ts. */
  readonly hasGate: boolean;
  /** Whether Landlock is joined by a tree of the program's own: see file-tree.ts. */
  readonly hasTree: boolean;
  /** Whether, for want of a tree, the gate can answer in a program's memory: see path-calls.ts. */
  readonly hidesPaths: boolean;
  /** Whether the gate can stop a run without losing the call that waits: see standstill.ts. */
  readonly hasStandstill: boolean;
  readonly signals: SignalRule;
}

function hasLinux(wantedMajor: number, wantedMinor: number): boolean {
  const [major, minor] = release()
    .split('.')
    .map((part) => Number.parseInt(part, 10));
  return major > wantedMajor || (major === wantedMajor && minor >= wantedMinor);
}

/** A process can have only one listener, which WSL 2 with mirrored networking, and some containers, hold already. */
function canListen(): boolean {
  // The gate's answers need Linux 5.9.
  return hasLinux(5, 9) && (prctl(PR_GET_SECCOMP, 0, 0, 0, 0) === 0 || takesListener());
}

/** From level 2 on, Yama keeps even a parent out of a process's memory. */
function mayEnterPrograms(): boolean {
  return !existsSync(YAMA_SCOPE) || Number(readFileSync(YAMA_SCOPE, 'utf8')) < 2;
}

export async function findConfinement(sandbox: boolean): Promise<Confinement> {
  const version = sandbox ? landlockVersion() : 0;
  const bubblewrap = sandbox && version <= 0 ? await workingBubblewrap() : undefined;
  if (bubblewrap)
    return {
      files: { bubblewrap },
      hasGate: false,
      hasTree: false,
      hidesPaths: false,
      hasStandstill: false,
      signals: 'scoped',
    };
  const hasGate = canListen();
  const hasTree = version > 0 && canMakeTree();
  return {
    files: version > 0 ? 'landlock' : undefined,
    hasGate,
    hasTree,
    hidesPaths: version > 0 && !hasTree && hasGate && mayEnterPrograms(),
    hasStandstill: hasLinux(5, 19),
    signals: hasGate ? 'gate' : version >= LANDLOCK_WITH_SIGNALS ? 'scoped' : 'harmless',
  };
}

/** What programs can do, or cannot, beyond the usual. */
export function confinementNotes(confinement: Confinement, sandbox: boolean): string[] {
  const { files, hasGate, hasTree, hidesPaths, signals } = confinement;
  if (!files) {
    const reason = sandbox
      ? 'this kernel has no Landlock (Linux 5.13 or later), and bubblewrap is not installed or may not run'
      : 'it was turned off';
    return [`No sandbox, because ${reason}: programs run with all of your rights.`];
  }
  if (files !== 'landlock') return ['The plain sandbox is in use, because this kernel has no Landlock.'];
  const refusal = signals === 'harmless' ? ' It refuses most signals.' : '';
  return [
    ...(hasGate ? [] : [`The plain sandbox is in use, because the seccomp listener is taken.${refusal}`]),
    ...(hasTree || hidesPaths ? [] : [SHOWS_SIZES]),
  ];
}
