// A whole contest, judged again after an edit, and the check of a problem that has not changed.
import { bapctools, oj } from '../peers.js';
import { race } from '../race.js';
import { shell, write } from '../workspace.js';

const TASKS = ['maze', 'tree', 'queue', 'game'];
const TEST_COUNT = 10;
/** A peer takes the same time for each contestant, and minutes for all. So it is timed on some, and scaled. */
const LOOPED_CONTESTANTS = 6;
const FORGET = 'rm -rf cache/tilejudge';

/** No two are alike, so that none shares a build or a result. */
function cppSource(tag) {
  return `#include <bits/stdc++.h>
using namespace std;
const char* tag = "${tag}";
int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto& x : a) cin >> x;
  sort(a.begin(), a.end());
  cout << accumulate(a.begin(), a.end(), 0LL) << endl;
}
`;
}

function cSource(tag) {
  return `#include <stdio.h>
const char* tag = "${tag}";
int main(void) {
  long long n, x, total = 0;
  for (scanf("%lld", &n); n-- && scanf("%lld", &x) == 1;) total += x;
  printf("%lld\\n", total);
}
`;
}

const SOURCES = { cpp: cppSource, c: cSource };

function writeContest(name, contestantCount, extension) {
  for (const task of TASKS) {
    for (let test = 1; test <= TEST_COUNT; test++) {
      const count = 1000 * test;
      write(`${name}/data/${task}/${test}.in`, `${count}\n${'7 '.repeat(count)}\n`);
      write(`${name}/data/${task}/${test}.out`, `${7 * count}\n`);
    }
    for (let number = 1; number <= contestantCount; number++)
      write(`${name}/source/s${number}/${task}.${extension}`, SOURCES[extension](`${number} ${task}`));
  }
  const judge = {
    command: `tilejudge judge ${name} --json`,
    expect: (output) => JSON.parse(output).standings.filter(({ total }) => total === 400).length === contestantCount,
  };
  return [
    { ...judge, name: 'tilejudge, with an empty cache', before: FORGET },
    { ...judge, name: 'tilejudge, after one edit', before: `echo "// $RANDOM" >>${name}/source/s1/maze.${extension}` },
  ];
}

const TESTS_OF_SOURCE = 'contest/data/$(basename $s .cpp)';
const DIFF = `for i in ${TESTS_OF_SOURCE}/*.in; do timeout 1 ./a.out <$i | diff -qZ - \${i%.in}.out || exit 1; done`;

/** Each is timed on the first contestants, and scaled. All four tasks have the same tests. */
function peers(contestantCount) {
  const loopedCount = Math.min(contestantCount, LOOPED_CONTESTANTS);
  const sources = `contest/source/s{1..${loopedCount}}/*.cpp`;
  const loop = (judging) =>
    `set -o pipefail; for s in ${sources}; do g++ -O2 -std=c++17 $s -o a.out && ${judging} || exit 1; done`;
  return [
    { name: 'g++, timeout and diff', command: loop(DIFF) },
    { name: 'g++ and oj', needs: 'oj', command: loop(oj('./a.out', TESTS_OF_SOURCE).command) },
    bapctools('btcontest', 'contest/data/maze', sources),
  ].map((peer) => ({ ...peer, measure: (durationMs) => (durationMs * contestantCount) / loopedCount }));
}

export const rows = {
  contest() {
    const contestantCount = Number(process.env.CONTESTANTS ?? 30);
    const contenders = [...writeContest('contest', contestantCount, 'cpp'), ...peers(contestantCount)];
    race(`${contestantCount} contestants x 4 bits/stdc++.h sources`, contenders, {
      rounds: 1,
      warmUp: false,
      target: '6x the loop; after one edit, a twentieth of that',
    });
  },

  crowd() {
    race('300 contestants x 4 C sources', writeContest('crowd', 300, 'c'), { rounds: 1, warmUp: false });
  },

  recheck() {
    shell('rm -rf checked; cp -r "$ROOT/docs/examples/sum" checked');
    for (const problem of ['checked', 'knight', 'p1379']) {
      const command = `tilejudge check ${problem}`;
      const contenders = [
        { name: 'check, unchanged', command, before: command },
        { name: 'check, with an empty cache', command, before: FORGET },
      ];
      race(`check of ${problem === 'checked' ? 'the example problem' : problem}`, contenders, {
        rounds: 1,
        warmUp: false,
        target: '10x the first run',
      });
    }
  },
};
