import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readText } from '../../src/core/bytes.ts';
import { Transcript } from '../../src/task/interaction/transcript.ts';
import { INPUT } from '../../src/task/protocols/protocol.ts';
import { tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { BACKENDS, cProgram, hasLinuxBackend } from '../support/judging.ts';
import { judgeOn, problemWith, testFiles } from '../support/problems.ts';

// Says how many rounds there are, and then wants each number that it says back, doubled.
const doubling = (accept, reject) => `#include <stdio.h>
int main(int argc, char **argv) {
  int rounds, reply;
  fscanf(fopen(argv[1], "r"), "%d", &rounds);
  printf("%d\\n", rounds);
  for (int round = 1; round <= rounds; round++) {
    printf("%d\\n", round);
    fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != 2 * round) { fprintf(stderr, "wrong answer round %d\\n", round); return ${reject}; }
  }
  return ${accept};
}`;
const TESTLIB = doubling(0, 1);
const play = (factor, flush = 'fflush(stdout);') =>
  `int rounds, n; scanf("%d", &rounds); while (rounds-- && scanf("%d", &n) == 1) { printf("%d\\n", ${factor} * n); ${flush} }`;
const FLOOD = 'alarm(20); for (int i = 0; i < 5000000; i++) { puts("7"); fflush(stdout); }';

function game({
  rounds = 3,
  count = 1,
  name = 'i.c',
  interactor = TESTLIB,
  yaml = `interactor: ${name}`,
  files = {},
} = {}) {
  const tests = Object.fromEntries(Array.from({ length: count }, (_, index) => [index + 1, [rounds, '']]));
  return problemWith(yaml, { [name]: interactor, ...testFiles(tests), ...files });
}

describe.each(BACKENDS)('on the %s back end', (backend) => {
  const run = (problem, body, options = {}) =>
    judgeOn(problem, 'a.c', cProgram(body), { backend, jobs: 2, ...options });
  const brief = { limits: { timeMs: 200 } };

  test('a right program is accepted, with a transcript', async () => {
    const { verdict, tests } = await run(game({ rounds: 2, count: 5 }), play(2));
    expect(verdict).toBe('AC');
    expect(new Set(tests.map(({ transcript }) => transcript))).toEqual(new Set(['< 2\n< 1\n> 2\n< 2\n> 4\n']));
  });

  test('a kattis interactor accepts and rejects', async () => {
    const problem = game({ interactor: doubling(42, 43), yaml: 'interactor: {program: i.c, protocol: kattis}' });
    expect((await run(problem, play(2))).verdict).toBe('AC');
    expect((await run(problem, play(3))).first).toMatchObject({ verdict: 'WA', message: 'wrong answer round 1' });
  });

  test('100,000 round trips are not too slow', async () => {
    const { first } = await run(game({ rounds: 100_000 }), play(2), { limits: { timeMs: 3000 } });
    expect(first.verdict).toBe('AC');
    // On a busy machine the judge gives up listening before the end, and says so.
    expect(first.transcript).toMatch(/^< 100000\n< 1\n> 2\n.*(not shown.*> 200000|\[the rest is not shown\])\n$/s);
  });

  test.each([
    ['ends well', '', 'AC'],
    ['gives a wrong last answer', 'if (!rounds) n++;', 'WA'],
    ['crashes before its last answer', 'if (!rounds) abort();', 'RE'],
    ['ends before its last answer', 'if (!rounds) return 0;', 'WA'],
    ['waits instead of its last answer', 'if (!rounds) getchar(), getchar();', 'TLE'],
    ['keeps writing after a wrong last answer', `if (!rounds) { ${FLOOD} }`, 'WA'],
  ])('a program that talks for long and %s', async (_, twist, verdict) => {
    const body = `int rounds, n; scanf("%d", &rounds);
      while (rounds-- && scanf("%d", &n) == 1) { ${twist} printf("%d\\n", 2 * n); fflush(stdout); }`;
    const { tests } = await run(game({ rounds: 1500, count: verdict === 'TLE' ? 1 : 3 }), body, {
      jobs: 1,
      limits: { timeMs: 400 },
    });
    expect(new Set(tests.map((result) => result.verdict))).toEqual(new Set([verdict]));
    expect(tests[0].transcript).toMatch(/^< 1500\n< 1\n> 2\n/);
  });

  test('an illegal move followed by more writing is WA every time', async () => {
    const { tests } = await run(game({ count: 50 }), FLOOD);
    expect(tests.map(({ verdict }) => verdict)).toEqual(Array(50).fill('WA'));
  });

  test('a program that writes and never reads is blamed for the deadlock', async () => {
    const interactor = cProgram(
      'alarm(20); for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%099d\\n", n); return 1;',
    );
    const { first } = await run(game({ interactor }), FLOOD, { limits: { timeMs: 500 } });
    expect(first).toMatchObject({ verdict: 'TLE', hint: expect.stringContaining('read each reply') });
  });

  test.each([
    ['never flushes', play(2, ''), 'TLE'],
    ['crashes before it answers', 'abort();', 'RE'],
    ['crashes after the last right answer', `${play(2)} abort();`, 'RE'],
    ['sleeps after the last right answer', `${play(2)} sleep(60);`, 'TLE'],
    ['crashes after a wrong answer', 'puts("7"); fflush(stdout); abort();', 'WA'],
    ['ends without a word', '', 'WA'],
    ['closes its output and waits', 'fclose(stdout); while (getchar() != EOF);', 'WA'],
  ])('a program that %s', async (_, body, verdict) => {
    expect((await run(game(), body, { limits: { timeMs: 500 } })).verdict).toBe(verdict);
  });

  test('a program that computes for too long between its turns is too slow', async () => {
    const { verdict } = await run(game({ rounds: 1000 }), play(2, 'fflush(stdout); burn(2 * n);'), brief);
    expect(verdict).toBe('TLE');
  });

  test('the output limit holds', async () => {
    const interactor = cProgram('while (getchar() != EOF);');
    const body = 'for (int i = 0; i < 20000; i++) printf("%0999d\\n", i);';
    expect((await run(game({ interactor }), body, { limits: { outputBytes: 1 << 20 } })).verdict).toBe('OLE');
  });

  test.each([
    ['crashes', 'abort();', 'SIGABRT'],
    ['says FAIL', 'fputs("FAIL no input", stderr); return 3;', 'says FAIL: no input'],
    ['hangs', 'sleep(100);', 'hangs'],
  ])('an interactor that %s is a judge error', async (_, body, message) => {
    const { first } = await run(game({ interactor: cProgram(body) }), play(2), brief);
    expect(first).toMatchObject({ verdict: 'JE', message: expect.stringContaining(message) });
  });

  test("the interactor's own time is not charged to the program", async () => {
    const interactor = cProgram(
      'for (int i = 0; i < 8; i++) { puts(i ? "1" : "7\\n1"); fflush(stdout); usleep(150000); scanf("%*d"); }',
    );
    expect((await run(game({ interactor }), play(2), { limits: { timeMs: 300 } })).verdict).toBe('AC');
  });
});

test.skipIf(!hasLinuxBackend)('only a long talk is held again, on one FIFO each way', async () => {
  // Each side says which inode it reads or writes, and the interactor says whether they were the same.
  const inode = (descriptor) => `struct stat s; fstat(${descriptor}, &s);`;
  const interactor = cProgram(`${inode(0)} long seen; int rounds; fscanf(fopen("${INPUT}", "r"), "%d", &rounds);
    for (int i = 0; i < rounds; i++) { puts("1"); fflush(stdout); scanf("%ld", &seen); }
    if (seen == s.st_ino) return 0; puts("0"); fflush(stdout); while (getchar() != EOF); return 1;`);
  const program = cProgram(
    `${inode(1)} for (int n; scanf("%d", &n) == 1 && n; fflush(stdout)) printf("%ld\\n", (long)s.st_ino);`,
  );
  const verdictAfter = async (rounds) => (await judgeOn(game({ rounds, interactor }), 'a.c', program)).verdict;
  expect([await verdictAfter(10), await verdictAfter(1500)]).toEqual(['WA', 'AC']);
});

test.skipIf(!hasLinuxBackend)('a deadlock ends although the judge is often held up', async () => {
  const holdUp = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60), 110);
  onTestFinished(() => clearInterval(holdUp));
  const { verdict } = await judgeOn(game(), 'a.c', cProgram(`alarm(40); ${play(2, '')}`), { limits: { timeMs: 50 } });
  expect(verdict).toBe('TLE');
});

