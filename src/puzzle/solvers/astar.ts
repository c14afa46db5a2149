import { type Board, blankIndex } from '../board.ts';
import { manhattan, type TileCosts } from '../heuristics/tile-costs.ts';
import { neighboursByCell, pathThrough } from '../moves.ts';
import { isSolvable } from '../parity.ts';
import { emptySearchTree } from './search-tree.ts';
import { type Solution, solvedBy, UNSOLVABLE } from './solution.ts';

/**
 * A*, with one stack of waiting moves for each value of depth plus estimate. A board enters the tree when it is taken
 * from a stack, never when it is pushed. A move changes the estimate by at most one, so by then its depth is the least.
 */
export function solveAStar(start: Board, goal: Board, costs: TileCosts = manhattan(goal)): Solution {
  if (!isSolvable(start, goal)) return UNSOLVABLE;
  const neighbours = neighboursByCell(start);
  const tree = emptySearchTree(start);
  tree.addRoot(start);
  // A waiting move is `parent << 4 | cell`, followed by the estimate that it leads to.
  const stacks: number[][] = [];
  let estimate = costs.begin(Uint8Array.from(start.tiles));
  let total = estimate;
  let blank = blankIndex(start);
  while (estimate > 0) {
    const node = tree.size() - 1;
    const depth = total - estimate;
    for (const cell of neighbours[blank]) {
      const next = costs.after(estimate, tree.tileAt(node, cell), cell, blank);
      stacks[depth + 1 + next] ??= [];
      stacks[depth + 1 + next].push((node << 4) | cell, next);
    }
    for (let isNew = false; !isNew; ) {
      while (!stacks[total]?.length) total++;
      estimate = stacks[total].pop() as number;
      const move = stacks[total].pop() as number;
      blank = move & 15;
      isNew = tree.addChild(move >> 4, blank);
    }
  }
  return solvedBy(pathThrough(tree.blanksToRoot(tree.size() - 1).reverse()), tree.size() - 1);
}
