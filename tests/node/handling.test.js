import assert from "node:assert/strict";
import { test } from "node:test";
import { FRAME_MS, parseQuantity } from "../../web/src/input/handling-values.ts";
import { partitionSettings } from "../../web/src/storage/settings.ts";
import { Game } from "../support/storage.js";

const getLeftColumn = (game) => Math.min(...game.state().active.cells.map(([x]) => x));

test("typed durations take a point or a comma, a unit and stray spaces", () => {
  const units = { "": 1, ms: 1, f: FRAME_MS };
  const cases = { 83: 83, " 83 ms ": 83, "16,7": 17, 16.4: 16, "6F": 100, "1,5 f": 25, ".5f": 8, "7.": 7, "８３": 83 };
  for (const [text, expected] of Object.entries({ ...cases, "2 , 5\u00a0f": 42, "-3": -3 })) {
    assert.equal(parseQuantity(text, units), expected, text);
  }
  for (const text of ["", " ", ".", "ms", "fast", "1 0", "1.2.3", "1e2", "0x10", "5 s", "5 constructor"]) {
    assert.equal(parseQuantity(text, units), undefined, text);
  }
});

test("pressHeld counts the time held towards DAS, and its replay is the same game", () => {
  const listColumns = (heldMs, arr) => {
    const game = new Game({ position: { queue: "O" }, handling: { das: 200, arr } });
    game.pressHeld("left", heldMs, 0);
    const columns = [0, 49, 50, 119, 120, 200].map((time) => {
      game.advance(time);
      return getLeftColumn(game);
    });
    assert.deepEqual(Game.fromReplay(game.replay()).state(), game.state());
    // The next press has the whole DAS.
    game.release("left", 200);
    game.press("right", 200);
    game.advance(399);
    assert.equal(getLeftColumn(game), columns.at(-1) + 1);
    return columns;
  };
  assert.deepEqual(listColumns(1800, 0), [0, 0, 0, 0, 0, 0]);
  assert.deepEqual(listColumns(1800, 50), [3, 3, 2, 1, 1, 0]);
  assert.deepEqual(listColumns(80, 0), [3, 3, 3, 3, 0, 0]);
  assert.deepEqual(listColumns(0, 0), [3, 3, 3, 3, 3, 0]);
});

test("pressHeld applies a rotation only with inputBuffering hold, and never a hard drop", () => {
  const play = (inputBuffering) => {
    const game = new Game({ position: { queue: "T" }, handling: { inputBuffering } });
    for (const button of ["rotateCw", "hardDrop"]) game.pressHeld(button, 500, 0);
    return [game.state().active.rotation, game.summary().tally.pieces];
  };
  assert.deepEqual(["tap", "hold", "off"].flatMap(play), [0, 0, 1, 0, 0, 0]);
  assert.throws(() => new Game().pressHeld("left", -1, 0), /heldMs/);
});

test("invalid handling, skins and gamepad bindings are set aside", () => {
  const valid = { dasCutDelay: 17, inputBuffering: "hold", skin: "plain", gamepads: { Pad: { left: ["button0"] } } };
  assert.deepEqual(partitionSettings(valid), { valid, invalid: [] });
  const invalid = { dasCutDelay: -1, inputBuffering: "always", skin: 1, gamepads: { Pad: { left: "button0" } } };
  assert.deepEqual(partitionSettings(invalid), { valid: {}, invalid: Object.entries(invalid) });
  assert.deepEqual(partitionSettings({ gamepads: null }).valid, {});
});
