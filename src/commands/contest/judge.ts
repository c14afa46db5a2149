import { posix } from 'node:path';
import { digestOf } from '../../core/digest.ts';
import { fileError } from '../../core/errors.ts';
import { checkShard } from '../../core/shard.ts';
import { type Host, requireSandbox } from '../../exec/host.ts';
import { isFolder } from '../../files/paths.ts';
import type { Contest, ContestProblem } from '../../problem/contest/contest.ts';
import { tally } from '../../report/contest-standings.ts';
import type { ContestReport } from '../../report/schema/contest.ts';
import { REPORT_FORMAT_VERSION } from '../../report/schema/version.ts';
import type { Task } from '../../task/task.ts';
import { folderSubmissions } from '../class/folders.ts';
import { keepOutOfClass } from '../class/keep-out.ts';
import { classEntries, type SubmissionFile } from '../class/listing.ts';
import { usualPlaces } from '../class/sources.ts';
import { timed } from '../entrance.ts';
import { JUDGE_OPTIONS, type JudgeOptions, judgeFiles, writtenFoldersOf } from '../judge.ts';
import { eachProblem, enterContest, type ForContest } from './each-problem.ts';
import { requireKnownRules } from './noi.ts';

export type JudgeContestOptions = ForContest<JudgeOptions>;

/** Each folder in `source` is a contestant. */
function contestantsOf({ sourceFolder }: Contest, { onEvent }: Host): string[] {
  const entries = isFolder(sourceFolder) ? classEntries(sourceFolder) : [];
  const [folders, others] = [true, false].map((isWanted) =>
    entries.filter((entry) => entry.isDirectory() === isWanted).map(({ name }) => name),
  );
  if (folders.length === 0) throw fileError(sourceFolder, 'no contestants: each needs a folder here');
  if (others.length > 0) onEvent({ type: 'notice', message: `Not judged in ${sourceFolder}: ${others.join(', ')}` });
  return folders;
}

/** One submission for each contestant, even where nobody has handed one in. */
async function submissionsTo(
  task: Task,
  { name, place }: ContestProblem,
  contest: Contest,
  contestants: readonly string[],
): Promise<SubmissionFile[]> {
  task.hide(contest.folder, contest.sourceFolder);
  const wanted = {
    names: [...new Set([posix.basename(place ?? name), name])],
    isChosen: true,
    places: place ? [place] : usualPlaces(name),
    otherTasks: contest.problems.map((problem) => problem.name).filter((other) => other !== name),
  };
  if (task.problem.outputOnly)
    return (await import('../class/outputs.ts')).folderOutputs(task, contest.sourceFolder, contestants, wanted);
  const rules = { languages: task.host.languages, language: task.sourceOptions.language };
  return folderSubmissions(contest.sourceFolder, contestants, wanted, rules);
}

export function judgeEveryProblem(options: JudgeContestOptions): Promise<ContestReport> {
  return timed(async () => {
    const { contest, chosen, host } = await enterContest('judgeContest', JUDGE_OPTIONS, options);
    const { contest: path, ...shared } = options;
    const shard = options.shard ? checkShard(options.shard) : null;
    requireKnownRules(options.rules);
    keepOutOfClass(contest.sourceFolder, writtenFoldersOf(options));
    const contestants = contestantsOf(contest, host);
    const rule = `${path}: a contest is only judged in the sandbox.`;
    await requireSandbox(host, rule, 'If you trust every program in it, add --no-sandbox.');
    const programs = [contest.sourceFolder];
    const problems = await eachProblem(chosen, host, (problem, lent, entry) =>
      judgeFiles({ ...shared, ...lent, programs, problem, task: entry.name }, (task) =>
        submissionsTo(task, entry, contest, contestants),
      ),
    );
    return {
      formatVersion: REPORT_FORMAT_VERSION,
      command: 'contest',
      title: contest.title,
      runner: (await host.runner()).info,
      rules: options.rules,
      shard,
      // Each problem's report has a fingerprint of its own.
      fingerprint: shard && digestOf([contestants, chosen.map(({ name }) => name)]),
      ...tally(contestants, problems),
    } as const;
  });
}
