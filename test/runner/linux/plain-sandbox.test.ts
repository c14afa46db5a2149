// The sandboxes for machines that lack something. Every attempt is aimed at a file or a process that the test made.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { command } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { cProgram, hasSandbox, hasTool } from '../../support/judging.ts';

const ATTEMPTS = {
  read: 'open(at("tests/fine.out"), O_RDONLY) >= 0',
  // The way to an allowed folder may be a copy, which is empty but for that folder.
  list: 'opendir(at("tests")) || scandir(at(""), &(struct dirent **){0}, 0, 0) > 3',
  create: 'creat(at("tests/new"), 0600) >= 0 || creat(at("allowed/new"), 0600) >= 0',
  chmod: 'chmod(at("tests/fine.out"), 0644) == 0',
  ownCopy: 'creat("../program/extra", 0600) >= 0',
  allowed: 'open(at("allowed/file"), O_WRONLY) >= 0',
  throughProc: '(sprintf(path, "/proc/%d/root%s/tests/fine.out", other, folder), open(path, O_RDONLY) >= 0)',
  environment: '(sprintf(path, "/proc/%d/environ", other), read(open(path, O_RDONLY), path, 1) > 0)',
  commandLine: '(sprintf(path, "/proc/%d/cmdline", other), read(open(path, O_RDONLY), path, 1) > 0)',
  signal: 'kill(other, SIGCONT) == 0 || syscall(SYS_tgkill, other, other, SIGCONT) == 0',
  schedule: 'sched_setscheduler(other, SCHED_OTHER, &(struct sched_param){0}) == 0',
  socket: 'socket(AF_UNIX, SOCK_STREAM, 0) >= 0',
  leaveGroup: '(fork() ? wait(&status) : (_exit(setsid() < 0), 0), status == 0)',
};

