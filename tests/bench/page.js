// What a visit costs, beside other games in the same run. usage: page.js [PEERS.json]
//
// PEERS.json is a list of { name, folder, page, ready, start, pause? }. `ready` is an expression that
// is true once the game can be played, `start` is a statement, and `pause` is a key.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launchBrowser } from "../support/browser.js";
import { serveDirectory } from "../support/serve.js";
import { BUILDS, createCpuMeter, median, playKeys, roundFigure } from "./measure.js";

const RUNS = 15;
const GAME = 'document.querySelector("windfall-game")';
const WINDFALL = {
  page: "index.html",
  ready: `(window.asked ??= ${GAME}?.ready?.then(() => (window.isReady = true))) && window.isReady`,
  start: `${GAME}.start()`,
  pause: "KeyP",
};

async function visit(browser, site, game) {
  const page = await browser.newPage({ ...DESKTOP, serviceWorkers: "block" });
  const session = await page.context().newCDPSession(page);
  const throttle = async (latency, bytesPerSecond, rate) => {
    const network = { offline: false, latency, downloadThroughput: bytesPerSecond, uploadThroughput: bytesPerSecond };
    await session.send("Network.emulateNetworkConditions", network);
    await session.send("Emulation.setCPUThrottlingRate", { rate });
  };
  const kilobytes = () => [...site.sent.values()].reduce((sum, bytes) => sum + bytes) / 1000;
  await session.send("Network.enable");
  await throttle(150, 200_000, 4);
  site.sent.clear();
  await page.goto(site.url + game.page, { waitUntil: "commit" });
  const playable = await page.waitForFunction(`(${game.ready}) && performance.now()`, null, { timeout: 90_000 });
  const figures = { "kB before play": kilobytes(), "playable, ms": await playable.jsonValue() };

  await throttle(0, -1, 1);
  await sleep(500);
  await page.evaluate(game.start);
  await sleep(3500);
  const cost = await createCpuMeter(page);
  figures["in play, ms/s"] = await cost(() => playKeys(page));
  figures["kB once playing"] = kilobytes();
  if (game.pause) {
    await page.keyboard.press(game.pause, { delay: 40 });
    await sleep(1500);
    figures["paused, ms/s"] = await cost(() => sleep(2000));
  }
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${game.name}.png` });
  await page.close();
  return figures;
}

const games = [
  ...BUILDS.map(({ suffix, dist }) => ({ ...WINDFALL, name: `Windfall${suffix}`, folder: dist })),
  ...(process.argv[2] ? JSON.parse(readFileSync(process.argv[2], "utf8")) : []),
];
const [browser, sites] = [await launchBrowser(), await Promise.all(games.map(({ folder }) => serveDirectory(folder)))];
const visits = games.map(() => []);
// The games take turns, so that a busy moment falls on all of them alike.
for (let run = 0; run < RUNS; run++) {
  for (const [index, game] of games.entries()) visits[index].push(await visit(browser, sites[index], game));
}
await browser.close();
for (const site of sites) site.close();

const medians = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((name) => [name, roundFigure(median(runs.map((run) => run[name])))]));
console.table(Object.fromEntries(games.map(({ name }, index) => [name, medians(visits[index])])));
