// LemonLime's types of task, other than the ordinary one.

import { posix } from 'node:path';
import type { UsageError } from '../../core/errors.ts';
import type { Grader, GraderFile } from '../../core/task-types.ts';
import { builtInIdOf } from '../language-id.ts';
import { TASK_TYPE } from '../packages/lemon-checkers.ts';
import { unsupported } from '../packages/package.ts';

/** The keys of a task that say how it is built. */
export interface BuildKeys {
  readonly taskType: number;
  /** The header of an interactive task, and its name for the compiler. */
  readonly interactor: string;
  readonly interactorName: string;
  readonly grader: string;
  readonly sourceFilesPath: readonly string[];
  readonly sourceFilesName: readonly string[];
  readonly graderFilesPath: readonly string[];
  readonly graderFilesName: readonly string[];
}

/** `pathOf` finds a file of data/. */
export function lemonGraders(
  task: BuildKeys,
  pathOf: (written: string) => string,
  fault: (message: string) => UsageError,
): Grader[] | undefined {
  const { taskType } = task;
  const plain = (name: string = ''): string => {
    if (/^[^-@./\\\s][^/\\\s]*$/.test(name)) return name;
    throw fault(`"${name}" is no plain file name`);
  };
  if (taskType === TASK_TYPE.ordinary || taskType === TASK_TYPE.answersOnly) return undefined;
  if (taskType === TASK_TYPE.interaction) {
    const headers = task.interactor ? [{ name: plain(task.interactorName), path: pathOf(task.interactor) }] : [];
    const sources = [{ name: '__grader.cpp', path: pathOf(task.grader) }];
    return [{ languages: ['cpp', 'c'], sources, headers }];
  }
  if (taskType > TASK_TYPE.programs) throw fault(unsupported(`the task type ${taskType}`));
  const submitted = task.sourceFilesPath.map((path, at) => ({
    name: plain(task.sourceFilesName[at]),
    path: plain(path),
  }));
  const files = task.graderFilesPath.map((path, at) => ({ name: plain(task.graderFilesName[at]), path: pathOf(path) }));
  if (submitted.length === 0) throw fault('it names no source to hand in');
  const idOf = ({ name }: GraderFile): string | undefined => builtInIdOf(name);
  if (!submitted.every((file) => ['c', 'cpp'].includes(idOf(file) ?? '')))
    throw fault(unsupported('a communication task whose sources are not C or C++'));
  const grader = {
    languages: ['cpp', 'c'],
    sources: files.filter(idOf),
    headers: files.filter((file) => !idOf(file)),
    submitted,
  };
  if (taskType === TASK_TYPE.communication) return [grader];
  const entry = grader.sources.find(({ name }) => posix.parse(name).name === 'grader')?.name;
  if (entry === undefined) throw fault('none of its grader files is named grader.cpp');
  return [{ ...grader, entry, style: 'programs' }];
}
