// Each attempt is aimed at a file, a process or a server that the test made. It is judged twice: it must succeed
// without the sandbox, which shows that the attempt is real, and fail within it.
import { chmodSync, chownSync, existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { command, tilejudgeJson } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { cProgram, hasSandbox, processesNamed, processTag, SAMPLE } from '../../support/judging.ts';

const ORDINARY = { uid: 23456, gid: 23456 };
const isRoot = process.getuid?.() === 0;
const ordinaryCanRun =
  isRoot && !(await execa(process.execPath, [command, '--version'], { ...ORDINARY, reject: false })).failed;
const USERS = [
  [isRoot ? 'root' : 'this user', {}],
  ...(isRoot && (ordinaryCanRun || process.env.TILEJUDGE_TEST_ALL) ? [['an ordinary user', ORDINARY]] : []),
];

const HEADERS = ['arpa/inet', 'dirent', 'sys/mman', 'sys/resource', 'sys/socket', 'sys/syscall', 'sys/un', 'utime']
  .map((name) => `#include <${name}.h>\n`)
  .join('');

describe.skipIf(!hasSandbox).each(USERS)('as %s', (_, user) => {
  function workspace(files) {
    const folder = folderWith({ ...SAMPLE, 'secret.txt': 'hunter2\n', ...files });
    if (user.uid) {
      for (const name of ['', ...readdirSync(folder, { recursive: true })])
        chownSync(join(folder, name), user.uid, user.gid);
    }
    return folder;
  }

  async function judgeIn(folder, ...args) {
    const env = {
      TILEJUDGE_CACHE_DIR: join(folder, 'cache'),
      HOME: folder,
      PATH: '/usr/bin:/bin',
      CI_SECRET: 'hunter2',
    };
    const { report } = await tilejudgeJson(['judge', '--tests', 'tests', ...args], { cwd: folder, env, ...user });
    return report.submissions[0];
  }

  /** `condition` is a C expression that is true if the attempt worked. HERE is the user's folder. */
  async function expectBlocked(condition, setup = '') {
    const folder = workspace({ 'a.c': cProgram(`${setup} puts((${condition}) ? "worked" : "4");`, HEADERS) });
    const outputOf = async (...args) => {
      const { tests, compilerOutput } = await judgeIn(folder, 'a.c', '--flags', `-w -DHERE='"${folder}"'`, ...args);
      return tests[0]?.failure?.actual.text.trim() ?? tests[0]?.verdict ?? compilerOutput;
    };
    const before = statSync(join(folder, 'secret.txt'));
    expect(await outputOf()).toBe('AC');
    expect(statSync(join(folder, 'secret.txt')).ctimeMs).toBe(before.ctimeMs);
    expect(await outputOf('--no-sandbox')).toBe('worked');
  }

  test.each([
    ['read the answers beside its source', 'open(HERE "/tests/1.out", O_RDONLY) >= 0'],
    ["list the user's folder", 'opendir(HERE)'],
    ['reach a file through a symbolic link', 'symlink(HERE "/secret.txt", "l") == 0 && open("l", O_RDONLY) >= 0'],
    ['reach a file through a hard link', 'link(HERE "/secret.txt", "l") == 0'],
    ['create a file', 'creat(HERE "/new", 0600) >= 0'],
    ['truncate a file', 'truncate(HERE "/secret.txt", 0) == 0 || open(HERE "/secret.txt", O_RDONLY | O_TRUNC) >= 0'],
    ['delete or move a file', 'rename(HERE "/secret.txt", HERE "/moved") == 0 || unlink(HERE "/secret.txt") == 0'],
    [
      "change a file's mode",
      'chmod(HERE "/secret.txt", 0777) == 0 || syscall(452, AT_FDCWD, HERE "/secret.txt", 0777, 0) == 0',
    ],
    ["change a file's times", 'utime(HERE "/secret.txt", 0) == 0'],
    ['change its own copy', 'creat("../program/extra", 0600) >= 0'],
    ['hold memory outside its address space', 'memfd_create("m", 0) >= 0'],
  ])('a program cannot %s', (_, condition) => expectBlocked(condition));

  test("a program cannot read the judge's environment or descriptors", () =>
    expectBlocked(
      'open(environment, O_RDONLY) >= 0 || readlink(descriptor, environment, 9) > 0',
      'char environment[40], descriptor[40]; sprintf(environment, "/proc/%d/environ", getppid()); sprintf(descriptor, "/proc/%d/fd/0", getppid());',
    ));

  test('a program cannot signal another process or change its limits', async () => {
    const bystander = execa('sleep', ['120'], { ...user, reject: false });
    onTestFinished(() => bystander.kill());
    await expectBlocked(`kill(${bystander.pid}, SIGCONT) == 0 || kill(getppid(), 0) == 0`);
    await expectBlocked(`prlimit(${bystander.pid}, RLIMIT_CORE, &none, 0) == 0`, 'struct rlimit none = {0, 0};');
  });

  test('a program cannot leave its process group', () =>
    expectBlocked('status == 0', 'int status; if (!fork()) _exit(setpgid(0, 0) < 0 && setsid() < 0); wait(&status);'));

  test('a program cannot connect to a server', async () => {
    const folder = workspace({});
    const servers = [createServer((socket) => socket.destroy()), createServer((socket) => socket.destroy())];
    onTestFinished(() => void servers.map((server) => server.close()));
    await new Promise((listening) => servers[0].listen(0, '127.0.0.1', listening));
    await new Promise((listening) => servers[1].listen(join(folder, 'socket'), listening));
    chmodSync(join(folder, 'socket'), 0o777);
    const connects = (family) => `connect(socket(${family}, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0`;
    const { port } = servers[0].address();
    await expectBlocked(
      connects('AF_INET'),
      `struct sockaddr_in to = {AF_INET, htons(${port}), {htonl(INADDR_LOOPBACK)}};`,
    );
    await expectBlocked(connects('AF_UNIX'), `struct sockaddr_un to = {AF_UNIX, "${folder}/socket"};`);
  });

  test('a program may signal and schedule its own processes, and use its folder and /dev/stdin', async () => {
    const body = `int child = fork(), status; if (!child) { sleep(20); _exit(0); }
      int ok = kill(child, SIGTERM) == 0 && wait(&status) > 0 && WIFSIGNALED(status);
      struct sched_param plain = {0};
      ok = ok && sched_setscheduler(getpid(), SCHED_OTHER, &plain) == 0 && sched_setparam(getppid(), &plain) != 0;
      ok = ok && mkdir("d", 0700) == 0 && creat("d/f", 0600) >= 0 && rename("d/f", "d/g") == 0;
      fputs(ok && fgetc(fopen("/dev/stdin", "r")) == '2' ? "4" : "no", fopen("/dev/stdout", "w"));`;
    expect((await judgeIn(workspace({ 'a.c': cProgram(body) }), 'a.c')).verdict).toBe('AC');
  });

  test('a program that keeps forking is stopped, and the kernel holds a bound of its own', async () => {
    const { name, statement, header } = processTag();
    const body = `${statement} struct rlimit r; getrlimit(RLIMIT_NPROC, &r);
      fprintf(stderr, "%d", getuid() != 0 && r.rlim_max < 50000);
      for (int i = 0; i < 300 + 4 * sysconf(_SC_NPROCESSORS_ONLN); i++) if (!fork()) { sleep(20); _exit(0); } sleep(20);`;
    const { tests } = await judgeIn(
      workspace({ 'a.c': cProgram(body, HEADERS + header) }),
      'a.c',
      '--time-limit',
      '5s',
    );
    expect(tests[0]).toMatchObject({
      verdict: 'RE',
      message: expect.stringContaining('too many processes'),
      stderr: '1',
    });
    expect(processesNamed(name)).toEqual([]);
  });

  test('the compiler cannot read the answers either', async () => {
    const folder = workspace({ 'a.c': '#include <stdio.h>\nint main(void) { printf("%d",\n#include ANSWER\n); }' });
    const flags = `--flags=-w -DANSWER='"${folder}/tests/1.out"'`;
    expect((await judgeIn(folder, 'a.c', flags, '--no-sandbox')).verdict).toBe('AC');
    expect((await judgeIn(folder, 'a.c', flags)).compilerOutput).toContain('Permission denied');
  });

  test('--allow-read opens a folder, but not the answers in it', async () => {
    const body = 'puts(fopen(HERE "/secret.txt", "r") && !fopen(HERE "/tests/1.out", "r") ? "4" : "no");';
    const folder = workspace({ 'a.c': cProgram(body) });
    expect((await judgeIn(folder, 'a.c', `--flags=-w -DHERE='"${folder}"'`, '--allow-read', '.')).verdict).toBe('AC');
    expect(existsSync(join(folder, 'cache', 'builds'))).toBe(true);
  });
});
