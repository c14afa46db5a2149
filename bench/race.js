import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import { env, folder, shell, write } from './workspace.js';

const gnuTime = which.sync('time', { nothrow: true });

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function runOnce({ name, command, before, status = 0, expect, measure }) {
  if (before) shell(before);
  const argv = [...(gnuTime ? [gnuTime, '-f', '%M', '-o', 'peak'] : []), 'bash', '-c', command];
  const result = execaSync(argv[0], argv.slice(1), {
    cwd: folder,
    env,
    extendEnv: false,
    reject: false,
    stdin: 'ignore',
    maxBuffer: 2 ** 30,
  });
  // A contender that fails quickly must not pass for a fast one.
  if (result.exitCode !== status || (expect && !expect(result.stdout))) {
    throw new Error(
      `${name} went wrong, with status ${result.exitCode}:\n${(result.stdout + result.stderr).slice(-1000)}`,
    );
  }
  const peakKiB = gnuTime ? Number(readFileSync(join(folder, 'peak'), 'utf8').trim().split('\n').at(-1)) : undefined;
  return { durationMs: result.durationMs, output: result.stdout, peakKiB, measure };
}

let harnessMs;

/** What starting bash and GNU time adds to every figure. */
function harnessCostMs() {
  harnessMs ??= median(Array.from({ length: 15 }, () => runOnce({ command: ':' }).durationMs));
  return harnessMs;
}

let callCount = 0;

/** A contender that times one call of the library in a fresh process, after the import. */
export function library(call) {
  const file = `call-${callCount++}.mjs`;
  write(
    file,
    `const tilejudge = await import(process.env.ROOT + '/dist/lib/index.js');
     const startedAtMs = performance.now();
     const result = await tilejudge.${call};
     console.log(performance.now() - startedAtMs);
     if ((result.submissions?.[0] ?? result).verdict?.match(/^(?!AC)/)) process.exit(1);`,
  );
  return { name: 'tilejudge library', command: `node ${file}`, measure: (_, output) => Number(output) };
}

/**
 * Times the contenders in turn, so that a slow spell of the machine hits them all, and prints their medians.
 * A contender has a `name` and a `command`, and may have: `needs`, a program without which it is skipped; `before`,
 * untimed set-up; `status` and `expect`, what a good run gives; `measure`, which turns its time and output into the
 * figure; and `once`, if it is too slow to repeat. The first contender is the one that the others are compared with.
 */
export function race(title, contenders, { rounds = 3, warmUp = true, target } = {}) {
  const present = contenders.filter(({ needs }) => !needs || which.sync(needs, { nothrow: true }));
  if (warmUp) for (const contender of present) if (!contender.once) runOnce(contender);
  const runs = present.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of present.entries())
      if (round === 0 || !contender.once) runs[index].push(runOnce(contender));
  }
  const figuresMs = runs.map((own) =>
    median(own.map(({ durationMs, output, measure = (ms) => ms }) => measure(durationMs - harnessCostMs(), output))),
  );
  console.log(`\n${title}${target ? `  (target: ${target})` : ''}`);
  for (const [index, { name }] of present.entries()) {
    const figure =
      figuresMs[index] < 1000
        ? `${figuresMs[index].toPrecision(3)} ms`
        : `${(figuresMs[index] / 1000).toPrecision(3)} s`;
    const peak = gnuTime ? `${Math.round(Math.max(...runs[index].map(({ peakKiB }) => peakKiB)) / 1024)} MiB` : '';
    const ratio = index === 0 ? '' : `${(figuresMs[index] / figuresMs[0]).toFixed(2)}x`;
    console.log(`  ${name.padEnd(34)}${figure.padStart(10)}${peak.padStart(10)}${ratio.padStart(9)}`);
  }
  for (const { name, needs } of contenders)
    if (!present.some((other) => other.name === name)) console.log(`  ${name}: skipped, no ${needs}`);
}
