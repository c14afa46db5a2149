import { ojStress } from '../peers.js';
import { library, race } from '../race.js';
import { compile, FORGET_RESULTS, shell, write } from '../workspace.js';

const ARRAY = 'n; a[n]; 1 <= n <= 2e5; |a| <= 1e9';
const CASES = 't\nt times:\n  n\n  a[n]\n1 <= t <= 1e4; 1 <= n <= 2e5; |a| <= 1e9; sum(n) <= 2e5\n';
const SECONDS = 5;

/** The largest sum of a run, for one case or for `t` of them. */
function runSums(manyCases, loop) {
  return `#include <algorithm>
#include <cstdio>
long long a[200000];
int main() {
  int t = 1, n;
  if (${manyCases}) scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", a + i);
    long long best = a[0], run = 0;
    ${loop}
    printf("%lld\\n", best);
  }
}`;
}

function programs() {
  const linear = 'for (int i = 0; i < n; i++) best = std::max(best, run = std::max(run, 0LL) + a[i]);';
  const quadratic =
    'for (int i = 0; i < n; i++, run = 0) for (int j = i; j < n; j++) best = std::max(best, run += a[j]);';
  write('one.cpp', runSums(false, linear));
  write('many.cpp', runSums(true, linear));
  write('many-brute.cpp', runSums(true, quadratic));
  write(
    'brute.py',
    'n = int(input())\na = list(map(int, input().split()))\nprint(max(sum(a[i:j + 1]) for i in range(n) for j in range(i, n)))\n',
  );
  write('tiny.py', 'import random\nprint(8)\nprint(*(random.randint(-999, 999) for _ in range(8)))\n');
  write('one.fmt', ARRAY);
  compile('tiny', 'bench/programs/tiny.c');
  write('many.fmt', CASES);
  compile('brute', 'docs/examples/stress/brute.cpp');
  shell('g++ -O2 -static -w one.cpp -o run-sums');
}

/** The peers compare every input with the brute force, so only such runs count. */
const compared = ({ runs, unansweredRuns, sanitizedRuns }) => runs - unansweredRuns - sanitizedRuns;

/** A timed search, as the time for each of what `count` finds in its report. */
function fuzzing(name, words, count = compared) {
  const command = `tilejudge fuzz ${words} --seed 1 --duration ${SECONDS}s --no-save --json`;
  return { name, command, measure: (ms, output) => ms / count(JSON.parse(output)) };
}

export const rows = {
  stress() {
    programs();
    const python = shell("python3 -c 'import sys; print(sys.executable)'");
    race(
      'Stress test with a Python brute force: time for each input',
      [
        fuzzing('tilejudge --input, with n <= 8', "one.cpp --input one.fmt --reference brute.py --where 'n <= 8'"),
        fuzzing('tilejudge --input, at all sizes', 'one.cpp --input one.fmt --reference brute.py'),
        {
          name: 'shell loop, Python generator',
          command: `for i in $(seq 50); do ${python} "$ROOT/docs/examples/stress/gen.py" $i 8 >in; ${python} brute.py <in >answer
            timeout 1 ./run-sums <in >o; diff -q o answer || exit 1; done`,
          measure: (ms) => ms / 50,
        },
        ojStress('./run-sums', `${python} brute.py`, `${python} tiny.py`),
      ],
      { rounds: 1, target: '4x the loop' },
    );
    race(
      'With a C++ brute force: time for each input',
      [
        fuzzing('tilejudge --input, with n <= 8', "one.cpp --input one.fmt --reference brute --where 'n <= 8'"),
        fuzzing('tilejudge --input, at all sizes', 'one.cpp --input one.fmt --reference brute'),
        ojStress('./run-sums', './brute', './tiny'),
      ],
      { rounds: 1, target: '2x oj' },
    );
    race(
      'The same for t cases: time for each case',
      [fuzzing('tilejudge --input', 'many.cpp --input many.fmt --reference many-brute.cpp', ({ cases }) => cases)],
      { rounds: 1, target: '0.02 ms' },
    );
  },

  formats() {
    programs();
    const numbers = Array.from({ length: 2_000_000 }, (_, index) => (index * 499_979) % 1e9);
    write('huge/1.in', `${numbers.length}\n${numbers.join(' ')}\n`);
    write('huge/1.out', '');
    write(
      'big.in',
      `200000\n${numbers
        .slice(0, 200_000)
        .map((value) => -1 - value)
        .join(' ')}\n`,
    );
    write('big.out', '-1\n');
    race(
      'Validate a 20 MB input',
      [
        {
          name: 'judge --input',
          command: `tilejudge judge /bin/true --tests huge --input '${ARRAY.replace('2e5', '2e6')}'`,
        },
        { name: 'judge alone', command: 'tilejudge judge /bin/true --tests huge' },
      ],
      { target: 'under a second more' },
    );
    const shrinking =
      'tilejudge shrink "$ROOT/docs/examples/stress/a.cpp" big.in --input one.fmt --reference brute --no-save';
    race('Shrink a test of 200,000 values', [{ name: 'tilejudge', command: shrinking, status: 1 }]);
    const before = `${FORGET_RESULTS}; rm -rf made`;
    race('Generate 20 tests, up to 200,000 values', [
      { name: 'tilejudge', before, command: 'tilejudge gen --input one.fmt --reference run-sums --out made' },
      { ...library("generateTests({ input: 'one.fmt', reference: 'run-sums', out: 'made' })"), before },
    ]);
    race(
      'Verify 19,607 inputs',
      [
        {
          name: 'tilejudge',
          command: "tilejudge verify run-sums --input one.fmt --reference brute --where 'n <= 5; |a| <= 3'",
        },
      ],
      { rounds: 1, warmUp: false },
    );
  },
};
