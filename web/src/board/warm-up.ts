/** Does in a game's first frames what would otherwise be done for the first time at a hard drop. */
import { FIRST_DIE_TILE } from "../theme/dice-tiles";
import { Game, Look } from "../wasm";
import type { BoardMetrics } from "./effect-layers";

const FRUIT_TILES = [1, 2, 3, 4, 5, 6, 7];
const DICE_TILES = [4, 6, 8, 10].flatMap((sides, kind) =>
  Array.from({ length: sides }, (_, face) => FIRST_DIE_TILE * (kind + 1) + face + 1),
);

/** Draws the sprites, a few at each step. */
export function* drawSprites({ wellAtlas, previewAtlas }: BoardMetrics, isDice: boolean): Iterable<unknown> {
  for (const tile of isDice ? DICE_TILES : FRUIT_TILES) {
    yield wellAtlas.get(tile | Look.Ghost);
    yield [previewAtlas.get(tile), wellAtlas.get(tile | Look.Matched)];
  }
}

/** Browsers compile each wasm function at its first call. This makes those calls in a game that is not shown. */
export function* compileWasm(isDice: boolean): Iterable<unknown> {
  const game = new Game(isDice ? { mode: "dice" } : { position: { board: ["###....###"], queue: "I" } });
  yield game.tap("hardDrop", 0);
  yield game.events();
  yield game.press("softDrop", 1000);
  yield [game.tap("left", 2000), game.tap("rotateCw", 2000)];
  yield [game.replay(), game.free()];
}
