import { bapctools, oj } from '../peers.js';
import { race } from '../race.js';
import { shell, write } from '../workspace.js';

const GCC = 'g++ -O2 -std=gnu++17 -DONLINE_JUDGE';
const SOURCE = `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  sort(a.begin(), a.end());
  map<long long, int> counts;
  for (auto x : a) counts[x]++;
  cout << counts.size() << ' ' << a[n / 2] << '\\n';
}
`;

/** A source that has been judged before, so that its header is precompiled. Returns the command that edits it. */
function earlierWork(source) {
  write('edit/a.cpp', source);
  for (const test of [1, 2, 3]) {
    write(`edit/tests/${test}.in`, `3\n${test} 9 ${test}\n`);
    write(`edit/tests/${test}.out`, `2 ${test}\n`);
  }
  shell(`tilejudge judge edit/a.cpp --tests edit/tests || :
    for try in $(seq 600); do ls -d cache/tilejudge/headers/*.0 2>/dev/null || break; sleep 0.1; done`);
  return 'echo "// $(date +%s%N)" >> edit/a.cpp';
}

export const rows = {
  edit() {
    const before = earlierWork(SOURCE);
    const peer = oj('edit/a', 'edit/tests', 1);
    race(
      'From an edit to a verdict, with bits/stdc++.h and three tests',
      [
        { name: 'tilejudge', before, command: 'tilejudge judge edit/a.cpp --tests edit/tests' },
        { name: 'g++ alone', command: `${GCC} edit/a.cpp -o edit/a` },
        { ...peer, name: 'g++ and oj', command: `${GCC} edit/a.cpp -o edit/a && ${peer.command}` },
        {
          ...bapctools('btedit', 'edit/tests', 'edit/a.cpp'),
          before: 'cp edit/a.cpp btedit/submissions/accepted/1.cpp',
        },
      ],
      { rounds: 7, target: '3x g++ and oj' },
    );
  },

  'syntax-error'() {
    const before = earlierWork(SOURCE.replace('cin >> n;', 'cin >> n'));
    const failing = { status: 1, expect: (output) => /a\.cpp:5:\d+: error/.test(output) };
    race(
      'From an edit to a syntax error',
      [
        { name: 'tilejudge', before, command: 'tilejudge judge edit/a.cpp --tests edit/tests 2>&1', ...failing },
        { name: 'g++', command: `${GCC} edit/a.cpp -o edit/a 2>&1`, ...failing },
      ],
      { rounds: 7, target: '3x g++' },
    );
  },
};
