import type { Argv } from 'yargs';
import { addGenCommand } from './gen.ts';
import { addProblemsCommand } from './problems.ts';
import { addSolveCommand } from './solve.ts';

/** Each command file exports a function that adds its command. The order here is the order in `--help`. */
export const COMMANDS: readonly ((parser: Argv) => Argv)[] = [addGenCommand, addSolveCommand, addProblemsCommand];
