// The real room server, a faulty TCP proxy in front of it, and players whose moves are planned with engine.js.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { getState, pressKeys } from "./browser.js";
import { DIST } from "./serve.js";

const SERVER =
  process.env.WINDFALL_SERVER ?? fileURLToPath(new URL("../../target/debug/windfall-server", import.meta.url));
const { default: init, Game } = await import(pathToFileURL(`${DIST}/engine.js`));
await init();

/** Starts a server that is killed when the test `t` ends. */
export const startRoomServer = (t, ...options) => startServer(t, SERVER, DIST, ...options);

export async function startServer(t, program, assets, ...options) {
  const flags = ["--assets", assets, ...(options.includes("--listen") ? [] : ["--listen", "127.0.0.1:0"]), ...options];
  const child = spawn(program, flags, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill("SIGKILL"));
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  return { url: /http\S+/.exec(line)[0], child };
}

export const waitUntil = (page, check, value) => page.waitForFunction(check, value, { polling: 50 });

export async function joinRoom(fixture, url, name, options = {}) {
  const page = await fixture.open({
    url,
    before: `localStorage["windfall:v1:name"] ??= ${JSON.stringify(name)}`,
    ...options,
  });
  await waitUntil(page, () => game.players.length);
  return page;
}

/** `begin` makes the host start a round. This waits until it has counted down for all. */
export async function startRound(pages, begin = () => pages[0].evaluate(() => game.start())) {
  const addListener = () => {
    window.hasStarted = false;
    game.addEventListener("windfall-start", () => Object.assign(window, { hasStarted: true }), { once: true });
  };
  await Promise.all(pages.map((page) => page.evaluate(addListener)));
  await begin();
  await Promise.all(pages.map((page) => waitUntil(page, () => hasStarted && game.state.time > 0)));
}

export async function loseRound(page) {
  while (!(await getState(page)).over) await pressKeys(page, "Space");
}

/** A TCP proxy to the server at `url`, which delays each direction by `latencyMs` plus up to as much again. */
export async function startProxy(t, url, latencyMs = 0) {
  const sockets = new Set();
  let isRefusing = false;
  let stall = Promise.resolve();
  let endStall = () => {};
  const forward = (source, target) => {
    let queue = Promise.resolve();
    const enqueue = (action) => {
      const delay = setTimeout(latencyMs * (1 + Math.random()));
      queue = queue
        .then(() => delay)
        .then(() => stall)
        .then(action);
    };
    sockets.add(source);
    source.on("data", (bytes) => enqueue(() => target.write(bytes)));
    source.on("close", () => enqueue(() => target.end()));
    source.on("error", () => {});
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (isRefusing) return client.destroy();
    const upstream = connect({ host: "127.0.0.1", port: new URL(url).port, noDelay: true });
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Buffers all bytes until `restore`. */
    stall() {
      stall = new Promise((resolve) => {
        endStall = resolve;
      });
    },
    /** Drops every connection, and refuses new ones until `restore`. */
    disconnect() {
      isRefusing = true;
      for (const socket of sockets) socket.destroy();
    },
    restore() {
      isRefusing = false;
      endStall();
    },
  };
  t.after(() => {
    proxy.disconnect();
    server.close();
  });
  return proxy;
}

export const waitForText = (page, text) => page.locator(".card, .notice, .watcher").getByText(text).first().waitFor();

export function getReplayState(replay) {
  const game = Game.fromReplay(replay);
  const finalState = game.state();
  game.free();
  return finalState;
}

const KEYS = {
  hold: "KeyC",
  rotateCw: "KeyX",
  rotateCcw: "KeyZ",
  rotate180: "KeyA",
  left: "ArrowLeft",
  right: "ArrowRight",
  hardDrop: "Space",
};

/** Every placement of the active piece that needs no soft drop, with its keys, board and lock. */
function* listPlacements({ board, active, hold, canHold, next }) {
  for (const swap of canHold ? [[], ["hold"]] : [[]]) {
    for (const rotation of [[], ["rotateCw"], ["rotateCcw"], ["rotate180"]]) {
      for (let dx = -5; dx <= 5; dx++) {
        const buttons = [...swap, ...rotation, ...Array(Math.abs(dx)).fill(dx < 0 ? "left" : "right"), "hardDrop"];
        const game = new Game({ mode: "classic", position: { board, hold, queue: active.piece + next.join("") } });
        for (const button of buttons) game.tap(button, 0);
        yield { keys: buttons.map((button) => KEYS[button]), board: game.state().board, lock: game.events()[0] };
        game.free();
      }
    }
  }
}

/** Stacks flat beside an open right-hand column, and clears nothing but four lines. */
function computeCost({ board, lock }) {
  if (lock.lines === 4) return -1e6;
  if (lock.cells.some(([x]) => x === 9)) return 1e6;
  const columns = [...Array(9).keys()].map((x) =>
    board
      .map((row) => row[x])
      .join("")
      .replace(/^\.+/, ""),
  );
  const holes = columns.join("").split(".").length - 1;
  const bumpiness = columns.slice(1).reduce((sum, column, x) => sum + Math.abs(column.length - columns[x].length), 0);
  return 200 * holes + 3 * bumpiness + lock.cells.reduce((sum, [, y]) => sum + 2 * y, 0);
}

export const placePiece = async (page) =>
  pressKeys(page, ...[...listPlacements(await getState(page))].sort((a, b) => computeCost(a) - computeCost(b))[0].keys);

/** Plays by real keys for a four-line clear. False if the pieces did not allow one soon. */
export async function clearFour(page) {
  const { lines } = await getState(page);
  for (let pieces = 0; pieces < 24; pieces++) {
    const current = await getState(page);
    if (current.over || current.lines > lines) return current.lines === lines + 4;
    await placePiece(page);
  }
  return (await getState(page)).lines === lines + 4;
}

export const isFilledGarbageRow = (row) => row.includes("X") && !row.includes(".");

/** Puts a piece into the hole of exactly one garbage row. False if none can be reached. */
export async function fillGarbageRow(page) {
  const placement = [...listPlacements(await getState(page))].find(
    ({ board }) => board.filter(isFilledGarbageRow).length === 1,
  );
  if (placement) await pressKeys(page, ...placement.keys);
  return !!placement;
}
