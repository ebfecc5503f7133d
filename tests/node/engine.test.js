import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { T_SPIN_DOUBLE, TWO_WAVES } from "../support/positions.js";
import { DIST } from "../support/serve.js";

const DIST_URL = pathToFileURL(`${DIST}/`);
const HOUR = 3_600_000;

/** Imports a separate copy of engine.js, which is not initialized. */
const importEngine = (name) => import(new URL(`engine.js?${name}`, DIST_URL));

const { default: init, Game } = await importEngine("shared");
await init();

function assertRoundTrip(game) {
  assert.deepEqual(Game.fromReplay(game.replay()).state(), game.state());
}

function catchError(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  assert.fail(`${call} did not throw`);
}

test("a game is played, read and replayed", () => {
  const game = new Game({ seed: "any text", level: 2, position: { ...T_SPIN_DOUBLE, queue: "tio", hold: "l" } });
  assert.deepEqual(game.state().active, {
    piece: "T",
    rotation: 1,
    cells: [
      [2, 3],
      [2, 2],
      [2, 1],
      [3, 2],
    ],
  });
  game.press("rotateCw", 120);
  game.release("rotateCw", 150);
  game.press("hardDrop", 200);
  const [lock, ...others] = game.events();
  assert.deepEqual([lock.type, lock.lines, lock.spin, lock.perfectClear, others], ["lock", 2, "full", false, []]);
  assert.deepEqual(lock.score, {
    base: 600,
    spin: 2400,
    backToBack: 0,
    perfectClear: 0,
    fruit: 0,
    streak: 0,
    total: 3000,
  });
  assert.deepEqual(game.events(), []);
  const { board, next, ...rest } = game.state();
  assert.deepEqual([board.length, board.at(-1), next.slice(0, 3)], [20, "#########.", ["T", "I", "O"]]);
  assert.deepEqual(rest, {
    over: false,
    won: false,
    endReason: null,
    time: 200,
    active: null,
    ghost: null,
    hold: "L",
    canHold: true,
    score: 3000,
    lines: 2,
    level: 2,
    backToBack: 1,
  });
  game.advance(1000);
  assert.match(game.replay(), /^[\w.-]+$/);
  assert.deepEqual(Game.fromReplay(game.replay()).state(), game.state());
});

test("Dice emits a match for each wave", () => {
  const game = new Game({ mode: "dice", difficulty: "easy", position: TWO_WAVES });
  game.steer(2, 0);
  game.tap("hardDrop", 0);
  game.advance(700);
  assert.deepEqual(
    game.events().map(({ type, wave, groups, points }) => [type, wave, groups.length, points]),
    [
      ["match", 1, 1, 24],
      ["match", 2, 1, 78],
    ],
  );
});

test("games without a seed differ, and Daily deals today's pieces", () => {
  const sequences = new Set(Array.from({ length: 20 }, () => new Game().state().next.join("")));
  assert.ok(sequences.size > 10);
  const daily = new Game({ mode: "daily" });
  assert.equal(daily.summary().date.slice(0, 4), `${new Date().getUTCFullYear()}`);
  assert.deepEqual(daily.state(), new Game({ mode: "daily", date: daily.summary().date }).state());
});

test("the same inputs give the same game at 30, 60 and 240 Hz", () => {
  const states = [30, 60, 240].map((rate) => {
    const game = new Game({ seed: "rate", level: 9 });
    const inputs = [
      [103, "press", "left"],
      [517, "release", "left"],
      [801, "press", "rotateCw"],
      [1210, "press", "softDrop"],
      [2999, "press", "right"],
    ];
    for (let now = 0; now < 9000; now += 1000 / rate) {
      while (inputs[0]?.[0] <= now) {
        const [time, method, button] = inputs.shift();
        game[method](button, time);
      }
      game.advance(now);
    }
    game.advance(9000);
    return game.state();
  });
  assert.ok(states[0].score > 0);
  assert.deepEqual(states, [states[0], states[0], states[0]]);
});

