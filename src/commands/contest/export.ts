import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { lines } from '../../../checkers/lines.ts';
import { tokens } from '../../../checkers/tokens.ts';
import { UsageError } from '../../core/errors.ts';
import { fileIoOf } from '../../core/file-io.ts';
import { maxOf } from '../../core/numbers.ts';
import { someOf } from '../../core/units.ts';
import type { Host } from '../../exec/host.ts';
import { fileBytes } from '../../files/file-bytes.ts';
import { isZipName } from '../../files/paths.ts';
import { temporaryFolder } from '../../files/temporary-folder.ts';
import { listFiles } from '../../files/walk.ts';
import type { Contest } from '../../problem/contest/contest.ts';
import { cdfBytes, lemon } from '../../problem/packages/lemon.ts';
import { lemonDiff, lemonLines, lemonWords, TASK_TYPE } from '../../problem/packages/lemon-checkers.ts';
import { refuseOwnSource, storeExport } from '../../problem/packages/store.ts';
import type { Problem } from '../../problem/problem.ts';
import type { ContestSummary, ProblemOutcome } from '../../report/schema/contest.ts';
import type { ExportResult } from '../../report/schema/gen.ts';
import { keepOutOfClass, newFoldersIn } from '../class/keep-out.ts';
import { EXPORT_OPTIONS, type ExportOptions, exportProblem, packageNameOf, writableFormat } from '../export.ts';
import { eachProblem, enterContest, type ForContest } from './each-problem.ts';
import { settlePlace, sourcesOf } from './lemon-sources.ts';

export type ExportContestOptions = Omit<ForContest<ExportOptions>, 'out'> & {
  /** For Lemon, a zip or a folder. For another judge, a folder that gets a zip for each problem. Default: `<contest>-<format>`. */
  readonly out?: string;
};

type Outcomes = ProblemOutcome<ExportResult>[];

/** What no other judge has, as the nearest thing that they do have. */
function portable(problem: Problem): { problem: Problem; notes: string[] } {
  const { checker } = problem;
  const nearest = checker === lemonLines ? lines : checker === lemonWords || checker === lemonDiff ? tokens : checker;
  const { orStreams } = fileIoOf(problem.io);
  const notes = [
    ...(nearest === checker
      ? []
      : [`Lemon's comparison becomes the looser "${nearest === lines ? 'lines' : 'tokens'}".`]),
    ...(orStreams ? ['There, programs must use the standard streams, and not files.'] : []),
  ];
  return { problem: { ...problem, checker: nearest, io: orStreams ? undefined : problem.io }, notes };
}

/** Joins the contests of one task each, which lie in `staging` under their problems' names. */
async function storeLemon(
  contest: Contest,
  outcomes: Outcomes,
  staging: string,
  out: string,
  host: Host,
): Promise<void> {
  const written = contest.problems
    .filter(({ name }) => outcomes.some((one) => one.name === name && one.report))
    .map((problem) => {
      const [task] = JSON.parse(readFileSync(join(staging, problem.name, `${problem.name}.cdf`), 'utf8')).tasks;
      return { problem, task, isOutputOnly: task.taskType === TASK_TYPE.answersOnly };
    });
  if (written.length === 0) return;
  const files = sourcesOf(
    contest,
    host,
    written.flatMap(({ task, isOutputOnly }) => (isOutputOnly ? [`.${task.answerFileExtension}`, '.zip'] : [])),
  );
  const zips = [...files.keys()].filter((path) => extname(path) === '.zip');
  if (zips.length > 0) host.onEvent({ type: 'notice', message: `Lemon opens no zips, so unpack ${someOf(zips)}.` });
  const tasks = written.map(({ problem, task, isOutputOnly }) => {
    const folder = join(staging, problem.name, 'data');
    const data = listFiles(folder).map(({ path }) => path);
    for (const path of data) files.set(`data/${path}`, fileBytes(join(folder, path)));
    const outputs = data.flatMap((path) =>
      extname(path) === '.in' ? `${basename(path, '.in')}.${task.answerFileExtension}` : [],
    );
    return { ...task, subFolderCheck: settlePlace(problem, files, isOutputOnly ? outputs : undefined) };
  });
  const packageName = packageNameOf(out);
  files.set(`${packageName}.cdf`, cdfBytes(contest.title, tasks));
  await storeExport(files, out, lemon, { packageName, problem: { id: contest.title }, notes: new Set() }, host);
}

export async function exportEveryProblem(options: ExportContestOptions): Promise<ContestSummary<ExportResult>> {
  const { contest, chosen, host } = await enterContest('exportContest', EXPORT_OPTIONS, options);
  const format = await writableFormat(options.format);
  const { contest: _, task, out = `${basename(resolve(contest.folder))}-${format.name}`, ...shared } = options;
  refuseOwnSource(out, [contest.folder]);
  keepOutOfClass(contest.sourceFolder, [isZipName(out) ? dirname(out) : newFoldersIn(out)]);
  let problems: Outcomes;
  if (format === lemon) {
    const { folder, remove } = temporaryFolder('export');
    try {
      problems = await eachProblem(chosen, host, async (problem, lent) => ({
        ...(await exportProblem({ ...shared, ...lent, problem, out: join(folder, problem.id) })),
        path: out,
      }));
      await storeLemon(contest, problems, folder, out, host);
    } finally {
      remove();
    }
  } else {
    if (isZipName(out)) throw new UsageError(`${format.name} takes a zip for each problem: name a folder with --out`);
    problems = await eachProblem(chosen, host, async (own, lent) => {
      const { problem, notes } = portable(own);
      const result = await exportProblem({ ...shared, ...lent, problem, out: join(out, `${problem.id}.zip`) });
      return { ...result, notes: [...notes, ...result.notes] };
    });
  }
  return { title: contest.title, status: maxOf(problems.map(({ error }) => error?.status ?? 0)), problems };
}
