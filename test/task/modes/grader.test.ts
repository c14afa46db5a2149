import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  check,
  exportProblem,
  feedbackPages,
  fuzz,
  generateTests,
  judge,
  judgeContest,
  openProblem,
  run,
} from '../../../src/index.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox, hasTool } from '../../support/judging.ts';
import { judgeOn, problemWith } from '../../support/problems.ts';
import { GRADERS, SECRET, SOLUTIONS, SUMS } from '../../support/task-types.ts';

const ALL = 'grader: [grader.c, grader.cpp, grader.py, Grader.java]';
const graded = (yaml = ALL, files = {}) => problemWith(yaml, { ...GRADERS, ...SUMS, ...files });
const TOOLS = { 'add.c': 'gcc', 'add.cpp': 'g++', 'add.py': 'python3', 'add.java': 'javac' };

test.each(Object.keys(TOOLS).filter((name) => hasTool(TOOLS[name])))('%s is built with its grader', async (name) => {
  expect(await judgeOn(graded(), name, SOLUTIONS[name])).toMatchObject({ verdict: 'AC', score: 100 });
});

test('a language with no grader does not compile', async () => {
  const result = await judgeOn(graded('grader: [grader.c, grader.py]'), 'a.sh', 'read a b; echo $((a+b))');
  expect(result).toMatchObject({ verdict: 'CE', compilerOutput: expect.stringContaining('only for C, Python') });
});

test.runIf(hasSandbox)('no report or page of a class quotes the grader', async () => {
  const members = {
    'includes.c': '#include "grader.c"\n#error\n',
    'embeds.c': 'asm(".incbin \\"grader.c\\"");\nint add(int a, int b) { return 0; }\n',
    'lacks.c': 'int plus;\n',
    'raises.py': 'def add(a, b):\n    return a // 0\n',
    'lacking.py': '\n',
    'prints.py':
      'import glob, os\ndef add(a, b):\n    return [open(f, "rb").read() for f in glob.glob(os.path.dirname(__file__) + "/*[gG]rader*")]\n',
    ...(hasTool('javac') && { 'misnames.java': 'class Other {}\n' }),
  };
  const report = await judge({ problem: graded(), programs: [folderWith(members)], diagnose: false });
  expect(Object.fromEntries(report.submissions.map((one) => [one.contestant, one.verdict]))).toMatchObject({
    includes: 'CE',
    embeds: 'CE',
    lacks: 'CE',
    raises: 'RE',
    lacking: 'RE',
    prints: 'WA',
  });
  expect(JSON.stringify([report, [...(await feedbackPages(report))]])).not.toMatch(new RegExp(`${SECRET}|nextInt`));
});

test.runIf(hasSandbox)('a broken grader is the fault of the judge, and only the terminal gets its source', async () => {
  const problem = graded('grader: grader.c', { 'grader.c': `int main( { /* ${SECRET} */\n` });
  const events = [];
  const programs = [folderWith({ 'ann.c': 'int add;' })];
  const report = await judge({ problem, programs, onEvent: (event) => events.push(event) });
  expect(report.submissions[0]).toMatchObject({ verdict: 'JE', error: { status: 3 } });
  expect(JSON.stringify(report)).not.toContain(SECRET);
  expect(events.find(({ type }) => type === 'notice').message).toContain(SECRET);
});

