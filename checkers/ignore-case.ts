import type { Checker } from '../src/core/checker.ts';
import { tokenChecker } from './support/token-rule.ts';

/** As `tokens`, and ASCII letters match in either case. */
export const ignoreCase: Checker = tokenChecker({ ignoreCase: true });
