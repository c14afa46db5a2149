import { plural } from '../core/units.ts';
import { reuseLines } from './common-text.ts';
import { printable } from './printable.ts';
import type { AgainstReport, GeneratedTests } from './schema/gen.ts';
import { paintVerdict, type Style } from './style.ts';
import { table } from './table.ts';

/** Which test catches which program, and who got away. */
async function againstLines({ testNames, programs }: AgainstReport, style: Style): Promise<string[]> {
  const rows = programs.flatMap(({ program, verdicts }) =>
    verdicts
      ? [[printable(program), ...verdicts.map((verdict) => (verdict === 'AC' ? '.' : paintVerdict(verdict, style)))]]
      : [],
  );
  const notes = programs.flatMap(({ program, verdicts, runs }) => {
    if (!verdicts) return [`${paintVerdict('CE', style)}  ${printable(program)} does not compile.`];
    const survived = verdicts.every((verdict) => verdict === 'AC');
    return survived ? [style.paint.yellow(`Survived ${plural(runs, 'input')}: ${printable(program)}`)] : [];
  });
  return [...(testNames.length > 0 ? [...(await table([['program', ...testNames], ...rows])), ''] : []), ...notes];
}

export async function generatedLines(report: GeneratedTests | AgainstReport, style: Style): Promise<string[]> {
  const { problem, folder, seed, tests, boards, keptPaths } = report;
  const size = boards > tests ? ` (${plural(boards, 'board')})` : '';
  const seeded = seed === undefined ? '' : `, with seed ${seed}`;
  const summary = [
    tests === 0 ? 'No test was written.' : `Wrote ${plural(tests, 'test')}${size} of ${problem} to ${folder}${seeded}.`,
    ...keptPaths.map((path) => `Kept ${path}: that test was changed after it was generated.`),
    ...reuseLines(report),
  ];
  return [...('programs' in report ? await againstLines(report, style) : []), ...summary.map(printable)];
}
