// Trees and graphs on the vertices 0..n-1.

import { root } from '../integers.ts';
import { Components } from '../rules/graph-rule.ts';
import { RowSet } from '../rules/row-set.ts';
import { type Dice, type Shapes, tabulate } from './dice.ts';

export interface GraphKind {
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  readonly hasLoops: boolean;
  readonly hasRepeats: boolean;
  /** Each edge must lead from a parent to its child, and so from a lower vertex to a higher until they are renamed. */
  readonly isRooted: boolean;
  /** Each edge must lead from a lower vertex to a higher one. */
  readonly isRising: boolean;
}

/** The parent of each vertex but 0, which is a lower vertex. */
const TREES: Shapes<(dice: Dice, n: number) => (vertex: number) => number> = {
  'a path': () => (vertex) => vertex - 1,
  'a star': () => () => 0,
  'a uniform tree': (dice, n) => {
    // Aldous's construction: a path that now and then starts again from an earlier vertex.
    return (vertex) => Math.min(vertex - 1, dice.below(n));
  },
  'a binary tree': () => (vertex) => (vertex - 1) >> 1,
  'a caterpillar': () => (vertex) => Math.max(0, vertex - 2 + (vertex % 2)),
  'a broom': (_, n) => (vertex) => Math.min(vertex - 1, n >> 1),
  'a shallow tree': (dice) => (vertex) => dice.below(vertex),
  'a deep tree': (dice) => (vertex) => Math.max(0, vertex - 1 - dice.below(3)),
  'a spider': (dice, n) => {
    const legs = dice.oneIn(2) ? 2 + dice.below(2) : Number(root(n, 2));
    return (vertex) => Math.max(0, vertex - legs);
  },
};

/** Offers edges until `add` says that there are enough. It may offer loops, repeats, and too few. */
type Offer = (dice: Dice, n: number, m: number, add: (from: number, to: number) => boolean) => void;

function offerEach(count: number, offer: (index: number) => boolean): void {
  for (let index = 0; index < count && offer(index); index++);
}

const offerRandom: Offer = (dice, n, m, add) => offerEach(2 * m + 8, () => add(dice.below(n), dice.below(n)));

const offerAll: Offer = (_, n, __, add) => {
  for (let high = 1; high < n; high++) for (let low = 0; low < high; low++) if (!add(low, high)) return;
};

const offerPath: Offer = (_, n, __, add) => offerEach(n - 1, (vertex) => add(vertex, vertex + 1));

const GRAPHS: Shapes<Offer> = {
  random: offerRandom,
  'a cycle': (dice, n, m, add) => {
    const length = Math.min(n, m);
    offerEach(length, (vertex) => add(vertex, (vertex + 1) % length));
    if (dice.oneIn(2)) offerEach(length, (vertex) => add((vertex + 1) % length, vertex));
  },
  'a tree': (dice, n, _, add) => {
    const parentOf = TREES[dice.shape(TREES)](dice, n);
    offerEach(n - 1, (index) => add(parentOf(index + 1), index + 1));
  },
  complete: offerAll,
  'a grid': (dice, n, m, add) => {
    const width = Math.max(2, dice.oneIn(2) ? Number(root(Math.min(n, m >> 1), 2)) : 2 + dice.below(9));
    offerEach(
      n - 1,
      (vertex) =>
        ((vertex + 1) % width === 0 || add(vertex, vertex + 1)) && (vertex + width >= n || add(vertex, vertex + width)),
    );
  },
  'separate parts': (dice, n, m, add) => {
    const size = dice.oneIn(2) ? Math.ceil(n / 2) : 2 + Number(dice.scale(n >> 1));
    offerEach(4 * m, () => {
      const from = dice.below(n);
      return add(from, Math.min(n - 1, from - (from % size) + dice.below(size)));
    });
  },
  'a path with short cuts': (dice, n, m, add) => {
    offerPath(dice, n, m, add);
    const [reach, isForward] = [2 + Number(dice.scale(Math.min(n, 64))), dice.oneIn(2)];
    offerEach(3 * m, () => {
      const low = dice.below(n);
      const high = Math.min(n - 1, low + 1 + dice.below(reach));
      return isForward ? add(low, high) : add(high, low);
    });
  },
  'no cycle': (dice, n, m, add) =>
    offerEach(4 * m, () => {
      const [a, b] = [dice.below(n), dice.below(n)];
      return a === b || add(Math.min(a, b), Math.max(a, b));
    }),
  // The number of paths doubles from layer to layer.
  layers: (dice, n, m, add) => {
    const width = Math.max(2, Math.min(n >> 1, Math.ceil(m / n) + dice.below(2)));
    offerEach(n * width, (index) => {
      const from = Math.floor(index / width);
      const to = from - (from % width) + width + (index % width);
      return to >= n || add(from, to);
    });
  },
  'a hub': (dice, n, m, add) => {
    offerEach(Math.min(n - 1, m >> 1), (index) => add(0, index + 1));
    offerEach(n - 1, (index) => (dice.oneIn(2) ? add(index + 1, 0) : add(index, index + 1)));
  },
  'a chain of cycles': (dice, n, _, add) => {
    const length = 2 + dice.below(4);
    offerEach(
      n - 1,
      (vertex) => add(vertex, vertex + 1) && ((vertex + 1) % length > 0 || add(vertex + 1, vertex + 1 - length)),
    );
  },
  bipartite: (dice, n, m, add) => {
    const left = 1 + dice.below(Math.max(1, n - 1));
    if (n > 1) offerEach(3 * m, () => add(dice.below(left), left + dice.below(n - left)));
  },
  'loops and repeats': (dice, n, m, add) => {
    const few = Math.min(n, 1 + Number(dice.scale(Math.min(m, 1000))));
    offerEach(2 * m, () => {
      const from = dice.below(few);
      return add(from, dice.oneIn(3) ? from : (from + 1) % n);
    });
  },
};

