import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { workInOrder } from '../../src/core/in-order.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { Executor } from '../../src/exec/executor.ts';
import { JobPool } from '../../src/exec/pool.ts';

test('parallel work has the outcome of working one by one', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ delayMs: fc.nat(2), fails: fc.boolean() })),
      fc.integer({ min: 1, max: 5 }),
      async (items, lanes) => {
        const collected = [];
        const work = (item) => sleep(item.delayMs, item);
        await workInOrder({
          items,
          lanes,
          work,
          isLast: ({ fails }) => fails,
          collect: (item) => collected.push(item),
        });
        const firstFailure = items.findIndex(({ fails }) => fails);
        expect(collected).toEqual(firstFailure < 0 ? items : items.slice(0, firstFailure + 1));
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test('an error counts only where working one by one would have met it', async () => {
  const fail = (message) => () => Promise.reject(new Error(message));
  const slowly = (item) => () => sleep(5).then(item);
  const run = (items) => workInOrder({ items, lanes: 2, work: (item) => item(), isLast: Boolean, collect() {} });
  await expect(run([slowly(() => true), fail('past the end')])).resolves.toBeUndefined();
  await expect(run([slowly(fail('first')), fail('second')])).rejects.toThrow('first');
  await expect(run([slowly(() => false), fail('second')])).rejects.toThrow('second');
});

const quiet = { exitCode: 0, signal: null, cpuMs: 1, wallMs: 1, memoryKiB: 1, stdout: [], stderr: [] };

/** Runs `first` beside three quiet jobs on a scripted runner, and returns how many others each of its runs met. */
async function companyOfRuns(first, again) {
  const company = [];
  let running = 0;
  const run = async ({ args }) => {
    running++;
    await sleep(5);
    running--;
    if (!args) return quiet;
    company.push(running);
    return { ...quiet, ...(company.length === 1 ? first : again) };
  };
  const runner = { open: () => ({ folder: '', run, cancel() {}, async close() {} }) };
  const executor = new Executor({ limits: DEFAULT_LIMITS }, undefined, { runner, pool: new JobPool(2) });
  // The first jobs share one box.
  await executor.execute({ input: [] }, () => sleep(50));
  const jobs = [{ input: [], args: [] }, { input: [] }, { input: [] }, { input: [] }];
  const [verdict] = await Promise.all(
    jobs.map((job) => executor.execute(job, ({ fault }) => fault?.verdict ?? 'fine')),
  );
  return { verdict, company };
}

test('a few quick jobs share one box, and slow ones get one each', async () => {
  const boxCountFor = async (run) => {
    let count = 0;
    const open = () => ({ folder: `${count++}`, run, cancel() {}, async close() {} });
    const executor = new Executor({ limits: DEFAULT_LIMITS }, undefined, { runner: { open }, pool: new JobPool(3) });
    await Promise.all([1, 2, 3].map(() => executor.execute({ input: [] }, () => {})));
    await executor.close();
    return count;
  };
  expect(await boxCountFor(async () => quiet)).toBe(1);
  expect(await boxCountFor(() => sleep(200, quiet))).toBe(3);
});

test('a borderline or wall-clock timeout is only believed when it repeats alone', async () => {
  expect(await companyOfRuns({ cpuMs: 1100 }, { cpuMs: 900 })).toEqual({ verdict: 'fine', company: [1, 0] });
  expect(await companyOfRuns({ cpuMs: 1100 }, { cpuMs: 1001 })).toEqual({ verdict: 'TLE', company: [1, 0] });
  expect(await companyOfRuns({ stoppedFor: 'wall' }, {})).toEqual({ verdict: 'fine', company: [1, 0] });
  expect(await companyOfRuns({ stoppedFor: 'cpu', cpuMs: 1600 }, {})).toEqual({ verdict: 'TLE', company: [1] });
});
