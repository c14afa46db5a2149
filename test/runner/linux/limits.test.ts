import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { judge } from '../../../src/index.ts';
import { folderWith } from '../../support/files.ts';
import {
  copiesOfSample,
  cProgram,
  hasLinuxBackend,
  hasTool,
  judgeC,
  judgeSource,
  MIB,
  processesNamed,
  processTag,
  SAMPLE,
} from '../../support/judging.ts';

describe.skipIf(!hasLinuxBackend).each([true, false])('with sandbox %s', (sandbox) => {
  const run = (body, options = {}) => judgeC(body, { sandbox, ...options });

  test('CPU time decides, not wall time', async () => {
    const { first } = await run('usleep(400000); burn(50); puts("4");', { limits: { timeMs: 300 } });
    expect(first.verdict).toBe('AC');
    expect(first.wallMs).toBeGreaterThan(400);
    expect(first.cpuMs).toBeGreaterThanOrEqual(50);
  });

  test('a few milliseconds over the limit are TLE, and the time factor moves the limit', async () => {
    const limits = { timeMs: 200 };
    expect((await run('burn(203); puts("4");', { limits })).verdict).toBe('TLE');
    const scaled = await run('burn(203); puts("4");', { limits, timeFactor: 1.5 });
    expect([scaled.verdict, scaled.report.limits.timeMs, scaled.report.timeFactor]).toEqual(['AC', 300, 1.5]);
  });

  const worker = 'void *work(void *unused) { burn(120); return 0; }';
  const waitForPipe = (child) => `int p[2]; pipe(p);
    for (int i = 0; i < 3; i++) if (!fork()) { ${child} _exit(0); }
    close(p[1]); char c; read(p[0], &c, 1);`;

  test.each([
    [
      'threads',
      'pthread_t t[3]; for (int i = 0; i < 3; i++) pthread_create(t + i, 0, work, 0); for (int i = 0; i < 3; i++) pthread_join(t[i], 0);',
    ],
    [
      'children that are waited for',
      'for (int i = 0; i < 3; i++) if (!fork()) { burn(120); _exit(0); } while (wait(0) > 0);',
    ],
    ['children that are never waited for', waitForPipe('burn(120);')],
    ['orphans', waitForPipe('if (!fork()) burn(120);')],
    ['children whose end is ignored', `signal(SIGCHLD, SIG_IGN); ${waitForPipe('burn(150); usleep(100000);')}`],
  ])('the time of %s counts', async (_, body) => {
    const { first } = await run(`${body} puts("4");`, { declarations: worker, limits: { timeMs: 250 } });
    expect(first.verdict).toBe('TLE');
    expect(first.cpuMs).toBeGreaterThan(250);
  });

  test.each([
    ['the heap', 'touch(500);', ''],
    ['a global', 'for (long i = 0; i < sizeof big; i += 4096) big[i] = 1;', 'volatile char big[500 << 20];'],
    [
      'the stack',
      'down(500000);',
      'int down(int n) { volatile char pad[1024]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 0; }',
    ],
    [
      'several children',
      'for (int i = 0; i < 4; i++) if (!fork()) { touch(50); sleep(2); _exit(0); } while (wait(0) > 0);',
      '',
    ],
  ])('filling %s is MLE', async (_, body, declarations) => {
    expect((await run(`${body} puts("4");`, { declarations, limits: { timeMs: 5000 } })).verdict).toBe('MLE');
  });

  test('a hog is stopped before it is done', async () => {
    const body = 'for (int i = 0; i < 50; i++) { touch(10); usleep(20000); } fputs("done", stderr);';
    const { first } = await run(body, { limits: { timeMs: 5000 } });
    expect([first.verdict, first.stderr]).toEqual(['MLE', undefined]);
  });

  test('memory that is declared but not touched is free', async () => {
    const body = 'for (long i = 0; i < 10 << 20; i += 4096) big[i] = 1; puts("4");';
    expect((await run(body, { declarations: 'volatile char big[256 << 20];' })).verdict).toBe('AC');
  });

  test('memory shared with a forked child counts once', async () => {
    const body =
      'touch(90); if (!fork()) { usleep(200000); _exit(0); } wait(0); for (int i = 0; i < 50; i++) system(":"); puts("4");';
    expect((await run(body, { limits: { timeMs: 5000 } })).verdict).toBe('AC');
  });

  test('an allocation that the system refuses is MLE', async () => {
    const source = '#include <vector>\nint main(int n, char **) { std::vector<char> v(n * (1L << 47)); return v[n]; }';
    expect((await judgeSource('a.cpp', source, { sandbox })).verdict).toBe('MLE');
  });

  test.each([
    ['exits', 'puts("4");', 'AC'],
    ['times out', 'sleep(20);', 'TLE'],
  ])('nothing survives a program that %s', async (_, ending, verdict) => {
    const { name, statement, header } = processTag();
    const body = `${statement} if (!fork()) { fork(); sleep(20); _exit(0); } ${ending}`;
    expect((await run(body, { declarations: header, limits: { timeMs: 200 } })).verdict).toBe(verdict);
    expect(processesNamed(name)).toEqual([]);
  });

  test('a program that kills its own group does not disturb the next test', async () => {
    const files = { ...copiesOfSample(4), 'tests/2.in': 'k\n' };
    const { tests } = await run('if (getchar() == \'k\') kill(0, SIGKILL); puts("4");', { files, jobs: 1 });
    expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'RE', 'AC', 'AC']);
  });
});

