// Hydro's tests and scores: those that config.yaml lists, or else those that the files' names imply.

import { extname, posix } from 'node:path';
import { sum } from '../../../core/numbers.ts';
import { aggregated, type Subtask } from '../../../core/subtask.ts';
import type { ProblemTest } from '../../../core/test.ts';
import { inNaturalOrder } from '../../tests/names.ts';
import { wholeShare } from '../fields.ts';
import type { Package } from '../package.ts';
import type { CaseConfig, Config, SubtaskConfig } from './config.ts';
import { outputNameOf } from './types.ts';

/** `maze7.in`, `input7.txt`, `maze.in7` and `7-big.in`. In `2-7.in` and `maze2_7.in`, the 2 is the subtask. */
const INPUT_NAMES = [
  /^(?<stem>[\w.-]*?(?:(?<subtask>\d+)[-_])?(?<id>\d+))\.(?:in|txt|in\.txt)$/i,
  /^(?<stem>\D*(?<subtask>\d+)[-_](?<id>\d+))\.in$/i,
  /^(?<stem>\D*)\.in(?<tail>\d+)$/i,
  /^(?<stem>(?<id>\d+)[-_].*)\.in$/i,
];

function detectSubtasks(files: readonly string[], listed: readonly SubtaskConfig[]): SubtaskConfig[] {
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  const found = new Map<number, SubtaskConfig & { cases: CaseConfig[] }>();
  for (const input of files) {
    const {
      stem,
      subtask,
      id: caseId,
      tail = '',
    } = INPUT_NAMES.map((name) => name.exec(input)).find(Boolean)?.groups ?? {};
    if (stem === undefined) continue;
    const stems = [stem.toLowerCase(), stem.toLowerCase().replaceAll('input', 'output')];
    const endings = tail ? [`ou${tail}`, `out${tail}`] : ['out', 'out.txt', 'ans', 'ans.txt'];
    const names = stems.flatMap((each) => endings.map((ending) => `${each}.${ending}`));
    if (stems[0] !== stems[1]) names.push(`${stems[1]}.txt`);
    const output = names.map((name) => byLowerCase.get(name)).find(Boolean);
    if (!output) continue;
    const id = Number(subtask ?? 1);
    const entry = found.get(id) ?? {
      ...(listed.find((each) => each.id === id) ?? { id, type: subtask ? 'min' : 'sum' }),
      cases: [],
    };
    found.set(id, entry);
    entry.cases.push({ input, output, id: caseId === undefined ? undefined : Number(caseId) });
  }
  const empty = listed.filter(({ id, cases }) => id && cases && !found.has(id));
  return [
    ...[...found.values()].map((each) => ({ ...each, cases: inNaturalOrder(each.cases, ({ input = '' }) => input) })),
    ...empty,
  ];
}

/** Those with no score, or a score of 0, share what is left in whole points, and the last ones get what is over. */
function shareOut(total: number, scores: readonly (number | undefined)[]): number[] {
  const left = Math.max(0, total - sum(scores.map((score) => score ?? 0)));
  const sharers = scores.filter((score) => !score).length;
  let position = 0;
  return scores.map((score) => score || wholeShare(left, sharers, position++));
}

function inOrderOfId<Item extends { id?: number }>(items: readonly Item[]): Item[] {
  return items.toSorted((left, right) => Number(left.id) - Number(right.id) || 0);
}

function subtaskConfigs(folder: Package, dataFolder: string, config: Config): SubtaskConfig[] {
  if (config.cases?.length) return [{ type: 'sum', cases: config.cases }];
  if (config.subtasks?.some(({ cases }) => cases?.length)) return config.subtasks;
  const files = folder.namesIn(dataFolder);
  const detected = detectSubtasks(files, config.subtasks ?? []);
  const used = new Set(detected.flatMap(({ cases = [] }) => cases.map(({ input }) => input)));
  const skipped = files.filter((file) => /\.in$/i.test(file) && !used.has(file));
  if (skipped.length > 0)
    folder.notice(`Hydro finds no test in ${skipped.join(', ')}: it needs a number and an answer.`);
  return detected;
}

