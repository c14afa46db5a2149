import type { Argv } from 'yargs';
import { exportContest } from '../../commands/contest/index.ts';
import { isContest } from '../../problem/contest/layout.ts';
import { chosenProblem } from '../default-problem.ts';
import { raiseExitStatus } from '../exit.ts';
import { exportProblem } from '../lazy-calls.ts';
import { OWN_GROUP, problemOption, textOption } from '../options.ts';
import { printReport } from '../output.ts';
import { REPORT_FLAGS } from '../publish.ts';
import { RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { withProgress } from '../work.ts';

const FORMAT_NAMES = 'bapctools, domjudge, lemon, luogu, hydro, kattis, oj or polygon';

const DETAILS = [
  'The inputs are validated first. Tests are renamed 001, 002... in judging order, and get LF line ends and no BOM. A ' +
    'subtask keeps the number in its name, such as 3 or group3, or else its position from 1; unnumbered samples are 0. ' +
    '--json has the new names in tests and subtasks. The same problem gives the same bytes, and -p opens the export.',
  'Only an unchanged export is replaced; anything else in the way stops the command before it writes. A folder lists ' +
    "its files in .tilejudge-export.json (for Kattis, without the dot), and a zip's comment holds its digest.",
].join('\n\n');

export function addExportCommand(parser: Argv): Argv {
  // The problem's own programs are built and run. What would change its rules has no place here.
  const {
    checker,
    'checker-protocol': protocol,
    interactor,
    'interactor-protocol': interactorProtocol,
    io,
    'time-factor': factor,
    language,
    std,
    flags,
    ...runOptions
  } = RUN_FLAGS;
  return parser.command(
    'export [problem]',
    'Write a problem or a contest for another judge',
    (command) =>
      command
        .options({
          problem: problemOption,
          format: { ...textOption('format', FORMAT_NAMES), demandOption: `Add --format with ${FORMAT_NAMES}.` },
          out: textOption('out', 'A zip if it ends in .zip, else a folder (default: <problem>-<format>.zip)'),
          tests: textOption(
            'tests',
            "A folder or zip of tests to write instead of the problem's, without its subtasks",
          ),
          json: REPORT_FLAGS.json,
          ...runOptions,
        })
        .group(...OWN_GROUP)
        .group(Object.keys(runOptions), RUN_GROUP[1])
        .epilogue(DETAILS)
        .example('$0 export --format luogu --out p1379.zip', 'The tests of p1379, ready to upload')
        .example('$0 export -p poj1077 --format kattis --out eight', 'A folder, with a checker for paths')
        .example('$0 export -p polygon.zip --format hydro', "From one judge's package to another's"),
    async (args) => {
      // Here --tests replaces a problem's tests, and does not stand in for the problem.
      const options = {
        problem: chosenProblem({ problem: args.problem }),
        format: args.format,
        out: args.out,
        tests: args.tests,
      };
      const contest = options.problem ?? '.';
      if (isContest(contest)) {
        const whole = { ...toRunOptions(args), ...options, problem: undefined, contest };
        const summary = await withProgress((work) => exportContest({ ...whole, ...work }), args);
        raiseExitStatus(summary.status);
        return printReport(summary, args);
      }
      await printReport(
        await withProgress((work) => exportProblem({ ...toRunOptions(args), ...options, ...work }), args),
        args,
      );
    },
  );
}
