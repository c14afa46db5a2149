import { bapctools, oj, shellLoop } from '../peers.js';
import { library, race } from '../race.js';
import { compile, sampleTests, shell, write } from '../workspace.js';

const TRIVIAL_SOURCE = '"$ROOT/bench/programs/trivial.cpp"';
const trivial = () => compile('trivial', 'bench/programs/trivial.cpp');

export const rows = {
  judge() {
    trivial();
    sampleTests('thousand', 1000);
    race(
      'Judge 1000 tests, sandboxed',
      [
        { name: 'tilejudge', command: 'tilejudge judge trivial --tests thousand' },
        library("judge({ programs: ['trivial'], tests: 'thousand' })"),
        shellLoop('./trivial', 'thousand'),
        oj('./trivial', 'thousand'),
        bapctools('btthousand', 'thousand', TRIVIAL_SOURCE),
      ],
      { rounds: 5, target: '6x the loop, 10x oj' },
    );
  },

  sandboxes() {
    trivial();
    compile('no-namespaces', 'test/runner/linux/no-namespaces.c');
    compile('supervisor', 'test/runner/linux/supervisor.c');
    sampleTests('thousand', 1000);
    const judge = 'bin/tilejudge judge trivial --tests thousand';
    race('Judge 1000 tests in each sandbox', [
      { name: 'full', command: judge },
      { name: 'no namespaces', command: `./no-namespaces ${judge}` },
      { name: 'no listener', command: `./supervisor 1 ${judge}` },
      { name: 'bubblewrap', command: `./supervisor 0 ${judge}`, needs: 'bwrap' },
      shellLoop('./trivial', 'thousand'),
      oj('./trivial', 'thousand'),
    ]);
  },

  run() {
    trivial();
    compile('floor', 'bench/programs/floor.c');
    sampleTests('one', 1);
    sampleTests('many', 10_001);
    const timed = (tests) =>
      `s=$(date +%s%N); tilejudge judge trivial --tests ${tests} -j 1 >/dev/null || exit; echo $(($(date +%s%N) - s))`;
    const perRunMs = (_, output) => output.split('\n').reduce((one, many) => many - one) / 1e6 / 10_000;
    race(
      'One more run, on one job',
      [
        { name: 'C floor', command: './floor ./trivial one/1.in 10000', measure: (ms) => ms / 10_000 },
        { name: 'tilejudge', command: `${timed('one')}; ${timed('many')}`, measure: perRunMs },
      ],
      { target: 'at most 1.6x the floor' },
    );
  },

  cold() {
    trivial();
    sampleTests('one', 1);
    race(
      'One test from a cold start, build cached',
      [
        { name: 'tilejudge', command: `tilejudge judge ${TRIVIAL_SOURCE} --tests one` },
        { name: 'node -e 0', command: 'node -e 0' },
        oj('./trivial', 'one', 1),
        bapctools('btone', 'one', TRIVIAL_SOURCE),
      ],
      { rounds: 21, target: '3x oj' },
    );
  },

  output() {
    compile('numbers', 'bench/programs/numbers.c');
    write('right/1.in', '0\n');
    write('wrong/1.in', '1\n');
    shell('./numbers <right/1.in >right/1.out; cp right/1.out wrong');
    const judging = (checker, tests, status) => ({
      name: `tilejudge, ${checker}`,
      command: `tilejudge judge numbers --tests ${tests} --checker ${checker}`,
      status,
    });
    const checkers = ['lines', 'exact', 'tokens', 'float', 'ignore-case'];
    race(
      'Produce and compare 50 MB of output',
      [
        ...checkers.map((checker) => judging(checker, 'right', 0)),
        shellLoop('./numbers', 'right'),
        oj('./numbers', 'right', 1),
      ],
      { rounds: 5, target: '2x oj, under 200 MB' },
    );
    race(
      'The same with one wrong byte',
      [
        ...checkers.map((checker) => judging(checker, 'wrong', 1)),
        { ...oj('./numbers', 'wrong', 1), status: 1, once: true },
      ],
      { rounds: 5, target: 'no slower than when right' },
    );
  },
};
