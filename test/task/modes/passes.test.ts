import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, fuzz, generateTests, openProblem, run } from '../../../src/index.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { judgeOn, problemWith } from '../../support/problems.ts';
import { CODES, HEX, TWO_PASSES } from '../../support/task-types.ts';

const YAML = 'passes: 2\nchecker: check.c';
const twoPasses = () => problemWith(YAML, { ...CODES, 'check.c': TWO_PASSES });
const outcome = async (problem, source) => {
  const { verdict, message = '' } = (await judgeOn(problem, 'a.sh', source)).first;
  return `${verdict} ${message}`.trim();
};

test.each([
  [HEX, 'AC'],
  ['read task x; echo $x', 'WA in pass 1: too long'],
  ['echo 7', 'WA in pass 2: read back 7'],
  ['read task x; [ $task = encode ] && echo 7', 'RE in pass 2: '],
])('%s gets %s', async (source, expected) => {
  expect(await outcome(twoPasses(), source)).toContain(expected);
});

test('a failure in a later pass shows its input', async () => {
  const { first } = await judgeOn(twoPasses(), 'a.sh', 'echo 7');
  expect(first.hint).toBe('The input of that pass was "decode 7\\n".');
});

test.runIf(hasSandbox)("neither the program's files nor the checker's reach the next pass", async () => {
  const places = 'kept ../kept ../program/kept $HOME/kept $TMPDIR/kept';
  const source = `read task x; if [ $task = encode ]; then for f in ${places}; do echo $x > $f; done; echo a; else cat ${places} state.txt; echo none; fi`;
  expect(await outcome(twoPasses(), source)).toBe('WA in pass 2: read back none');
});

test.each([
  ['echo x > nextpass.in; exit 42', /^JE in pass 3: .* asks for more than 3 passes/],
  ['echo x > nextpass.in; exit 43', /^JE in pass 1: .* rejects the output, and yet writes nextpass.in/],
  ['exit 42', /^AC$/],
  ['[ -f .seen ] || echo x > nextpass.in; touch .seen; echo 0.5 > score_multiplier.txt; exit 42', /^PC in pass 2/],
])('a Kattis checker that does "%s"', async (checker, expected) => {
  const yaml = 'passes: 3\nchecker: { program: check.sh, protocol: kattis }';
  expect(await outcome(problemWith(yaml, { ...CODES, 'check.sh': checker }), 'true')).toMatch(expected);
});

test('an interactor hands over too, and the transcript has every pass', async () => {
  const talk = `read task x < $1; echo $task $x; read said
if [ $task = encode ]; then echo $x > number; echo decode $said > nextpass.in; else [ $said = $(cat number) ]; fi`;
  const problem = problemWith('passes: 2\ninteractor: talk.sh', { ...CODES, 'talk.sh': talk });
  const { first, verdict } = await judgeOn(problem, 'a.sh', HEX);
  expect(verdict).toBe('AC');
  expect(first.transcript).toMatch(/encode 4095\n.*fff\n---\n.*decode fff\n.*4095\n/);
  expect(await outcome(problem, 'read x; echo 1')).toMatch(/^WA in pass 2/);
});

test.each([
  ['a checker', undefined, 'read task x < $1; if [ $task = encode ]; then echo decode $(cat $2); else cmp $2 $3; fi'],
  ['an interactor, once', true, '[ "encode $(cat $2)" = "$(cat $1)" ]'],
  ['an interactor', false, '[ "encode $(cat $2)" = "$(cat $1)" ]'],
])("Polygon's second run with %s", async (_, interactsOnce, checker) => {
  const talk =
    'read task x < $1; echo $task $x; read said; [ $task = decode ] || printf "decode " > $2; echo $said >> $2';
  const files = { 'tests/1.in': 'encode 4095\n', 'tests/1.out': '4095\n', 'check.sh': checker, 'talk.sh': talk };
  const opened = await openProblem(
    problemWith(`checker: check.sh\n${interactsOnce === undefined ? '' : 'interactor: talk.sh'}`, files),
  );
  const problem = { ...opened, passes: { count: 2, style: 'polygon', interactsOnce } };
  expect(await outcome(problem, HEX)).toBe('AC');
  expect(await outcome(problem, 'read x; echo 1')).toMatch(/^WA in pass 2/);
});

test('gen, check and fuzz take every pass, and run takes one', async () => {
  const problem = problemWith(`${YAML}\nreference: hex.sh\ngenerators: [{ program: gen.sh, seeds: 1..3 }]`, {
    'check.c': TWO_PASSES,
    'hex.sh': HEX,
    'gen.sh': 'echo encode $((1000 + $1 % 3000))',
    'solutions/WA/seven.sh': 'echo 7',
  });
  await generateTests({ problem });
  const { steps } = await check({ problem });
  expect(steps.flatMap(({ findings }) => findings)).toEqual([]);
  expect(steps.find(({ name }) => name === 'answers').summary).toBe('all agree with the reference');
  const program = join(problem, 'solutions/WA/seven.sh');
  const found = await fuzz({ problem, program, runs: 3, diagnose: false, saveFolder: folderWith() });
  expect(JSON.stringify(found.counterexample)).toContain('in pass 2');
  expect((await run({ problem, program: join(problem, 'hex.sh'), stdin: 'decode ff\n' })).runs[0].output).toBe('255\n');
});

test('passes need a program to make their inputs', async () => {
  await expect(openProblem(problemWith('passes: 2'))).rejects.toThrow('nextpass.in');
  await expect(judgeOn(twoPasses(), 'a.sh', HEX, { checker: 'tokens' })).rejects.toThrow('must be a program');
});
