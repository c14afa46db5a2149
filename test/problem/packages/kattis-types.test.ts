import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, exportProblem, judge } from '../../../src/index.ts';
import { folderWith } from '../../support/files.ts';
import { hasTool } from '../../support/judging.ts';
import { echoTests, filesIn, verdictsOfFiles, verdictsOn } from './support.ts';

const kattis = (keys, files) =>
  folderWith({
    'problem.yaml': `problem_format_version: 2025-09\nlimits: {time_limit: 5}\n${keys}`,
    ...echoTests({ 'data/secret/1': 1, 'data/secret/2': 2 }, '.in', '.ans'),
    ...files,
  });
const own = (keys, files) =>
  folderWith({ 'problem.yaml': `formatVersion: 1\n${keys}`, ...echoTests({ 'tests/1': 1, 'tests/2': 2 }), ...files });
const exported = async (problem, format) =>
  (await exportProblem({ problem, format, out: join(folderWith(), 'out') })).path;

const C_GRADER =
  '#include <stdio.h>\n#include "echo.h"\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", echo(n)); }\n';
const FUNCTIONS = {
  'right.c': '#include "echo.h"\nint echo(int n) { return n; }\n',
  'wrong.c': 'int echo(int n) { return 1; }\n',
  'right.py': 'def echo(n): return n\n',
};

test("include/ is laid over a submission: its language's folder, and the default one", async () => {
  const problem = kattis('constants: {zero: 0}', {
    'include/c/driver.c': C_GRADER,
    'include/default/echo.h': 'int echo(int);\n',
    'include/default/offset.txt': '{{zero}}\n',
    'include/python3/main.py': 'from answer import echo\nprint(echo(int(input())))\n',
    'submissions/accepted/answer.py': FUNCTIONS['right.py'],
  });
  const reader = { 'read.sh': 'read n; echo $((n + $(cat offset.txt || echo 7)))' };
  expect(await verdictsOfFiles(problem, { ...FUNCTIONS, ...reader })).toEqual(['AC', 'WA', 'AC', 'AC']);
});

test('a grader that is not named main starts the program, and a library does not', async () => {
  const withPython = (code) =>
    kattis('', { 'include/python3/grader.py': code, 'submissions/accepted/answer.py': FUNCTIONS['right.py'] });
  const driver = withPython('import answer\nprint(answer.echo(int(input())))\n');
  expect(await verdictsOfFiles(driver, { 'a.py': FUNCTIONS['right.py'] })).toEqual(['AC']);
  const library = withPython('def tell(answer): print(answer)\n');
  expect(await verdictsOfFiles(library, { 'a.py': 'import grader\ngrader.tell(input())\n' })).toEqual(['AC']);
});

test.skipIf(!hasTool('javac'))('so does grader.java (needs javac)', async () => {
  const main = 'System.out.println(answer.echo(new java.util.Scanner(System.in).nextInt()));';
  const problem = kattis('', {
    'include/java/grader.java': `public class grader { public static void main(String... words) { ${main} } }`,
  });
  const answer = 'public class answer { static int echo(int n) { return n; } }';
  expect(await verdictsOfFiles(problem, { 'answer.java': answer })).toEqual(['AC']);
});

test("a submission runs among its own files and its test's, with the test's arguments", async () => {
  const problem = kattis('', {
    'data/secret/1.files/n.txt': '1',
    'data/secret/2.files/m.txt': '2',
    'data/secret/2.yaml': 'args: [m.txt]',
    'submissions/accepted/two/main.sh': '. ./other.sh',
    'submissions/accepted/two/other.sh': 'cat $1 n.txt; true',
  });
  expect((await check({ problem })).solutions.map(({ verdict }) => verdict)).toEqual(['AC']);
});

test.skipIf(!hasTool('javac'))('Java sources may lie outside the folders of their packages (needs javac)', async () => {
  const problem = kattis('', {
    'submissions/accepted/two/A.java':
      'package a; public class A { public static int n = new java.util.Scanner(System.in).nextInt(); }',
    'submissions/accepted/two/B.java':
      'package b; public class B { public static void main(String[] words) { System.out.println(a.A.n); } }',
  });
  expect((await check({ problem })).solutions.map(({ verdict }) => verdict)).toEqual(['AC']);
});

