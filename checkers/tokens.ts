import type { Checker } from '../src/core/checker.ts';
import { tokenChecker } from './support/token-rule.ts';

/** The same tokens in the same order, whatever whitespace is around them. */
export const tokens: Checker = tokenChecker({});
