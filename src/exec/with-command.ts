import type { BuiltProgram } from '../build/builder.ts';
import type { Command } from '../runner/runner.ts';

/** The same program, with these changes to each command that starts it. One that did not compile stays as it is. */
export function withCommand(built: BuiltProgram, changesTo: (command: Command) => Partial<Command>): BuiltProgram {
  const { command: commandFor } = built;
  if (!commandFor) return built;
  return {
    ...built,
    command(limits) {
      const command = commandFor(limits);
      return { ...command, isPlainPython: false, ...changesTo(command) };
    },
  };
}
