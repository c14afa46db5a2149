import { closeSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { readText, textBytes } from '../../../src/core/bytes.ts';
import { DEFAULT_LIMITS } from '../../../src/core/limits.ts';
import { SYSCALL_NUMBERS } from '../../../src/runner/linux/syscall-numbers.ts';
import { supervise } from '../../../src/runner/supervisor.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox, hasTool } from '../../support/judging.ts';

const request = { input: textBytes(''), stopAfterCpuMs: 5000, stopAfterWallMs: 20_000 };

async function openBox(script, { shell = '/bin/sh', sandbox = true } = {}) {
  const { linuxBackend } = await import('../../../src/runner/linux/linux-backend.ts');
  const argv = ['/bin/sh', '-c', script, 'script'];
  const box = supervise(await linuxBackend(sandbox, shell)).open({
    argv,
    env: { PATH: '/usr/bin:/bin' },
    readable: [],
    hidden: [],
    limits: DEFAULT_LIMITS,
  });
  onTestFinished(() => box.close());
  return box;
}

function ownChildren() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      return Number(parent) === process.pid ? [Number(pid)] : [];
    } catch {
      return [];
    }
  });
}

describe.skipIf(!hasSandbox)('the launcher', () => {
  test.for(['dash', 'bash', 'busybox'])('works where sh is %s', async (name, { skip }) => {
    skip(!hasTool(name));
    const shell = join(folderWith(), 'sh');
    symlinkSync(which.sync(name), shell);
    const box = await openBox('printf "[%s]" "$@"; ulimit -s; ulimit -f; kill -INT $$', { shell });
    for (let run = 0; run < 40; run++) {
      const args = [`${run}`, '', `it's "$HOME" \`x\` * \\n`, 'two\nlines', '八'];
      const result = await box.run({ ...request, args });
      expect(readText(result.stdout)).toBe(`${args.map((arg) => `[${arg}]`).join('')}262144\n131073\n`);
      expect(result.signal).toBe('SIGINT');
    }
  });

  test('a program cannot signal the shell that shares its sandbox', async () => {
    const before = ownChildren();
    const box = await openBox('for pid; do kill -9 $pid && echo killed; done');
    await box.run(request);
    const args = ownChildren()
      .filter((pid) => !before.includes(pid))
      .map(String);
    expect(args.length).toBeGreaterThan(1);
    const result = await box.run({ ...request, args: args.filter((pid) => pid !== args.at(-1)) });
    expect([readText(result.stdout), readText(result.stderr)]).toEqual(['', expect.stringContaining('not permitted')]);
  });

  test('a shell that is killed from outside is replaced', async () => {
    const before = ownChildren();
    const box = await openBox('echo alive');
    await box.run(request);
    for (const pid of ownChildren()) if (!before.includes(pid)) process.kill(pid, 'SIGKILL');
    await expect
      .poll(() =>
        ownChildren().every((pid) => before.includes(pid) || /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))),
      )
      .toBe(true);
    expect(readText((await box.run(request)).stdout)).toBe('alive\n');
  });

  test('a program gets its three streams and no other descriptor', async () => {
    const { fcntl } = await import('../../../src/runner/linux/libc.ts');
    const leaked = openSync('/dev/null', 'r');
    onTestFinished(() => closeSync(leaked));
    fcntl(leaked, 2, 0);
    const box = await openBox('ls /proc/$$/fd; :', { sandbox: false });
    expect(readText((await box.run(request)).stdout)).toBe('0\n1\n2\n');
  });

  test('a closed box leaves no process and no descriptor', async () => {
    const { judgeC, copiesOfSample } = await import('../../support/judging.ts');
    const held = async () => {
      await judgeC('fork(); puts("4");', { files: copiesOfSample(10) });
      return [ownChildren().length, readdirSync('/proc/self/fd').length];
    };
    // A long run starts the watchdog's thread, which keeps descriptors of its own from then on.
    await judgeC('usleep(500000); puts("4");');
    expect(await held()).toEqual(await held());
    expect(ownChildren()).toEqual([]);
  });

  test.skipIf(process.arch !== 'x64').each([
    ['x86-64', 'asm/unistd.h', 0],
    ['arm64', 'asm-generic/unistd.h', 1],
  ])("the %s system call numbers are those of the kernel's headers", async (_, header, column) => {
    const names = Object.keys(SYSCALL_NUMBERS);
    const input = `#define __ARCH_WANT_NEW_STAT\n#define __ARCH_WANT_RENAMEAT\n#include <${header}>\n${names.map((name) => `__NR_${name}`).join('\n')}\n`;
    const { stdout } = await execa('gcc', ['-E', '-P', '-'], { input });
    const numbers = stdout
      .trim()
      .split('\n')
      .slice(-names.length)
      .map((line) => (/^\d+$/.test(line) ? Number(line) : undefined));
    expect(names.map((name) => SYSCALL_NUMBERS[name][column])).toEqual(numbers);
  });
});
