// What is worth telling the author of a submission, whatever its verdict.

import type { BuiltProgram } from '../build/builder.ts';
import type { Limits } from '../core/limits.ts';
import { formatSize, KIB } from '../core/units.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { Task } from './task.ts';

/** Only the memory that a program touches counts here, but many judges count all that it declares. */
export function staticMemoryRemark(
  { staticMemoryKiB = 0, sanitized }: BuiltProgram,
  { memoryKiB }: Limits,
): string | undefined {
  if (sanitized || staticMemoryKiB <= memoryKiB) return undefined;
  const [size, limit] = [staticMemoryKiB, memoryKiB].map((sizeKiB) => formatSize(sizeKiB * KIB));
  return `Its static arrays take ${size}, over the limit of ${limit}. Without --rules noi, only what it touches counts here; a judge that counts all of it rejects it.`;
}

/** MinGW, for one, has none. */
export function noSanitizerRemark({ host }: Task, { language, command, sanitized }: BuiltProgram): string | undefined {
  const hasFlags = Object.values(host.languages).some(
    ({ name, sanitizerFlags }) => name === language && sanitizerFlags,
  );
  return hasFlags && command && !sanitized
    ? 'This compiler has no sanitizers, so --debug finds no more than a plain run.'
    : undefined;
}

/** With the user's own `-fsanitize=undefined`, a program goes on after a mistake, and may well pass. */
export async function ignoredFindingRemark(results: readonly TestResult[]): Promise<string | undefined> {
  const passed = results.find(({ verdict, stderr }) => verdict === 'AC' && stderr?.includes(': runtime error: '));
  const finding = passed?.stderr && (await import('./diagnosis/native-trace.ts')).undefinedBehaviour(passed.stderr);
  if (!finding) return undefined;
  const [{ path, line }] = finding.frames;
  return `Test ${passed.name} passed, but at ${path}:${line}, ${finding.message}. --debug makes that an RE.`;
}