export interface Edges {
  readonly from: number[];
  readonly to: number[];
  readonly shape: string;
}

/** Exactly `m` edges, or undefined if no such graph exists. */
export function makeGraph(dice: Dice, n: number, m: number, kind: GraphKind): Edges | undefined {
  const isForest = kind.acyclic && !kind.directed;
  if ((isForest && m > Math.max(0, n - 1)) || (kind.connected && m < n - 1) || (m > 0 && n < 1)) return undefined;
  const edges = isForest ? makeForest(dice, n, m) : makeEdges(dice, n, m, kind);
  return edges && disguised(dice, n, edges, kind);
}

function makeForest(dice: Dice, n: number, m: number): Edges {
  const shape = dice.shape(TREES);
  const used = Math.min(n, 2 * m + 1);
  const children = tabulate(Math.max(0, used - 1), (index) => index + 1);
  const to = m < children.length ? dice.shuffle(children).slice(0, m) : children;
  return { from: to.map(TREES[shape](dice, used)), to, shape };
}

function makeEdges(dice: Dice, n: number, m: number, kind: GraphKind): Edges | undefined {
  const [from, to] = [new Array<number>(m), new Array<number>(m)];
  const isOneWay = !kind.directed || kind.acyclic || kind.isRising;
  const seen = kind.hasRepeats ? undefined : new RowSet([from, to], m);
  let count = 0;
  let parts: Components | undefined = kind.connected ? new Components(n) : undefined;
  let missingJoins = parts ? n - 1 : 0;
  const add = (a: number, b: number): boolean => {
    if (count >= m) return false;
    if (a === b && !kind.hasLoops) return true;
    // The last places are kept for the edges that connect the graph.
    if (parts?.join(a, b)) missingJoins--;
    else if (count + missingJoins >= m) return true;
    from[count] = isOneWay && b < a ? b : a;
    to[count] = isOneWay && b < a ? a : b;
    if (!seen || seen.add(count)) count++;
    return count < m;
  };
  let offersLeft = 6 * m + 64;
  const shape = dice.shape(GRAPHS);
  GRAPHS[shape](dice, n, m, (a, b) => offersLeft-- > 0 && add(a, b));
  if (missingJoins > 0) GRAPHS['a tree'](dice, n, m, add);
  parts = undefined;
  // Repeating its own edges keeps a shape's character, where random ones would blur it.
  const own = count;
  if (kind.hasRepeats && own > 0 && dice.oneIn(2)) offerEach(m, (index) => add(from[index % own], to[index % own]));
  if (count < m) offerRandom(dice, n, m, add);
  if (count < m) offerAll(dice, n, m, (a, b) => add(a, b) && add(b, a));
  if (count < m && kind.hasLoops) offerEach(n, (vertex) => add(vertex, vertex));
  if (count > 0 && kind.hasRepeats) offerEach(m, (index) => add(from[index], to[index]));
  return count === m ? { from, to, shape } : undefined;
}

/** Renames the vertices, reorders the edges and turns them round, each only now and then. */
function disguised(dice: Dice, n: number, edges: Edges, kind: GraphKind): Edges {
  const { from, to } = edges;
  const naming = kind.isRising && kind.isRooted ? 0 : dice.below(5);
  const labels = naming > 2 && n <= 8 * from.length + 64 ? dice.shuffle(tabulate(n, (vertex) => vertex)) : undefined;
  const turning = kind.isRooted ? 0 : dice.below(kind.directed ? 2 : 4);
  const isShuffled = dice.oneIn(2);
  for (let edge = 0; edge < from.length; edge++) {
    const a = labels ? labels[from[edge]] : naming >= 2 ? n - 1 - from[edge] : from[edge];
    const b = labels ? labels[to[edge]] : naming >= 2 ? n - 1 - to[edge] : to[edge];
    const isTurned = kind.isRising ? a > b : turning === 1 || (turning > 1 && dice.oneIn(2));
    const place = isShuffled ? dice.below(edge + 1) : edge;
    from[edge] = from[place];
    to[edge] = to[place];
    from[place] = isTurned ? b : a;
    to[place] = isTurned ? a : b;
  }
  if (!isShuffled && dice.oneIn(3)) for (const ends of [from, to]) ends.reverse();
  return edges;
}
