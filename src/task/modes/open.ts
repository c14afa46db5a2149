import { basename } from 'node:path';
import type { Jury } from '../../exec/jury.ts';
import { needsAnswers, type Problem } from '../../problem/problem.ts';
import type { TaskChecker } from '../checker.ts';
import { openReferee } from '../referee.ts';
import { throughFilesOrStreams } from './files.ts';
import { conversing } from './interactive.ts';
import type { LiveMode, TaskMode } from './mode.ts';

/** The checker, where a test that has no answer is the judge's fault. */
export function withAnswer(checker: TaskChecker): TaskChecker['check'] {
  return (test, output) =>
    test.unanswered
      ? { verdict: 'JE', message: `${basename(test.inputPath ?? test.name)} has no answer` }
      : checker.check(test, output);
}

export async function openMode(
  problem: Problem,
  jury: Jury,
  opening: Promise<TaskChecker>,
  live: LiveMode | undefined,
): Promise<TaskMode> {
  const { interactor, io, graders, outputOnly, passes } = problem;
  const [checker, referee] = await Promise.all([opening, interactor && openReferee(jury, 'interactor', interactor)]);
  // A grader is part of each program, whose own digest names it.
  const type = (graders ?? outputOnly ?? passes) ? [[!!graders, outputOnly, passes]] : [];
  const identity = [checker.identity, referee?.identity, ...type];
  const check = withAnswer(checker);
  const mode = { isInteractive: !!referee, needsAnswers: needsAnswers(problem), identity };
  if (passes) return { ...mode, run: await (await import('./passes.ts')).inPasses(problem, passes, jury, check) };
  if (referee) return { ...mode, run: conversing({ referee, thenCheck: interactor?.thenCheck ? check : undefined }) };
  if (live && io === undefined) return { ...mode, isInteractive: true, isLive: true, run: live(check) };
  return { ...mode, run: throughFilesOrStreams(io, check) };
}