test("bad input throws an Error that names its cause, and the module keeps working", () => {
  const game = new Game({ seed: "errors" });
  const before = game.state();
  const cases = [
    [() => new Game("marathon"), /options must be an object/],
    [() => new Game({ mode: "blitz" }), /options.mode must be one of marathon .* not "blitz"/],
    [() => new Game({ level: "5" }), /level must be a whole number .* not "5" \(string\)/],
    [() => new Game({ seed: 42 }), /seed must be a string, not "42" \(number\)/],
    [() => new Game({ levle: 3 }), /a key of options must be one of .* not "levle"/],
    [() => new Game({ level: 16 }), /options.level must be a whole number from 1 to 15, not "16"/],
    [() => new Game({ level: 1.5 }), /level/],
    [() => new Game({ level: 1n }), /level/],
    [() => new Game({ seed: {} }), /seed must be a string/],
    [() => new Game({ seed: "x".repeat(1001) }), /seed's length/],
    [() => new Game({ endless: "yes" }), /endless must be true or false/],
    [() => new Game({ mode: "daily", date: "2027-02-30" }), /date must be a real day/],
    [() => new Game({ handling: { das: -1 } }), /handling.das/],
    [() => new Game({ mode: "dice", difficulty: "brutal" }), /difficulty/],
    [() => new Game({ position: { board: "#........." } }), /position.board must be an array/],
    [() => new Game({ position: { board: ["###"] } }), /position.board\[0\] must be a row of 10 cells/],
    [() => new Game({ position: { board: ["é........."] } }), /not "é"/],
    [() => new Game({ position: { queue: "TQ" } }), /position.queue .* not "Q"/],
    [() => new Game({ position: { active: { piece: "I", x: 8, y: 0 } } }), /leaves the grid/],
    [() => new Game({ mode: "dice", position: { board: ["7/6 . . . . . . . . ."] } }), /not "7\/6"/],
    [() => game.press("jump", 5), /button must be one of left .* not "jump"/],
    [() => game.press(undefined, 5), /button must be a string/],
    [() => game.press("left", Number.NaN), /time must be .* not "NaN"/],
    [() => game.release("left", -1), /time/],
    [() => game.advance("soon"), /time/],
    [() => game.advance(Number.POSITIVE_INFINITY), /time/],
    [() => game.steer(10, 0), /column/],
    [() => Game.fromReplay(7), /a replay must be a string/],
    [() => Game.fromReplay("hello"), /not a Windfall replay/],
    [() => Game.fromReplay(game.replay().slice(0, -3)), /damaged/],
    [() => Game.fromReplay(game.replay().replace("WF2", "WF3")), /newer version/],
    [() => Game.fromReplay("x".repeat(49e6)), /too large/],
  ];
  for (const [call, expected] of cases)
    assert.throws(call, (error) => error instanceof Error && expected.test(error.message), `${call}`);
  assert.deepEqual(game.state(), before);
});

test("names and replays are read as people type and paste them", () => {
  const game = new Game({ mode: " Sprint\n", seed: " orchard " });
  assert.deepEqual(game.state(), new Game({ mode: "sprint", seed: "orchard" }).state());
  game.press("HardDrop", 50);
  const pasted = ` https://example.com/play/?a=1#replay=${game.replay().replace(/.{20}/g, "$&\r\n")} `;
  assert.deepEqual(Game.fromReplay(pasted).state(), game.state());
});

test("an error has the same code, parameters and message as from JSON options", () => {
  const cases = JSON.parse(readFileSync(new URL("../support/option-errors.json", import.meta.url), "utf8"));
  for (const { options, message, error: expected } of cases) {
    const error = catchError(() => new Game(options));
    assert.deepEqual([error.message, { ...error }], [message, expected]);
  }
  assert.deepEqual({ ...catchError(() => Game.fromReplay("WF7.abc")) }, { code: "replayTooNew", format: 7 });
});

test("quit() ends a game, and the replay records that", () => {
  const game = new Game({ mode: "sprint" });
  game.tap("hardDrop", 500);
  game.quit();
  const { over, won, endReason } = game.state();
  assert.deepEqual([over, won, endReason, game.summary().endReason], [true, false, "quit", "quit"]);
  assertRoundTrip(game);
});

test("summary() describes the rules", () => {
  const describe = (options) => {
    const { family, hasCountdown, lineGoal, timeLimit, rankedBy, ranked } = new Game(options).summary();
    return [family, hasCountdown, lineGoal, timeLimit, rankedBy, ranked];
  };
  assert.deepEqual(describe({ mode: "sprint" }), ["fruit", true, 40, null, "time", true]);
  assert.deepEqual(describe({ endless: true }), ["fruit", false, null, null, "score", true]);
  assert.deepEqual(describe({ mode: "zen" }), ["fruit", false, null, null, "lines", true]);
  assert.deepEqual(describe({ mode: "dice" }), ["dice", false, null, null, "score", true]);
  assert.deepEqual(describe({ mode: "modern" }), ["fruit", false, null, null, null, false]);
  const rules = { timeLimit: 5000, hasCountdown: true, rankedBy: "lines" };
  assert.deepEqual(describe({ mode: "custom", rules }), ["fruit", true, null, 5000, "lines", false]);
});

test("setHandling keeps the settings that it is not given", () => {
  const game = new Game({ position: { queue: "O" }, handling: { das: 50, arr: 0 } });
  game.setHandling({ softDrop: 5 });
  game.press("left", 0);
  game.advance(50);
  assert.equal(Math.min(...game.state().active.cells.map(([x]) => x)), 0);
});

test("hours of soft drop, and 900,000 handling changes, round-trip", () => {
  const zen = new Game({ mode: "zen" });
  zen.press("softDrop", 0);
  zen.advance(10 * HOUR);
  const changed = new Game();
  for (let index = 0; index < 900_000; index++) {
    changed.setHandling({ das: 100 + (index % 2), arr: index % 3, softDrop: 10 + (index % 5) });
  }
  for (const game of [zen, changed]) {
    assert.equal(game.state().over, false);
    assertRoundTrip(game);
  }
});

test("a replay with inputs after its end can be written again", () => {
  const game = Game.fromReplay("WF1.ARAU4CEAoAAAAAAAAABNjGsTWJrE1iaxNYmsTWJrE1iaxWQgAB96n_Y");
  game.advance(0);
  assertRoundTrip(game);
});

test("calls on a freed game, and options that throw, do not affect other games", () => {
  const [freed, other] = [new Game(), new Game({ seed: "other" })];
  const expected = other.state();
  freed.free();
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (let count = 0; count < 30_000; count++) {
    freed.free();
    assert.equal(catchError(() => freed.state()).code, "gameFreed");
    assert.equal(catchError(() => other.setHandling(proxy)).code, "wrongType");
  }
  assert.deepEqual([other.state(), new Game({ seed: "other" }).state()], [expected, expected]);
});

test("creating a game before init() names the cause", async () => {
  const engine = await importEngine("uninitialized");
  assert.throws(() => new engine.Game(), { code: "notInitialized", message: /await init\(\)/ });
  assert.throws(() => engine.Game.fromReplay(new Game().replay()), { code: "notInitialized" });
});

test("init() takes a URL or bytes, can be retried, and loads once", async () => {
  const name = readdirSync(new URL("assets", DIST_URL)).find((name) => /^windfall-[\w-]{8}\.wasm$/.test(name));
  const url = new URL(`assets/${name}`, DIST_URL);
  const bytes = readFileSync(url);
  const sources = [url, url.href, `data:application/wasm;base64,${bytes.toString("base64")}`, bytes];
  for (const [index, source] of sources.entries()) {
    const engine = await importEngine(index);
    await assert.rejects(engine.default(new URL("missing.wasm", DIST_URL)), /missing.wasm/);
    const [first, second] = [engine.default(source), engine.default(source)];
    await first;
    const game = new engine.Game({ seed: "init" });
    await second;
    assert.deepEqual(game.state(), new Game({ seed: "init" }).state());
  }
});
