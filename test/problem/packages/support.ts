import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { judge, UsageError } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { folderWith } from '../../support/files.ts';
import { FRUGAL } from '../../support/judging.ts';

/** Tests whose input and answer are both the number that is given for them. */
export function echoTests(numbers, inputEnding = '.in', answerEnding = '.out') {
  return Object.fromEntries(
    Object.entries(numbers).flatMap(([stem, number]) =>
      [inputEnding, answerEnding].map((ending) => [stem + ending, `${number}\n`]),
    ),
  );
}

/** A shell program that repeats its input, except for these numbers. */
export function echoExcept(...numbers) {
  return `read n\ncase " ${numbers.join(' ')} " in *" $n "*) echo wrong;; *) echo $n;; esac\n`;
}

/** The result of each shell program on a problem. */
export async function resultsOn(problem, ...sources) {
  const folder = folderWith(Object.fromEntries(sources.map((source, index) => [`${index}.sh`, source])));
  const programs = sources.map((_, index) => join(folder, `${index}.sh`));
  return (await judge({ problem, programs, ...FRUGAL })).submissions;
}

export async function verdictsOfFiles(problem, files) {
  const folder = folderWith(files);
  const programs = Object.keys(files).map((name) => join(folder, name));
  return (await judge({ problem, programs, ...FRUGAL })).submissions.map(({ verdict }) => verdict);
}

export async function scoresOn(problem, ...sources) {
  return (await resultsOn(problem, ...sources)).map(({ score }) => score);
}

export async function verdictsOn(problem, ...sources) {
  return (await resultsOn(problem, ...sources)).map(({ verdict }) => verdict);
}

/** The message with which a package is refused, on opening it or on listing its solutions. */
export async function refusalOf(files) {
  const folder = folderWith(files);
  const error = await openProblem(folder)
    .then((problem) => void problem.solutions?.())
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  return error.message.replaceAll(folder, '.');
}

export async function noticesOf(files) {
  const notices = [];
  const problem = await openProblem(folderWith(files), { onEvent: ({ message }) => notices.push(message) });
  problem.solutions?.();
  return notices.join('\n');
}

export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** Speaks testlib's protocol, and accepts any output whose number is at least the answer's. */
export const AT_LEAST_CHECKER = `#include <cstdio>
int main(int, char** arguments) {
  int found, wanted;
  if (fscanf(fopen(arguments[3], "r"), "%d", &wanted) != 1) return fputs("FAIL no answer", stderr), 3;
  if (fscanf(fopen(arguments[2], "r"), "%d", &found) != 1 || found < wanted) return fputs("wrong answer low", stderr), 1;
  return fputs("ok fine", stderr), 0;
}
`;

export const LUOGU = {
  ...echoTests({ maze1: 1, maze2: 2, maze10: 3 }),
  'config.yml':
    'maze1.in:\n  timeLimit: 3000\n  memoryLimit: 65536\n  score: 10\nmaze2.out:\n  score: 50\n  isPretest: true\n',
};

export const HYDRO = {
  'problem.yaml': 'title: Echo\npid: P1\ntag: [easy]\n',
  ...echoTests({ 'testdata/a1': 1, 'testdata/a2': 2, 'testdata/a3': 3, 'testdata/a4': 4, 'testdata/a5': 5 }),
  'testdata/config.yaml': `time: 1.5s
memory: 64m
subtasks:
  - id: 1
    score: 40
    type: sum
    cases: [{input: a1.in, output: a1.out}, {input: a2.in, output: a2.out}, {input: a3.in, output: a3.out, time: 750}]
  - id: 5
    if: [1]
    time: 3s
    cases: [{input: a4.in, output: a4.out}, {input: a5.in, output: a5.out, memory: 1g}]
`,
};

export const KATTIS = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Echo\ntype: scoring\nlimits:\n  time_limit: 2\n',
  ...echoTests(
    { 'data/sample/1': 1, 'data/secret/a/1': 2, 'data/secret/a/2': 3, 'data/secret/b/1': 4, 'data/secret/b/2': 5 },
    '.in',
    '.ans',
  ),
  'data/secret/a/test_group.yaml': 'max_score: 30\n',
  'data/secret/b/test_group.yaml': 'max_score: 70\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]\n',
  'submissions/accepted/right.sh': echoExcept(),
  'submissions/wrong_answer/last.sh': echoExcept(5),
  'submissions/submissions.yaml':
    'wrong_answer/{last,other}.sh:\n  score: 65\n  secret/a:\n    permitted: [AC]\n  secret/b/2:\n    required: [WA]\n',
};

export const POLYGON = {
  ...echoTests({ 'tests/01': 1, 'tests/02': 2, 'tests/03': 3, 'tests/04': 4 }, '', '.a'),
  'files/check.cpp': AT_LEAST_CHECKER,
  'solutions/right.sh': echoExcept(),
  'solutions/wrong.sh': echoExcept(4),
  'problem.xml': `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <names><name language="russian" value="Эхо"/><name language="english" value="Echo &amp; more"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>2500</time-limit>
      <memory-limit>67108864</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="1" points="10.0"/>
        <test method="manual" group="1" points="20.0"/>
        <test method="manual" group="2" points="30.0"/>
        <test method="manual" group="2" points="40.0"/>
      </tests>
      <groups>
        <group name="1" points-policy="complete-group"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker type="testlib">
      <source path="files/check.cpp" type="cpp.g++17"/>
      <testset><test-count>0</test-count><tests/></testset>
    </checker>
    <solutions>
      <solution tag="main"><source path="solutions/right.sh"/></solution>
      <solution tag="wrong-answer"><source path="solutions/wrong.sh"/></solution>
    </solutions>
  </assets>
</problem>
`,
};
