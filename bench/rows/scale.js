// Inputs at about ten times the usual size, and the commands that no other row times.

import { oj, shellLoop } from '../peers.js';
import { race } from '../race.js';
import { compile, FORGET_RESULTS, sampleTests, shell, write } from '../workspace.js';

const tilejudge = (args, more) => ({ name: 'tilejudge', command: `tilejudge ${args}`, ...more });

export const rows = {
  large() {
    compile('trivial', 'bench/programs/trivial.cpp');
    compile('drain', 'bench/programs/drain.c');
    sampleTests('tenthousand', 10_000);
    race('10,000 tests', [
      tilejudge('judge trivial --tests tenthousand'),
      { ...shellLoop('./trivial', 'tenthousand'), once: true },
      { ...oj('./trivial', 'tenthousand'), once: true },
    ]);
    shell('mkdir long-input; yes 283104765 | head -c 100000000 >long-input/1.in; echo 4 >long-input/1.out');
    race('A 100 MB input', [
      tilejudge('judge drain --tests long-input'),
      shellLoop('./drain', 'long-input'),
      oj('./drain', 'long-input', 1),
    ]);
    shell('for i in $(seq 2 10); do cp long-input/1.in long-input/$i.in; cp long-input/1.out long-input/$i.out; done');
    race('Ten such inputs', [
      tilejudge('judge drain --tests long-input'),
      shellLoop('./drain', 'long-input'),
      oj('./drain', 'long-input'),
    ]);
  },

  zip() {
    compile('drain', 'bench/programs/drain.c');
    shell(
      'mkdir zipped; for i in $(seq 10); do head -c 50000000 /dev/urandom | base64 >zipped/$i.in; echo 4 >zipped/$i.out; done',
    );
    const before = '[ -e tests.zip ] || zip -q -1 -r tests.zip zipped; rm -rf unzipped';
    const loop = shellLoop('./drain', 'unzipped/zipped').command;
    race(
      'A 500 MB zip',
      [
        tilejudge('judge drain --tests tests.zip', { needs: 'zip', before }),
        { name: 'unzip and the shell loop', needs: 'zip', before, command: `unzip -q tests.zip -d unzipped; ${loop}` },
      ],
      { warmUp: false },
    );
  },

  languages() {
    sampleTests('hundred', 100);
    write('four.py', 'import heapq, math, sys\nfrom collections import deque\nsys.stdin.readline()\nprint(4)\n');
    write('Four.java', 'public class Four { public static void main(String[] a) { System.out.println(4); } }\n');
    // The peers get the interpreter itself, as tilejudge finds it, and not a version manager's slow shim.
    const python = `${shell("python3 -c 'import sys; print(sys.executable)' || :")} four.py`;
    for (const [name, needs, source, command, before] of [
      ['Python', 'python3', 'four.py', python],
      ['Java', 'javac', 'Four.java', 'java Four', '[ -e Four.class ] || javac Four.java'],
    ]) {
      race(`100 tests of a ${name} program`, [
        tilejudge(`judge ${source} --tests hundred`, { needs }),
        { ...shellLoop(command, 'hundred'), needs, before },
        oj(command, 'hundred'),
      ]);
    }
  },

  class() {
    sampleTests('hundred', 100);
    for (let pupil = 0; pupil < 200; pupil++) {
      write(`class/${pupil}.c`, `#include <stdio.h>\nint pupil = ${pupil};\nint main(void) { puts("4"); }\n`);
    }
    const judging = 'tilejudge judge class --tests hundred';
    const loop = `for c in class/*.c; do gcc -O2 -static $c -o pupil; ${shellLoop('./pupil', 'hundred').command}; done`;
    race(
      '200 C submissions on 100 tests',
      [
        { name: 'tilejudge', command: judging, before: 'rm -rf cache/tilejudge' },
        { name: 'tilejudge, builds cached', command: judging, before: FORGET_RESULTS },
        { name: 'shell loop', command: loop },
      ],
      { rounds: 1, warmUp: false },
    );
  },

  commands() {
    compile('solver', 'problems/p1379/solutions/AC/idastar.cpp');
    shell(
      'mkdir shards; for i in $(seq 100); do tilejudge verify solver --depth 0..14 --shard $i/100 --json >shards/$i.json; done',
    );
    const fresh = { before: `${FORGET_RESULTS}; rm -rf made made.zip` };
    race(
      'Other commands',
      [
        { name: 'node -e 0', command: 'node -e 0' },
        ...[
          ['solve 283104765'],
          ['problems'],
          ['gen --out made', fresh],
          ['merge shards/*.json'],
          ['judge solver'],
          ['judge solver --html page.html'],
          ['export --format hydro --out made.zip', fresh],
          ['new made', fresh],
          ['check -p knight', fresh],
        ].map(([args, more]) => tilejudge(args, { name: args.slice(0, 32), ...more })),
      ],
      { rounds: 5 },
    );
  },
};
