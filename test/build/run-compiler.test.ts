import { expect, test } from 'vitest';
import which from 'which';
import { runCompiler } from '../../src/build/run-compiler.ts';
import { selectRunner } from '../../src/runner/select.ts';
import { hasLinuxBackend, MIB } from '../support/judging.ts';

async function compile(source) {
  const limits = { timeMs: 60_000, memoryKiB: 1024 * 1024, outputBytes: 4 * MIB };
  const argv = [which.sync('gcc'), 'a.c'];
  const command = { argv, env: { PATH: process.env.PATH }, readable: [], hidden: [], limits };
  const runner = await selectRunner({ sandbox: false });
  return runCompiler({ command, inputs: new Map([['a.c', Buffer.from(source)]]) }, { runner }, () => true);
}

test.runIf(hasLinuxBackend)('an executable that is too large is a broken limit, and not a bug in GCC', async () => {
  const { brokeLimit, log } = await compile('char a[8 << 20] = {1};\nint main(void) {}\n');
  expect(brokeLimit).toBe(true);
  expect(log).toMatch(/^The compiler wrote more than 4 MiB\. An array with an initial value/);
  expect((await compile('char a[8 << 20];\nint main(void) {}\n')).made).toBe(true);
});
