import { readText, textBytes } from '../../../core/bytes.ts';
import { sum } from '../../../core/numbers.ts';
import { CHECKER_PROTOCOLS, type CheckerProtocol } from '../../../core/program.ts';
import type { ProblemTest } from '../../../core/test.ts';
import { formatDuration, KIB, plural } from '../../../core/units.ts';
import { wholePoints } from '../export-groups.ts';
import {
  exportedValidators,
  judgingSource,
  mayScorePartly,
  type SingleSource,
  singleSource,
} from '../export-programs.ts';
import { type Export, testNumber, yamlBytes } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { bundledNameOf, hydroDefault, hydroStrict } from './checkers.ts';
import { HYDRO_IDS } from './languages.ts';
import { outputNumbering, typeKeys } from './write-types.ts';

/** What a Hydro site allows unless its owner raises it. */
const STOCK_CAPS = { cases: 100, totalTimeMs: 60_000, memoryKiB: 512 * KIB };

function limitKeys(from: Export, { timeMs, memoryKiB }: { timeMs: number; memoryKiB: number }): object {
  return { time: `${timeMs}ms`, memory: `${from.wholeMiB(memoryKiB)}m` };
}

function subtaskKeys(from: Export, stems: ReadonlyMap<ProblemTest, string>): object[] {
  const groups = from.groups;
  // Hydro takes a score of 0 for none, and hands out what is left of 100.
  if (groups.some(({ points }) => points === 0) && sum(groups.map(({ points }) => points)) < 100) {
    throw from.cannot('a subtask worth nothing, where the others are worth less than 100');
  }
  const cases = groups.flatMap(({ tests }) => tests.map((test) => from.limitsOf(test)));
  const totalTimeMs = sum(cases.map(({ timeMs }) => timeMs));
  if (
    cases.length > STOCK_CAPS.cases ||
    totalTimeMs > STOCK_CAPS.totalTimeMs ||
    cases.some(({ memoryKiB }) => memoryKiB > STOCK_CAPS.memoryKiB)
  ) {
    from.notes.add(
      'Unless its owner raises them, a Hydro site allows 100 cases, 60 s in all and 512 MiB. ' +
        `This problem has ${plural(cases.length, 'case')} and ${formatDuration(totalTimeMs)}.`,
    );
  }
  const { timeMs, memoryKiB } = from.limits;
  const { outputOnly } = from.problem;
  const ids = outputOnly && !outputOnly.isOneFile ? outputNumbering(from).ids : undefined;
  return groups.map((group) => {
    const scores = wholePoints(from, group);
    const needed = groups.filter(({ name }) => group.dependsOn.includes(name));
    if (
      needed.some(
        ({ scoring, points, settledAtPoints }) => scoring === 'max' && points > 0 && settledAtPoints === undefined,
      )
    )
      throw from.cannot(`subtask ${group.name}, which needs every test of one that its best test decides`);
    from.subtaskNames.set(group.name, String(group.number));
    return {
      id: group.number,
      // Hydro runs no case of any other kind of subtask that is worth nothing.
      type: group.points === 0 && group.settledAtPoints === undefined ? 'sum' : group.scoring,
      score: group.points,
      if: needed.length > 0 ? needed.map(({ number }) => number) : undefined,
      cases: group.tests.map((test, index) => {
        const own = from.limitsOf(test);
        return {
          id: ids?.get(test),
          input: `${stems.get(test)}.in`,
          output: `${stems.get(test)}.out`,
          score: ((group.scoring === 'sum' || scores[index] !== group.points) && scores[index]) || undefined,
          ...((own.timeMs !== timeMs || own.memoryKiB !== memoryKiB) && limitKeys(from, own)),
        };
      }),
    };
  });
}

/** Hydro takes a program's language from its name, in which `.cc` alone is C++14. */
function cppEnding(from: Export): string {
  const { checker, interactor } = from.problem;
  const judging = interactor ?? checker;
  if (!from.needsOtherStd || typeof judging === 'function') return '.cc';
  const year = /\d\w$/.exec(judging.program.std ?? judging.program.cppStd ?? '17')?.[0] ?? '';
  if (!['98', '11', '17', '20'].includes(year)) from.requireStd('any C++ up to C++20');
  return `.cc.cc${year}o2`;
}

