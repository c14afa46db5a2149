// What tilejudge is timed against.
import { availableParallelism } from 'node:os';
import { shell, write } from './workspace.js';

export const jobs = availableParallelism();

export const shellLoop = (program, tests) => ({
  name: 'shell loop',
  command: `for f in ${tests}/*.in; do timeout 10 ${program} <$f >o; diff -q o \${f%.in}.out || exit 1; done`,
});

export const oj = (program, tests, jobCount = jobs) => ({
  name: 'oj',
  needs: 'oj',
  command: `oj test -c '${program}' -d ${tests} -t 10 -j ${jobCount}`,
});

/** The time for each input. oj searches until it finds a failure, so it is stopped by the clock and its tries are counted. */
export const ojStress = (program, reference, generator) => ({
  name: 'oj',
  needs: 'oj',
  command: `timeout 5 oj g/i -j ${jobs} -d hacks --hack-actual '${program}' --hack-expected '${reference}' '${generator}' 2>&1 | grep -c 'hack\\.\\.\\.'`,
  measure: (ms, output) => ms / Number(output),
});

/** Makes a problem in the folder `name`, of copies of these tests and sources. BAPCtools builds the sources itself. */
export function bapctools(name, tests, sources) {
  const uuid = '00000000-0000-4000-8000-000000000000';
  write(
    `${name}/problem.yaml`,
    `problem_format_version: 2025-09\nname: Bench\nuuid: ${uuid}\nlimits:\n  time_limit: 1.0\n`,
  );
  shell(`mkdir -p ${name}/data/secret ${name}/submissions/accepted; number=0
    for f in ${sources}; do cp "$f" ${name}/submissions/accepted/$((++number)).cpp; done
    for f in ${tests}/*.in; do cp $f ${name}/data/secret; cp \${f%.in}.out ${name}/data/secret/$(basename $f .in).ans; done`);
  return {
    name: 'BAPCtools',
    needs: 'bt',
    command: `(cd ${name}; bt run -G --no-bar --no-test-case-sanity-checks -j ${jobs} 2>&1; :)`,
    expect: (output) => / AC /.test(output) && !/ (WA|RTE|TLE) /.test(output),
  };
}
