import type { Argv } from 'yargs';
import { chosenProblem } from '../default-problem.ts';
import { OWN_GROUP, pathOperands, problemOption } from '../options.ts';
import { REPORT_FLAGS } from '../publish.ts';
import { DEBUG_FLAGS, RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';

const DETAILS = [
  'Nothing is checked. Standard output gets what the program prints, byte for byte, except that a terminal gets ' +
    "control characters as text. Standard error gets the program's own when it ends, then the time, the memory, " +
    'and any fault with its cause. The status is 1 after a fault.',
  'The limits, files and interactor are those of the problem here or beside the source. Files are cleaned like ' +
    'tests. A terminal or a pipe reaches the program unchanged, and its output shows whenever it flushes.',
].join('\n\n');

export function addRunCommand(parser: Argv): Argv {
  const { checker, 'checker-protocol': protocol, jobs, ...runFlags } = RUN_FLAGS;
  return parser.command(
    'run [program] [file..]',
    'Build a program and run it',
    (command) =>
      command
        .positional('program', { type: 'string', describe: 'What to run' })
        .positional('file', { type: 'string', array: true, describe: 'Inputs (default: standard input)' })
        .options({
          problem: { ...problemOption, describe: "Take this problem's limits (default: the one here, or 10s and 1G)" },
          ...DEBUG_FLAGS,
          json: REPORT_FLAGS.json,
          ...runFlags,
        })
        .group(...OWN_GROUP)
        .group(Object.keys(runFlags), RUN_GROUP[1])
        .epilogue(DETAILS)
        .example('$0 run a.cpp', 'On what you type')
        .example('$0 run a.cpp 1.in 2.in --debug', 'On two files, under the sanitizers'),
    async (args) => {
      const [program, ...files] = pathOperands([args.program ?? [], args.file ?? []].flat(), args);
      const { debug, diagnose } = args;
      const { runProgram } = await import('../run-program.ts');
      await runProgram({ ...toRunOptions(args), program, files, problem: chosenProblem(args), debug, diagnose }, args);
    },
  );
}