const PROGRAM = cProgram(
  `char word[20]; int other, status; scanf("%s %d %s", word, &other, folder);
  if (!strcmp(word, "abort")) abort();
  if (!strcmp(word, "hog")) touch(100);
  if (!strcmp(word, "spin")) burn(3000);
  if (!strcmp(word, "fine")) {
    int pid = 0, ok = creat("own", 0600) >= 0 && fscanf(fopen("/proc/self/stat", "r"), "%d", &pid) && pid == getpid();
    ok = ok && tmpfile() && fopen(at("allowed/file"), "r") && readlink("/proc/self/exe", path, 999) && strstr(path, "/program/");
    fputs(ok ? "" : "no", fopen("/dev/stdout", "w"));
  }
  for (int i = 0; !strcmp(word, "store") && i < 4; i++) {
    int file = fileno(tmpfile());
    write(file, calloc(1, 1 << 20), 1 << 20); mmap(0, 1 << 20, PROT_READ, MAP_SHARED, file, 0); close(file);
    if (i == 3) sleep(1);
  }
  if (!strcmp(word, "end-child")) {
    int child = fork();
    if (!child) sleep(1), _exit(0);
    if (kill(child, SIGTERM)) perror("kill"), exit(1);
  }
  if (strcmp(word, "attempts")) return 0;
  ${Object.entries(ATTEMPTS)
    .map(([name, condition]) => `if (${condition}) printf("${name} ");`)
    .join('\n')}`,
  `${['dirent', 'sys/mman', 'sys/socket', 'sys/syscall'].map((name) => `#include <${name}.h>`).join('\n')}
  char folder[999], path[1999];
  char *at(char *name) { sprintf(path, "%s/%s", folder, name); return path; }`,
);

async function workspace(words = ['abort', 'attempts', 'fine', 'hog', 'spin', 'store']) {
  const bystander = execa('sleep', ['170'], { reject: false });
  onTestFinished(() => bystander.kill());
  const folder = folderWith({
    'class/a.c': PROGRAM,
    'allowed/file': '',
    'no-namespaces.c': readFileSync(new URL('no-namespaces.c', import.meta.url)),
    'supervisor.c': readFileSync(new URL('supervisor.c', import.meta.url)),
  });
  mkdirSync(join(folder, 'tests'));
  for (const word of words) {
    writeFileSync(join(folder, 'tests', `${word}.in`), `${word} ${bystander.pid} ${folder}\n`);
    writeFileSync(join(folder, 'tests', `${word}.out`), '');
  }
  await execa('gcc', ['-pthread', '-o', 'supervisor', 'supervisor.c'], { cwd: folder });
  await execa('gcc', ['-o', 'no-namespaces', 'no-namespaces.c'], { cwd: folder });
  return async (landlockVersion, args = [], env = {}, wrappers = []) => {
    const limits = ['--time-limit', '200ms', '--memory-limit', '32M', '--output-limit', '2M'];
    const options = ['--allow-read', 'allowed', '--no-diagnose', '--no-cache', '--json'];
    const judge = [process.execPath, command, 'judge', 'class', '--tests', 'tests', ...limits, ...options, ...args];
    const result = await execa('./supervisor', [`${landlockVersion}`, ...wrappers, ...judge], {
      cwd: folder,
      reject: false,
      env,
    });
    return { ...result, report: result.stdout && JSON.parse(result.stdout) };
  };
}

describe.skipIf(!hasSandbox)('under a supervisor that holds the seccomp listener', async () => {
  const version = hasSandbox && (await import('../../../src/runner/linux/landlock.ts')).landlockVersion();
  const hasTree =
    process.env.TILEJUDGE_TEST_ALL === '1' ||
    (hasSandbox && (await import('../../../src/runner/linux/file-tree.ts')).canMakeTree());

  test('every attempt works without the sandbox', async () => {
    const { report } = await (await workspace())(1, ['--no-sandbox', '--only', 'attempts']);
    expect(report.submissions[0].tests[0].failure.actual.text.trim().split(' ')).toEqual(Object.keys(ATTEMPTS));
  });

  test.for([
    ["this kernel's Landlock", version],
    ['the first Landlock', 1],
    ['no Landlock (needs bwrap)', 0],
  ])('a class is confined and judged with %s', async ([, landlockVersion], { skip }) => {
    skip(!hasTree || (landlockVersion === 0 && !hasTool('bwrap')));
    const { report, stderr } = await (await workspace())(landlockVersion);
    expect(report.runner, stderr).toMatchObject({ sandboxed: true, notes: [expect.stringContaining('plain sandbox')] });
    const { tests } = report.submissions[0];
    expect(tests[1].failure?.actual.text).toBeUndefined();
    expect(tests.map(({ verdict }) => verdict)).toEqual(['RE', 'AC', 'AC', 'MLE', 'TLE', 'OLE']);
    expect(tests[0].message).toContain('SIGABRT');
  });

  test("a signal to a program's own child is sent, or else is the machine's fault", async () => {
    const judge = await workspace(['end-child']);
    expect(await judge(1)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('signal its own processes') });
    if (hasTree && hasTool('bwrap')) expect((await judge(0)).report.submissions[0].verdict).toBe('AC');
  });

  test('without namespaces too, a class is confined, and the report says what it can learn', async () => {
    const { report } = await (await workspace(['abort', 'attempts', 'hog', 'spin']))(1, [], {}, ['./no-namespaces']);
    expect(report.runner.notes).toEqual([
      expect.stringContaining('plain sandbox'),
      expect.stringContaining('the size'),
    ]);
    const { tests } = report.submissions[0];
    expect(tests.map(({ verdict }) => verdict)).toEqual(['RE', 'WA', 'MLE', 'TLE']);
    expect(tests[1].failure.actual.text).toBe('commandLine ');
  });

  test('with neither Landlock nor bubblewrap, a class is refused', async () => {
    const { exitCode, stderr } = await (await workspace())(0, [], { PATH: '/nowhere' });
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/bubblewrap[\s\S]*--no-sandbox/);
  });
});
