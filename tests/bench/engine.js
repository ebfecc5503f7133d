// Game calls from JavaScript, and writing and loading replays of three lengths.
import assert from "node:assert/strict";
import init, { Game } from "../../dist/engine.js";
import { generateSampleGames, median, roundFigure } from "./measure.js";

await init();
const samples = generateSampleGames();

function measureMilliseconds(work) {
  const begun = performance.now();
  work();
  return performance.now() - begun;
}

function measureMicroseconds(count, call) {
  const run = () => {
    for (let index = 0; index < count; index++) call(index);
  };
  return roundFigure((median([1, 2, 3, 4, 5].map(() => measureMilliseconds(run))) * 1000) / count);
}

const calls = {};
for (const [name, options] of [
  ["marathon", { mode: "zen" }],
  ["dice", { mode: "dice", difficulty: "zen" }],
]) {
  const [midGame, endless] = [Game.fromReplay(samples[name]), new Game({ ...options, seed: "calls" })];
  const buttons = ["left", "rotateCw", "right", "right", "hardDrop", "left", "left", "left", "hardDrop"];
  let time = 0;
  calls[name === "dice" ? "Dice, µs" : "Fruit, µs"] = {
    "new Game": measureMicroseconds(2000, () => new Game(options).free()),
    "press and release": measureMicroseconds(20_000, (index) => {
      time += 120;
      endless.press(buttons[index % buttons.length], time);
      endless.release(buttons[index % buttons.length], time + 50);
    }),
    "advance 16 ms": measureMicroseconds(20_000, () => {
      time += 16;
      endless.advance(time);
    }),
    state: measureMicroseconds(2000, () => midGame.state()),
  };
  assert.ok(!endless.state().over && endless.summary().tally.pieces > 10_000);
}
console.table(calls);

const replays = {};
for (const name of ["sprint", "hour", "tenHours"]) {
  const game = Game.fromReplay(samples[name]);
  assert.equal(game.replay(), samples[name]);
  replays[name] = {
    characters: samples[name].length,
    "replay(), ms": roundFigure(measureMicroseconds(1, () => game.replay()) / 1000),
    "fromReplay, ms": roundFigure(measureMicroseconds(1, () => Game.fromReplay(samples[name]).free()) / 1000),
  };
}
console.table(replays);