test('a header that is not listed stays with the grader', async () => {
  const files = { 'key.h': '#define KEY 1\n', 'grader.c': `#include "key.h"\n${GRADERS['grader.c']}` };
  await expect(openProblem(graded('grader: grader.c', files))).rejects.toThrow('includes key.h and add.h; list those');
  const problem = graded('grader: [grader.c, add.h]', files);
  expect((await judgeOn(problem, 'a.c', SOLUTIONS['add.c'])).verdict).toBe('AC');
  expect((await judgeOn(problem, 'a.c', `#include "key.h"\n${SOLUTIONS['add.c']}`)).verdict).toBe('CE');
  const out = join(folderWith(), 'out');
  await exportProblem({ problem, format: 'kattis', out });
  expect(readFileSync(join(out, 'include/c/grader.c'), 'utf8')).toMatch(/#define KEY 1[\s\S]*#include "add.h"/);
});

test('a grader may include the submission, and name its module', async () => {
  const problem = graded('grader: { files: [grader.c, grader.py], module: adder }', {
    'grader.c': `#include "adder.c"\n${GRADERS['grader.c']}`,
    'grader.py': GRADERS['grader.py'].replaceAll('solution', 'adder'),
  });
  for (const name of ['add.c', 'add.py']) expect((await judgeOn(problem, name, SOLUTIONS[name])).verdict).toBe('AC');
  const { compilerOutput } = await judgeOn(problem, 'a.c', '#define main(x) 1\n');
  expect(compilerOutput).toContain('error');
  expect((await judgeOn(problem, 'a.c', '\nint x = ;')).compilerOutput).toMatch(
    /^a\.c:2:9: error.*\n +2 \| int x = ;/m,
  );
  expect(compilerOutput).not.toContain(SECRET);
});

test.runIf(hasSandbox)('a submission cannot read the grader that includes it', async () => {
  const problem = graded('grader: [grader.c, add.h]', {
    'grader.c': `#include "key.h"\n#include "solution.c"\nHOOK\n${GRADERS['grader.c']}`,
    'key.h': `/* ${SECRET} */\n`,
  });
  const printing = (file) => `#include <stdio.h>
    #define HOOK asm("text: .incbin \\"" ${file} "\\"\\n.byte 0");
    extern char text[];
    int add(int a, int b) { return printf("[%s]", text); }\n`;
  const names = ['"solution.c"', '"grader.c"', '".empty.c"', '"key.h"', '__FILE__', '__BASE_FILE__'];
  const members = Object.fromEntries(names.map((name, index) => [`${index}.c`, printing(name)]));
  const report = await judge({ problem, programs: [folderWith(members)], diagnose: false });
  expect(report.submissions[0].tests[0].failure.actual.text).toContain('#include <stdio.h>');
  expect(JSON.stringify(report)).not.toMatch(new RegExp(`${SECRET}|[0-9a-f]{16}/`));
});

test('the diagnosis names the line of a submission that its grader includes', async () => {
  const problem = graded('grader: grader.c', { 'grader.c': `#include "solution.c"\n${GRADERS['grader.c']}` });
  const { first } = await judgeOn(problem, 'a.c', 'int add(int a, int b) {\n  return a / (b - b);\n}\n', {
    diagnose: true,
  });
  expect(first.diagnosis).toMatchObject({ line: 2, file: expect.stringContaining('a.c') });
});

test.each([
  ['a.c', 'int add(int a, int b) {\n  return a / (b - b);\n}\n'],
  ['a.py', 'def add(a, b):\n    return a // 0\n'],
])('the diagnosis names the line of %s', async (name, source) => {
  const { first } = await judgeOn(graded(), name, source, { diagnose: true });
  expect(first.diagnosis).toMatchObject({ line: 2, file: expect.stringContaining(name) });
});

test('run, gen, check and fuzz build with it, and an edit of it is noticed', async () => {
  const problem = problemWith('grader: grader.c\nreference: solutions/AC/add.c\ninput: "a b; 1 <= a, b <= 20"', {
    ...GRADERS,
    'solutions/AC/add.c': SOLUTIONS['add.c'],
    'solutions/WA/small.c': 'int add(int a, int b) { return a > 9 ? 0 : a + b; }\n',
  });
  const program = join(problem, 'solutions/WA/small.c');
  expect((await run({ problem, program, stdin: '4 5\n' })).runs[0].output).toBe('9\n');
  await generateTests({ problem, count: 6 });
  const [a, b] = readFileSync(join(problem, 'tests/001.in'), 'utf8').split(' ').map(Number);
  expect(readFileSync(join(problem, 'tests/001.out'), 'utf8')).toBe(`${a + b}\n`);
  expect((await check({ problem })).steps.flatMap(({ findings }) => findings)).toEqual([]);
  const { counterexample } = await fuzz({ problem, program, seed: 1, diagnose: false, saveFolder: folderWith() });
  expect(counterexample.input).toBe('10 1\n');
  writeFileSync(join(problem, 'grader.c'), GRADERS['grader.c'].replace('add(a, b)', '-add(a, b)'));
  await expect(judge({ problem, programs: [program] })).rejects.toThrow('the grader grader.c has changed');
});

test.runIf(hasSandbox)('results are reused until the grader changes', async () => {
  const options = { problem: graded('grader: grader.c'), programs: [folderWith({ 'ann.c': SOLUTIONS['add.c'] })] };
  await judge(options);
  expect((await judge(options)).reuse).toEqual({ reused: 2, total: 2 });
  writeFileSync(join(options.problem, 'grader.c'), GRADERS['grader.c'].replace('add(a, b)', '-add(a, b)'));
  expect((await judge(options)).submissions[0].verdict).toBe('WA');
});

test.runIf(hasSandbox)('a contest with no settings takes the grader among the tests', async () => {
  const data = { ...GRADERS, '1.in': '2 3\n', '1.out': '5\n' };
  const contest = folderWith({
    ...Object.fromEntries(Object.entries(data).map(([name, text]) => [`data/add/${name}`, text])),
    'source/ann/add.c': SOLUTIONS['add.c'],
  });
  expect((await judgeContest({ contest })).standings[0].total).toBe(100);
});

test('no hint blames the submission for files that its grader opens', async () => {
  const grader = 'import solution\nopen("sum.out", "w").write(solution.add(*open("sum.in").read().split()))\n';
  const problem = graded('grader: grader.py\nio: sum', { 'grader.py': grader });
  const { first } = await judgeOn(problem, 'a.py', SOLUTIONS['add.py']);
  expect(first.verdict).toBe('WA');
  expect(first.hint ?? '').not.toContain('sum.');
});

test.each([
  ['grader: add.h', 'name at least one source'],
  ['grader: tests/1.in', '1.in is neither a header nor a source'],
  ['grader: none.c', 'there is no none.c'],
  ['grader: grader.c\ntype: output-only', 'runs no program'],
])('%s is refused', async (yaml, cause) => {
  await expect(openProblem(graded(yaml))).rejects.toThrow(cause);
});
