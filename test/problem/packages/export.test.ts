import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CHECKER_NAMES } from '../../../checkers/index.ts';
import { packagePath } from '../../../src/files/paths.ts';
import { check, exportProblem, generateTests, judge } from '../../../src/index.ts';
import { openProblem } from '../../../src/problem/open.ts';
import { subtaskNumbers } from '../../../src/problem/packages/subtask-numbers.ts';
import { tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { FRUGAL } from '../../support/judging.ts';
import { zipWith } from '../../support/zip.ts';
import {
  AT_LEAST_CHECKER,
  echoExcept,
  echoTests,
  filesIn,
  HYDRO,
  KATTIS,
  LUOGU,
  POLYGON,
  scoresOn,
  verdictsOn,
} from './support.ts';

const FORMATS = ['luogu', 'hydro', 'kattis', 'oj'];

const NEEDS_CPP17 = 'static_assert(__cplusplus >= 201703L, "");\nint main() {}\n';

async function exported(problem, format, name = 'out', options = {}) {
  return exportProblem({ problem, format, out: join(folderWith(), name), ...options });
}

function ownProblem(settings = '', files = {}) {
  const tests = echoTests({ 'tests/a1': 1, 'tests/a2': 2, 'tests/b1': 3, 'tests/b2': 4 });
  return folderWith({ 'problem.yaml': `formatVersion: 1\n${settings}`, ...tests, ...files });
}

test.each([
  ['two-boards', 'out', 'AC/bidirectional-bfs.cpp', 'WA/parity-of-start-only.cpp'],
  ['hdu3567', 'out.zip', 'AC/idastar-in-order.cpp', 'WA/first-meeting.cpp'],
])('%s opens again from %s in each format, with the same limits and verdicts', async (id, name, ...solutions) => {
  const programs = solutions.map((path) => packagePath('problems', id, 'solutions', path));
  const outcome = async (source) => {
    const { limits, submissions } = await judge({ ...source, programs, ...FRUGAL });
    return [limits, submissions.map(({ tests }) => tests.map(({ verdict }) => verdict).sort())];
  };
  // Shallow boards, since the solutions take seconds over the problem's own.
  const tests = folderWith();
  await generateTests({ problem: id, out: tests, seed: 1, count: 20, depth: { min: 0, max: 14 } });
  const before = await outcome({ problem: id, tests });
  expect(before[1][1]).toContain('WA');
  for (const format of FORMATS)
    expect(await outcome({ problem: (await exported(id, format, name, { tests })).path }), format).toEqual(before);
});

describe.each(FORMATS)('%s', (format) => {
  test.each([
    ['', ['AC', 'WA', 'WA', 'WA']],
    ['checker: exact', ['WA', 'WA', 'WA', 'WA']],
    ['checker: float:0.1', ['AC', 'AC', 'AC', 'WA']],
    ['checker: check.cpp', ['AC', 'AC', 'AC', 'AC']],
  ])('keeps the comparison of %j', async (setting, verdicts) => {
    const { path } = await exported(ownProblem(setting, { 'check.cpp': AT_LEAST_CHECKER }), format);
    const programs = ['"$n "', '" $n"', '$n.01', '9', '$n', '0'].map((output) => `read n; echo ${output}`);
    expect(await verdictsOn(path, ...programs)).toEqual([...verdicts, 'AC', 'WA']);
  });

  test('a zip has the same bytes in any time zone, and the files of the folder', async () => {
    const zips = [];
    for (const TZ of ['Asia/Shanghai', 'America/Lima']) {
      const cwd = folderWith();
      const { stdout } = await tilejudge(['export', '-p', 'poj1077', '--format', format], { cwd, env: { TZ } });
      expect(stdout).toContain(`Wrote poj1077 with 200 tests to poj1077-${format}.zip, for ${format}.`);
      zips.push(readFileSync(join(cwd, `poj1077-${format}.zip`)));
    }
    expect(zips[0].equals(zips[1])).toBe(true);
    const inZip = Object.entries(unzipSync(zips[0], { filter: ({ name }) => !name.endsWith('/') })).map(
      ([name, bytes]) => [name.replace(`poj1077-${format}/`, ''), String(Buffer.from(bytes))],
    );
    const inFolder = Object.entries(filesIn((await exported('poj1077', format)).path));
    expect(inZip).toEqual(inFolder.filter(([name]) => !name.endsWith('tilejudge-export.json')));
  });
});

test.each(['luogu', 'hydro', 'kattis', 'domjudge', 'polygon'])(
  '%s keeps subtasks and their dependencies',
  async (format) => {
    const problem = ownProblem(`subtasks:
  - {name: a, points: 30, scoring: min, tests: [a*]}
  - {name: b, points: 50, scoring: min, tests: [b1], dependsOn: [a]}
  - {name: c, points: 20, scoring: sum, tests: [b*]}`);
    const programs = [echoExcept(), echoExcept(1), echoExcept(3), echoExcept(4)];
    expect(await scoresOn(problem, ...programs)).toEqual([100, 20, 40, 90]);
    expect(await scoresOn((await exported(problem, format)).path, ...programs)).toEqual([100, 20, 40, 90]);
  },
);

test.each([
  ['Luogu', LUOGU, 'luogu'],
  ['Luogu', LUOGU, 'hydro'],
  ['Hydro', HYDRO, 'hydro'],
  ['Kattis', KATTIS, 'hydro'],
  ['Polygon', POLYGON, 'hydro'],
  ['Polygon', POLYGON, 'polygon'],
  ['Kattis', KATTIS, 'polygon'],
])('a %s package keeps its scores in another', async (_, files, format) => {
  const programs = [echoExcept(), echoExcept(1), echoExcept(3), echoExcept(4)];
  const folder = folderWith(files);
  expect(await scoresOn((await exported(folder, format)).path, ...programs)).toEqual(
    await scoresOn(folder, ...programs),
  );
});

const NUMBERED = `subtasks:
  - {name: 2, points: 30, scoring: min, tests: [a2]}
  - {name: 5, points: 70, scoring: min, tests: [b*], dependsOn: [2]}`;

test.each([
  ['luogu', ['0', '2', '5']],
  ['hydro', ['0', '2', '5']],
  ['polygon', ['0', '2', '5']],
  ['kattis', ['secret/0-other', 'secret/2', 'secret/5']],
])('%s keeps the numbers of subtasks, and a test in none of them shifts none', async (format, names) => {
  const { path, subtasks } = await exported(ownProblem(NUMBERED), format);
  expect(subtasks.map(({ exportedAs }) => exportedAs)).toEqual(names);
  expect((await openProblem(path)).subtasks.map(({ name }) => name)).toEqual(names);
});

test('Lemon, which counts from 1, gets the tests that are in no subtask last', async () => {
  const { subtasks } = await exported(
    ownProblem('subtasks: [{points: 30, tests: a2}, {points: 70, scoring: sum, tests: b*}]'),
    'lemon',
  );
  expect(subtasks.map(({ name, exportedAs }) => `${name} ${exportedAs}`)).toEqual(['other 4', '1 1', '2 2..3']);
});

test.each([
  [
    ['sample', 'secret/group1', 'secret/group3'],
    [0, 1, 3],
  ],
  [
    ['samples', 'n10', 'n1000'],
    [0, 1, 2],
  ],
  [
    ['extra', '0', '1'],
    [2, 0, 1],
  ],
  [
    ['sample', 'a/g1', 'b/g1'],
    [0, 1, 2],
  ],
])('of the subtasks %j, where the first is worth nothing, the numbers are %j', (names, numbers) => {
  expect(subtaskNumbers(names.map((name, points) => ({ name, points })))).toEqual(numbers);
});

test('on Hydro, samples that are worth nothing still hold back what depends on them', async () => {
  const problem = ownProblem(
    'subtasks: [{points: 0, scoring: min, tests: a*}, {points: 100, tests: b*, dependsOn: 1}]',
  );
  expect(await scoresOn((await exported(problem, 'hydro')).path, echoExcept(), echoExcept(2))).toEqual([100, 0]);
});

test('the command lists how the tests were renamed, with every copy of one', async () => {
  const call = ['export', '-p', ownProblem(NUMBERED), '--format', 'luogu', '--out', 'out'];
  const cwd = folderWith();
  expect((await tilejudge(call, { cwd })).stdout).toContain(
    'Tests were renamed:\n  a1 -> 001.in\n  a2 -> 002.in, 003.in\n  b1 .. b2 -> 004.in .. 005.in\nSubtasks were renamed: other -> 0.\n',
  );
  const { tests } = JSON.parse((await tilejudge([...call, '--json'], { cwd })).stdout);
  const inputs = tests.map(({ name, paths }) =>
    [name, ...paths.map((path) => filesIn(join(cwd, 'out'))[path])].join(''),
  );
  expect(inputs).toEqual(['a11\n', 'a22\n2\n', 'b13\n', 'b24\n']);
});

/** Speaks testlib's protocol: sends the input, and wants it back. */
const ECHO_INTERACTOR = `#include <cstdio>
#include "words.h"
int main(int, char** arguments) {
  int sent, found;
  if (fscanf(fopen(arguments[1], "r"), "%d", &sent) != 1) return 3;
  printf("%d\\n", sent);
  fflush(stdout);
  bool isRight = scanf("%d", &found) == 1 && found == sent;
  return fputs(isRight ? RIGHT : "wrong answer no", stderr), !isRight;
}
`;

test.each(['luogu', 'hydro', 'kattis', 'domjudge', 'bapctools', 'polygon'])(
  '%s keeps an interactor',
  async (format) => {
    const header = '#define RIGHT "ok yes"';
    // Luogu takes no headers.
    const source = format === 'luogu' ? ECHO_INTERACTOR.replace('#include "words.h"', header) : ECHO_INTERACTOR;
    const problem = ownProblem('interactor: talk.cpp', {
      'talk.cpp': source,
      'words.h': header,
      'tests/a1.out': 'unused',
    });
    const { path } = await exported(problem, format);
    expect(await verdictsOn(path, echoExcept(), echoExcept(3))).toEqual(['AC', 'WA']);
    if (format === 'kattis') expect(readdirSync(join(path, 'output_validator'))).toEqual(['checker']);
  },
);

test("a testlib validator speaks Kattis's protocol in an export", async () => {
  const validator = '#include <cstdio>\nint main() { int n; return scanf("%d", &n) == 1 && n < 5 ? 0 : 3; }';
  const { path } = await exported(ownProblem('validator: small.cpp', { 'small.cpp': validator }), 'kattis');
  expect(await verdictsOn(path, echoExcept())).toEqual(['AC']);
  writeFileSync(join(path, 'data/secret/001.in'), '5\n');
  await expect(verdictsOn(path, echoExcept())).rejects.toThrow('exited with code 43');
});

test("Luogu's config.yml is a plain map, and its names have one run of digits", async () => {
  const files = filesIn((await exported(folderWith(LUOGU), 'luogu')).path);
  expect(Object.keys(files).filter((name) => name.endsWith('.in'))).toEqual(['001.in', '002.in', '003.in']);
  expect(parse(files['config.yml'])['001.in']).toEqual({
    timeLimit: 3000,
    memoryLimit: 65536,
    score: 10,
    subtaskId: 0,
  });
});

test('a Kattis export has samples, a statement, validators and submissions, and passes check', async () => {
  const { path } = await exported('hdu3567', 'kattis');
  const names = Object.keys(filesIn(path));
  expect(names.filter((name) => !/^\w[\w./-]*$/.test(name))).toEqual([]);
  expect(names.filter((name) => !name.startsWith('data/secret/')).join(' ')).toMatch(
    /sample\/\d+\.in input_validators\/.* output_validator\/checker.cpp .*problem.en.md .*accepted\/.*wrong_answer\//,
  );
  expect((await check({ problem: path })).steps.flatMap(({ findings }) => findings)).toEqual([]);
});

test.each([
  ['luogu', () => ownProblem('io: maze'), 'file input and output'],
  ['kattis', () => ownProblem('io: maze'), 'file input and output'],
  ['oj', () => ownProblem('io: maze'), 'file input and output'],
  ['kattis', () => folderWith(LUOGU), 'limits that differ between tests'],
  ['luogu', () => folderWith(KATTIS), 'the dependencies of subtask secret/b'],
  [
    'luogu',
    () =>
      ownProblem('checker: c.cpp\nsubtasks: [{points: 1, tests: a*}, {points: 1, tests: b*, dependsOn: 1}]', {
        'c.cpp': 'void quitp(); int main() {}',
      }),
    'the dependencies of subtask 2: repeating their tests would change its score, since the checker gives partial scores',
  ],
  [
    'luogu',
    () => ownProblem('checker: c.cpp', { 'c.cpp': NEEDS_CPP17 }),
    'a checker or an interactor that does not compile as C++14',
  ],
  [
    'hydro',
    () => ownProblem('checker: c.sh', { 'c.sh': 'cmp $2 $3' }),
    'a testlib checker or interactor that accepts without',
  ],
  ['luogu', () => ownProblem('checker: check.sh', { 'check.sh': 'exit 0' }), 'a checker that is not a single C++ file'],
  [
    'kattis',
    () => ownProblem('checker: check.cpp', { 'check.cpp': AT_LEAST_CHECKER.replace('ok fine', 'points 0.5') }),
    "a checker's partial scores",
  ],
])('%s refuses what it cannot express, and writes nothing (%#)', async (format, problem, feature) => {
  const out = join(folderWith(), 'out');
  await expect(exportProblem({ problem: problem(), format, out })).rejects.toThrow(`cannot express ${feature}`);
  expect(existsSync(out)).toBe(false);
});

/** Accepts 1 by its exit status alone, rejects 2 by its words alone, accepts 3 after other words, and rejects the rest. */
const WAYWARD_CHECKER = `#include <cstdio>
int link[2], index, div;
int main(int, char** arguments) {
  if (fscanf(fopen(arguments[2], "r"), "%d", link) != 1 || *link > 3) return 1;
  if (*link > 1) fputs(*link == 2 ? "wrong answer two" : "reading\\nok three", stderr);
}
`;

test.each(['hydro', 'domjudge'])("%s hears a checker's verdict, however it is given", async (format) => {
  const problem = ownProblem('checker: c.cpp', { 'c.cpp': WAYWARD_CHECKER });
  for (const each of [problem, (await exported(problem, format)).path])
    expect(await verdictsOn(each, 'echo 1', 'echo 2', 'echo 3', 'echo 4')).toEqual(['AC', 'WA', 'AC', 'WA']);
});

test('Hydro is told the standard that a checker needs, and that Java gets no more time', async () => {
  const { path } = await exported(ownProblem('checker: c.cpp', { 'c.cpp': NEEDS_CPP17 }), 'hydro');
  const config = parse(filesIn(path)['testdata/config.yaml']);
  expect(config).toMatchObject({ checker: 'checker.cc.cc17o2', time_limit_rate: { java: 1 } });
  expect(await verdictsOn(path, 'true')).toEqual(['AC']);
});

test.each([
  ['luogu', '', 'echo "$n\t"', 'AC'],
  ['hydro', '', 'echo $n; echo " "', 'AC'],
  ['hydro', 'checker: luogu', 'echo "$n\t"', 'WA'],
  ['kattis', 'checker: float:0.01', 'echo $n.0$n', 'AC'],
])('%s does not use its own comparison for %j, which differs on %j', async (format, setting, output, verdict) => {
  const { path } = await exported(ownProblem(setting), format);
  expect(await verdictsOn(path, `read n; ${output}`)).toEqual([verdict]);
});

test('an output may have the BOM or the lone CR of its answer file, here and in an export', async () => {
  const files = { 'tests/a1.out': '\ufeff1\r1\n' };
  const outputs = ['\\357\\273\\2771\\r1', '1\\n1', '\\357\\273\\2771\\r2'];
  const programs = outputs.map((text) => `read n; [ $n = 1 ] && printf '${text}\\n' || echo $n`);
  for (const checker of CHECKER_NAMES)
    expect(await verdictsOn(ownProblem(`checker: ${checker}`, files), ...programs)).toEqual(['AC', 'AC', 'WA']);
  expect(await verdictsOn((await exported(ownProblem('', files), 'luogu')).path, ...programs)).toEqual([
    'AC',
    'AC',
    'WA',
  ]);
  const zip = zipWith(Object.entries(filesIn(ownProblem('', files))).map(([name, content]) => ({ name, content })));
  expect(await verdictsOn(zip, programs[0])).toEqual(['AC']);
  expect(await verdictsOn(ownProblem('', { 'tests/a1.out': '1\n1\n' }), programs[0])).toEqual(['WA']);
});

test('a DOMjudge zip has its files at the root, and keys of the types that DOMjudge reads', async () => {
  const files = unzipSync(readFileSync((await exported('poj1077', 'domjudge', 'a.zip')).path));
  const text = (name) => String(Buffer.from(files[name]));
  expect(parse(text('problem.yaml'))).toMatchObject({ type: 'pass-fail', validation: 'custom' });
  expect(text('domjudge-problem.ini')).toBe('timelimit = 1\n');
  expect(Object.keys(files).filter((name) => name.startsWith('output_'))).toEqual([
    'output_validators/',
    'output_validators/checker/',
    'output_validators/checker/checker.cpp',
  ]);
});

test('a DOMjudge zip has an entry for the folder of a submission, without which DOMjudge passes it over', async () => {
  const problem = ownProblem('', { 'solutions/AC/two/main.py': 'import rest\n', 'solutions/AC/two/rest.py': '' });
  const names = Object.keys(unzipSync(readFileSync((await exported(problem, 'domjudge', 'a.zip')).path)));
  expect(names.filter((name) => name.startsWith('submissions/accepted/two'))).toEqual(
    ['', 'main.py', 'rest.py'].map((name) => `submissions/accepted/two/${name}`),
  );
});

test.each(['kattis', 'bapctools', 'domjudge', 'polygon'])(
  'a %s export goes on without a solution in a language that is lacking',
  async (format) => {
    const solutions = { 'submissions/accepted/a.kt': 'fun main() {}', 'submissions/accepted/b.py': 'print(input())' };
    const { path, notes } = await exported(
      folderWith({
        'problem.yaml': 'limits: {time_limit: 1}',
        ...echoTests({ 'data/secret/1': 1 }, '.in', '.ans'),
        ...solutions,
      }),
      format,
    );
    expect(notes).toContainEqual(expect.stringMatching(/^Left out: .*a\.kt: written in Kotlin/));
    expect(Object.keys(filesIn(path)).filter((name) => /\.(kt|py)$/.test(name))).toEqual([
      expect.stringMatching(/b\.py$/),
    ]);
  },
);

test('a BAPCtools export is of 2025-09, with the flags in each group', async () => {
  const { path } = await exported(ownProblem('checker: tokens'), 'bapctools');
  const files = filesIn(path);
  expect(parse(files['problem.yaml']).problem_format_version).toBe('2025-09');
  expect(files['statement/problem.en.tex']).toMatch(/^\\problemname/);
  expect(parse(files['data/secret/test_group.yaml'])).toEqual({ output_validator_args: ['case_sensitive'] });
  expect(await verdictsOn(path, echoExcept(), echoExcept(2))).toEqual(['AC', 'WA']);
});

test("an export says when it is larger than Luogu's zip may be", async () => {
  const problem = ownProblem('checker: luogu', { 'tests/a1.in': Buffer.alloc(51e6, '1') });
  expect((await exported(problem, 'luogu')).notes).toEqual([
    expect.stringMatching(/may have 50 MB, and this is 52 MB/),
  ]);
  expect((await exported(problem, 'luogu', 'a.zip')).notes).toEqual([]);
});

test('an invalid input is not exported', async () => {
  const tests = folderWith({ '1.in': '123\n', '1.out': '0\n' });
  await expect(exported('p1379', 'luogu', 'out', { tests })).rejects.toThrow('1.in is not a valid input');
});

describe('exporting again', () => {
  test("replaces its own files, also another format's, and leaves the user's", async () => {
    const out = folderWith({ 'notes.txt': 'mine' });
    await exportProblem({ problem: 'poj1077', format: 'kattis', out });
    await exportProblem({ problem: 'hdu3567', format: 'luogu', out });
    expect(filesIn(out)).toEqual({ ...filesIn((await exported('hdu3567', 'luogu')).path), 'notes.txt': 'mine' });
    expect(existsSync(join(out, 'data'))).toBe(false);
  });

  test("stops at a user's file, a changed file or a link, and changes nothing", async () => {
    const { path: out } = await exported('hdu3567', 'luogu');
    const elsewhere = folderWith();
    appendFileSync(join(out, '002.out'), 'edited');
    writeFileSync(join(out, 'oj.yaml'), 'mine');
    symlinkSync(elsewhere, join(out, 'test'));
    const before = filesIn(out);
    const { message } = await exportProblem({ problem: 'hdu3567', format: 'oj', out }).catch((error) => error);
    expect(message).toMatch(/oj\.yaml was not written.*test\/001\.in was not written/s);
    expect([filesIn(out), readdirSync(elsewhere)]).toEqual([before, []]);
  });

  test('replaces its own zip, but no other, nor its own once changed', async () => {
    const { path: out } = await exported('hdu3567', 'luogu', 'a.zip');
    await exportProblem({ problem: 'poj1077', format: 'luogu', out });
    const changed = readFileSync(out).with(40, 0xaa);
    for (const bytes of [changed, Buffer.from('mine'), Buffer.alloc(0)]) {
      writeFileSync(out, bytes);
      await expect(exportProblem({ format: 'luogu', out })).rejects.toThrow('is not as tilejudge export left it');
      expect(readFileSync(out).equals(bytes)).toBe(true);
    }
  });

  test('never writes over the problem that it reads', async () => {
    const { path } = await exported('hdu3567', 'luogu');
    await expect(exportProblem({ problem: path, format: 'hydro', out: path })).rejects.toThrow(
      'is what is being exported',
    );
  });

  test('never removes the part of an earlier export that it reads', async () => {
    const { path: out } = await exported(ownProblem(), 'hydro');
    const inner = join(out, 'testdata');
    const before = readdirSync(inner);
    for (const source of [{ problem: inner }, { problem: ownProblem(), tests: inner }]) {
      await expect(exportProblem({ ...source, format: 'oj', out })).rejects.toThrow('is what is being exported');
      expect(readdirSync(inner)).toEqual(before);
    }
  });

  test('may be repeated into the folder around the problem, and into one within it', async () => {
    const around = folderWith({ 'sum/problem.yaml': 'formatVersion: 1', ...echoTests({ 'sum/tests/1': 1 }) });
    for (const out of [around, around, join(around, 'sum/out'), join(around, 'sum/out')]) {
      expect((await exportProblem({ problem: join(around, 'sum'), format: 'oj', out })).testCount).toBe(1);
    }
  });

  test('a test that cannot be read leaves no zip behind', async () => {
    const [problem, folder] = [ownProblem(''), folderWith()];
    mkdirSync(join(folder, 'inner'));
    const onEvent = ({ label }) => label === 'Writing' && rmSync(join(problem, 'tests/b2.out'), { force: true });
    await expect(
      exportProblem({ problem, format: 'hydro', out: join(folder, 'inner/a.zip'), onEvent }),
    ).rejects.toThrow('cannot read');
    expect(readdirSync(join(folder, 'inner'))).toEqual([]);
  });
});

test('an unknown format is bad usage', async () => {
  const { exitCode, stderr } = await tilejudge(['export', '--format', 'spoj'], { cwd: folderWith() });
  expect([exitCode, stderr]).toEqual([
    2,
    'tilejudge: cannot export as "spoj"; the formats are luogu, hydro, kattis, domjudge, bapctools, polygon, oj, lemon\n',
  ]);
});
