import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { judge } from '../../src/index.ts';
import { selectRunner } from '../../src/runner/select.ts';
import { folderWith } from './files.ts';

export const MIB = 1024 * 1024;
export const SAMPLE = { 'tests/1.in': '283104765\n', 'tests/1.out': '4\n' };
export const LIMITS = { timeMs: 1000, memoryKiB: 128 * 1024 };
/** For a test that looks at neither a diagnosis nor parallel work. Each job opens a sandbox, which costs ten runs. */
export const FRUGAL = { diagnose: false, jobs: 1 };

const { info } = await selectRunner({});
/** Under TILEJUDGE_TEST_ALL nothing is skipped, so a missing tool or kernel feature fails. */
const testsAll = process.env.TILEJUDGE_TEST_ALL === '1';
export const hasLinuxBackend = testsAll || info.backend === 'linux';
export const hasSandbox = testsAll || info.sandboxed;
export const hasTool = (name) => testsAll || which.sync(name, { nothrow: true }) !== null;
export const BACKENDS = hasLinuxBackend ? ['linux', 'portable'] : ['portable'];

const C_HEADERS = 'errno fcntl pthread signal stdio stdlib string sys/stat sys/wait time unistd'.split(' ');

/** A C program with the usual headers, `burn(ms)` to use CPU time, and `touch(mib)` to use memory. */
export function cProgram(body, declarations = '') {
  return `#define _GNU_SOURCE
${C_HEADERS.map((name) => `#include <${name}.h>`).join('\n')}
void burn(int ms) {
  struct timespec t;
  do {
    for (volatile int i = 0; i < 20000; i++);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  } while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < ms);
}
void touch(size_t mib) {
  volatile char *p = malloc(mib << 20);
  for (size_t i = 0; i < mib << 20; i += 4096) p[i] = 1;
}
${declarations}
int main(void) { ${body} return 0; }
`;
}

/** Judges one source on the sample, or on `files`, and returns the submission with its first test as `first`. */
export async function judgeSource(name, source, { files = SAMPLE, limits, ...options } = {}) {
  const folder = folderWith({ ...files, [name]: source });
  const report = await judge({
    programs: [join(folder, name)],
    tests: join(folder, 'tests'),
    limits: { ...LIMITS, ...limits },
    diagnose: false,
    ...options,
  });
  const [submission] = report.submissions;
  return { ...submission, first: submission.tests[0], report, folder };
}

export function judgeC(body, { declarations, ...options } = {}) {
  return judgeSource('a.c', cProgram(body, declarations), options);
}

export function copiesOfSample(count) {
  const names = Array.from({ length: count }, (_, index) => `tests/${index + 1}`);
  return Object.fromEntries(
    names.flatMap((name) => [
      [`${name}.in`, '283104765\n'],
      [`${name}.out`, '4\n'],
    ]),
  );
}

/** The live processes that have given themselves this name. */
export function processesNamed(name) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && new RegExp(`\\(${name}\\) [^Z]`).test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  });
}

/** A name for `processesNamed`, and the C statement by which a program takes it. */
export function processTag() {
  const name = `tj${Math.random().toString(36).slice(2, 12)}`;
  return { name, statement: `prctl(PR_SET_NAME, "${name}");`, header: '#include <sys/prctl.h>' };
}
