import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { once } from '../../src/core/once.ts';
import { openHost } from '../../src/index.ts';
import { portableBackend } from '../../src/runner/portable.ts';
import { shellArgv } from '../../src/runner/portable-child.ts';
import { supervise } from '../../src/runner/supervisor.ts';
import { judgeC, judgeSource } from '../support/judging.ts';
import { pretendLoad } from '../support/load.ts';

describe.skipIf(process.platform === 'win32')('the portable back end, with wait4', () => {
  test('reads the peak of memory, and holds a program to the limit', async () => {
    // On Linux it must be above the peak of this very process.
    const mib = 64 + 2 * Math.ceil(process.resourceUsage().maxRSS / 1024);
    const limits = { timeMs: 20_000, memoryKiB: (mib - 8) * 1024 };
    const { first } = await judgeC(`touch(${mib}); puts("4");`, { backend: 'portable', limits });
    expect([first.verdict, Math.floor((first.memoryKiB / 1024 - mib) / 8)]).toEqual(['MLE', 0]);
  });

  test("does not charge a program with the judge's own memory", async () => {
    const limits = { timeMs: 10_000, memoryKiB: 16 * 1024 };
    expect((await judgeC('puts("4");', { backend: 'portable', limits })).verdict).toBe('AC');
  });

  test.each([
    [0, 0, 'sleep(3);', 'TLE'],
    [30, 0, 'sleep(1);', 'AC'],
    [0, 30, 'sleep(1);', 'AC'],
    [30, 30, 'burn(300);', 'TLE'],
  ])(
    'at an average load of %i for each core, and a sudden one of %i, %s is %s',
    async (average, sudden, body, verdict) => {
      pretendLoad(average, sudden);
      const judged = await judgeC(`${body} puts("4");`, { backend: 'portable', limits: { timeMs: 100 } });
      expect(judged.verdict).toBe(verdict);
    },
  );

  test("reads macOS's figure as bytes", async () => {
    const { peakKiB } = await import('../../src/runner/measured-child.ts');
    const peaks = [peakKiB(2 ** 21, 'darwin', 9000), peakKiB(2 ** 21, 'linux', 9000), peakKiB(9000, 'linux', 9000)];
    expect(peaks).toEqual([2048, 2 ** 21, null]);
  });
});

test.skipIf(process.platform === 'win32')('a program does not start if the judge dies before guarding it', async () => {
  const [shell, ...words] = shellArgv({ argv: ['echo', 'ran'], setUp: ':', folder: '.' });
  const outputAfter = async (go) =>
    (await execa(shell, words, { stdio: ['ignore', 'pipe', 'pipe', Buffer.from(go)], reject: false })).stdout;
  expect([await outputAfter('\n'), await outputAfter('')]).toEqual(['ran', '']);
});

test('where nothing can be measured, wall time decides and no figure is made up', async () => {
  const host = {
    ...(await openHost()),
    runner: once(async () => supervise(await portableBackend('of a test', false))),
  };
  const judged = (source, timeMs) => judgeSource('a.js', source, { host, limits: { timeMs } });
  const { first, report } = await judged('console.log(4);', 20_000);
  expect(first).toMatchObject({ verdict: 'AC', cpuMs: null, memoryKiB: null });
  expect(report.runner).toMatchObject({ measuresCpu: false, measuresMemory: false });
  expect(report.runner.notes.join()).toContain('not measured');
  const slow = 'setTimeout(() => console.log(4), 5000);';
  pretendLoad(0, 0);
  expect((await judged(slow, 100)).verdict).toBe('TLE');
  pretendLoad(30, 0);
  await expect(judged(slow, 100)).rejects.toThrow('the machine is too busy');
});
