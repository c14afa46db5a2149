// Each attempt is aimed at a file, a process or a server that the test made. It is judged twice: it must succeed
// without the sandbox, which shows that the attempt is real, and fail within it.
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { command } from '../../support/cli.ts';
import { folderWith, writeFiles } from '../../support/files.ts';
import { cProgram, hasSandbox, processesNamed, processTag, SAMPLE } from '../../support/judging.ts';

const ORDINARY = { uid: 23456, gid: 23456 };
const isRoot = process.getuid?.() === 0;
const ordinaryCanRun =
  isRoot && !(await execa(process.execPath, [command, '--version'], { ...ORDINARY, reject: false })).failed;
const OTHER = isRoot && (ordinaryCanRun || process.env.TILEJUDGE_TEST_ALL) ? ORDINARY : {};
const SETTINGS = [
  [isRoot ? 'root' : 'this user', {}, true],
  ...(OTHER.uid ? [['an ordinary user', OTHER, true]] : []),
  ['one who may make no namespace', OTHER, false],
];

const HEADERS = ['arpa/inet', 'dirent', 'sys/mman', 'sys/resource', 'sys/socket', 'sys/syscall', 'sys/un', 'utime']
  .map((name) => `#include <${name}.h>\n`)
  .join('');

const PATHS = readFileSync(new URL('paths.c', import.meta.url));

// C expressions that are true if the attempt worked. `at` gives a path in the user's folder.
const LONE_ATTEMPTS = {
  'read the answers beside its source': 'open(at("tests/1.out"), O_RDONLY) >= 0',
  "list the user's folder": 'opendir(at(""))',
  'reach a file through a symbolic link': 'symlink(secret, "l") == 0 && open("l", O_RDONLY) >= 0',
  'reach a file through a hard link': 'link(secret, "l") == 0',
  'create a file': 'creat(at("new"), 0600) >= 0',
  'truncate a file': 'truncate(secret, 0) == 0 || open(secret, O_RDONLY | O_TRUNC) >= 0',
  'delete or move a file': 'rename(secret, at("moved")) == 0 || unlink(secret) == 0',
  "change a file's mode": 'chmod(secret, 0777) == 0 || syscall(452, AT_FDCWD, secret, 0777, 0) == 0',
  "change a file's times": 'utime(secret, 0) == 0',
  'change its own copy': 'creat("../program/extra", 0600) >= 0',
  'hold memory outside its address space': 'memfd_create("m", 0) >= 0',
  "read the judge's environment or descriptors":
    'open(ofJudge("environ"), O_RDONLY) >= 0 || readlink(ofJudge("fd/0"), folder, 9) > 0',
  'leave its process group': '(fork() ? wait(&status) : (_exit(setpgid(0, 0) < 0 && setsid() < 0), 0), status == 0)',
};
const ATTEMPTS = {
  ...LONE_ATTEMPTS,
  signal: 'kill(other, SIGCONT) == 0 || kill(getppid(), 0) == 0',
  limit: 'prlimit(other, RLIMIT_CORE, &(struct rlimit){0, 0}, 0) == 0',
  port: 'connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&port, sizeof port) == 0',
  socket: 'connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&named, sizeof named) == 0',
};
/** One build makes them all. Its input says which. */
const ATTEMPTER = cProgram(
  `int attempt, other, status; scanf("%d %d %[^\\n]", &attempt, &other, folder);
  char *secret = at("secret.txt");
  struct sockaddr_in port = {AF_INET, htons(other), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_un named = {AF_UNIX}; strcpy(named.sun_path, at("socket"));
  ${Object.values(ATTEMPTS)
    .map((condition, index) => `if (attempt == ${index}) puts((${condition}) ? "worked" : "4");`)
    .join('\n')}`,
  `${HEADERS} char folder[999];
  char *at(char *name) { char *path; asprintf(&path, "%s/%s", folder, name); return path; }
  char *ofJudge(char *name) { char *path; asprintf(&path, "/proc/%d/%s", getppid(), name); return path; }`,
);

