import { getContext2D } from "../ui/canvas";
import { h } from "../ui/dom";
import { Look } from "../wasm";
import { COLUMN_COUNT, CoordinateConverter, type Point, WELL_ROW_COUNT } from "./coordinates";
import type { Frame } from "./frame";
import type { SpriteAtlas } from "./sprite-atlas";

const NOT_DRAWN = 0xffffffff;

interface WellOptions {
  ghost: boolean;
  grid: boolean;
}

/** The canvas of the well. It redraws only the cells whose sprite changed. */
export class WellCanvas {
  readonly canvas = h("canvas", { class: "cells", role: "img" });
  readonly #context = getContext2D(this.canvas, true);
  #drawnSprites = new Uint32Array();
  #converter = new CoordinateConverter(1, 0);
  #frame: Frame | undefined;
  #atlas: SpriteAtlas | undefined;
  #options: WellOptions = { ghost: true, grid: true };

  constructor(label: string) {
    this.canvas.ariaLabel = label;
    this.canvas.addEventListener("contextrestored", () => {
      this.#drawnSprites.fill(NOT_DRAWN);
      if (this.#frame) this.draw(this.#frame);
    });
  }

  resize(atlas: SpriteAtlas, rowCount: number, options: WellOptions): void {
    [this.#atlas, this.#options] = [atlas, options];
    this.#converter = new CoordinateConverter(atlas.size, rowCount);
    this.#drawnSprites = new Uint32Array(rowCount * COLUMN_COUNT).fill(NOT_DRAWN);
    this.canvas.width = atlas.size * COLUMN_COUNT;
    this.canvas.height = atlas.size * rowCount;
  }

  draw(frame: Frame): void {
    const [atlas, context, drawnSprites] = [this.#atlas, this.#context, this.#drawnSprites];
    if (!atlas) return;
    this.#frame = frame;
    const [{ size }, { data }] = [atlas, frame];
    for (let index = 0; index < drawnSprites.length; index++) {
      const sprite = data[index] as number;
      if (sprite === drawnSprites[index]) continue;
      drawnSprites[index] = sprite;
      const [x, y] = [index % COLUMN_COUNT, Math.floor(index / COLUMN_COUNT)];
      const [left, top] = this.#converter.toScreen(x, y);
      context.clearRect(left, top, size, size);
      if (sprite && (this.#options.ghost || !(sprite & Look.Ghost))) context.drawImage(atlas.get(sprite), left, top);
      else if (this.#options.grid && y < WELL_ROW_COUNT) {
        // Grey is visible on a light well too.
        context.fillStyle = atlas.isHighContrast ? "#ffffff24" : "#80808013";
        const gap = Math.ceil(size / 32);
        context.fillRect(left + gap, top + gap, size - gap * 2, size - gap * 2);
      }
    }
  }

  /** The cell under a pointer, or `undefined` outside the well. */
  getCellAt({ clientX, clientY }: { clientX: number; clientY: number }): Point | undefined {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    return new CoordinateConverter(width / COLUMN_COUNT, this.#converter.rowCount).toGrid(
      clientX - left,
      clientY - top,
    );
  }
}
