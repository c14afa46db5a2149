export interface Shape {
  readonly rows: number;
  readonly columns: number;
}

export interface Board extends Shape {
  /** Row by row; 0 is the blank. */
  readonly tiles: readonly number[];
}
