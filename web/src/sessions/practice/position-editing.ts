/** Edits of a written position. */
import { COLUMN_COUNT, type Point, WELL_ROW_COUNT } from "../../board/coordinates";
import type { Piece, Position } from "../../wasm";

export const EMPTY_CELL = ".";
/** In the order of their tile numbers. */
export const PIECES: Piece[] = ["I", "O", "T", "S", "Z", "J", "L"];

/** The queue and the hold of a position, with the active piece back at the head of the queue. */
export function getPieces({ active, queue = "", hold }: Position): Position {
  return { queue: (active && "piece" in active ? active.piece : "") + queue, hold };
}

export function getCell({ board = [] }: Position, [x, y]: Point): string {
  return board[board.length - 1 - y]?.[x] ?? EMPTY_CELL;
}

/** A copy of `position` with `letter` in each of `cells`. */
export function fillCells(position: Position, cells: Point[], letter: string): Position {
  const emptyRows = Array(WELL_ROW_COUNT).fill(EMPTY_CELL.repeat(COLUMN_COUNT));
  const rows = [...emptyRows, ...(position.board ?? [])].map((row) => [...row]);
  for (const [x, y] of cells) rows[rows.length - 1 - y]?.splice(x, 1, letter);
  const board = rows.map((row) => row.join(""));
  const topIndex = board.findIndex((row) => /[^.]/.test(row));
  return { ...getPieces(position), board: topIndex < 0 ? [] : board.slice(topIndex) };
}

/** Every cell on the line between two cells, ends included. */
export function interpolateCells([x0, y0]: Point, [x1, y1]: Point): Point[] {
  const stepCount = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  const interpolate = (from: number, to: number, step: number) => Math.round(from + ((to - from) * step) / stepCount);
  return Array.from({ length: stepCount + 1 }, (_, step) => [interpolate(x0, x1, step), interpolate(y0, y1, step)]);
}
