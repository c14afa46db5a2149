// Graders, output-only problems and passes, in the packages of Luogu, Hydro and LemonLime.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportContest, exportProblem, judge, judgeContest } from '../../../src/index.ts';
import { cdf, lemonCase, lemonTask, scoresOf } from '../../commands/contest/support.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox, hasTool } from '../../support/judging.ts';
import { judgeOn, problemWith } from '../../support/problems.ts';
import { CODES, GRADERS, HEX, SECRET, SOLUTIONS, SUMS, TWO_PASSES } from '../../support/task-types.ts';

const TEST = { '1.in': '2 3\n', '1.out': '5\n' };
const ADD = 'int add(int a, int b) { return a + b; }\n';
const C_GRADER = GRADERS['grader.cpp'].replace('#include "add.h"', 'extern "C" int add(int, int);');

const verdictOn = async (problem, name, source) => (await judgeOn(problem, name, source)).verdict;
const scoreOf = async (problem, outputs, name = '') =>
  (await judge({ problem, programs: [join(folderWith(outputs), name)] })).submissions[0].score;
const hydro = (config, files = {}) => folderWith({ ...TEST, 'config.yaml': config, ...files });

async function exported(problem, format) {
  const out = join(folderWith(), 'out');
  return { out, notes: (await exportProblem({ problem, format, out })).notes.join('\n') };
}

describe.skipIf(!hasSandbox)('Luogu', () => {
  test('links interactive_lib.cpp with C and C++', async () => {
    const problem = folderWith({ ...TEST, 'interactive_lib.cpp': C_GRADER });
    expect(await verdictOn(problem, 'a.c', ADD)).toBe('AC');
    expect(await verdictOn(problem, 'a.cpp', `extern "C" ${ADD.replace('+', '-')}`)).toBe('WA');
  });

  test('has the library talk to checker.cpp', async () => {
    const checker =
      '#include <cstdio>\nint main() { int n; puts("7 8"); fflush(stdout); return scanf("%d", &n) < 1 || n != 15; }';
    const problem = folderWith({ ...TEST, 'interactive_lib.cpp': C_GRADER, 'checker.cpp': checker });
    expect((await judgeOn(problem, 'a.c', ADD)).first).toMatchObject({
      verdict: 'AC',
      transcript: expect.stringContaining('15'),
    });
  });

  test('gets a grader with its header inside, and no checker beside it', async () => {
    const files = { ...GRADERS, ...SUMS };
    const { out, notes } = await exported(problemWith('grader: [grader.cpp, grader.py]', files), 'luogu');
    expect(notes).toMatch(/not Python[\s\S]*no place for add.h/);
    expect(await verdictOn(out, 'a.cpp', ADD)).toBe('AC');
    await expect(exported(problemWith('grader: grader.cpp\nchecker: tokens', files), 'luogu')).rejects.toThrow(
      'a checker beside a grader',
    );
    await expect(exported(problemWith('grader: grader.py', files), 'luogu')).rejects.toThrow('not for C++');
  });
});

