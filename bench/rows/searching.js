import { jobs, ojStress } from '../peers.js';
import { library, race } from '../race.js';
import { compile, FORGET_RESULTS } from '../workspace.js';

const per = (count) => (ms) => ms / count;

function programs() {
  compile('solver', 'problems/p1379/solutions/AC/idastar.cpp');
  compile('generator', 'bench/programs/generator.cpp');
}

export const rows = {
  fuzz() {
    programs();
    const inProcess = library("fuzz({ program: 'solver', seed: 11, runs: 10000 })");
    race(
      'Fuzz a P1379 program: time for each input',
      [
        { name: 'tilejudge', command: 'tilejudge fuzz solver --seed 11 --runs 10000', measure: per(10_000) },
        { ...inProcess, measure: (_, output) => Number(output) / 10_000 },
        {
          name: 'tilejudge, --gen and --reference',
          command: 'tilejudge fuzz solver --gen generator --reference solver --seed 11 --runs 3000',
          measure: per(3000),
        },
        {
          name: 'shell loop',
          command: `for i in $(seq 500); do ./generator $i >in; ./solver <in >answer; timeout 1 ./solver <in >o
            diff -q o answer || exit 1; done`,
          measure: per(500),
        },
        ojStress('./solver', './solver', './generator'),
      ],
      { warmUp: false, target: '12x the loop; with --gen, 4x' },
    );
  },

  gen() {
    programs();
    const before = `${FORGET_RESULTS}; rm -rf made; mkdir made`;
    race(
      'Generate 1000 tests with answers',
      [
        { name: 'tilejudge', before, command: 'tilejudge gen --count 1000 --seed 11 --out made' },
        { ...library("generateTests({ count: 1000, seed: 11, out: 'made' })"), before },
        {
          name: 'tilejudge, --gen and --reference',
          before,
          command: 'tilejudge gen --gen generator --reference solver --count 1000 --out made',
        },
        {
          name: 'shell loop',
          before,
          command: 'for i in $(seq 1000); do ./generator $i >made/$i.in; ./solver <made/$i.in >made/$i.out; done',
        },
        {
          name: 'oj',
          needs: 'oj',
          before,
          command: `oj g/i -j ${jobs} -d made ./generator 1000 && oj g/o -j ${jobs} -d made -c ./solver`,
        },
      ],
      { rounds: 5, target: '9x the loop, 15x oj' },
    );
  },

  verify() {
    programs();
    const expect = (output) => output.includes('right on all 181,440 boards');
    race(
      'Verify all 181,440 boards',
      [
        { name: 'a C++ IDA*', command: 'tilejudge verify solver', expect, once: true },
        { name: 'the reference', command: 'tilejudge verify', expect },
      ],
      { warmUp: false, target: 'about a minute, under 150 MiB' },
    );
  },
};
