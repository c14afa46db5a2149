// What holds on every back end. Each misbehaving program ends by itself if the judge fails to stop it.
import { describe, expect, test } from 'vitest';
import { BACKENDS, copiesOfSample, judgeC, judgeSource, MIB, SAMPLE } from '../support/judging.ts';

// The portable back end cannot excuse a wait for a core, so a busy test machine needs room.
const roomy = { timeMs: 10_000 };

describe.each(BACKENDS)('the %s back end', (backend) => {
  const run = (body, options = {}) => judgeC(body, { backend, ...options, limits: { ...roomy, ...options.limits } });

  test('feeds the input and reads the output', async () => {
    const files = { 'tests/a.in': '20 22\n', 'tests/a.out': '42\n', 'tests/b.in': '1 1\n', 'tests/b.out': '3\n' };
    const { tests, score } = await run('int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b);', { files });
    expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
    expect(score).toBe(50);
  });

  test('passes a large input, whether or not it is read', async () => {
    const files = { 'tests/1.in': 'x'.repeat(8 * MIB), 'tests/1.out': `${8 * MIB}\n` };
    expect((await run('long n = 0; while (getchar() != EOF) n++; printf("%ld", n);', { files })).verdict).toBe('AC');
    expect((await run(`puts("${8 * MIB}");`, { files })).verdict).toBe('AC');
  });

  test('a crash after the right answer is RE, with the signal', async () => {
    const { first } = await run('puts("4"); fflush(stdout); raise(SIGSEGV);');
    expect(first).toMatchObject({ verdict: 'RE', message: expect.stringContaining('SIGSEGV') });
  });

  test('an exit code is named, and the other tests still run', async () => {
    const { tests } = await run('puts("4"); return 10;', { files: copiesOfSample(3) });
    expect(tests.map(({ message }) => message)).toEqual(Array(3).fill('exited with code 10'));
  });

  test.each([126, 127, 137])('exit code %i is not mistaken for something else', async (code) => {
    expect((await run(`return ${code};`)).first.message).toBe(`exited with code ${code}`);
  });

  test.each(['SIGINT', 'SIGQUIT', 'SIGPIPE'])('%s is neither ignored nor blocked', async (signal) => {
    expect((await run(`raise(${signal}); puts("4");`)).first.message).toContain(signal);
  });

  test('standard error does not count, and is kept in part', async () => {
    const { first } = await run(
      'fputs("start\\n", stderr); for (int i = 0; i < 1024; i++) fprintf(stderr, "%1023d\\n", i); puts("4");',
    );
    expect(first.verdict).toBe('AC');
    expect(first.stderr).toMatch(/^start\n[\s\S]*not shown[\s\S]*1023\n$/);
    expect(first.stderr.length).toBeLessThan(8192);
  });

  test.each([
    ['standard output', 'FILE *f = stdout;'],
    ['standard error', 'FILE *f = stderr;'],
    ['a file', 'FILE *f = fopen("flood", "w");'],
    ['standard output, ignoring the signal', 'signal(SIGXFSZ, SIG_IGN); FILE *f = stdout;'],
  ])('a flood to %s is OLE', async (_, target) => {
    const body = `${target} for (int i = 0; i < 16384; i++) fprintf(f, "%1024d", i);`;
    expect((await run(body, { limits: { outputBytes: MIB } })).verdict).toBe('OLE');
  });

  test('a flood spread over many files is OLE', async () => {
    const body = `for (int i = 0; i < 40; i++) { char n[9]; sprintf(n, "%d", i); FILE *f = fopen(n, "w");
      fprintf(f, "%200000d", i); fclose(f); } puts("4");`;
    expect((await run(body, { limits: { outputBytes: MIB } })).verdict).toBe('OLE');
  });

  test('output of exactly the limit is allowed', async () => {
    const verdictAt = async (size) =>
      (await run(`printf("%-${size}d", 4);`, { limits: { outputBytes: 1000 } })).verdict;
    expect([await verdictAt(1000), await verdictAt(1001)]).toEqual(['AC', 'OLE']);
  });

  test('the stack may grow to the memory limit', async () => {
    const declarations =
      'int down(int n) { volatile char pad[1024]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 4; }';
    expect((await run('printf("%d\\n", down(60000));', { declarations })).verdict).toBe('AC');
  });

  test.each([
    ['spins', 'burn(20000);'],
    ['sleeps', 'sleep(60);'],
    ['ignores polite signals', 'signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); burn(20000);'],
    ['closes its streams and sleeps', 'puts("4"); fclose(stdout); fclose(stderr); sleep(60);'],
  ])('a program that %s is stopped with TLE', async (_, body) => {
    const { first } = await run(`${body} puts("4");`, { limits: { timeMs: 100 } });
    expect(first).toMatchObject({ verdict: 'TLE', message: expect.stringMatching(/^stopped after .*wall time/) });
  });

  test('each test starts in an empty folder', async () => {
    const body = `struct stat s; int clean = stat("f", &s) && stat("d", &s) && stat("\\xff", &s);
      close(creat("f", 0)); mkdir("\\xff", 0); mkdir("d", 0700); chdir("d"); mkdir("locked", 0);
      for (int i = 0; i < 60; i++) { char n[100]; sprintf(n, "%90d", i); mkdir(n, 0700); chdir(n); }
      puts(clean ? "4" : "dirty");`;
    expect((await run(body, { files: copiesOfSample(3), jobs: 1 })).verdict).toBe('AC');
  });

  test("a program sees none of the judge's environment", async () => {
    expect(process.env.TILEJUDGE_CACHE_DIR).toBeDefined();
    expect((await run('puts(getenv("TILEJUDGE_CACHE_DIR") ? "leak" : "4");')).verdict).toBe('AC');
  });

  test('what a program does to its streams does not reach the next test', async () => {
    const body = `char line[99]; fgets(line, 99, stdin); puts(strcmp(line, "283104765\\n") ? line : "4"); fflush(stdout);
      write(0, "junk", 4); for (int d = 0; d < 3; d++) { fcntl(d, F_SETFL, O_APPEND); lseek(d, 99, SEEK_SET); }`;
    expect((await run(body, { files: copiesOfSample(3), jobs: 1 })).verdict).toBe('AC');
  });

  const freopening = `freopen("puzzle.in", "r", stdin); freopen("puzzle.out", "a", stdout);
    char s[16] = ""; if (scanf("%9s", s) == 1) printf("%c\\n", s[5]);`;

  test('file I/O works with io, and is pointed out without', async () => {
    expect((await run(freopening, { io: 'puzzle', files: copiesOfSample(3), jobs: 1 })).verdict).toBe('AC');
    expect((await run(freopening)).first).toMatchObject({
      verdict: 'WA',
      hint: expect.stringContaining('--io puzzle'),
    });
    expect((await run('puts("4");', { io: 'puzzle' })).first.message).toContain('no file puzzle.out');
  });

  test('an output file that is a link or a FIFO is no output', async () => {
    for (const body of ['symlink("p.in", "p.out");', 'mkfifo("p.out", 0600);']) {
      const files = { 'tests/1.in': '4\n', 'tests/1.out': '4\n' };
      expect((await run(body, { io: 'p', files })).first.message).toContain('no file p.out');
    }
  });

  test.each(['我的 题目/八数码 (1).c', `it's "$HOME" \`x\`.c`, 'two\nlines.c', '-rf.c'])('judges %j', async (name) => {
    const source = '#include <stdio.h>\nint main(void) { puts("4"); }\n';
    expect((await judgeSource(name, source, { backend, files: SAMPLE, limits: roomy })).verdict).toBe('AC');
  });

  test('CPU time decides TLE, and not wall time', async () => {
    const { first, report } = await run('usleep(1100000); burn(20); puts("4");', { limits: { timeMs: 1000 } });
    expect([first.verdict, first.cpuMs >= 20, first.wallMs > 1000]).toEqual(['AC', true, true]);
    expect(report.runner).toMatchObject({ measuresCpu: true, measuresMemory: true });
    expect((await run('burn(130); puts("4");', { limits: { timeMs: 100 } })).verdict).toBe('TLE');
  });
});