test.each(['kattis', 'polygon'])('a %s export keeps graders', async (format) => {
  const problem = own('grader: [grader.c, echo.h, grader.py]', {
    'grader.c': C_GRADER,
    'echo.h': 'int echo(int);\n',
    'grader.py': 'from solution import echo\nprint(echo(int(input())))\n',
    'solutions/AC/right.py': FUNCTIONS['right.py'],
  });
  const path = await exported(problem, format);
  expect(await verdictsOfFiles(path, FUNCTIONS)).toEqual(['AC', 'WA', 'AC']);
  if (format !== 'kattis') return;
  const files = filesIn(path);
  expect(parse(files['problem.yaml']).languages).toEqual(expect.arrayContaining(['c', 'python3']));
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(['include/python3/main.py', 'submissions/accepted/right.py/solution.py']),
  );
});

/** Speaks testlib's protocol. After the test's input it asks for 10 more, and it remembers that in a file. */
const TWO_PASS_CHECKER = `#include <cstdio>
int main(int, char** arguments) {
  int sent, found;
  bool isFirst = !fopen("seen", "r");
  if (fscanf(fopen(arguments[1], "r"), "%d", &sent) != 1) return 3;
  if (isFirst) fopen("seen", "w"), fprintf(fopen("nextpass.in", "w"), "%d\\n", sent + 10);
  if (fscanf(fopen(arguments[2], "r"), "%d", &found) != 1 || found != sent) return fputs("wrong answer", stderr), 1;
  return fputs("ok fine", stderr), 0;
}
`;

test.each(['kattis', 'bapctools', 'domjudge'])('a %s export keeps passes', async (format) => {
  const path = await exported(own('passes: 2\nchecker: c.cpp', { 'c.cpp': TWO_PASS_CHECKER }), format);
  expect(await verdictsOn(path, 'cat', 'read n; echo $((n % 10))', 'echo 0')).toEqual(['AC', 'WA', 'WA']);
});

test('a validator may ask for no more passes than validation_passes', async () => {
  const validator = 'read n; [ $n -gt 20 ] || echo $((n + 10)) > $3/nextpass.in; exit 42';
  const withLimit = (limits) =>
    kattis('', {
      'problem.yaml': `validation: custom multi-pass\nlimits: {time_limit: 5${limits}}`,
      'output_validator/v.sh': validator,
    });
  expect(await verdictsOn(withLimit(', validation_passes: 3'), 'cat')).toEqual(['AC']);
  expect(await verdictsOn(withLimit(''), 'cat')).toEqual(['JE']);
});

test('a submit-answer problem takes a folder of answers, and is what an output-only one becomes', async () => {
  const problem = await exported(own('type: output-only', { 'solutions/AC/mine/1.out': '1' }), 'kattis');
  expect(parse(filesIn(problem)['problem.yaml']).type).toEqual(['pass-fail', 'submit-answer']);
  const programs = ['2', '3'].map((last) => folderWith({ '001.out': '1\n', '002.out': last }));
  const verdicts = await Promise.all(
    programs.map(async (folder) => (await judge({ problem, programs: [folder] })).submissions[0].verdict),
  );
  expect(verdicts).toEqual(['AC', 'WA']);
});

test.each([
  ['domjudge', 'grader: grader.c', 'a grader'],
  ['bapctools', 'type: output-only', 'an output-only problem'],
  ['polygon', 'passes: 2\nchecker: c.cpp', 'passes that follow each other by nextpass.in'],
])('%s refuses %j', async (format, keys, feature) => {
  const problem = own(keys, { 'grader.c': C_GRADER, 'echo.h': '', 'c.cpp': TWO_PASS_CHECKER });
  await expect(exported(problem, format)).rejects.toThrow(`cannot express ${feature}`);
});
