import type { BuiltProgram } from '../../build/builder.ts';
import { withCommand } from '../../exec/with-command.ts';

export const hasShell = (): boolean => process.platform !== 'win32';

/** The same program, started in the sandbox by a shell that first runs `script`. Its `$$` is the program's own id. */
export function afterShell(built: BuiltProgram, script: string, env: Record<string, string> = {}): BuiltProgram {
  if (!hasShell()) return built;
  return withCommand(built, (plain) => ({
    argv: ['/bin/sh', '-c', `${script}\nexec "$@"`, 'sh', ...plain.argv],
    env: { ...plain.env, ...env },
  }));
}
