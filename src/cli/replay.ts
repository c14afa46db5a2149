import type { FuzzReport } from '../index.ts';
import { shellLine } from '../report/shell-words.ts';

/** Report files go too, or the replay would overwrite the report that shows it. */
const REPLACED_OPTION = /^--(seed|runs|duration|start|html|junit)(=|$)/;

/** The user's own command line, with all that chance, the clock or an earlier run had a say in made explicit. */
export function replayCommand(typed: readonly string[], report: FuzzReport, typedStart: number = 0): string {
  const { seed, replayRuns, replayStart, failedOnSaved, counterexample } = report;
  const start = replayStart ?? typedStart;
  const end = typed.includes('--') ? typed.indexOf('--') : typed.length;
  const isReplaced = (word: string, index: number): boolean =>
    REPLACED_OPTION.test(word) || REPLACED_OPTION.exec(typed[index - 1] ?? '')?.[2] === '';
  return shellLine([
    'tilejudge',
    ...typed.slice(0, end).filter((word, index) => !isReplaced(word, index)),
    ...[
      '--seed',
      `${seed}`,
      ...(start > 0 ? ['--start', `${start}`] : []),
      '--runs',
      `${replayStart === undefined ? replayRuns : 1}`,
    ],
    ...(counterexample?.shrinkCutShortBy === 'time' ? ['--shrink-runs', `${counterexample.shrinkRuns}`] : []),
    // What this run saved would otherwise be tried first.
    ...(counterexample?.savedPath && !failedOnSaved ? ['--no-save'] : []),
    ...typed.slice(end),
  ]);
}
