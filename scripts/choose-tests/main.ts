// Chooses the boards of the built-in puzzles, rewrites their lists and tests, and prints what the tests catch.
//
// The faulty solvers are A*, IDA* and breadth-first searches that differ in estimate, tie-break and order of moves. Each
// has one or two mistakes, such as closing a board when it is pushed, counting the blank, a hash that collides or a short
// array. After the samples, the edge cases and a board of every depth, half of them choose among deep boards. The other
// half is held back to measure the result. One that was missed gets a board afterwards, which does not count as caught.
//
// How often a solver is wrong is measured on 2,000 uniformly random solvable boards. On 4x4 it is 1,000 boards spread
// evenly over the depths, and a run that needs more than about 400,000 steps counts as right.
//
//   node scripts/bundle.js && node scripts/choose-tests/run.js [ID...]
import { writeFileSync } from 'node:fs';
import { generateTests, openProblem } from '../../src/index.ts';
import { formatListedCase } from '../../src/sliding/inputs/board-list.ts';
import { openCases } from '../../src/sliding/inputs/cases.ts';
import { findingLines } from './measure.ts';
import { chooseFor, type Sizes } from './problem.ts';
import { type Solver, startSolver } from './solver.ts';

const SIZES: Readonly<Record<string, Sizes>> = {
  p1379: { cases: 100, members: 600 },
  'two-boards': { cases: 200, members: 300 },
  'two-boards-x': { cases: 200, members: 300 },
  acwing845: { cases: 200, members: 300 },
  'aoj-alds1-13-b': { cases: 200, members: 300 },
  poj1077: { cases: 200, members: 200 },
  hdu1043: { cases: 401, members: 200 },
  hdu3567: { cases: 402, members: 200 },
  'aoj-alds1-13-c': { cases: 150, members: 200 },
  uva10181: { cases: 152, members: 200 },
};
const HEADING = "# The boards of this problem's tests, chosen by the faulty solvers that they catch.";

async function remake(id: string, solver: Solver): Promise<void> {
  const { puzzle: rules, testsPath } = await openProblem(id);
  if (!SIZES[id] || !rules?.boardsPath) throw new Error(`${id} is not one of ${Object.keys(SIZES).join(', ')}`);
  const puzzle = await openCases(rules);
  const { cases, heldBack } = await chooseFor(puzzle, SIZES[id], solver);
  const lines = [HEADING, ...cases.map((one) => formatListedCase(one, puzzle))];
  writeFileSync(rules.boardsPath(), `${lines.join('\n')}\n`);
  const { tests, boards } = await generateTests({ problem: id, out: testsPath });
  console.log(`${id}: ${tests} tests, ${boards} boards. Of ${heldBack.length} members held back:`);
  for (const line of findingLines(heldBack)) console.log(`  ${line}`);
}

const ids = process.argv.slice(2);
const solver = await startSolver();
try {
  for (const id of ids.length > 0 ? ids : Object.keys(SIZES)) await remake(id, solver);
} finally {
  await solver.close();
}
