import type { Board } from '../board.ts';
import { pathThrough } from '../moves.ts';
import { isSolvable } from '../parity.ts';
import { SearchTree } from './search-tree.ts';
import { type Solution, solvedBy, UNSOLVABLE } from './solution.ts';

/** The newest layer of one side: the nodes from `first` up to, but not including, `end`. */
interface Frontier {
  first: number;
  end: number;
}

/**
 * The reference solver: breadth-first search from both ends, always a whole layer of the smaller side. Until the sides
 * meet, a new board can only touch the other side's newest layer, so the first meeting is on a shortest path.
 */
export function solveBidirectional(start: Board, goal: Board): Solution {
  if (!isSolvable(start, goal)) return UNSOLVABLE;
  const tree = SearchTree.empty(start);
  tree.addRoot(start);
  if (tree.addRoot(goal) < 0) return solvedBy('', 0);
  const forward: Frontier = { first: 0, end: 1 };
  const backward: Frontier = { first: 1, end: 2 };
  let nodesExpanded = 0;
  for (;;) {
    const goesForward = forward.end - forward.first <= backward.end - backward.first;
    const side = goesForward ? forward : backward;
    const other = goesForward ? backward : forward;
    const nextFirst = tree.size;
    for (let node = side.first; node < side.end; node++) {
      nodesExpanded++;
      for (let index = tree.expand(node) - 1; index >= 0; index--) {
        const known = ~tree.reached[index];
        if (known < other.first || known >= other.end) continue;
        const cells = [...tree.blanksToRoot(node).reverse(), ...tree.blanksToRoot(known)];
        return solvedBy(pathThrough(goesForward ? cells : cells.reverse()), nodesExpanded);
      }
    }
    side.first = nextFirst;
    side.end = tree.size;
  }
}