function verdictSource(from: Export, protocols: readonly CheckerProtocol[]): ReturnType<typeof judgingSource> {
  const found = judgingSource(from, protocols);
  const { protocol, extension, source } = found;
  if (protocol === 'testlib' && !['.c', '.cpp'].includes(extension) && !/["']ok /.test(readText(source)))
    throw from.cannot('a testlib checker or interactor that accepts without starting standard error with "ok "');
  const { checker } = from.problem;
  if (protocol === 'hydro' || (typeof checker === 'object' && checker.scores === 'hydro') || !mayScorePartly(from))
    return found;
  if (protocol === 'kattis')
    throw from.cannot("a Kattis checker's partial scores, which Hydro counts only for a rejected output");
  from.notes.add("Hydro rounds each test's partial score down to whole points.");
  return found;
}

function programKeys(from: Export, files: ExportFiles): object {
  const { checker, interactor } = from.problem;
  const headerNames = new Set<string>();
  const add = (
    role: string,
    { extension, source, headers }: SingleSource,
    ending: string = cppEnding(from),
  ): string => {
    const name = role + (extension === '.cpp' ? ending : extension);
    for (const [file, content] of [...headers, [name, source] as const]) files.set(`testdata/${file}`, content);
    for (const header of headers.keys()) headerNames.add(header);
    return name;
  };
  const keys: Record<string, unknown> = {};
  if (interactor) keys.interactor = add('interactor', verdictSource(from, ['testlib', 'hydro']));
  else if (checker === hydroStrict) keys.checker_type = 'strict';
  else if (bundledNameOf(checker)) Object.assign(keys, { checker_type: 'testlib', checker: bundledNameOf(checker) });
  else if (checker !== hydroDefault) {
    const source = verdictSource(
      from,
      CHECKER_PROTOCOLS.filter((name: CheckerProtocol) => name !== 'polygon'),
    );
    keys.checker_type = source.protocol === 'hydro' ? 'testlib' : source.protocol;
    keys.checker = add('checker', source);
  }
  const [validator, ...others] = exportedValidators(from, 'testlib');
  if (validator?.protocol === 'testlib' && !validator.isSpecial && others.length === 0)
    keys.validator = add('validator', singleSource(from, validator.files()), '.cc');
  else if (validator) from.notes.add('The validators are left out: Hydro takes one, of testlib and with no arguments.');
  return { ...keys, judge_extra_files: headerNames.size > 0 ? [...headerNames] : undefined };
}

/** Java's is always stated, since Hydro's stock settings double its time. */
function rateKeys({ problem: { limitFactors } }: Export): object {
  const factors = Object.entries({ java: { time: 1, memory: 1 }, ...limitFactors });
  const rates = (kind: 'time' | 'memory'): object =>
    Object.fromEntries(factors.flatMap(([language, factor]) => HYDRO_IDS[language].map((id) => [id, factor[kind]])));
  const hasMemoryRates = factors.some(([, { memory }]) => memory !== 1);
  return { time_limit_rate: rates('time'), memory_limit_rate: hasMemoryRates ? rates('memory') : undefined };
}

export function writeHydro(from: Export): ExportFiles {
  from.allowOnly(
    'io',
    'interactor',
    'testLimits',
    'testPoints',
    'limitFactors',
    'graders',
    'graderFiles',
    'juryFiles',
    'outputOnly',
    'oneOutput',
    'passes',
  );
  from.noteOutputLimit();
  const { problem, tests } = from;
  const files: ExportFiles = new Map([['problem.yaml', yamlBytes({ title: problem.title })]]);
  for (const [language, statement] of from.statements()) files.set(`problem_${language}.md`, textBytes(statement));
  const stems = new Map(tests.map((test, position) => [test, testNumber(position, tests.length)]));
  for (const [{ input, answer }, stem] of stems)
    files.set(`testdata/${stem}.in`, input).set(`testdata/${stem}.out`, answer);
  const config = {
    type: problem.interactor ? 'interactive' : 'default',
    ...limitKeys(from, from.limits),
    ...rateKeys(from),
    filename: problem.io,
    ...programKeys(from, files),
    ...typeKeys(from, files),
    subtasks: subtaskKeys(from, stems),
  };
  return files.set('testdata/config.yaml', yamlBytes(config));
}