export function readSubtasks(
  folder: Package,
  configFile: string,
  config: Config,
  isScoredByProgram: boolean,
): { tests: ProblemTest[]; subtasks: Subtask[] } {
  const dataFolder = posix.dirname(configFile).replace(/^\.$/, '');
  const configs = inOrderOfId(subtaskConfigs(folder, dataFolder, config));
  const ids = configs.map(({ id }, position) => id ?? position + 1);
  if (new Set(ids).size < ids.length) throw folder.fault(configFile, 'two subtasks have the same id');
  const scores = shareOut(
    100,
    configs.map(({ score }) => score),
  );
  const tests = new Map<string, ProblemTest>();
  const usesByName = new Map<string, number>();

  // A case that several subtasks list with the same rules is one test. It is never one of those `counted` already.
  function testName(
    { id = 0, input, output, time, memory }: CaseConfig,
    points: number | undefined,
    counted: Set<string> | undefined,
  ): string {
    const [inputFile, answerFile] = [input, output].map((file) =>
      file && file !== '/dev/null' ? posix.join(dataFolder, file) : undefined,
    );
    const outputName = outputNameOf(folder, config, id, inputFile);
    let key = JSON.stringify([input, output, time, memory, points, outputName]);
    while (counted?.has(key)) key += '+';
    counted?.add(key);
    const known = tests.get(key);
    if (known) return known.name;
    const stem = /\.(in|txt)$/i.test(input ?? '') ? (input ?? '').slice(0, -extname(input ?? '').length) : input;
    const uses = (usesByName.get(stem ?? '') ?? 0) + 1;
    usesByName.set(stem ?? '', uses);
    const name = uses === 1 && stem ? stem : `${stem ?? ''}#${uses}`;
    const limits = { ...(time && { timeMs: time }), ...(memory && { memoryKiB: memory }) };
    tests.set(key, { ...folder.test(name, inputFile, answerFile), limits, points, outputName });
    return name;
  }

  const subtasks = configs.map(
    ({ type: scoring = 'min', cases: listed = [], time, memory, if: needed = [] }, position): Subtask => {
      const name = String(ids[position]);
      const cases = inOrderOfId(listed);
      const worth =
        scoring === 'sum'
          ? shareOut(
              scores[position],
              cases.map(({ score }) => score),
            )
          : cases.map(({ score }) => score || scores[position]);
      const points = aggregated(scoring, scoring === 'min' ? [scores[position], ...worth] : worth);
      // A case's points matter to a program that scores it. Otherwise several subtasks can share one run of it.
      const byTestPoints = isScoredByProgram || new Set(worth).size !== 1;
      // A sum pays for a case as often as it lists it.
      let counted = scoring === 'sum' ? new Set<string>() : undefined;
      // Whether a max has failed depends on the order of its cases, which an earlier subtask's tests would not keep.
      if (scoring === 'max' && configs.some((other) => other.if?.includes(ids[position])))
        counted = new Set(tests.keys());
      return {
        name,
        scoring,
        points,
        byTestPoints,
        // Hydro cancels the cases that can no longer change the score. Where that is 0 from the start, it runs none.
        settledAtPoints: scoring === 'max' || (scoring === 'min' && !scores[position]) ? scores[position] : undefined,
        tests: cases.map((each, index) =>
          testName(
            { ...each, id: each.id ?? index + 1, time: each.time ?? time, memory: each.memory ?? memory },
            scoring === 'sum' || byTestPoints ? worth[index] : undefined,
            counted,
          ),
        ),
        // As on Hydro, an id that no subtask has is no obstacle.
        dependsOn: needed.filter((id) => ids.includes(id)).map(String),
      };
    },
  );
  return { tests: [...tests.values()], subtasks };
}
