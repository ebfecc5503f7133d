export const COLUMN_COUNT = 10;
/** Rows below the rim. */
export const WELL_ROW_COUNT = 20;

export type Point = [x: number, y: number];

/** The one place where `y` is flipped: the grid runs up from the floor, and the screen runs down. */
export class CoordinateConverter {
  /** `cellSize` is in screen units; `rowCount` includes the buffer above the rim. */
  constructor(
    readonly cellSize: number,
    readonly rowCount: number,
  ) {}

  /** The top left corner of a cell, from the top left of the drawing. */
  toScreen(x: number, y: number): Point {
    if (!this.#contains(x, y)) throw new RangeError(`(${x}, ${y}) is not a drawn cell`);
    return [x * this.cellSize, (this.rowCount - 1 - y) * this.cellSize];
  }

  /** The cell under a point, or `undefined` outside the drawing. */
  toGrid(left: number, top: number): Point | undefined {
    const [x, y] = [Math.floor(left / this.cellSize), this.rowCount - 1 - Math.floor(top / this.cellSize)];
    return this.#contains(x, y) ? [x, y] : undefined;
  }

  #contains(x: number, y: number): boolean {
    return x >= 0 && x < COLUMN_COUNT && y >= 0 && y < this.rowCount;
  }
}
