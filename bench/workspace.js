import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), 'tilejudge-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

/** The same small environment for every contender. NODE_EXTRA_CA_CERTS alone can triple Node's start. */
export const env = {
  PATH: `${join(folder, 'bin')}:${process.env.PATH}`,
  HOME: process.env.HOME,
  XDG_CACHE_HOME: join(folder, 'cache'),
  TMPDIR: join(folder, 'tmp'),
  ROOT: root,
};

/** A second round would otherwise time the cache, and not the work. */
export const FORGET_RESULTS = 'rm -rf cache/tilejudge/results';

export function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

export function shell(script) {
  // With a socket for its input, bash would read ~/.bashrc, and might find other tools than the contenders do.
  const options = { cwd: folder, env, extendEnv: false, stdin: 'ignore', maxBuffer: 2 ** 30 };
  return execaSync('bash', ['-ec', script], options).stdout;
}

export function compile(name, source) {
  shell(`[ -e ${name} ] || ${source.endsWith('.c') ? 'gcc' : 'g++'} -O2 -static -w "$ROOT/${source}" -o ${name}`);
}

/** No two inputs are equal, since BAPCtools would run those only once. */
export function sampleTests(name, count) {
  for (let test = 1; test <= count; test++) {
    write(`${name}/${test}.in`, `${283_104_765 + test}\n`);
    write(`${name}/${test}.out`, '4\n');
  }
}

/** Each row starts afresh, since the judge would take what another left for its tests. */
export function resetFolder() {
  rmSync(folder, { recursive: true });
  mkdirSync(join(folder, 'bin'), { recursive: true });
  mkdirSync(env.TMPDIR);
  symlinkSync(join(root, 'dist/bin/tilejudge.cjs'), join(folder, 'bin/tilejudge'));
  // A fresh answer in its cache keeps oj from asking the network for updates.
  const checked = { time: Math.floor(Date.now() / 1000), version: '0.0.0' };
  write(
    'cache/online-judge-tools/pypi.json',
    JSON.stringify({ 'online-judge-tools': checked, 'online-judge-api-client': checked }),
  );
}