test('the checker judges the file that a testlib interactor wrote', async () => {
  const interactor = 'echo 1; echo 21; read reply; echo "$reply" > "$2"';
  const files = testFiles({ 1: ['', 42] });
  const problem = game({ name: 'i.sh', interactor, yaml: 'interactor: i.sh\nchecker: lines', files });
  expect((await judgeOn(problem, 'a.c', cProgram(play(2)))).verdict).toBe('AC');
  expect((await judgeOn(problem, 'a.c', cProgram(play(3)))).first.message).toContain('expected "42", found "63"');
});

test('a failure shows the dialogue, and saves all of it', async () => {
  const cwd = folderWith({ 'a.c': cProgram(play(3)) });
  const { stdout, exitCode } = await tilejudge(['judge', 'a.c', '-p', game(), '--save-output', 'saved'], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/dialogue +< 3\n +< 1\n +> 3\n/)]);
  expect(readFileSync(join(cwd, /cat -- (\S+)/.exec(stdout)[1]), 'utf8')).toBe('< 3\n< 1\n> 3\n');
});

test('a transcript breaks a line that the other side interrupts, and keeps both ends of a long talk', () => {
  const transcript = new Transcript();
  transcript.add('>', Buffer.from('ab'));
  for (let turn = 0; turn < 20; turn++) transcript.add('<', Buffer.alloc(1 << 20, 'x'));
  transcript.add('>', Buffer.from('end\n'));
  const text = readText(transcript.bytes);
  expect(text.length).toBeLessThanOrEqual(16 << 20);
  expect(text.replace(/x+/g, 'x')).toBe('> ab\n< x\n[the middle is not shown]\nx\n> end\n');
});
