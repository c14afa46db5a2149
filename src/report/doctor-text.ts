import { logLines } from './failure.ts';
import { printable } from './printable.ts';
import type { DoctorReport, LanguageHealth, Trial } from './schema/doctor.ts';
import { indented, type Style } from './style.ts';

const [MARK_COLUMNS, NAME_COLUMNS] = [9, 12];
const MAX_MESSAGE_LINES = 8;

function detailLines(message: string | undefined): string[] {
  return message ? indented(logLines(message, MAX_MESSAGE_LINES), MARK_COLUMNS) : [];
}

function languageLines({ name, status, tool, version, message }: LanguageHealth, { paint }: Style): string[] {
  const colour = { works: paint.green, found: paint.green, missing: paint.yellow, broken: paint.bold.red }[status];
  const facts = `${name.padEnd(NAME_COLUMNS)} ${tool ?? ''}${version ? ` (${version})` : ''}`;
  return [colour(status.padEnd(MARK_COLUMNS)) + printable(facts.trimEnd()), ...detailLines(message)];
}

function trialLines({ name, expected, actual, message }: Trial, { paint }: Style): string[] {
  if (actual === expected) return [`${paint.green('passed'.padEnd(MARK_COLUMNS))}${name}: ${actual}`];
  const line = `${paint.bold.red('failed'.padEnd(MARK_COLUMNS))}${name}: ${actual}, and should be ${expected}`;
  return [line, ...detailLines(message)];
}

function conclusion({ status, trials }: DoctorReport): string {
  if (status === 0) return 'Every trial ended as it should.';
  if (trials.length === 0) return 'No verdict could be tried, since that needs a C++ or C compiler that works.';
  const isWrong = trials.some(({ expected, actual }) => expected !== actual);
  return isWrong ? 'Do not trust verdicts of the kinds that failed.' : 'A language above needs mending.';
}

export function formatDoctorReport(report: DoctorReport, style: Style): string {
  const { system, runner, cache } = report;
  const warnings = (texts: readonly string[]): string[] => texts.map((text) => style.paint.yellow(printable(text)));
  return [
    printable(`Node.js ${system.node} on ${system.platform} ${system.release}, ${system.arch}.`),
    `Back end ${runner.backend}, ${runner.sandboxed ? 'sandboxed' : 'not sandboxed'}.`,
    ...warnings(runner.notes),
    printable(`Cache ${cache.path}`),
    ...warnings(
      cache.fault ? [`It cannot be written (${cache.fault}), so builds are repeated: set TILEJUDGE_CACHE_DIR.`] : [],
    ),
    '',
    ...report.languages.flatMap((language) => languageLines(language, style)),
    ...warnings(report.remarks),
    ...(report.trials.length > 0 ? [''] : []),
    ...report.trials.flatMap((trial) => trialLines(trial, style)),
    '',
    `${conclusion(report)}\n`,
  ].join('\n');
}
