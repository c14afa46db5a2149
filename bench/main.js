// Usage: npm run bench -- [row...] [--korf FILE]. docs/performance.md has the method and the current figures.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { rows as calls } from './rows/calls.js';
import { rows as contest } from './rows/contest.js';
import { rows as editing } from './rows/editing.js';
import { rows as formats } from './rows/formats.js';
import { rows as judging } from './rows/judging.js';
import { rows as scale } from './rows/scale.js';
import { rows as searching } from './rows/searching.js';
import { rows as soak } from './rows/soak.js';
import { rows as solving } from './rows/solving.js';
import { resetFolder } from './workspace.js';

const groups = [editing, formats, contest, judging, searching, solving, scale, calls, soak];
const rows = Object.assign({}, ...groups);
const { values, positionals } = parseArgs({ allowPositionals: true, options: { korf: { type: 'string' } } });
const unknown = positionals.find((name) => !Object.hasOwn(rows, name));
if (unknown) {
  console.error(`There is no row "${unknown}". The rows are: ${Object.keys(rows).join(', ')}.`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node.js ${process.versions.node}`);
console.log("Columns: median time, peak memory of the largest process, and the time over the first line's.");
for (const name of positionals.length > 0 ? positionals : Object.keys(rows)) {
  resetFolder();
  await rows[name](values);
}