describe.skipIf(!hasSandbox)('Hydro', () => {
  test('lays extra files beside the submission and the checker', async () => {
    const config =
      'user_extra_files: [tools.h, table.txt]\njudge_extra_files: [key.txt]\nchecker_type: hustoj\nchecker: check.sh';
    const problem = hydro(config, {
      'tools.h': '#include <stdio.h>\nint add(int, int);\nint main(void) { printf("%d\\n", add(3, 4)); }\n',
      'table.txt': '7\n',
      'key.txt': '7\n',
      'check.sh': 'cmp key.txt $3',
    });
    for (const each of [problem, (await exported(problem, 'hydro')).out]) {
      expect(await verdictOn(each, 'a.c', `#include "tools.h"\n${ADD}`)).toBe('AC');
      expect([await verdictOn(each, 'a.sh', 'cat table.txt'), await verdictOn(each, 'a.sh', 'cat key.txt')]).toEqual([
        'AC',
        'RE',
      ]);
    }
    await expect(exported(problem, 'luogu')).rejects.toThrow("Hydro's scripts or data files");
  });

  test('runs compile.sh and execute.sh', async () => {
    const problem = hydro('user_extra_files: [compile.sh, execute.sh, grader.c, add.h]', {
      ...GRADERS,
      'compile.sh': '[ $HYDRO_LANG = c ] && gcc -o /w/foo foo.c grader.c\r\n',
      'execute.sh': 'echo 1 4 | ./foo',
    });
    expect(await verdictOn(problem, 'a.c', ADD)).toBe('AC');
    expect(await verdictOn(problem, 'a.cpp', ADD)).toBe('CE');
  });

  test('takes a compile.sh that joins a template to the source, and quotes none of it', async () => {
    const problem = hydro('user_extra_files: [compile.sh, end.py, end.cc]\nlangs: [py.py3, cc.cc14o2]', {
      'end.py': `\nprint(add(*map(int, input().split())))  # ${SECRET}\n`,
      'end.cc': `#include "foo.cc"\n${GRADERS['grader.cpp'].replace('#include "add.h"', '').replace('< 0;', `< 0; /* ${SECRET} */`)}`,
      'compile.sh': `case $HYDRO_LANG in
py.py3) cat end.py >> foo.py; /usr/bin/python3 -c "import py_compile; py_compile.compile('/w/foo.py', '/w/foo', doraise=True)" ;;
cc.cc14o2) cd /w; g++ -fdiagnostics-color=always end.cc -o foo ;;
esac`,
    });
    expect([await verdictOn(problem, 'a.py', SOLUTIONS['add.py']), await verdictOn(problem, 'a.cpp', ADD)]).toEqual([
      'AC',
      'AC',
    ]);
    const failures = [await judgeOn(problem, 'a.py', '\n'), await judgeOn(problem, 'a.cpp', '\n')];
    expect(failures.map(({ verdict }) => verdict)).toEqual(['RE', 'CE']);
    expect(JSON.stringify(failures)).not.toContain(SECRET);
  });

  test("names the template for an error in it, and counts the submission's own lines", async () => {
    const problem = hydro('user_extra_files: [compile.sh, top.c, end.c]', {
      'top.c': '#include <stdio.h>\n\ntypedef int number;\n',
      'end.c': `int main(void) {\n  printf("%d", add(2, 3)); /* ${SECRET} */\n}\n`,
      'compile.sh': 'cat top.c foo.c end.c > all; mv all foo.c; gcc foo.c -o foo',
    });
    const inTemplate = (await judgeOn(problem, 'a.c', 'number add(number a) { return a; }\n')).compilerOutput;
    expect(inTemplate).toMatch(/^end\.c: In function.*\nend\.c:2:\d+: error/);
    expect(inTemplate).toMatch(/^a\.c:1:\d+: note/m);
    expect(inTemplate).not.toContain(SECRET);
    const inOwn = (await judgeOn(problem, 'a.c', `\n${ADD.replace('+ b', '+ c')}`)).compilerOutput;
    expect(inOwn).toMatch(/^a\.c:2:\d+: error.*\n +2 \| int add/m);
  });

  test('gets a compile.sh that builds every grader', async () => {
    const own = problemWith('grader: [grader.c, grader.cpp, grader.py, Grader.java]', { ...GRADERS, ...SUMS });
    const { out } = await exported(own, 'hydro');
    for (const name of Object.keys(SOLUTIONS).filter((each) => each !== 'add.java' || hasTool('jar')))
      expect([name, await verdictOn(out, name, SOLUTIONS[name])]).toEqual([name, 'AC']);
    const spy = await judgeOn(out, 'a.c', '#include "jury-c-grader.c"\n#error\n');
    expect([spy.verdict, spy.compilerOutput.includes(SECRET)]).toEqual(['CE', false]);
  });

  test('takes one file, or a zip whose names come from a pattern or the inputs', async () => {
    expect(await scoreOf(hydro('type: submit_answer'), { 'mine.txt': '5\n' }, 'mine.txt')).toBe(100);
    const multi = 'type: submit_answer\nsubType: multi\n';
    expect(await scoreOf(hydro(`${multi}filename: sum#.txt`), { 'sum1.txt': '5\n', '1.out': '6\n' })).toBe(100);
    expect(await scoreOf(hydro(multi, { '1.in': 'mine.txt\r\n' }), { 'mine.txt': '5\n' })).toBe(100);
  });

  test('numbers the passes, and gives state.txt to both sides and no other file to either', async () => {
    const check = `if [ $HYDRO_MULTI_PASS = 1 ]; then echo 9 > state.txt; echo > other; echo 1 > nextpass.in
elif [ -f other ] || ! cmp state.txt $2; then echo wrong answer no >&2; exit 1; fi; echo ok fine >&2`;
    const problem = hydro('multi_pass: 2\nchecker_type: testlib\nchecker: check.sh', { 'check.sh': check });
    expect(await verdictOn(problem, 'a.sh', 'cat state.txt; true')).toBe('AC');
    expect((await judgeOn(problem, 'a.sh', 'echo 8')).first.message).toBe('in pass 2: no');
  });

  test('gets passes, unless their checker needs a file that Hydro drops', async () => {
    const own = (checker) => problemWith('passes: 2\nchecker: check.c', { ...CODES, 'check.c': checker });
    const { out, notes } = await exported(own(TWO_PASSES), 'hydro');
    expect(notes).toContain('the program can read it too');
    expect([await verdictOn(out, 'a.sh', HEX), await verdictOn(out, 'a.sh', 'echo 7')]).toEqual(['AC', 'WA']);
    await expect(exported(own(TWO_PASSES.replaceAll('state', 'kept')), 'hydro')).rejects.toThrow('the file kept.txt');
    for (const format of ['luogu', 'lemon', 'oj'])
      await expect(exported(own(TWO_PASSES), format)).rejects.toThrow('several passes');
  });
});

