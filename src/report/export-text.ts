import { posix } from 'node:path';
import { plural } from '../core/units.ts';
import { printable } from './printable.ts';
import type { ExportResult } from './schema/gen.ts';

/** A test's name, and then each path that it has in the package. */
type Renaming = readonly string[];

/** Whether the two are the same but for their last number, which has gone up by one. */
function follows(earlier: string, later: string): boolean {
  const [before, after] = [earlier, later].map((name) => /^(.*?)(\d+)(\D*)$/s.exec(name));
  if (!before || !after) return false;
  return before[1] === after[1] && before[3] === after[3] && Number(after[2]) === Number(before[2]) + 1;
}

/** Tests whose old and new numbers go up in step share a line. */
function renamedLines(tests: ExportResult['tests']): string[] {
  if (tests.every(({ name, paths }) => paths.length === 1 && posix.parse(paths[0]).name === name)) return [];
  const runs: { first: Renaming; last: Renaming }[] = [];
  for (const { name, paths } of tests) {
    const [next, run] = [[name, ...paths], runs.at(-1)];
    if (run?.last.length === next.length && run.last.every((each, at) => follows(each, next[at]))) run.last = next;
    else runs.push({ first: next, last: next });
  }
  const lines = runs.map(({ first, last }) => {
    const [name, ...paths] = first.map((each, at) =>
      first === last ? each : `${each} .. ${posix.basename(last[at])}`,
    );
    return `  ${name} -> ${paths.join(', ')}`;
  });
  return ['Tests were renamed:', ...lines];
}

export function exportedLines({ problem, format, path, testCount, tests, subtasks, notes }: ExportResult): string[] {
  const renamed = subtasks.filter(({ name, exportedAs }) => name !== exportedAs);
  const pairs = renamed.map(({ name, exportedAs }) => `${name} -> ${exportedAs}`);
  return [
    ...renamedLines(tests),
    ...(renamed.length > 0 ? [`Subtasks were renamed: ${pairs.join(', ')}.`] : []),
    `Wrote ${problem} with ${plural(testCount, 'test')} to ${path}, for ${format}.`,
    ...notes,
  ].map(printable);
}
