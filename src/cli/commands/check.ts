import type { Argv } from 'yargs';
import { checkContest } from '../../commands/contest/index.ts';
import { openHost } from '../../commands/entrance.ts';
import { isContest } from '../../problem/contest/layout.ts';
import { chosenProblem } from '../default-problem.ts';
import { raiseExitStatus, reportError } from '../exit.ts';
import { check } from '../lazy-calls.ts';
import { OWN_GROUP, problemOption, repeatable } from '../options.ts';
import { printReport } from '../output.ts';
import { REPORT_FLAGS } from '../publish.ts';
import { cacheOption, RUN_FLAGS, RUN_GROUP, toRunOptions } from '../run-options.ts';
import { withProgress } from '../work.ts';

// A problem's programs are built as its own files say.
const { language, std, flags, ...OPTIONS } = RUN_FLAGS;
const problems = { ...repeatable(`${problemOption.describe}; may be given again`, (name) => [name]), alias: 'p' };

export function addCheckCommand(parser: Argv): Argv {
  return parser.command(
    'check [problem]',
    'Confirm that a problem is sound: its tests, answers, solutions and time limit',
    (command) =>
      command
        .options({ problem: problems, json: REPORT_FLAGS.json, cache: cacheOption, ...OPTIONS })
        .group(...OWN_GROUP)
        .group(Object.keys(OPTIONS), RUN_GROUP[1])
        .example('$0 check -p maze', 'The problem in the folder maze')
        .example('$0 check -p knight --json', 'A built-in problem, with the report as JSON'),
    (args) =>
      withProgress(async (work) => {
        const { jobs, backend, sandbox, languagesFile, ...options } = toRunOptions({
          ...args,
          language: undefined,
          std: undefined,
          flags: undefined,
        });
        const host = await openHost({ ...work, jobs, backend, sandbox, languagesFile });
        for (const problem of args.problem ? [args.problem].flat() : [chosenProblem({}) ?? ['.'].find(isContest)]) {
          try {
            const report = await (isContest(problem)
              ? checkContest({ ...options, cache: args.cache, host, contest: problem })
              : check({ ...options, cache: args.cache, host, problem }));
            raiseExitStatus(report.status);
            await printReport(report, args);
          } catch (error) {
            // One problem that cannot be opened does not stop the others.
            work.signal?.throwIfAborted();
            reportError(error, args);
          }
        }
      }, args),
  );
}
