// Ways to use time, memory or the disk that no process's own figures show. Each program is small and ends by itself.
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { command } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import {
  cProgram,
  hasLinuxBackend,
  hasSandbox,
  hasTool,
  judgeC,
  judgeSource,
  MIB,
  SAMPLE,
} from '../../support/judging.ts';

const declarations = '#include <sys/mman.h>\n#include <sys/socket.h>\nchar block[1 << 20];';
const small = { timeMs: 5000, memoryKiB: 16 * 1024, outputBytes: 2 * MIB };
const DELETED = 'int f = open("x", O_RDWR | O_CREAT, 0600); unlink("x"); write(f, block, sizeof block);';

describe.skipIf(!hasLinuxBackend).each([true, false])('with sandbox %s', (sandbox) => {
  const verdictOf = async (body, limits = small) =>
    (await judgeC(`${body} puts("4");`, { sandbox, declarations, limits })).verdict;

  test.each([
    ['ignores SIGCHLD', 'signal(SIGCHLD, SIG_IGN);'],
    ['sets SA_NOCLDWAIT', 'struct sigaction a = {.sa_flags = SA_NOCLDWAIT}; sigaction(SIGCHLD, &a, 0);'],
  ])('short children count when their parent %s', async (_, setup) => {
    const children = (count) =>
      `${setup} for (int i = 0; i < ${count}; i++) { if (!fork()) { burn(5); _exit(0); } wait(0); }`;
    expect(await verdictOf(children(80), { timeMs: 350 })).toBe('TLE');
    expect(await verdictOf(children(20), { timeMs: 350 })).toBe('AC');
  });

  test.each([
    ['deleted files', DELETED],
    ['temporary files', 'write(fileno(tmpfile()), block, sizeof block);'],
    ['deleted files that are only mapped', `${DELETED} mmap(0, sizeof block, PROT_READ, MAP_SHARED, f, 0); close(f);`],
  ])('%s count as output', async (_, hold) => {
    expect(await verdictOf(`for (int i = 0; i < 4; i++) { ${hold} } sleep(2);`)).toBe('OLE');
    expect(await verdictOf(`${hold} usleep(100000);`)).toBe('AC');
  });

  test('shared memory counts after its pages are dropped from the process', async () => {
    const hold = (mib) => `for (int i = 0; i < ${mib}; i++) {
      char *p = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      memset(p, 1, 1 << 20); madvise(p, 1 << 20, MADV_DONTNEED); }`;
    expect(await verdictOf(`${hold(24)} sleep(2);`)).toBe('MLE');
    expect(await verdictOf(`${hold(8)} usleep(100000);`)).toBe('AC');
  });

  test('what sockets can hold counts as memory', async () => {
    const fill = 'int s[2]; socketpair(AF_UNIX, SOCK_STREAM, 0, s); send(s[0], block, sizeof block, MSG_DONTWAIT);';
    expect(await verdictOf(`for (int i = 0; i < 120; i++) { ${fill} } sleep(2);`)).toBe('MLE');
  });

  test('a hog is stopped while a checker holds up the main thread', async () => {
    const files = { ...SAMPLE, 'tests/2.in': 'hog\n', 'tests/2.out': '4\n' };
    const body = `if (getchar() == 'h') for (int i = 0; i < 40; i++) { touch(3); usleep(50000); } else usleep(300000);`;
    const checker = () => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
      return { verdict: 'AC' };
    };
    const { tests } = await judgeC(body, { sandbox, files, checker, jobs: 2, limits: { memoryKiB: 32 * 1024 } });
    expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'MLE']);
    expect(tests[1].memoryKiB).toBeLessThan(80 * 1024);
  });
});

describe.skipIf(!hasSandbox)('a confined program', () => {
  test('can use tmpfile', async () => {
    const body = 'FILE *f = tmpfile(); fputs("4", f); rewind(f); putchar(fgetc(f));';
    expect((await judgeC(body)).verdict).toBe('AC');
  });

  test.skipIf(!hasTool('javac'))("can use Java's temporary files", async () => {
    const source = `public class Main { public static void main(String[] args) throws Exception {
      System.out.println(java.io.File.createTempFile("own", "").exists() ? 4 : 0); } }`;
    expect((await judgeSource('Main.java', source, { limits: { timeMs: 5000 } })).verdict).toBe('AC');
  });

  const OWN_PROC = `char path[99]; int pid = 0; fscanf(fopen("/proc/self/stat", "r"), "%d", &pid);
    sprintf(path, "/proc/%d/status", getpid()); int ok = pid == getpid() && fopen(path, "r");
    sprintf(path, "/proc/%d/cmdline", getppid()); ok = ok && !fopen(path, "r");
    sprintf(path, "/proc/self/../%d/cmdline", getppid()); ok = ok && !fopen(path, "r");
    ok = ok && !fopen("/proc/self/root/etc/passwd", "r") && open("/proc", O_RDONLY) < 0;`;

  test('can read its own entry in /proc, and no other', async () => {
    expect((await judgeC(`${OWN_PROC} puts(ok ? "4" : "no");`)).verdict).toBe('AC');
  });

  test('can ask Node for its memory', async () => {
    const source = 'console.log(process.memoryUsage().rss > 0 ? 4 : 0);';
    expect((await judgeSource('a.js', source, { limits: { timeMs: 5000 } })).verdict).toBe('AC');
  });

  test.skipIf(process.getuid?.() !== 0 || !hasTool('setpriv'))('is seen by root in a container too', async () => {
    const body = `${OWN_PROC} for (int i = 0; ok && i < 4; i++) { ${DELETED} } sleep(2);`;
    const cwd = folderWith({ ...SAMPLE, 'a.c': cProgram(body, declarations) });
    const judge = [command, 'judge', join(cwd, 'a.c'), '--tests', 'tests', '--output-limit', '2M', '--json'];
    const { stdout } = await execa(
      'setpriv',
      ['--bounding-set', '-sys_ptrace,-sys_admin', process.execPath, ...judge],
      {
        cwd,
        reject: false,
      },
    );
    expect(JSON.parse(stdout).submissions[0].verdict).toBe('OLE');
  });
});
