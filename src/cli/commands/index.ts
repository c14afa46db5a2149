import type { Argv } from 'yargs';
import { addCheckCommand } from './check.ts';
import { addDoctorCommand } from './doctor.ts';
import { addExportCommand } from './export.ts';
import { addFuzzCommand } from './fuzz.ts';
import { addGenCommand } from './gen.ts';
import { addInferCommand } from './infer.ts';
import { addJudgeCommand } from './judge.ts';
import { addListenCommand } from './listen.ts';
import { addMergeCommand } from './merge.ts';
import { addNewCommand } from './new.ts';
import { addProblemsCommand } from './problems.ts';
import { addRunCommand } from './run.ts';
import { addShrinkCommand } from './shrink.ts';
import { addSolveCommand } from './solve.ts';
import { addVerifyCommand } from './verify.ts';

/** Each command file exports a function that adds its command. The order here is the order in `--help`. */
export const COMMANDS: readonly ((parser: Argv) => Argv)[] = [
  addJudgeCommand,
  addRunCommand,
  addListenCommand,
  addGenCommand,
  addFuzzCommand,
  addVerifyCommand,
  addShrinkCommand,
  addInferCommand,
  addSolveCommand,
  addCheckCommand,
  addExportCommand,
  addMergeCommand,
  addProblemsCommand,
  addNewCommand,
  addDoctorCommand,
];
