// What needs no Windows. The rest is in test/windows.
import { describe, expect, test } from 'vitest';
import { exitText, isAbort, windowsExit } from '../../src/runner/crashes.ts';
import { commandLine, environmentBlock } from '../../src/runner/windows/command-line.ts';
import { imageBytes, withStack } from '../../src/runner/windows/stack.ts';
import { MIB } from '../support/judging.ts';

test.each([
  [['a.exe', 'plain', 'C:\\a\\b\\'], 'a.exe plain C:\\a\\b\\'],
  [['C:\\Program Files\\g++.exe', ''], '"C:\\Program Files\\g++.exe" ""'],
  [['say "hi"', 'a b\\', 'a\\\\"b'], '"say \\"hi\\"" "a b\\\\" "a\\\\\\\\\\"b"'],
  [['*.in', 'a&b.cpp'], '"*.in" "a&b.cpp"'],
])('the words %j make one line', (argv, line) => {
  expect(commandLine(argv)).toBe(line);
});

test('an environment is sorted, and has each name once', () => {
  expect(environmentBlock({ windir: 'w', Path: 'old', a: '1', PATH: 'new' })).toBe('a=1\0PATH=new\0windir=w\0\0');
});

test.each([
  [3221225477, 'crashed with 0xC0000005 (an access violation: a bad memory access)'],
  [3221225725, 'crashed with 0xC00000FD (a stack overflow)'],
  [0xc000_0096, 'crashed with 0xC0000096'],
  [4294967295, 'exited with code -1'],
  [42, 'exited with code 42'],
])('the status %d is named', (status, text) => {
  expect(exitText(windowsExit(status))).toBe(text);
});

test('only a fast failure is an abort', () => {
  expect([0xc000_0409, 0xc000_0005].map((status) => isAbort(windowsExit(status).signal))).toEqual([true, false]);
});

describe('the stack in a header', () => {
  const [HEADER, RESERVE] = [128, 128 + 96];

  function executable(magic: number, reserveBytes: number) {
    const bytes = Buffer.alloc(512);
    bytes.write('MZ');
    bytes.writeUInt32LE(HEADER, 0x3c);
    bytes.write('PE', HEADER);
    bytes.writeUInt16LE(magic, HEADER + 24);
    bytes.writeUInt32LE(reserveBytes, RESERVE);
    return bytes;
  }

  test('the size of the image is read from the same header', () => {
    const bytes = executable(0x20b, MIB);
    bytes.writeUInt32LE(600 * MIB, HEADER + 80);
    expect([bytes, Buffer.from('a DLL list')].map(imageBytes)).toEqual([600 * MIB, 0]);
  });

  test.each([
    [256, 2, 256],
    [2048, 2, 512],
    [64, 100, 100],
  ])('of 32 bits, with a limit of %d MiB and %d of its own, is %d', (limitMiB, ownMiB, expectedMiB) => {
    const original = executable(0x10b, ownMiB * MIB);
    const patched = withStack(original, limitMiB * 1024);
    expect([patched.readUInt32LE(RESERVE), patched.readUInt32LE(RESERVE + 4)]).toEqual([expectedMiB * MIB, 0]);
    expect(original.readUInt32LE(RESERVE)).toBe(ownMiB * MIB);
  });

  test('of 64 bits is above any limit', () => {
    expect(withStack(executable(0x20b, MIB), 8192 * 1024).readBigUInt64LE(RESERVE)).toBeGreaterThan(8192 * MIB);
  });

  test('is left alone in a file that is cut short, or is something else', () => {
    const whole = executable(0x20b, MIB);
    const files = [whole.subarray(0, 10), whole.subarray(0, RESERVE + 4), executable(0x107, MIB), Buffer.alloc(512)];
    expect(files.map((file) => withStack(file, 1024))).toEqual(files.map(() => undefined));
  });
});