describe.skipIf(!hasLinuxBackend)('measurement', () => {
  test.skipIf(!hasTool('time')).each([0, 40])(
    'a program that touches %i MiB gets the figure of GNU time',
    async (mib) => {
      const ballast = Buffer.alloc(300 * MIB, 1);
      const folder = folderWith({ ...SAMPLE, 'a.c': cProgram(`touch(${mib}); puts("4");`) });
      await execa('gcc', ['-O2', 'a.c', '-o', 'a'], { cwd: folder });
      const { stderr } = await execa('time', ['-f', '%M', './a'], { cwd: folder });
      const report = await judge({ programs: [join(folder, 'a')], tests: join(folder, 'tests') });
      expect(Math.abs(report.submissions[0].tests[0].memoryKiB - Number(stderr))).toBeLessThan(1024);
      expect(ballast.at(-1)).toBe(1);
    },
  );

  test.skipIf(!existsSync('/proc/self/schedstat'))('far more jobs than cores change no verdict', async () => {
    const { tests } = await judgeC('burn(100); puts("4");', {
      files: copiesOfSample(24),
      jobs: 24,
      limits: { timeMs: 150 },
    });
    expect(new Set(tests.map(({ verdict }) => verdict))).toEqual(new Set(['AC']));
  });
});

describe.skipIf(!hasLinuxBackend)('a run of many processes', () => {
  // Root in a container may not change the priority of the user that a sandbox runs as.
  const options = { sandbox: false, declarations: '#include <sys/resource.h>', limits: { timeMs: 10_000 } };
  const withChildren = (count) => `for (int i = 0; i < ${count}; i++) if (!fork()) { sleep(20); _exit(0); }`;

  test('gives way to the judge, which must be able to stop it', async () => {
    const body = `${withChildren('20 + 2 * sysconf(_SC_NPROCESSORS_ONLN)')}
      for (int i = 0; i < 1000 && getpriority(PRIO_PROCESS, 0) < 10; i++) usleep(10000);
      printf("%d\\n", getpriority(PRIO_PROCESS, 0) >= 10 ? 4 : 0);`;
    expect((await judgeC(body, options)).verdict).toBe('AC');
  });

  test('keeps its priority if they are few', async () => {
    const body = `int before = getpriority(PRIO_PROCESS, 0); ${withChildren(8)} usleep(200000);
      printf("%d\\n", 4 + getpriority(PRIO_PROCESS, 0) - before);`;
    expect((await judgeC(body, options)).verdict).toBe('AC');
  });
});
