import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { judge } from '../../dist/lib/index.js';
import { compile, folder, write } from '../workspace.js';

const ROUNDS = 20;
/** How often each mood of moody.c comes in a round, and the verdict that it must get. */
const MOODS = [
  ['behaves', 3712, 'AC'],
  ['chatters', 250, 'AC'],
  ['litters', 250, 'AC'],
  ['orphans', 250, 'AC'],
  ['wrong', 200, 'WA'],
  ['exits', 150, 'RE'],
  ['crashes', 150, 'RE'],
  ['floods', 20, 'OLE'],
  ['hogs', 12, 'MLE'],
  ['spins', 4, 'TLE'],
  ['sleeps', 1, 'TLE'],
  ['multiplies', 1, 'RE'],
];

function childCount() {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ')[1] === String(process.pid);
    } catch {
      return false;
    }
  }).length;
}

export const rows = {
  async soak() {
    compile('moody', 'bench/programs/moody.c');
    const runs = MOODS.flatMap(([mood, count, verdict]) => Array(count).fill({ mood, verdict }));
    // A step that shares no factor with the count spreads the moods over the round.
    const mixed = runs.map((_, index) => runs[(index * 1931) % runs.length]);
    for (const [index, { mood }] of mixed.entries()) {
      write(`soak/${index}.in`, `${mood}\n`);
      write(`soak/${index}.out`, '4\n');
    }
    setFlagsFromString('--expose-gc');
    const collectGarbage = runInNewContext('gc');
    const limits = { timeMs: 300, memoryKiB: 48 * 1024, outputBytes: 2 ** 20 };
    console.log(`\nSoak: ${ROUNDS * runs.length} runs of good and misbehaving programs, in one process`);
    let wrongCount = 0;
    for (let round = 1; round <= ROUNDS; round++) {
      const { submissions } = await judge({ programs: [join(folder, 'moody')], tests: join(folder, 'soak'), limits });
      const results = submissions[0].tests;
      wrongCount += mixed.filter(({ verdict }, index) => results[index]?.verdict !== verdict).length;
      collectGarbage();
      if (round > 2 && round % 5 !== 0) continue;
      const { heapUsed, rss } = process.memoryUsage();
      const memory = `heap ${(heapUsed / 2 ** 20).toFixed(1)} MiB, resident ${Math.round(rss / 2 ** 20)} MiB`;
      const held = `${readdirSync('/proc/self/fd').length} descriptors, ${childCount()} processes`;
      console.log(
        `  ${String(round * runs.length).padStart(6)} runs: ${wrongCount} wrong verdicts, ${memory}, ${held}`,
      );
    }
    if (wrongCount > 0) process.exitCode = 1;
  },
};
