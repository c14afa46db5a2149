import type { Checker } from '../src/core/checker.ts';
import { UsageError } from '../src/core/errors.ts';
import { parseDecimal } from './support/decimal.ts';
import { tokenChecker } from './support/token-rule.ts';

/** As `tokens`, and a decimal number may be off by an absolute or a relative error of `toleranceText`. */
export function float(toleranceText: string = '1e-6'): Checker {
  const tolerance = parseDecimal(toleranceText.trim());
  // `float:6` most likely means six digits. Taken as an error of 600%, it would accept nearly anything.
  if (!(tolerance >= 0 && tolerance < 1)) {
    throw new UsageError(`"float:${toleranceText}" needs a tolerance of at least 0 and below 1, such as float:1e-4`);
  }
  return tokenChecker({ tolerance: { absolute: tolerance, relative: tolerance } });
}
