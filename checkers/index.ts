// To add a checker, write a `Checker` in a file of its own and list it here. One that compares the output with the answer
// can pass `checkerWithRule` a function that says whether a difference is harmless, as exact.ts does.

import type { Checker } from '../src/core/checker.ts';
import { exact } from './exact.ts';
import { float } from './float.ts';
import { ignoreCase } from './ignore-case.ts';
import { lines } from './lines.ts';
import { luogu } from './luogu.ts';
import { tokens } from './tokens.ts';

const CHECKERS: Readonly<Record<string, Checker>> = {
  lines,
  luogu,
  exact,
  tokens,
  float: float(),
  'ignore-case': ignoreCase,
};

export const CHECKER_NAMES: readonly string[] = Object.keys(CHECKERS);

/** The checker with this name, which for `float` may carry a tolerance, as in `float:1e-4`. */
export function builtInChecker(name: string): Checker | undefined {
  if (name.startsWith('float:')) return float(name.slice('float:'.length));
  return Object.hasOwn(CHECKERS, name) ? CHECKERS[name] : undefined;
}
