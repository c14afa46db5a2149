// What to tell someone whose folder is in no format that tilejudge reads.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isKind, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/shown-path.ts';
import { plural } from '../../core/units.ts';
import { isFile, isFolder } from '../../files/paths.ts';
import { pairTests } from '../tests/pair.ts';

const MAIN_FILES = ['problem.yaml', 'problem.xml', 'domjudge-problem.ini'];

function testCountIn(folder: string): number {
  try {
    return pairTests(folder, {}).length;
  } catch (error) {
    if (isKind(error, 'file')) return 0;
    throw error;
  }
}

/** Stray files, such as a statement's examples, may keep the whole folder from pairing up, and not its tests' own. */
function testsAdvice(folder: string): string | undefined {
  const inner = readdirSync(folder).filter((name) => /test|data/i.test(name) && isFolder(join(folder, name)));
  for (const place of [folder, ...inner.map((name) => join(folder, name))]) {
    const count = testCountIn(place);
    if (count > 0)
      return `--tests ${shownPath(place)} will take its ${plural(count, 'test')}; give the limits and the checker as options`;
  }
  return undefined;
}

export function unknownFormat(folder: string): UsageError {
  const inner = readdirSync(folder).filter((name) => MAIN_FILES.some((file) => isFile(join(folder, name, file))));
  const cause =
    inner.length > 0
      ? `is not a problem, but holds some: name one of its folders ${inner.join(', ')}`
      : `is not a problem folder: it has no problem.yaml, and is no Luogu, Hydro, Kattis or Polygon package. ${
          testsAdvice(folder) ?? 'If it holds tests, --tests takes them'
        }`;
  return new UsageError(`${shownPath(folder)} ${cause}`, 'file', folder);
}

/** A problem.yaml with no version may be another tool's. */
export function withTestsAdvice(error: unknown, folder: string): unknown {
  const advice = isKind(error, 'file') && testsAdvice(folder);
  return advice
    ? new UsageError(`${error.message}\nIf this is another judge's format: ${advice}`, 'file', error.path)
    : error;
}
