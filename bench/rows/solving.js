import { readFileSync } from 'node:fs';
import { formatBoard, oracleFor, parseBoard } from '../../dist/lib/index.js';
import { library, race } from '../race.js';
import { write } from '../workspace.js';

function batch(name, boards, lengths, args) {
  write('boards', `${boards.join('\n')}\n`);
  return { name, command: `tilejudge solve ${args} <boards`, expect: (output) => output === lengths.join('\n') };
}

export const rows = {
  oracle() {
    const table = library("oracleFor(tilejudge.parseBoard('123804765')).distance(tilejudge.parseBoard('283104765'))");
    race("Build the oracle's table, cold", [table], { rounds: 9, target: '40 ms' });
  },

  reference() {
    const oracle = oracleFor(parseBoard('123804765'));
    const [boards, depths] = [[], []];
    for (let depth = 0; depth <= oracle.maxDepth; depth++) {
      for (let index = 0; index < oracle.countAtDepth(depth); index++) {
        boards.push(formatBoard(oracle.boardAt(depth, index)));
        depths.push(depth);
      }
    }
    const contenders = [batch('tilejudge solve', boards, depths, '--algorithm bidirectional')];
    race('The reference solver on all 181,440 boards', contenders, { warmUp: false, target: '5 s on two cores' });
  },

  korf({ korf }) {
    if (!korf)
      return console.log("\nKorf's 100: skipped; give --korf FILE, with lines of id, tiles and length between tabs");
    const fields = readFileSync(korf, 'utf8')
      .split('\n')
      .filter((line) => /^\d/.test(line))
      .map((line) => line.trim().split('\t'));
    const goal = Array.from({ length: 16 }, (_, tile) => tile).join(' ');
    const cached = batch(
      'tables cached',
      fields.map((field) => field[1]),
      fields.map((field) => field[2]),
      `--goal '${goal}'`,
    );
    const uncached = {
      ...cached,
      name: 'no cache',
      before: 'rm -rf fresh',
      command: `TILEJUDGE_CACHE_DIR=fresh ${cached.command}`,
    };
    race("Korf's 100 15-puzzles", [cached, uncached], { target: '4 s; 25 s with no cache; under 500 MB' });
  },
};
