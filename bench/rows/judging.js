import { availableParallelism } from 'node:os';
import { library, race } from '../race.js';
import { compile, sampleTests, shell, write } from '../workspace.js';

const jobs = availableParallelism();
const trivial = () => compile('trivial', 'bench/programs/trivial.cpp');

export const shellLoop = (program, tests) => ({
  name: 'shell loop',
  command: `for f in ${tests}/*.in; do timeout 10 ${program} <$f >o; diff -q o \${f%.in}.out || exit 1; done`,
});

export const oj = (program, tests, jobCount = jobs) => ({
  name: 'oj',
  needs: 'oj',
  command: `oj test -c '${program}' -d ${tests} -t 10 -j ${jobCount}`,
});

function bapctools(name, testCount) {
  sampleTests(`${name}/data/secret`, testCount, 'ans');
  const uuid = '00000000-0000-4000-8000-000000000000';
  write(
    `${name}/problem.yaml`,
    `problem_format_version: 2025-09\nname: Bench\nuuid: ${uuid}\nlimits:\n  time_limit: 1.0\n`,
  );
  shell(`mkdir -p ${name}/submissions/accepted; cp "$ROOT/bench/programs/trivial.cpp" ${name}/submissions/accepted`);
  // Equal inputs would be run only once.
  for (let test = 1; test <= testCount; test++) write(`${name}/data/secret/${test}.in`, `${test}\n`);
  return {
    name: 'BAPCtools',
    needs: 'bt',
    command: `cd ${name}; bt run -G --no-bar --no-test-case-sanity-checks -j ${jobs} 2>&1; :`,
    expect: (output) => / AC /.test(output),
  };
}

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
        bapctools('btthousand', 1000),
      ],
      { rounds: 5, target: '6x the loop, 10x oj' },
    );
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
        { name: 'tilejudge', command: 'tilejudge judge "$ROOT/bench/programs/trivial.cpp" --tests one' },
        { name: 'node -e 0', command: 'node -e 0' },
        oj('./trivial', 'one', 1),
        bapctools('btone', 1),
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
