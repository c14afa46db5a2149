import { type Board, blankIndex, cellCount, type Shape } from '../board.ts';
import { cellAfter, MOVES } from '../moves.ts';
import { formatShape } from '../notation.ts';
import { SearchLimitError } from './solution.ts';

/** A board is packed into two 32-bit words, four bits a cell. */
const MAX_CELLS = 16;
/** More than any shape of up to 10 cells has solvable boards. A full tree takes 128 MiB. */
const MAX_NODES = 1 << 22;
/** Enough for every bidirectional search on 3x3, and small enough to stay in the processor's cache. */
const INITIAL_NODES = 1 << 15;
const SLOTS_PER_NODE = 4;

// The fields of a node.
const LOW = 0;
const HIGH = 1;
const PARENT = 2;
/** The blank's cell, and above its four bits the cell that it came from. */
const BLANKS = 3;
const NODE_FIELDS = 4;

/** For each cell, at `4 * cell`, the cells next to it. -1 fills the rest. */
export function neighbourTable(shape: Shape): Int8Array {
  const table = new Int8Array(4 * cellCount(shape)).fill(-1);
  for (let cell = 0; cell < cellCount(shape); cell++) {
    table.set(
      MOVES.flatMap((move) => cellAfter(cell, move, shape) ?? []),
      4 * cell,
    );
  }
  return table;
}

/** The boards that a search has met, numbered in that order, each with its parent; a hash set finds the repeats. */
export class SearchTree {
  size = 0;
  /** What the latest `expand` reached. A new node is given as its number, and a known one as `~number`. */
  readonly reached = new Int32Array(4);
  #nodes = new Int32Array(INITIAL_NODES * NODE_FIELDS);
  /** Open addressing. A slot holds `#base + node`, so raising `#base` empties the set with no writes. */
  #slots = new Int32Array(INITIAL_NODES * SLOTS_PER_NODE);
  #base = 1;
  readonly #neighbours: Int8Array;

  static #latest: { shape: string; tree: SearchTree } | undefined;

  /** An empty tree. It reuses the memory of the one before, since allocating costs more than a small search. */
  static empty(shape: Shape): SearchTree {
    const name = formatShape(shape);
    if (cellCount(shape) > MAX_CELLS) {
      throw new SearchLimitError(`this algorithm holds boards of up to ${MAX_CELLS} cells, not ${name}`);
    }
    const tree = SearchTree.#latest?.shape === name ? SearchTree.#latest.tree : undefined;
    if (tree && tree.size < INITIAL_NODES / 2 + INITIAL_NODES / 4 && tree.#base < 1 << 29) {
      tree.#base += tree.size;
      tree.size = 0;
      return tree;
    }
    SearchTree.#latest = { shape: name, tree: new SearchTree(shape) };
    return SearchTree.#latest.tree;
  }

  private constructor(shape: Shape) {
    this.#neighbours = neighbourTable(shape);
  }

  /** Adds a board that has no parent. Returns as `reached` does. */
  addRoot(board: Board): number {
    const words = [0, 0];
    for (let cell = 0; cell < board.tiles.length; cell++) words[cell >> 3] |= board.tiles[cell] << (4 * (cell & 7));
    return this.#add(words[0], words[1], -1, blankIndex(board) * 0x11);
  }

  /** Makes every move but the one that undoes the last, and returns how many entries of `reached` it filled. */
  expand(node: number): number {
    if ((this.size + 4) * NODE_FIELDS > this.#nodes.length) this.#grow();
    const low = this.#nodes[node * NODE_FIELDS + LOW];
    const high = this.#nodes[node * NODE_FIELDS + HIGH];
    const blanks = this.#nodes[node * NODE_FIELDS + BLANKS];
    const blank = blanks & 15;
    const blankInHigh = -(blank >> 3);
    let count = 0;
    for (let entry = 4 * blank; entry < 4 * blank + 4; entry++) {
      const cell = this.#neighbours[entry];
      if (cell < 0) break;
      if (cell === blanks >> 4) continue;
      // Masks choose the word, as a branch would be mispredicted. Shift counts wrap at 32.
      const cellInHigh = -(cell >> 3);
      const tile = (((low & ~cellInHigh) | (high & cellInHigh)) >>> (4 * cell)) & 15;
      const lifted = tile << (4 * cell);
      const placed = tile << (4 * blank);
      const nextLow = low ^ (lifted & ~cellInHigh) ^ (placed & ~blankInHigh);
      const nextHigh = high ^ (lifted & cellInHigh) ^ (placed & blankInHigh);
      this.reached[count++] = this.#add(nextLow, nextHigh, node, cell | (blank << 4));
    }
    return count;
  }

  /** The blank's cell at this node, at its parent, and so on up to the root. */
  blanksToRoot(node: number): number[] {
    const cells: number[] = [];
    for (let at = node; at >= 0; at = this.#nodes[at * NODE_FIELDS + PARENT]) {
      cells.push(this.#nodes[at * NODE_FIELDS + BLANKS] & 15);
    }
    return cells;
  }

  #add(low: number, high: number, parent: number, blanks: number): number {
    const nodes = this.#nodes;
    const slots = this.#slots;
    const hash = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1);
    let slot = hash >>> (Math.clz32(slots.length) + 1);
    for (let known = slots[slot] - this.#base; known >= 0; known = slots[slot] - this.#base) {
      if (nodes[known * NODE_FIELDS + LOW] === low && nodes[known * NODE_FIELDS + HIGH] === high) return ~known;
      slot = (slot + 1) & (slots.length - 1);
    }
    const node = this.size++;
    slots[slot] = this.#base + node;
    nodes[node * NODE_FIELDS + LOW] = low;
    nodes[node * NODE_FIELDS + HIGH] = high;
    nodes[node * NODE_FIELDS + PARENT] = parent;
    nodes[node * NODE_FIELDS + BLANKS] = blanks;
    return node;
  }

  #grow(): void {
    const old = this.#nodes;
    if (old.length >= MAX_NODES * NODE_FIELDS) {
      throw new SearchLimitError(`this algorithm would need to hold more than ${MAX_NODES} boards`);
    }
    const end = this.size * NODE_FIELDS;
    this.#nodes = new Int32Array(2 * old.length);
    this.#slots = new Int32Array(2 * this.#slots.length);
    this.size = 0;
    for (let at = 0; at < end; at += NODE_FIELDS) {
      this.#add(old[at + LOW], old[at + HIGH], old[at + PARENT], old[at + BLANKS]);
    }
  }
}
