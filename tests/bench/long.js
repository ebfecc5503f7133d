// What grows with time: memory over an hour of play and 100 mounts, and the viewer on long replays.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, getState, launchBrowser, pressKeys, startGame, waitUntilReady } from "../support/browser.js";
import { serveDirectory } from "../support/serve.js";
import { generateSampleGames, percentile, roundFigure } from "./measure.js";

const [browser, site] = [await launchBrowser(), await serveDirectory()];

/** Lets the page's clock be pushed forward, and keeps hold of the game's wasm memory. */
function instrument() {
  const [now, instantiate] = [performance.now.bind(performance), WebAssembly.instantiateStreaming];
  window.skipped = 0;
  performance.now = () => now() + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  WebAssembly.instantiateStreaming = async (...values) => {
    const result = await instantiate(...values);
    window.memory ??= Object.values(result.instance.exports).find((value) => value instanceof WebAssembly.Memory);
    return result;
  };
}

async function open() {
  const page = await browser.newPage({ ...DESKTOP, serviceWorkers: "block" });
  await page.addInitScript(instrument);
  await page.goto(site.url);
  await waitUntilReady(page);
  return page;
}

async function measureMemory(page) {
  const session = await page.context().newCDPSession(page);
  await sleep(2500);
  for (let passes = 0; passes < 3; passes++) await session.send("HeapProfiler.collectGarbage");
  const [{ usedSize }, { nodes, jsEventListeners }] = [
    await session.send("Runtime.getHeapUsage"),
    await session.send("Memory.getDOMCounters"),
  ];
  const wasm = await page.evaluate(() => memory.buffer.byteLength);
  return {
    "heap, kB": Math.round(usedSize / 1000),
    "wasm, kB": Math.round(wasm / 1000),
    nodes,
    listeners: jsEventListeners,
  };
}

/** Five keys a second of game time, as fast as the page will take them. */
function playMinutes(page, minutes) {
  return page.evaluate(async (minutes) => {
    const codes = [
      "ArrowLeft",
      "ArrowLeft",
      "ArrowLeft",
      "ArrowUp",
      "ArrowRight",
      "ArrowRight",
      "ArrowRight",
      "KeyC",
      "Space",
      "Space",
    ];
    const stage = game.shadowRoot.querySelector(".stage");
    for (let key = 1; key % 50 || game.state.time < minutes * 60_000; key++) {
      const code = codes[Math.floor(Math.random() * codes.length)];
      for (const type of ["keydown", "keyup"]) {
        skipped += 100;
        stage.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }
      if (key % 50) continue;
      await new Promise(requestAnimationFrame);
      game.resume();
    }
  }, minutes);
}

function mount(page, times) {
  return page.evaluate(async (times) => {
    for (let mounts = 0; mounts < times; mounts++) {
      const element = document.body.appendChild(document.createElement("windfall-game"));
      await element.ready;
      // A restored game that is resumed and then replaced leaves no save, so that saves do not accumulate.
      element.resume();
      element.start();
      await new Promise(requestAnimationFrame);
      element.remove();
      await new Promise(requestAnimationFrame);
    }
  }, times);
}

const memory = {};
const playing = await open();
await startGame(playing, { mode: "zen" });
await pressKeys(playing, "KeyQ");
for (const minutes of [6, 30, 60]) {
  await playMinutes(playing, minutes);
  memory[`${minutes} minutes`] = await measureMemory(playing);
}
assert.ok((await getState(playing)).score > 10_000);
await playing.close();

const mounting = await open();
await mounting.evaluate(() => game.remove());
for (const [total, more] of [
  [10, 10],
  [110, 100],
  [210, 100],
]) {
  await mount(mounting, more);
  memory[`${total} mounts`] = await measureMemory(mounting);
}
console.table(memory);

const [watching, samples, viewer] = [await open(), generateSampleGames(), {}];
await watching.evaluate((text) => game.watch(text), samples.dice);
for (const name of ["sprint", "hour", "tenHours"]) {
  const [opening, ...seeks] = await watching.evaluate(async (text) => {
    const timed = async (work) => {
      const begun = performance.now();
      await work();
      return performance.now() - begun;
    };
    const times = [await timed(() => game.watch(text))];
    game.pause();
    const slider = game.shadowRoot.querySelector("[type=range]");
    for (let seeks = 0; seeks < 200; seeks++) {
      slider.value = ((seeks * 0.618) % 1) * slider.max;
      times.push(await timed(() => slider.dispatchEvent(new Event("input"))));
      if (game.state.time !== slider.valueAsNumber) throw new Error("the seek missed");
      await new Promise(requestAnimationFrame);
    }
    return times;
  }, samples[name]);
  viewer[name] = { "open, ms": roundFigure(opening), "seek and draw p99, ms": roundFigure(percentile(seeks, 0.99)) };
}
console.table(viewer);
await browser.close();
site.close();
