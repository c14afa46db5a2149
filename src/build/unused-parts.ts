// GCC instantiates the templates that a precompiled header uses anew in every build. For <future> and <filesystem> that
// is a fifth of a small build, and hardly any contest program uses them. A program that has none of their names in it
// means the same without them, so it gets a bits/stdc++.h that leaves them out.

import type { Recipe } from './recipe.ts';

/** What keeps libstdc++ from reading each of the two a second time. */
const GUARDS = ['_GLIBCXX_FUTURE', '_GLIBCXX_FILESYSTEM'];
/** Matches every name that they add to `std`, and their macros. */
const THEIR_NAMES = /future|filesystem|\b(promise|packaged_task|async|launch)\b|_GLIBCXX_F/;

export function namesUnusedParts(text: string): boolean {
  return THEIR_NAMES.test(text);
}

/** False also if it may include a file that we have not read. */
export function canLeaveOutParts({ sourceBytes, headers, flags, includeFolders, included }: Recipe): boolean {
  const texts = [...flags, ...[sourceBytes, ...headers.values()].map((bytes) => bytes.toString('latin1'))];
  return includeFolders.length + included.length === 0 && !texts.some(namesUnusedParts);
}

/** The guards are lifted afterwards, so that a library's header can still include the two. */
export function withoutParts(include: string): string {
  const lines = (directive: string): string => GUARDS.map((guard) => `#${directive} ${guard}\n`).join('');
  return lines('define') + include + lines('undef');
}
