import { readdirSync } from 'node:fs';
import picomatch from 'picomatch';

/** The other files use shell scripts, POSIX's C library, links, signals or the sandbox. */
const PORTABLE = [
  'test/{checkers,core,exec}/**',
  'test/inputs/**/!(carried).test.ts',
  'test/sliding/{notation,oracle,path,picture,smaller,solvers,space}.test.ts',
  'test/build/other-compilers.test.ts',
  'test/cli/windows-words.test.ts',
  'test/commands/doctor.test.ts',
  'test/files/clean.test.ts',
  'test/report/progress.test.ts',
  'test/runner/{portable,windows}.test.ts',
];

/** The test files that this system cannot run. */
export function linuxOnlyFiles() {
  if (process.platform === 'linux') return [];
  const isPortable = picomatch(PORTABLE);
  const paths = readdirSync('test', { recursive: true }).map((name) => `test/${name.replaceAll('\\', '/')}`);
  return paths.filter((path) => path.endsWith('.test.ts') && !isPortable(path)).sort();
}
