// The commands and library calls that have no peer, each on a usual input and on one ten or more times as large.

import { shellLoop } from '../peers.js';
import { library, race } from '../race.js';
import { FORGET_RESULTS, shell, write } from '../workspace.js';

const FORMAT = 'n q; a[n]; 1 <= n, q <= 5e5; |a| <= 1e9; 1 <= l <= r <= n; q times: l r';
const MAIN = `#include <cstdio>
long long total(long long* before, int l, int r);
long long before[500001];
int main() {
  int n, q, l, r;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) scanf("%lld", before + i), before[i] += before[i - 1];
  while (q-- && scanf("%d %d", &l, &r) == 2) printf("%lld\\n", total(before, l, r));
}
`;
const TOTAL = 'long long total(long long* before, int l, int r) { return before[r] - before[l - 1]; }\n';
/** Wants the same output in two passes. */
const TWICE = 'cmp -s "$2" "$3" || exit 1; [ -e again ] || { touch again; cp "$1" nextpass.in; }\n';

const SIZES = {
  small: { valueCount: 1000, testCount: 10, contestantCount: 10 },
  large: { valueCount: 100_000, testCount: 20, contestantCount: 100 },
};

function writeProblems({ valueCount, testCount, contestantCount }) {
  shell('rm -rf calls');
  write('calls/a.cpp', MAIN + TOTAL);
  write('calls/wrong.cpp', MAIN + TOTAL.replace('return ', 'return (int)(').replace('];', ']);'));
  write('calls/total.cpp', TOTAL);
  write('calls/a.fmt', FORMAT);
  for (let test = 1; test <= testCount; test++) {
    const values = Array.from({ length: valueCount }, (_, index) => (index * index * 7919 + test) % 1e9);
    const queries = values.map((value, index) => `${1 + (value % (index + 1))} ${index + 1}\n`);
    write(`calls/tests/${test}.in`, `${valueCount} ${valueCount}\n${values.join(' ')}\n${queries.join('')}`);
  }
  const types = { grader: 'grader: main.cpp', outputs: 'type: output-only', passes: 'passes: 2\nchecker: twice.sh' };
  for (const [name, settings] of Object.entries(types))
    write(`calls/${name}/problem.yaml`, `formatVersion: 1\n${settings}\n`);
  write('calls/grader/main.cpp', MAIN);
  write('calls/passes/twice.sh', TWICE);
  for (let number = 1; number <= contestantCount; number++)
    write(`calls/contest/source/s${number}/sums.cpp`, MAIN + TOTAL.replace('l - 1', number % 3 ? 'l - 1' : 'l'));
  shell(`cd calls; g++ -O2 -static -w a.cpp -o a; for f in tests/*.in; do ./a <$f >\${f%.in}.out; done
    for name in grader outputs passes; do cp -rl tests $name; done; mkdir contest/data; cp -rl tests contest/data/sums`);
}

/** A command, and the library call that does the same. */
const CALLS = [
  ['run calls/a.cpp calls/tests/1.in >o', "run({ program: 'calls/a.cpp', files: ['calls/tests/1.in'] })"],
  ['judge calls/a.cpp --tests calls/tests', "judge({ programs: ['calls/a.cpp'], tests: 'calls/tests' })"],
  ['judge calls/total.cpp -p calls/grader', "judge({ programs: ['calls/total.cpp'], problem: 'calls/grader' })"],
  ['judge calls/tests -p calls/outputs', "judge({ programs: ['calls/tests'], problem: 'calls/outputs' })"],
  ['judge calls/a.cpp -p calls/passes', "judge({ programs: ['calls/a.cpp'], problem: 'calls/passes' })"],
  ['infer calls/tests', "infer({ tests: ['calls/tests'] })"],
  [
    'export -p calls/grader --format polygon --out made.zip',
    "exportProblem({ problem: 'calls/grader', format: 'polygon', out: 'made.zip' })",
  ],
  [
    'export calls/contest --format lemon --out made',
    "exportContest({ contest: 'calls/contest', format: 'lemon', out: 'made' })",
  ],
  ['check calls/contest', "checkContest({ contest: 'calls/contest' })"],
];
const REJECTING = [
  'judge calls/wrong.cpp --tests calls/tests',
  'shrink calls/wrong.cpp calls/tests/1.in --input calls/a.fmt --reference calls/a --no-save',
  'judge calls/contest --html page.html --csv scores.csv --feedback made',
];

export const rows = {
  calls() {
    const before = `${FORGET_RESULTS}; rm -rf made made.zip`;
    const command = (words, status) => ({
      name: words.replaceAll('calls/', '').slice(0, 33),
      command: `tilejudge ${words}`,
      before,
      status,
    });
    for (const [name, size] of Object.entries(SIZES)) {
      writeProblems(size);
      race(
        `Calls on ${name} inputs: ${JSON.stringify(size)}`,
        [
          shellLoop('calls/a', 'calls/tests'),
          ...CALLS.flatMap(([words, call]) => [command(words), { ...library(call), name: '  the library', before }]),
          ...REJECTING.map((words) => command(words, 1)),
        ],
        { rounds: 1 },
      );
    }
    race('doctor', [command('doctor c cpp')]);
  },
};
