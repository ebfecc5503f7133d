// The main thread's cost in each scene, and its work in a frame with the CPU slowed four times.
// usage: play.js [PATTERN OF SCENE NAMES]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, getState, launchBrowser, pressKeys, waitUntilReady } from "../support/browser.js";
import { serveDirectory } from "../support/serve.js";
import { BUILDS, createCpuMeter, percentile, playKeys, roundFigure } from "./measure.js";
import { SCENES } from "./scenes.js";

const FRAME = 1000 / 60;
/** One cold start has too few frames for a 99th percentile. */
const STARTS = 4;
const browser = await launchBrowser();
const builds = await Promise.all(BUILDS.map(async (build) => ({ ...build, site: await serveDirectory(build.dist) })));

async function runScene(scene, build, measure) {
  const page = await browser.newPage({ ...DESKTOP, serviceWorkers: "block" });
  const cleanUps = [() => page.close()];
  await page.goto(build.site.url);
  await waitUntilReady(page);
  const work = await scene(page, (cleanUp) => cleanUps.push(cleanUp), build);
  // A key that does nothing, so that sound is already on.
  await pressKeys(page, "KeyQ");
  await sleep(300);
  const result = await measure(page, work);
  assert.equal(await page.evaluate(() => game.paused), false, "the machine stalled the game");
  assert.ok((await getState(page)).score > 0);
  for (const cleanUp of cleanUps) await cleanUp();
  return result;
}

/** What the browser and the tracing cost by themselves: a canvas the size of the well, and one square a key. */
async function runBarePage(measure) {
  const page = await browser.newPage(DESKTOP);
  await page.setContent("<canvas width=350 height=770></canvas>");
  await page.evaluate(() => {
    const pen = document.querySelector("canvas").getContext("2d");
    window.onkeydown = (event) => {
      event.preventDefault();
      pen.fillRect(Math.random() * 315, 0, 35, 35);
    };
  });
  await pressKeys(page, "KeyQ");
  await sleep(300);
  const result = await measure(page, () => playKeys(page, 60));
  await page.close();
  return result;
}

/** The CPU time of the tasks that begin in each sixtieth of a second. */
async function measureFrameWork(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => performance.mark("measured"));
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid, ts: begun } = traceEvents.find(({ name }) => name === "measured");
  const frames = [];
  for (const event of traceEvents) {
    if (event.name !== "RunTask" || event.pid !== pid || event.tid !== tid || event.ts < begun || !event.tdur) continue;
    const frame = Math.floor((event.ts - begun) / 1000 / FRAME);
    frames[frame] = (frames[frame] ?? 0) + event.tdur / 1000;
  }
  return Array.from(frames, (work) => work ?? 0);
}

const rows = Object.entries(SCENES)
  .filter(([name]) => new RegExp(process.argv[2] ?? "").test(name))
  .flatMap(([name, scene]) =>
    builds.map((build) => ({
      name: name + build.suffix,
      run: (measure) => runScene(scene, build, measure),
      frames: [],
    })),
  )
  .concat({ name: "A bare canvas", run: runBarePage, frames: [] });
// The scenes take turns, so that a busy moment falls on all of them alike.
for (let start = 0; start < STARTS; start++) {
  for (const { run, frames } of rows) frames.push(...(await run(measureFrameWork)));
}
const table = {};
for (const { name, run, frames } of rows) {
  const busy = frames.filter(Boolean);
  table[name] = {
    "main thread, ms/s": roundFigure(await run(async (page, work) => (await createCpuMeter(page))(work))),
    "slowed frames: p99, ms": roundFigure(percentile(frames, 0.99)),
    "busy ones: p50": roundFigure(percentile(busy, 0.5)),
    p99: roundFigure(percentile(busy, 0.99)),
    worst: roundFigure(Math.max(...busy)),
  };
}
console.table(table);
await browser.close();
for (const { site } of builds) site.close();
