import type { Shape } from './board.ts';
import { FACTORIALS, rankAfterSwap } from './cantor.ts';

/**
 * The depth of every board of one shape, by breadth-first search from the goal whose tiles are in ascending order.
 * It checks the solvers, so it shares no search or move code with them, and moves on ranks rather than on boards.
 *
 * A board's index is `blank * orders + rank`, with the Cantor rank of its tiles read without the blank. A sideways move
 * keeps that order; a vertical move carries one tile past the `columns - 1` tiles that lie between its two cells.
 */
export class DepthTable {
  /** How many ways there are to order the tiles. */
  readonly orders: number;
  /** The indexes of the boards at each depth, in no particular order. */
  readonly layers: Int32Array[] = [];
  readonly #columns: number;
  readonly #cells: number;
  /** By index; -1 where the goal cannot be reached. */
  readonly depths: Int8Array;

  constructor({ rows, columns }: Shape, goalBlank: number) {
    this.#columns = columns;
    this.#cells = rows * columns;
    this.orders = FACTORIALS[this.#cells - 1];
    this.depths = new Int8Array(FACTORIALS[this.#cells]).fill(-1);
    const queue = new Int32Array(this.depths.length);
    queue[0] = goalBlank * this.orders;
    this.depths[queue[0]] = 0;
    for (let from = 0, to = 1; from < to; ) {
      this.layers.push(queue.subarray(from, to));
      let end = to;
      for (; from < to; from++) end = this.#enqueueNeighbours(queue[from], this.layers.length, queue, end);
      to = end;
    }
  }

  /** The index after the blank travels down, left, right or up (0 to 3), or -1 at the edge. */
  neighbour(index: number, direction: number): number {
    const columns = this.#columns;
    const blank = (index / this.orders) | 0;
    if (direction === 1) return blank % columns > 0 ? index - this.orders : -1;
    if (direction === 2) return blank % columns < columns - 1 ? index + this.orders : -1;
    const tilesAfterBlank = this.#cells - 1 - blank;
    let rank = index - blank * this.orders;
    if (direction === 0) {
      if (tilesAfterBlank < columns) return -1;
      for (let swap = columns; swap > 1; swap--) rank = rankAfterSwap(rank, tilesAfterBlank - swap);
      return (blank + columns) * this.orders + rank;
    }
    if (blank < columns) return -1;
    for (let swap = columns; swap > 1; swap--) rank = rankAfterSwap(rank, tilesAfterBlank + swap - 2);
    return (blank - columns) * this.orders + rank;
  }

  #enqueueNeighbours(index: number, depth: number, queue: Int32Array, length: number): number {
    let end = length;
    for (let direction = 0; direction < 4; direction++) {
      const next = this.neighbour(index, direction);
      if (next >= 0 && this.depths[next] < 0) {
        this.depths[next] = depth;
        queue[end++] = next;
      }
    }
    return end;
  }
}
