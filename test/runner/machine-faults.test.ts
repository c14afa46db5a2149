import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { supervise } from '../../src/runner/supervisor.ts';
import { command, tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { BACKENDS, cProgram, hasLinuxBackend, hasSandbox, SAMPLE } from '../support/judging.ts';
import { zipWith } from '../support/zip.ts';

const DOWN = 'int down(int n) { volatile char pad[1024]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 4; }';
const canMount = !(await execa('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'none', tmpdir()], { reject: false }))
  .failed;

/** Judges a C program from a shell that has run `setup`. */
function judgeAfter(setup, body, { args = [], before = [], declarations = DOWN } = {}) {
  const cwd = folderWith({ ...SAMPLE, 'a.c': cProgram(body, declarations), 'disk/.keep': '' });
  const judge = [process.execPath, command, 'judge', 'a.c', '--tests', 'tests', '--no-diagnose', ...args];
  const [file, ...words] = [...before, 'sh', '-c', `${setup} && exec "$@"`, 'sh', ...judge];
  return execa(file, words, { cwd, reject: false });
}

describe.skipIf(!hasLinuxBackend)('a low hard limit', () => {
  const HUGE_FRAME = 'volatile char frame[100 << 20]; frame[0] = 4; printf("%d", frame[0]);';
  const OPEN_MANY = 'for (int i = 0; i < 500; i++) if (dup(0) < 0) { perror(""); return 1; } puts("4");';

  test.each([
    ['-s 16384', 'printf("%d", down(40000));'],
    ['-s 16384', HUGE_FRAME],
    ['-f 8192', 'printf("%-20000000d", 4);'],
    // The kernel counts this limit in ticks, most of which miss a program that keeps asking for the time.
    ['-t 2', 'for (volatile long i = 0; i < 40000000000; i++); puts("4");'],
    ['-n 200', OPEN_MANY],
    ['-d 500000', 'touch(600); puts("4");'],
  ])('of %s is named when a program needs more', async (limit, body) => {
    const args = ['--time-limit', '5s', '--memory-limit', '1G'];
    const { exitCode, stderr } = await judgeAfter(`ulimit ${limit}`, body, { args });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`ulimit -H ${limit.slice(0, 2)}`)]);
  });

  test('does not excuse a crash of another kind, or stop a program that fits', async () => {
    const crash = await judgeAfter('ulimit -s 16384', 'touch(40); *(volatile int *)8 = 1;');
    expect([crash.exitCode, crash.stdout]).toEqual([1, expect.stringContaining('SIGSEGV')]);
    expect((await judgeAfter('ulimit -s 16384', 'system(":"); printf("%d", down(10000));')).exitCode).toBe(0);
  });

  test('a low soft limit is lifted', async () => {
    const setup = 'ulimit -S -s 1024 && ulimit -S -d 500000 && ulimit -S -f 8192';
    const body = 'printf("%-20000000d", malloc(600 << 20) ? down(10000) : 0);';
    expect((await judgeAfter(setup, body)).exitCode).toBe(0);
  });
});

describe.skipIf(!canMount).each(BACKENDS)('a full disk on the %s back end', (backend) => {
  const onDisk = (size, body, args = [], declarations = '') =>
    judgeAfter(`mount -t tmpfs -o size=${size} none disk && export TMPDIR=$PWD/disk`, body, {
      args: ['--backend', backend, ...args],
      before: ['unshare', '-Urm'],
      declarations,
    });

  test.each([
    ['for the compiler', '200k', 'puts(big + 2999998);', [], 'char big[3000000] = {1};'],
    ['for an output file', '4m', 'freopen("p.out", "w", stdout); printf("%9000000d", 4);', ['--io', 'p'], ''],
  ])('%s is status 3', async (_, size, body, args, declarations) => {
    const { exitCode, stderr } = await onDisk(size, body, args, declarations);
    expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/the disk that holds \S+disk is full/)]);
  });
});

test('a program cannot claim that the disk is full', async () => {
  expect((await judgeAfter(':', 'errno = ENOSPC; perror(""); return 1;')).exitCode).toBe(1);
});

test('damaged bytecode is made again', async () => {
  const [cwd, cache] = [folderWith({ ...SAMPLE, 'a.sh': 'echo 4' }), folderWith()];
  const judge = () => tilejudge(['judge', 'a.sh', '--tests', 'tests'], { cwd, env: { TILEJUDGE_CACHE_DIR: cache } });
  await judge();
  const path = join(cache, 'bytecode', 'judge');
  const damaged = readFileSync(path).fill(0, 2000, 200_000);
  writeFileSync(path, damaged);
  expect((await judge()).exitCode).toBe(0);
  expect(readFileSync(path).equals(damaged)).toBe(false);
});

