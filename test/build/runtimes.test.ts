import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasLinuxBackend, hasTool, judgeSource } from '../support/judging.ts';

// The slower patterns are left to the smaller limits.
const PATTERNS = { 128: ['cases', 'rows', 'nodes', 'scraps'], 256: ['cases', 'rows'], 512: ['rows'] };
// For each limit, in MiB: the live data among garbage, and one array. At 128 MiB the live data is nearly all that the
// runtime leaves.
const RUNTIMES = [
  { file: 'Patterns.java', tool: 'javac', sizes: { 128: [80, 80], 256: [150, 200], 512: [300, 440] } },
  { file: 'patterns.cjs', tool: 'node', more: ['list'], sizes: { 128: [65, 75], 256: [120, 200], 512: [250, 440] } },
  { file: 'patterns.go', tool: 'go', sizes: { 128: [105, 110], 256: [150, 230], 512: [300, 470] } },
  { file: 'patterns.pypy', tool: 'pypy3', sizes: { 128: [68, 65], 256: [150, 190], 512: [300, 440] } },
];

for (const { file, tool, more = [], sizes } of RUNTIMES) {
  describe.skipIf(!hasLinuxBackend || !hasTool(tool))(`${file} (needs ${tool})`, () => {
    const source = readFileSync(new URL(`patterns/${file}`, import.meta.url));
    test.each(Object.entries(sizes))('live data that fits %s MiB is accepted', async (limit, [live, array]) => {
      const inputs = [`array ${array}`, ...[...PATTERNS[limit], ...more].map((pattern) => `${pattern} ${live}`)];
      const files = Object.fromEntries(
        inputs.flatMap((input) => [
          [`tests/${input}.in`, `${input}\n`],
          [`tests/${input}.out`, 'done\n'],
        ]),
      );
      const { tests } = await judgeSource(file, source, { files, limits: { timeMs: 30_000, memoryKiB: limit * 1024 } });
      expect(
        tests
          .filter(({ verdict }) => verdict === 'AC')
          .map(({ name }) => name)
          .sort(),
      ).toEqual(inputs.sort());
    });
  });
}

for (const [file, tool] of [
  ['a.py', 'python3'],
  ['a.pypy', 'pypy3'],
]) {
  test.skipIf(!hasTool(tool))(`${file} can use multiprocessing (needs ${tool})`, async () => {
    const source = `import concurrent.futures, multiprocessing
def add(count, queue):
    with count.get_lock():
        count.value += 1
    queue.put(0)
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool, concurrent.futures.ProcessPoolExecutor(1) as executor:
        total = sum(pool.map(abs, [-1, 1])) + executor.submit(abs, -1).result()
    spawning = multiprocessing.get_context("spawn")
    count, queue = spawning.Value("i"), spawning.Queue()
    child = spawning.Process(target=add, args=(count, queue))
    child.start()
    print(total + queue.get() + count.value)
    child.join()
`;
    const { first } = await judgeSource(file, source, { limits: { timeMs: 20_000, memoryKiB: 512 * 1024 } });
    expect(first).toMatchObject({ verdict: 'AC', stderr: undefined });
  });
}

const javaThread = (body) =>
  `class Method {} public class A { public static void main(String[] a) { new Thread(null, () -> { System.out.println(4); ${body} }, "", 1 << 26).start(); } }`;
const pythonThread = (body) =>
  `import sys, threading\ndef main():\n    print(4)\n    ${body}\nthreading.Thread(target=main).start()\n`;
const PYTHON_BODIES = ['sys.exit()', 'a = [0] * 10**12', '[][1]'];

for (const [file, tool, inThread, bodies] of [
  ['a.java', 'javac', javaThread, ['', 'int[] b = new int[1000000000];', 'a[1] = "";']],
  ['a.py', 'python3', pythonThread, PYTHON_BODIES],
  ['a.pypy', 'pypy3', pythonThread, PYTHON_BODIES],
]) {
  test.skipIf(!hasTool(tool))(`an error in a thread of ${file} counts as one in main (needs ${tool})`, async () => {
    const results = [];
    for (const body of bodies) results.push(await judgeSource(file, inThread(body), { limits: { timeMs: 10_000 } }));
    expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'MLE', 'RE']);
    expect(results[2].first.stderr).toMatch(/IndexError|IndexOutOfBounds/);
  });
}

test.skipIf(!hasTool('javac'))('a Java trace shows nothing of how the program was started (needs javac)', async () => {
  const source = 'package p; final class A { public static void main(String[] a) { throw new Error("no"); } }';
  const { first } = await judgeSource('a.java', source, { limits: { timeMs: 10_000 } });
  expect(first.stderr.trim()).toBe('Exception in thread "main" java.lang.Error: no\n\tat p.A.main(Main.java:1)');
});

test('a static C++ program has working exceptions and threads', async () => {
  const source = `#include <cstdio>
#include <pthread.h>
thread_local int n = 3;
void *work(void *) { try { throw ++n; } catch (int caught) { printf("%d", caught); } return nullptr; }
int main() { n = 9; pthread_t t; pthread_create(&t, nullptr, work, nullptr); pthread_join(t, nullptr); }`;
  expect((await judgeSource('a.cpp', source, { flags: ['-pthread'] })).verdict).toBe('AC');
});

test.skipIf(!hasLinuxBackend)(
  'dead typed arrays are collected in time, and their constructors mean the same',
  async () => {
    const source = `let a; for (let i = 0; i < 20; i++) { a = null; a = new Int32Array(5e6).fill(i); }
class Own extends Uint8Array {}
const same = [a instanceof Int32Array, a.constructor === Int32Array, Int32Array.from([7])[0] === 7, new Own(2).slice() instanceof Own,
  new Float64Array(new ArrayBuffer(24), 8).length === 2, new Int8Array().length === 0, Buffer.from('ab').subarray(1) instanceof Buffer];
console.log(same.every(Boolean) ? 4 : same);`;
    expect((await judgeSource('a.js', source, { limits: { timeMs: 5000 } })).first).toMatchObject({ verdict: 'AC' });
  },
);
