import { posix } from 'node:path';
import { folded } from '../../problem/tests/names.ts';

export interface WantedSource {
  /** What the task's source or its folder may be called. */
  readonly names: readonly string[];
  /** The user chose the name, so no other will do. */
  readonly isChosen: boolean;
  /** Where a real contest would look for it, without its extension. Undefined where any name will do. */
  readonly places?: readonly string[];
  /** The names of the contest's other tasks. */
  readonly otherTasks?: readonly string[];
}

export function usualPlaces(name: string): string[] {
  return [name, `${name}/${name}`];
}

/** Says how a source's path differs from each of `places`, if it does. */
export function misplacement(path: string, places: readonly string[]): string | undefined {
  const extension = posix.extname(path).toLowerCase();
  const paths = places.map((place) => (place + extension).normalize());
  return paths.includes(path.normalize()) ? undefined : `The source is ${path}, and must be ${paths.join(' or ')}.`;
}

const stemOf = (path: string): string => folded(posix.parse(path).name);

/** Whether the file, or a folder above it, has one of the names. */
export function isNamedAfter(path: string, names: readonly string[]): boolean {
  return path.split('/').some((part) => names.some((name) => folded(name) === stemOf(part)));
}

export function isForOtherTask(path: string, { otherTasks = [] }: WantedSource): boolean {
  return isNamedAfter(path, otherTasks);
}

/** The best of: just where it belongs; `task.cpp` or `task/task.cpp`; that name in another folder; any source in a folder `task`. */
function namedSources(sources: readonly string[], wanted: WantedSource): string[] {
  const names = wanted.names.map(folded);
  const hasName = (path: string): boolean => names.includes(stemOf(path));
  const foldersOf = (path: string): string[] => folded(path).split('/').slice(0, -1);
  const isTaskFolder = (folder: string): boolean => names.includes(folder);
  const tiers = [
    sources.filter((path) => wanted.places && !misplacement(path, wanted.places)),
    sources.filter((path) => hasName(path) && foldersOf(path).every(isTaskFolder)),
    sources.filter(hasName),
    sources.filter((path) => foldersOf(path).some(isTaskFolder)),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** For each contestant's sources, those that may be the answer to the task. */
export function candidatesOf(sourceLists: readonly (readonly string[])[], wanted: WantedSource): string[][] {
  const namedLists = sourceLists.map((sources) => namedSources(sources, wanted));
  if (wanted.isChosen) return namedLists;
  // What lies beside this task's source in anybody's folder is for another task, and stands in for nobody's.
  const otherTasks = new Set(
    namedLists.flatMap((named, index) =>
      named.length > 0 ? sourceLists[index].filter((path) => !named.includes(path)).map(folded) : [],
    ),
  );
  return namedLists.map((named, index) =>
    named.length > 0 ? named : sourceLists[index].filter((path) => !otherTasks.has(folded(path))),
  );
}
