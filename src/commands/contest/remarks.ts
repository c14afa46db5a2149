// What would cost a contestant points in a real contest. Each remark rests on a build or a run, never on a guess.

import type { BuiltProgram } from '../../build/builder.ts';
import type { BuildOptions } from '../../build/options.ts';
import { readBytes, readText } from '../../core/bytes.ts';
import { fileIoOf } from '../../core/file-io.ts';
import type { ProblemTest } from '../../core/test.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { fileBytes } from '../../files/file-bytes.ts';
import type { SubmissionResult } from '../../report/schema/judge.ts';
import { buildOrDefer } from '../../task/deferred.ts';
import { type FileUse, fileUseOf } from '../../task/diagnosis/file-use.ts';
import type { Judging } from '../../task/judge-tests.ts';
import { throughFiles } from '../../task/modes/files.ts';
import { runDescriber } from '../../task/reuse.ts';
import { limitsOf, Submission } from '../../task/submission.ts';
import type { Task } from '../../task/task.ts';
import type { SubmissionFile } from '../class/listing.ts';
import { NOI_STANDARD } from './noi.ts';

const STANDARD_HINT = /^It does not compile as .*/;
/** What C++17 added and contestants use. A second build takes long, so only a source that has one of these gets it. */
const SIGN_OF_CPP17 =
  /\b(string_view|optional|nullopt|variant|any_cast|gcd|lcm|clamp|reduce|apply|invoke|byte|as_const|not_fn|\w+clusive_scan|transform_reduce|for_each_n|(to|from)_chars|try_emplace|insert_or_assign|extract|pmr|typeof|is_\w+_v)\b|[^\w.>](size|empty|data) *\(\s*\w|\.merge\(|\b(vector|pair|tuple|array|deque|set|map|priority_queue|function)(\s+\w+)?\s*[({=]|\b(greater|less)\s*[({]|[&=]\s*\w+\.emplace_back/;

/** What one submission was built from, and what became of it. */
export interface JudgedFile {
  readonly file: SubmissionFile;
  readonly built: BuiltProgram;
  readonly buildOptions: BuildOptions;
  readonly result: SubmissionResult;
}

async function standardRemark(task: Task, { built, buildOptions, result }: JudgedFile): Promise<string | undefined> {
  if (result.verdict === 'CE') return STANDARD_HINT.exec(built.compilerOutput)?.[0];
  // A standard that the user chose is the contest's.
  if (buildOptions.std !== undefined || built.language !== task.host.languages.cpp.name) return undefined;
  if (!SIGN_OF_CPP17.test(readText(fileBytes(built.path)))) return undefined;
  const older = await buildOrDefer(task, built.path, { ...buildOptions, std: NOI_STANDARD, sanitized: false });
  return (older.command ?? older.deferred) ? undefined : `It does not compile as ${NOI_STANDARD}, the standard of NOI.`;
}

/** Whether it needs the standard streams: it fails the test with files alone, and passes or prints when given both. */
async function needsStreams(task: Task, built: BuiltProgram, test: ProblemTest, use: FileUse): Promise<boolean> {
  const io = fileIoOf(task.problem.io);
  const limits = limitsOf(task, test);
  const submission = await Submission.start(task, built, limits);
  if (!submission) return false;
  const { check } = await task.checker();
  const attempt = (orStreams: boolean): Promise<{ passes: boolean; prints: boolean }> =>
    throughFiles({ ...io, orStreams }, check)(submission.executor, test, limits, ({ run, output, outcome }) => ({
      passes: outcome.verdict === 'AC',
      prints: output === run.stdout && readBytes(output, 1).length > 0,
    }));
  try {
    // Without its standard input, many a program spins or hangs until the limit. Its text spares it that run.
    const namesNoOutput = io.output !== undefined && !use.isUnsure && !use.mentions(io.output);
    if (namesNoOutput && (await attempt(true)).prints) return true;
    if ((await attempt(false)).passes) return false;
    const { passes, prints } = await attempt(true);
    return passes || (prints && io.output !== undefined);
  } finally {
    await submission.close();
  }
}

/** The files that it opens in place of the problem's, as with a capital letter or another task's name. */
function misnamedFiles(use: FileUse, names: readonly string[]): string[] {
  if (use.isUnsure || names.every(use.mentions)) return [];
  return use.opened.filter((name) => !names.includes(name));
}

async function filesRemark(
  task: Task,
  { built, result }: JudgedFile,
  { tests, widestLimits }: Judging,
): Promise<string | undefined> {
  const { input, output, orStreams } = fileIoOf(task.problem.io);
  const passed = result.tests.filter(({ verdict }) => verdict === 'AC');
  if (!(input ?? output) || (!orStreams && passed.length > 0)) return undefined;
  const finished =
    passed.length > 0
      ? passed
      : result.tests.filter(({ verdict }) => verdict === 'WA' || verdict === 'RE' || verdict === 'PC');
  const [quickest] = finished.toSorted((a, b) => chargedMs(a) - chargedMs(b));
  const test = tests.find(({ name }) => name === quickest?.name);
  if (!test) return undefined;
  const { cache } = task.host;
  const run = cache && (await runDescriber(task, built, widestLimits))?.(test);
  const names = [input ?? [], output ?? []].flat();
  async function probe(on: ProblemTest): Promise<string | undefined> {
    const made = (await built.deferred?.()) ?? built;
    if (!made.command) return undefined;
    const use = fileUseOf(made, made.command(widestLimits));
    const others = passed.length > 0 ? [] : misnamedFiles(use, names);
    if (others.length > 0) return `It opens ${others.slice(0, 2).join(' and ')}, not ${names.join(' and ')}.`;
    return (await needsStreams(task, made, on, use))
      ? `It uses the standard streams, not ${names.join(' and ')}.`
      : undefined;
  }
  if (!run) return probe(test);
  return cache.result({ ...run, settings: ['files', run.settings], isLasting: undefined }, () => probe(test), false);
}

/** The result's own remark, and all that a contest adds to it. */
export async function contestRemark(task: Task, judged: JudgedFile, judging: Judging): Promise<string | undefined> {
  const { file, result } = judged;
  const remarks = [
    file.misplaced,
    await filesRemark(task, judged, judging),
    result.remark,
    await standardRemark(task, judged),
  ];
  return remarks.filter((remark) => remark).join(' ') || undefined;
}
