import type { Argv } from 'yargs';
import { judgeContest } from '../../commands/contest/index.ts';
import { judge } from '../../commands/judge.ts';
import { isContest } from '../../problem/contest/layout.ts';
import type { JudgeReport } from '../../report/schema/judge.ts';
import { chosenProblem, questionDefaultProblem } from '../default-problem.ts';
import { OWN_GROUP, parsedOption, pathOperands, problemOption, repeatable, textOption } from '../options.ts';
import { publish, reportFoldersOf, SCOREBOARD_FLAGS, SCOREBOARD_GROUP } from '../publish.ts';
import { cacheOption, DEBUG_FLAGS, RUN_FLAGS, RUN_GROUP, shardOption, toRunOptions } from '../run-options.ts';
import { INPUT_FLAGS } from '../search-options.ts';
import { onEverySave } from '../watch.ts';
import { withProgress } from '../work.ts';

/** For a lone program. A compile error leaves it as it was. */
function failureToRepeat({ submissions }: JudgeReport, earlier: string | undefined): string | undefined {
  if (submissions.length !== 1 || submissions[0].verdict === 'CE') return earlier;
  return submissions[0].tests.find(({ verdict }) => verdict !== 'AC' && verdict !== 'JE')?.name;
}

const DETAILS =
  'A path that starts with a dash goes after --. With --only, the other tests earn no points. --watch runs the ' +
  'last failing test first. With several programs, causes are looked for only with --diagnose or --feedback.';

export function addJudgeCommand(parser: Argv): Argv {
  return parser.command(
    'judge [program..]',
    'Judge sources, executables, a class or a contest',
    (command) =>
      command
        .positional('program', { type: 'string', array: true, describe: 'What to judge' })
        .options({
          problem: problemOption,
          tests: textOption('tests', "A folder or zip of tests (default: the problem's, or those beside the source)"),
          only: repeatable(
            'Only the tests with this name, input file or pattern, such as "big*"; may be given again',
            (name) => [name],
          ),
          answers: textOption('answers', 'Which are the answers where 1.ans and 1.out differ: ans or out'),
          task: textOption('task', "The source to take from each contestant's folder, such as maze"),
          input: INPUT_FLAGS.input,
          validator: INPUT_FLAGS.validator,
          rules: parsedOption(
            'rules',
            'noi: exact names, files only, C++14, static memory counted',
            (text) => text.toLowerCase() as 'noi',
          ),
          shard: shardOption,
          cache: cacheOption,
          watch: { type: 'boolean', alias: 'w', describe: 'Judge again whenever a program or a test is saved' },
          ...DEBUG_FLAGS,
          'fail-fast': { type: 'boolean', describe: 'Stop a program at its first failing test' },
          'save-output': textOption(
            'save-output',
            'Save the whole output of failing tests in a new subfolder of this one',
          ),
          ...RUN_FLAGS,
          ...SCOREBOARD_FLAGS,
        })
        .group(...OWN_GROUP)
        .group(...RUN_GROUP)
        .group(...SCOREBOARD_GROUP)
        .epilogue(DETAILS)
        .example('$0 judge a.cpp', 'On the tests beside it, or else on P1379')
        .example('$0 judge a.cpp --watch', 'Again on every save')
        .example('$0 judge a.py --tests data.zip', 'On the tests of any problem')
        .example('$0 judge class/ --csv scores.csv', 'A class, with a scoreboard')
        .example('$0 judge contest/', 'Everybody in source/ on every problem in data/'),
    (args) => {
      const programs = pathOperands(args.program, args);
      const problem = chosenProblem(args);
      const options = {
        ...toRunOptions(args),
        only: args.only,
        answers: args.answers,
        input: args.input,
        validator: args.validator,
        task: args.task,
        cache: args.cache,
        rules: args.rules,
        shard: args.shard,
        depths: args.html === undefined ? undefined : true,
        failFast: args.failFast,
        saveOutput: args.saveOutput,
        reportFolders: reportFoldersOf(args),
        debug: args.debug,
        diagnose: args.diagnose ?? (args.feedback === undefined ? undefined : true),
      };
      let lastFailure: string | undefined;
      const run = async (signal?: AbortSignal): Promise<void> => {
        // With a problem or tests, a contest's folder is a class.
        if (programs.length === 1 && (problem ?? args.tests) === undefined && isContest(programs[0])) {
          const contest = { ...options, contest: programs[0] };
          await publish(args, () =>
            withProgress((work) => judgeContest({ ...contest, ...work, signal: signal ?? work.signal }), args),
          );
          return;
        }
        const report = await publish(args, (print) =>
          withProgress(
            (work) =>
              judge({
                ...options,
                tests: args.tests,
                signal: signal ?? work.signal,
                programs,
                problem,
                first: lastFailure,
                onEvent(event) {
                  work.onEvent?.(event);
                  if (event.type !== 'test' || event.name !== lastFailure || args.events) return;
                  work.onEvent?.({
                    type: 'notice',
                    message: `Test ${event.name}, which failed last, is now ${event.verdict}.`,
                  });
                },
                onVerdict(early) {
                  lastFailure = failureToRepeat(early, lastFailure);
                  return print(early);
                },
              }),
            args,
          ),
        );
        questionDefaultProblem(args, report, '--tests FOLDER or -p');
      };
      return args.watch ? onEverySave({ programs, problem, tests: args.tests }, run) : run();
    },
  );
}
