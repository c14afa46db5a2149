import type { Socket } from 'node:net';
import { markAsInUse } from './windows-janitor.ts';

/** An idle shell that cleans up if the judge dies with no chance to, as by SIGKILL. */
export interface Janitor {
  /** Names the process group to end before the folder is removed. Zero says that nothing runs. */
  guard(group: number): void;
  dismiss(): void;
}

export type StartJanitor = (folder: string) => Janitor;

/** Shell commands that end `$group` and remove the folder `$1`. */
export const CLEAN_UP = `
[ "$group" -gt 1 ] && kill -9 "-$group"
rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }`;

export function startJanitor(folder: string): Janitor {
  if (process.platform === 'win32') return { guard() {}, dismiss: markAsInUse(folder) };
  // Loaded here, since it brings the network modules along, at 4 ms.
  const { spawn } = process.getBuiltinModule('node:child_process');
  const script = `while read -r line; do group=$line; done${CLEAN_UP}`;
  const shell = spawn('/bin/sh', ['-c', script, 'sh', folder], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  // The work can do without it. A shell that could not start has no input either.
  const input = shell.on('error', () => {}).stdin as Socket | undefined;
  input?.on('error', () => {}).unref();
  shell.unref();
  return { guard: (group) => void input?.write(`${group}\n`), dismiss: () => void shell.kill('SIGKILL') };
}
