import { createRequire } from 'node:module';
import { packagePath } from './paths.ts';

/** A function of Windows itself, by its C prototype. Throws where koffi cannot load. */
export function kernel32<Args extends unknown[]>(prototype: string): (...args: Args) => number {
  const koffi: typeof import('koffi') = createRequire(packagePath('package.json'))('koffi');
  return koffi.load('kernel32.dll').func(prototype);
}
