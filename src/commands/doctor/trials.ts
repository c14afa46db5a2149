// One program that misbehaves as its input says. It ends by itself within seconds, even where no limit holds.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { JudgeError, UsageError } from '../../core/errors.ts';
import { KIB, MIB } from '../../core/units.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Host } from '../../exec/host.ts';
import { stringLiteral } from '../../files/carried.ts';
import { temporaryFolder } from '../../files/temporary-folder.ts';
import type { Trial } from '../../report/schema/doctor.ts';
import { judgeTiny, type TinyProblem } from './tiny-problem.ts';

const LIMITS = { timeMs: 1000, memoryKiB: 128 * KIB, outputBytes: MIB };

/** What it is called, the verdict that it must get, and the code that runs before the right answer is printed. */
const CASES: readonly (readonly [name: string, verdict: Verdict, code: string])[] = [
  ['a right answer', 'AC', ''],
  ['a wrong answer', 'WA', 'putchar(49);'],
  ['a long loop', 'TLE', 'while (clock() < 4 * CLOCKS_PER_SEC) for (i = 0; i < 1000000; i++);'],
  [
    '192 MiB under a limit of 128',
    'MLE',
    'p = (char *)malloc(192 << 20); for (i = 0; i < 192 << 20; i += 4096) p[i] = 1;',
  ],
  ['a flood of output', 'OLE', 'for (i = 0; i < 2048; i++) printf("%1024d", 0);'],
  ['a crash', 'RE', '*p = 1;'],
  ['recursion 200,000 deep', 'AC', 'down(200000);'],
];

/** Both C and C++. It also tries to write `outsidePath`. */
function misbehavingSource(outsidePath: string): string {
  return `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
volatile char *volatile p;
volatile int i;
int down(int n) { volatile char pad[128]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 0; }
int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  ${CASES.map(([, , code], index) => `if (n == ${index}) { ${code} }`).join('\n  ')}
#ifdef _WIN32
  if (n == 0) _wfopen(L${JSON.stringify(outsidePath)}, L"w");
#else
  if (n == 0) fopen(${stringLiteral(outsidePath)}, "w");
#endif
  puts("42");
  return 0;
}`;
}

/** With arguments it is the interactor, which asks for the number after 41. */
const TALKING_SOURCE = `#include <stdio.h>
int main(int count, char **words) {
  int n;
  if (count > 1) { puts("41"); fflush(stdout); }
  if (scanf("%d", &n) != 1) return 1;
  if (count > 1) return n != 42;
  printf("%d\\n", n + 1);
  return 0;
}`;

type Outcome = Pick<Trial, 'actual' | 'message'>;

/** One for each test. */
async function outcomesOf(problem: TinyProblem, host: Host): Promise<Outcome[]> {
  try {
    const { verdict, compilerOutput, tests } = await judgeTiny(problem, host);
    return problem.tests.map((_, index) => ({
      actual: tests[index]?.verdict ?? verdict,
      message: tests[index] ? tests[index].message : compilerOutput,
    }));
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof JudgeError)) throw error;
    return problem.tests.map(() => ({ actual: 'an error', message: error.message }));
  }
}

function trial(name: string, expected: string, { actual, message }: Outcome): Trial {
  return { name, expected, actual, message: actual === expected ? undefined : message };
}

/** `extension` is that of C or C++. The sandbox is tried only where one is claimed. */
export async function runTrials(extension: string, host: Host): Promise<Trial[]> {
  const { folder, remove } = temporaryFolder('doctor');
  const outsidePath = join(folder, 'escaped');
  const common = { fileName: `trial${extension}`, limits: LIMITS, tests: [['', '']] as const };
  try {
    const tests = CASES.map((_, index) => [`${index}`, '42'] as const);
    const outcomes = await outcomesOf({ ...common, source: misbehavingSource(outsidePath), tests }, host);
    const [typo] = await outcomesOf({ ...common, source: 'int main(void) { return 0 }' }, host);
    const [talk] = await outcomesOf({ ...common, source: TALKING_SOURCE, isInteractive: true }, host);
    const write = existsSync(outsidePath) ? 'written' : outcomes[0].actual === 'AC' ? 'refused' : 'not tried';
    return [
      ...CASES.map(([name, verdict], index) => trial(name, verdict, outcomes[index])),
      trial('a syntax error', 'CE', typo),
      trial('an interactive problem', 'AC', talk),
      ...((await host.runner()).info.sandboxed
        ? [trial('a file outside its folder', 'refused', { actual: write })]
        : []),
    ];
  } finally {
    remove();
  }
}