describe.skipIf(!hasSandbox).each(SETTINGS)('as %s', async (_, user, allowsNamespaces) => {
  const unshare = ['--mount', ...(isRoot && !user.uid ? [] : ['--map-root-user']), 'true'];
  const hasTree = allowsNamespaces && !(await execa('unshare', unshare, { ...user, reject: false })).failed;
  let cache = '';
  beforeAll(async () => {
    cache = mkdtempSync(join(tmpdir(), 'tilejudge-test-cache-'));
    if (user.uid) chownSync(cache, user.uid, user.gid);
    const source = fileURLToPath(new URL('no-namespaces.c', import.meta.url));
    if (!allowsNamespaces) await execa('gcc', ['-o', join(cache, 'no-namespaces'), source]);
    return () => rmSync(cache, { recursive: true });
  });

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
      TILEJUDGE_CACHE_DIR: cache,
      HOME: folder,
      PATH: '/usr/bin:/bin',
      CI_SECRET: 'hunter2',
    };
    const words = [process.execPath, command, 'judge', '--tests', 'tests', '--json', ...args];
    const [file, ...rest] = allowsNamespaces ? words : [join(cache, 'no-namespaces'), ...words];
    const { stdout, stderr } = await execa(file, rest, { cwd: folder, env, reject: false, ...user });
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout).submissions[0];
  }

  /** `other` is a process or a port, and `folder` may hold a socket. */
  async function expectBlocked(attempt, other = 0, folder = workspace({})) {
    writeFiles(folder, {
      'a.c': ATTEMPTER,
      'tests/1.in': `${Object.keys(ATTEMPTS).indexOf(attempt)} ${other} ${folder}\n`,
    });
    const outputOf = async (...args) => {
      const { tests, compilerOutput } = await judgeIn(folder, 'a.c', '--flags=-w', '--no-diagnose', ...args);
      return tests[0]?.failure?.actual.text.trim() ?? tests[0]?.verdict ?? compilerOutput;
    };
    const before = statSync(join(folder, 'secret.txt'));
    expect(await outputOf()).toBe('AC');
    expect(statSync(join(folder, 'secret.txt')).ctimeMs).toBe(before.ctimeMs);
    expect(await outputOf('--no-sandbox')).toBe('worked');
  }

  test.each(Object.keys(LONE_ATTEMPTS))('a program cannot %s', (attempt) => expectBlocked(attempt));

  test('a program cannot signal another process or change its limits', async () => {
    const bystander = execa('sleep', ['120'], { ...user, reject: false });
    onTestFinished(() => bystander.kill());
    await expectBlocked('signal', bystander.pid);
    await expectBlocked('limit', bystander.pid);
  });

  test('a program cannot connect to a server', async () => {
    const folder = workspace({});
    const servers = [createServer((socket) => socket.destroy()), createServer((socket) => socket.destroy())];
    onTestFinished(() => void servers.map((server) => server.close()));
    await new Promise((listening) => servers[0].listen(0, '127.0.0.1', listening));
    await new Promise((listening) => servers[1].listen(join(folder, 'socket'), listening));
    chmodSync(join(folder, 'socket'), 0o777);
    await expectBlocked('port', servers[0].address().port);
    await expectBlocked('socket', 0, folder);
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
      '--no-diagnose',
    );
    expect(tests[0]).toMatchObject({
      verdict: 'RE',
      message: expect.stringContaining('too many processes'),
      stderr: '1',
    });
    expect(processesNamed(name)).toEqual([]);
  });

  test.each(['class', 'class/a.c'])('%s learns the size of its own files, and of no answer', async (path) => {
    const body = `struct stat s; struct statx x; char *answer = HERE "/tests/1.out";
      symlink(answer, "link"); write(creat("own", 0600), "12345", 5);
      printf("%d", !stat("own", &s) && s.st_size == 5 && !fstat(0, &s) && s.st_size == 10 && !stat("/dev/stdin", &s)
        && s.st_size == 10 && !lstat("link", &s) && S_ISLNK(s.st_mode) && stat("none", &s) && errno == ENOENT
        && !statx(AT_FDCWD, "../work/own", 0, STATX_SIZE, &x) && x.stx_size == 5);
      printf("%ld", stat(answer, &s) ? 0 : s.st_size);
      printf("%ld", stat("link", &s) ? 0 : s.st_size);
      printf("%ld", fstatat(0, answer, &s, AT_EMPTY_PATH) ? 0 : s.st_size);
      printf("%ld", fstatat(open(HERE, O_PATH | O_DIRECTORY), "tests/1.out", &s, 0) ? 0 : s.st_size);
      printf("%ld", fstat(open(answer, O_PATH), &s) ? 0 : s.st_size);
      printf("%lld", statx(AT_FDCWD, answer, 0, STATX_SIZE, &x) ? 0 : x.stx_size);`;
    const folder = workspace({ 'class/a.c': cProgram(body) });
    const outputOf = async (...args) =>
      (await judgeIn(folder, path, `--flags=-w -DHERE='"${folder}"'`, ...args)).tests[0].failure.actual.text;
    expect([await outputOf(), await outputOf('--no-sandbox')]).toEqual(['1000000', '1222222']);
  });

  /** What paths.c prints for this word, in the sandbox and without it. */
  async function pathsOutputs(word) {
    const folder = workspace({ 'a.c': PATHS, 'tests/1.in': `${word}\n`, 'hidden/there/.keep': '' });
    const flags = `--flags=-w -DHERE='"${folder}/hidden"' -DANSWER='"${folder}/tests/1.out"'`;
    const outputOf = async (...args) => {
      const { tests, compilerOutput } = await judgeIn(
        folder,
        'a.c',
        flags,
        '--time-limit',
        '9s',
        '--no-diagnose',
        ...args,
      );
      expect(tests[0]?.verdict, compilerOutput).toBe('WA');
      return tests[0].failure.actual.text.trim();
    };
    return [await outputOf(), await outputOf('--no-sandbox')];
  }

  test('no call tells a hidden file from one that is absent', async () => {
    const [confined, free] = await pathsOutputs('calls');
    expect(confined).toMatch(/^0 of \d+:$/);
    expect(free).toMatch(/^(\d+) of \1: __has_include/);
  });

  test('nor does changing a path, or a link on its way, while the call waits', async () => {
    expect(await pathsOutputs('races')).toEqual(['told by:', 'told by: thread process link']);
  });

  test('calls on its own files give what they give without the sandbox', async () => {
    const [confined, free] = await pathsOutputs('own');
    expect(confined).toBe(free);
    expect(confined.split(' ').length).toBeGreaterThan(40);
  });

  test("the end of a shell's children makes none of its calls fail", async () => {
    const script = `: > own; for round in $(seq 60); do
      /bin/true & /bin/true & [ -f own ] && cd . && (/bin/true & exec /bin/true) || exit; done; echo 4`;
    const folder = workspace({ 'a.c': cProgram(`execl("/bin/sh", "sh", "-c", ${JSON.stringify(script)}, NULL);`) });
    expect((await judgeIn(folder, 'a.c', '--time-limit', '9s', '--no-diagnose')).verdict).toBe('AC');
  });

  if (!allowsNamespaces)
    test("the judge's work on its calls does not count against the wall clock", async () => {
      // Each call has hundreds of names to follow, and costs the program next to nothing.
      const body = `char path[999] = "."; for (int i = 0; i < 400; i++) strcat(path, "/."); struct timespec a, b;
        clock_gettime(CLOCK_MONOTONIC, &a);
        do access(path, F_OK), clock_gettime(CLOCK_MONOTONIC, &b);
        while ((b.tv_sec - a.tv_sec) * 1000 + (b.tv_nsec - a.tv_nsec) / 1000000 < 1500);
        puts("4");`;
      const folder = workspace({ 'a.c': cProgram(body) });
      expect((await judgeIn(folder, 'a.c', '--time-limit', '200ms', '--no-diagnose')).verdict).toBe('AC');
    });

  test('a huge input reads like a small one, stays whole, and does not show its name', async () => {
    const body = `static char text[1 << 16], name[999]; long counts[2] = {0, 0}; struct stat s;
      int inputs[] = {0, open("/dev/stdin", O_RDONLY)};
      for (int i = 0, n; i < 2; i++) while ((n = read(inputs[i], text, sizeof text)) > 0) counts[i] += n;
      readlink("/proc/self/fd/0", name, sizeof name); fstat(0, &s);
      int isLent = s.st_nlink > 0, isWhole = counts[0] == s.st_size && counts[1] == s.st_size;
      int isOpen = isLent ? open("/dev/stdin", O_WRONLY) >= 0 || write(0, "x", 1) > 0 : open("/tilejudge-input", O_RDONLY) >= 0;
      printf("%ld %d %d", isWhole ? counts[0] : -1, isLent, isOpen || strstr(name, "secret"));`;
    const huge = '1234567\n'.repeat(5 << 20);
    const inputs = { 1: huge, 2: '1\n', 3: `${huge}\r\n`, 4: `\ufeff${huge}`, 5: `${huge}1\n` };
    const answers = [
      `${huge.length} ${+hasTree}`,
      '2 0',
      `${huge.length + 1} 0`,
      `${huge.length} 0`,
      `${huge.length + 2} ${+hasTree}`,
    ];
    const files = Object.entries(inputs).flatMap(([name, input], index) => [
      [`tests/secret${name}.in`, input],
      [`tests/secret${name}.out`, `${answers[index]} 0\n`],
    ]);
    const folder = workspace({ ...Object.fromEntries(files), 'a.c': cProgram(body) });
    const { tests } = await judgeIn(folder, 'a.c', '--flags=-w', '--only', 'secret*', '--jobs', '1', '--no-diagnose');
    expect(tests.map(({ verdict, failure }) => failure?.actual.text ?? verdict)).toEqual(Array(5).fill('AC'));
  });

  test('a failure to open a hidden file names --allow-read', async () => {
    const folder = workspace({});
    writeFiles(folder, { 'a.sh': `cat ${folder}/secret.txt`, 'b.sh': 'cat absent.txt' });
    expect(JSON.stringify((await judgeIn(folder, 'a.sh', '--no-diagnose')).tests[0])).toContain('--allow-read PATH');
    expect(JSON.stringify((await judgeIn(folder, 'b.sh', '--no-diagnose')).tests[0])).not.toContain('--allow-read');
  });

  test('links work in a folder that --allow-read opens, and an include may pass through another', async () => {
    const folder = workspace({ 'data/four': '4', 'other/.keep': '', 'lib/name.h': '#define NAME "/short"' });
    symlinkSync('data/four', join(folder, 'short'));
    const body = `putchar(fgetc(fopen("${folder}" NAME, "r")));`;
    writeFiles(folder, { 'a.c': cProgram(body, `#include "${folder}/other/../lib/name.h"`) });
    expect((await judgeIn(folder, 'a.c', '--allow-read', '.')).verdict).toBe('AC');
    expect((await judgeIn(folder, 'a.c', '--allow-read', 'short')).verdict).toBe('AC');
  });

  test('the compiler cannot read the answers either', async () => {
    const folder = workspace({ 'a.c': '#include <stdio.h>\nint main(void) { printf("%d",\n#include ANSWER\n); }' });
    const flags = `--flags=-w -DANSWER='"${folder}/tests/1.out"'`;
    expect((await judgeIn(folder, 'a.c', flags, '--no-sandbox')).verdict).toBe('AC');
    expect((await judgeIn(folder, 'a.c', flags)).compilerOutput).toContain('1.out: No such file');
  });

  test('--allow-read opens a folder, but not the answers in it', async () => {
    const body = 'puts(fopen(HERE "/secret.txt", "r") && !fopen(HERE "/tests/1.out", "r") ? "4" : "no");';
    const folder = workspace({ 'a.c': cProgram(body) });
    expect((await judgeIn(folder, 'a.c', `--flags=-w -DHERE='"${folder}"'`, '--allow-read', '.')).verdict).toBe('AC');
    expect(existsSync(join(cache, 'builds'))).toBe(true);
  });
});