describe('on a scripted back end', () => {
  const scripted = { argv: ['/none'], env: {}, readable: [], hidden: [], limits: DEFAULT_LIMITS };

  test('a box that fails to open leaves no folder', () => {
    let root = '';
    const open = (_, scratch) => {
      root = scratch.root;
      throw new Error('no luck');
    };
    expect(() => supervise({ info: {}, open }).open(scripted)).toThrow('no luck');
    expect([root !== '', existsSync(root)]).toEqual([true, false]);
  });

  test.each([
    [true, undefined],
    [false, 'wall'],
  ])('a run that wants a core (%s) is stopped for: %s', async (wantsCore, stoppedFor) => {
    let resolve = (_) => {};
    const ended = new Promise((settle) => (resolve = settle));
    const end = (wasKilled) => resolve({ exitCode: 0, cpuMs: 1, streamBytes: 0, leftFolderEmpty: true, wasKilled });
    const run = { ended, kill: () => end(true), measure: () => ({ cpuMs: 1, wantsCore }) };
    const box = supervise({ info: {}, open: () => ({ start: async () => run, interrupt() {}, close() {} }) }).open(
      scripted,
    );
    onTestFinished(() => box.close());
    setTimeout(end, wantsCore ? 400 : 10_000, false);
    expect((await box.run({ input: [], stopAfterCpuMs: 50, stopAfterWallMs: 100 })).stoppedFor).toBe(stoppedFor);
  });
});

const ZIPPED = [
  { name: '1.in', content: '1\n' },
  { name: '1.out', content: '4\n' },
];

describe.skipIf(process.platform !== 'linux').each(BACKENDS)('a judge that is killed on the %s back end', (backend) => {
  const mentions = (text) => (pid) => {
    try {
      return ['cmdline', 'environ'].some((name) => readFileSync(`/proc/${pid}/${name}`, 'utf8').includes(text));
    } catch {
      return false;
    }
  };

  test.each([0, 15, 40, 300])('%i ms after its first box appears leaves nothing', async (delayMs) => {
    const [cwd, TMPDIR] = [folderWith({ 'a.sh': 'sleep 20' }), folderWith()];
    const args = ['judge', 'a.sh', '--tests', zipWith(ZIPPED), '--backend', backend, '--time-limit', '20s'];
    const judge = tilejudge(args, { cwd, env: { TMPDIR } });
    await expect
      .poll(() => readdirSync(TMPDIR).join(), { interval: 1, timeout: 60_000 })
      .toMatch(/tilejudge-[0-9a-f]{12}/);
    setTimeout(() => judge.kill('SIGKILL'), delayMs);
    await judge;
    const left = () => [...readdirSync(TMPDIR), ...readdirSync('/proc').filter(mentions(TMPDIR))];
    await expect.poll(left, { timeout: 15_000 }).toEqual([]);
  });
});

test.skipIf(!hasSandbox)('--allow-read over TMPDIR shows no temporary folder', async () => {
  const TMPDIR = folderWith({ 'note.txt': '4\n' });
  // The program cannot list TMPDIR, so it is told where the answer is.
  const script = `cd "${TMPDIR}"; while [ ! -s answer-path ]; do sleep 0.05; done; cat note.txt "$(cat answer-path)"; :`;
  const [cwd, zip] = [folderWith({ 'a.sh': script }), zipWith(ZIPPED)];
  const verdictWith = async (...args) => {
    writeFileSync(join(TMPDIR, 'answer-path'), '');
    const options = ['--tests', zip, '--allow-read', TMPDIR, '--time-limit', '10s', '--no-diagnose', ...args];
    const judge = tilejudge(['judge', 'a.sh', ...options], { cwd, env: { TMPDIR } });
    const answer = () => readdirSync(TMPDIR, { recursive: true }).find((name) => name.endsWith('1.out'));
    await expect.poll(answer, { timeout: 60_000 }).toBeDefined();
    writeFileSync(join(TMPDIR, 'answer-path'), join(TMPDIR, answer()));
    return (await judge).stdout.split(' ')[0];
  };
  expect([await verdictWith(), await verdictWith('--no-sandbox')]).toEqual(['AC', 'WA']);
});
