import { getContext2D } from "../ui/canvas";
import { h } from "../ui/dom";
import { Slot } from "../wasm";
import { CoordinateConverter } from "./coordinates";
import type { Frame } from "./frame";
import type { SpriteAtlas } from "./sprite-atlas";

const CELLS_PER_PIECE = 5;
const MAX_PIECE_WIDTH = 4;

/** The height that a preview gives each piece, in cells. */
export const PREVIEW_SLOT_HEIGHT = 2.6;

/** A column of small pieces: the hold, or the next queue. */
export class PiecePreview {
  readonly canvas = h("canvas", { "aria-hidden": true });
  readonly #context = getContext2D(this.canvas, true);
  #drawnCells = new Uint32Array();
  #isDice = false;
  #atlas: SpriteAtlas | undefined;

  /** Shows `pieceCount` of a frame's pieces from `firstIndex`. Index 0 is the held piece. */
  constructor(
    private readonly firstIndex: number,
    private readonly pieceCount: number,
  ) {
    this.canvas.addEventListener("contextrestored", () => this.#render());
  }

  resize(atlas: SpriteAtlas, isDice: boolean): void {
    this.#atlas = atlas;
    this.#isDice = isDice;
    this.#drawnCells = new Uint32Array(this.pieceCount * CELLS_PER_PIECE);
    this.canvas.width = atlas.size * MAX_PIECE_WIDTH;
    this.canvas.height = atlas.size * Math.max(PREVIEW_SLOT_HEIGHT * this.pieceCount, isDice ? 3 : 0);
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  draw(frame: Frame): void {
    const start = Slot.Pieces + this.firstIndex * CELLS_PER_PIECE;
    if (this.#drawnCells.every((cell, index) => cell === frame.get(start + index))) return;
    this.#drawnCells.set(frame.data.subarray(start, start + this.#drawnCells.length));
    this.#render();
  }

  #render(): void {
    const atlas = this.#atlas;
    if (!atlas) return;
    this.#context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    const pieces = Array.from({ length: this.pieceCount }, (_, index) =>
      [...this.#drawnCells.subarray(index * CELLS_PER_PIECE, (index + 1) * CELLS_PER_PIECE)].filter(Boolean),
    );
    const getExtent = (cells: number[], shift: number) => Math.max(0, ...cells.map((cell) => (cell >> shift) & 15)) + 1;
    // Fruit pieces have fixed slots. Dice vary more in height, so they share the space.
    const slotHeights = pieces.map((cells) => (this.#isDice ? getExtent(cells, 12) : 2));
    const gap = (this.canvas.height / atlas.size - slotHeights.reduce((sum, height) => sum + height)) / this.pieceCount;
    let slotTop = gap / 2;
    for (const [index, cells] of pieces.entries()) {
      const [rowCount, slotHeight] = [getExtent(cells, 12), slotHeights[index] ?? 0];
      const converter = new CoordinateConverter(atlas.size, rowCount);
      const left = Math.round(((MAX_PIECE_WIDTH - getExtent(cells, 8)) * atlas.size) / 2);
      const top = Math.round((slotTop + (slotHeight - rowCount) / 2) * atlas.size);
      for (const cell of cells) {
        const [x, y] = converter.toScreen((cell >> 8) & 15, cell >> 12);
        this.#context.drawImage(atlas.get(cell & 255), left + x, top + y);
      }
      slotTop += slotHeight + gap;
    }
  }
}
