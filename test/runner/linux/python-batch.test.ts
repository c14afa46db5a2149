import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { readText, textBytes } from '../../../src/core/bytes.ts';
import { DEFAULT_LIMITS } from '../../../src/core/limits.ts';
import { selectRunner } from '../../../src/runner/select.ts';
import { build } from '../../build/building.ts';
import { tilejudgeJson } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { copiesOfSample, hasSandbox, hasTool, judgeSource } from '../../support/judging.ts';

/** Gives a function that runs the source in one box. */
async function runnerOf(source, options) {
  const box = (await selectRunner({})).open((await build('a.py', source, options)).command(DEFAULT_LIMITS));
  onTestFinished(() => box.close());
  return async ({ input = '', ...more } = {}) => {
    const run = await box.run({ input: textBytes(input), stopAfterCpuMs: 20_000, stopAfterWallMs: 60_000, ...more });
    return { ...run, stdout: readText(run.stdout), stderr: readText(run.stderr), isForked: run.missedKiB > 0 };
  };
}

describe.skipIf(!hasSandbox || !hasTool('python3'))('runs that share the start of Python', () => {
  test('see what a run of its own sees', async () => {
    const run = await runnerOf(`import os, sys
def is_open(descriptor):
    try:
        return bool(os.fstat(descriptor))
    except OSError:
        return False
def depth(n):
    try:
        return depth(n + 1)
    except RecursionError:
        return n
first = sys.stdin.buffer.readline()
sys.stdin.buffer.seek(0)
print(first, sys.stdin.buffer.read(), open("/dev/stdin").read())
print(sys.argv, sys.path, __name__, __file__, os.getcwd(), depth(0), list(filter(is_open, range(64))))
print(sorted(item for item in os.environ.items() if item[0] not in ("OLDPWD", "SHLVL", "_")))
never_closed = open(os.dup(1), "a")
sys.stdout.flush()
never_closed.write("flushed at the end")
1 / 0
`);
    const request = { input: 'one\ntwo\n', args: ['7', '', `it's "$HOME" \\n`, 'two\nlines', '八'] };
    const alone = await run({ ...request, startsAfresh: true });
    expect(alone).toMatchObject({ isForked: false, exitCode: 1, stdout: expect.stringMatching(/八.*at the end$/s) });
    for (let count = 0; count < 20; count++) {
      const { exitCode, stdout, stderr } = alone;
      expect(await run(request)).toMatchObject({ isForked: true, exitCode, stdout, stderr });
    }
  });

  test("keep nothing of one another, nor of a test's files", async () => {
    const run = await runnerOf(`import builtins, random, site
print(hasattr(builtins, "mark"), random.random(), hash("text"), site.getusersitepackages().partition("/work/")[2])
builtins.mark = True
`);
    const userSite = (await run()).stdout.split(' ')[3].trim();
    const files = new Map([[`${userSite}/planted.pth`, textBytes('import builtins; builtins.mark = True')]]);
    const rows = [];
    for (let count = 0; count < 32; count++) rows.push((await run({ files })).stdout.split(' '));
    const [marks, numbers, hashes] = [0, 1, 2].map((column) => new Set(rows.map((row) => row[column])));
    expect([[...marks], numbers.size]).toEqual([['False'], 32]);
    expect(hashes.size).toBe(3);
  });

  test("get the program's own module where it takes the name of a standard one", async () => {
    const run = await runnerOf(`import heapq, sys
with open("queue.py", "w") as file:
    file.write("mark = 4")
sys.path.insert(0, ".")
import queue
print(queue.mark)
`);
    expect(await run()).toMatchObject({ isForked: true, stdout: '4\n' });
  });

  test('are charged for that start', async () => {
    const run = await runnerOf('import os, time\nprint(time.process_time() * 1000, flush=True)\nos._exit(0)');
    const alone = await run({ startsAfresh: true });
    const forked = await run();
    expect(forked.cpuMs - Number(forked.stdout)).toBeGreaterThan(Number(alone.stdout) / 4);
    expect(forked.memoryKiB).toBeGreaterThan(0.9 * alone.memoryKiB);
  });

  test('are repeated alone where the pages that a fork leaves out could break the memory limit', async () => {
    const source =
      'import sys\nheld = b"x" * (int(input()) << 20)\nprint("forked" if sys.flags.no_user_site else "alone")';
    const files = { 'tests/1.in': '1\n', 'tests/1.out': 'forked\n', 'tests/2.in': '64\n', 'tests/2.out': 'forked\n' };
    const roomy = await judgeSource('a.py', source, { files });
    expect(roomy.verdict).toBe('AC');
    const limits = { memoryKiB: roomy.tests[1].memoryKiB + 5 * 1024 };
    const tight = await judgeSource('a.py', source, { files: { ...files, 'tests/2.out': 'alone\n' }, limits });
    expect(tight.verdict).toBe('AC');
  });

  test.each([
    ['-p', 'p1379', '--reference', 'right.py'],
    ['--input', 'n.fmt', '--reference', 'right.py'],
    ['--gen', 'right.py', '--reference', 'right.py'],
  ])('do not hide from fuzz %s that a failure comes by chance', async (...args) => {
    const files = { 'a.py': 'import sys\nprint(4 + sys.flags.no_user_site)', 'right.py': 'print(4)' };
    const cwd = folderWith({ ...files, 'n.fmt': 'n\n\n1 <= n <= 9\n' });
    const { report } = await tilejudgeJson(['fuzz', 'a.py', ...args, '--runs', '5', '--no-diagnose'], { cwd });
    expect(report.counterexample).toMatchObject({ verdict: 'WA', flaky: true });
  });

  test("are not for a program with the user's flags", async () => {
    const run = await runnerOf('print(4)', { flags: ['-S'] });
    expect(await run()).toMatchObject({ isForked: false, stdout: '4\n' });
  });

  test.skipIf(!hasTool('pypy3'))('give way to plain runs where python3 is PyPy', async () => {
    const source = 'import sys\nprint(4 if sys.implementation.name == "pypy" and not sys.flags.no_user_site else 5)';
    const cwd = folderWith({ ...copiesOfSample(3), 'a.py': source });
    const tools = folderWith();
    symlinkSync(which.sync('pypy3'), join(tools, 'python3'));
    const env = { PATH: tools + delimiter + process.env.PATH };
    const { report } = await tilejudgeJson(['judge', 'a.py', '--tests', 'tests'], { cwd, env });
    expect(report.submissions[0].verdict).toBe('AC');
  });
});
