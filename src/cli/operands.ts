import { UsageError } from '../core/errors.ts';

/** The paths that a command was given. yargs keeps those after `--`, which may start with a dash, apart. */
export function operands(named: string | readonly string[] | undefined, args: object): string[] {
  const afterDashes = '--' in args && Array.isArray(args['--']) ? args['--'].map(String) : [];
  return [named ?? [], afterDashes].flat();
}

export function optionalOperand(named: string | undefined, args: object): string | undefined {
  const all = operands(named, args);
  if (all.length > 1) throw new UsageError(`name one program, not ${all.length}`);
  return all.at(0);
}
