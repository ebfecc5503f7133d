/** Pieces and boards as small static canvases. */
import { drawStaticCanvas } from "../ui/canvas";
import { h } from "../ui/dom";
import { Game, type Piece } from "../wasm";
import { COLUMN_COUNT, CoordinateConverter } from "./coordinates";
import { Frame } from "./frame";
import { PiecePreview } from "./piece-preview";
import type { SpriteAtlas } from "./sprite-atlas";

export function createPieceThumbnail(atlas: SpriteAtlas, piece: Piece): HTMLElement {
  const preview = new PiecePreview(0, 1);
  preview.resize(atlas, false);
  preview.draw(Frame.takeFrom(new Game({ position: { hold: piece } })));
  return preview.canvas;
}

interface BoardRegion {
  columnCount: number;
  rowCount: number;
  /** The `Look` bits of the sprites to leave out. */
  hiddenLooks: number;
}

/** Draws the lower left corner of `frame`. */
export function createBoardThumbnail(atlas: SpriteAtlas, frame: Frame, region: BoardRegion): HTMLElement {
  const { columnCount, rowCount, hiddenLooks } = region;
  const converter = new CoordinateConverter(atlas.size, rowCount);
  const canvas = h("canvas", { width: atlas.size * columnCount, height: atlas.size * rowCount, "aria-hidden": true });
  return drawStaticCanvas(canvas, (context) => {
    for (let y = 0; y < rowCount; y++) {
      for (let x = 0; x < columnCount; x++) {
        const sprite = frame.get(y * COLUMN_COUNT + x);
        if (sprite && !(sprite & hiddenLooks)) context.drawImage(atlas.get(sprite), ...converter.toScreen(x, y));
      }
    }
  });
}