test.runIf(hasSandbox).each(['luogu', 'hydro'])('an output-only problem keeps its names in %s', async (format) => {
  const tests = {
    'tests/sum9.in': '2 3\n',
    'tests/sum9.out': '5\n',
    'tests/sum10.in': '1 1\n',
    'tests/sum10.out': '2\n',
  };
  const { out } = await exported(problemWith('type: output-only\nchecker: luogu', tests), format);
  expect(await scoreOf(out, { 'sum9.out': '5\n', 'sum10.out': '3\n' })).toBe(50);
});

describe.skipIf(!hasSandbox)('LemonLime', () => {
  const cases = [lemonCase(100, ['t/1'])];
  const handing = (taskType, sources, graders) => ({
    taskType,
    subFolderCheck: true,
    sourceFilesPath: sources,
    sourceFilesName: sources,
    graderFilesPath: graders.map((name) => `t\\${name}`),
    graderFilesName: graders,
  });
  const STARTER = '#include <stdlib.h>\nint main(void) { return system("./first | ./second") != 0; }\n';
  const contest = () =>
    folderWith({
      'a.cdf': cdf(
        lemonTask('draw', cases, { taskType: 1, answerFileExtension: 'txt' }),
        lemonTask('call', cases, { taskType: 2, interactor: 't/lib.h', interactorName: 'add.h', grader: 't/impl.cpp' }),
        lemonTask('link', cases, handing(3, ['alice.c', 'bob.c'], ['main.c', 'add.h'])),
        lemonTask('pipe', cases, handing(4, ['first.c', 'second.c'], ['grader.c'])),
      ),
      'data/t/1.in': '2 3\n',
      'data/t/1.out': '5\n',
      'data/t/lib.h': GRADERS['add.h'],
      'data/t/impl.cpp': GRADERS['grader.cpp'],
      'data/t/add.h': GRADERS['add.h'],
      'data/t/main.c': GRADERS['grader.c'],
      'data/t/grader.c': STARTER,
      'source/ann/1.txt': '5\n',
      'source/ann/call.cpp': SOLUTIONS['add.cpp'],
      'source/ann/link/alice.c': 'int same(int);\nint add(int a, int b) { return same(a) + b; }\n',
      'source/ann/link/bob.c': 'int same(int a) { return a; }\n',
      'source/ann/pipe/first.c': '#include <stdio.h>\nint main(void) { puts("5"); }\n',
      'source/ann/pipe/second.c': '#include <stdio.h>\nint main(void) { putchar(getchar()); }\n',
      'source/bob/1.out': '5\n',
      'source/bob/link/alice.c': ADD,
      'source/bob/pipe/first.c': '#include <stdio.h>\nint main(void) { puts("5"); }\n',
      'source/bob/pipe/second.c': 'int main(',
    });
  const SCORES = { ann: [100, 100, 100, 100], bob: [0, 0, 0, 0] };

  test('judges each type of task, and writes each back', async () => {
    const [folder, out] = [contest(), join(folderWith(), 'out')];
    const report = await judgeContest({ contest: folder });
    expect(scoresOf(report)).toEqual(SCORES);
    expect(report.problems.flatMap((one) => one.report.submissions[0].remark ?? [])).toEqual([]);
    expect(report.problems[2].report.submissions[1].compilerOutput).toBe('bob.c must lie beside alice.c.\n');
    expect((await exportContest({ contest: folder, format: 'lemon', out })).status).toBe(0);
    expect(JSON.parse(readFileSync(join(out, 'out.cdf'))).tasks.map(({ taskType }) => taskType)).toEqual([1, 2, 3, 4]);
    expect(scoresOf(await judgeContest({ contest: out }))).toEqual(SCORES);
  });

  test("gets a problem's grader as an interactive task", async () => {
    const { out } = await exported(problemWith('grader: grader.cpp', { ...GRADERS, ...SUMS }), 'lemon');
    const [task] = JSON.parse(readFileSync(join(out, 'out.cdf'))).tasks;
    expect(task).toMatchObject({ taskType: 2, interactorName: 'add.h' });
    expect(readdirSync(join(out, 'data', task.grader, '..'))).toEqual(['add.h', 'grader.cpp']);
  });
});
