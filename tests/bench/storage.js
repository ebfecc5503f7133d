// What a long history costs: loading, ending a game, export and import, with 0, 1,000 and 10,000 games stored.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { DESKTOP, findProgram, pressKeys, startGame, waitUntilReady } from "../support/browser.js";
import { serveDirectory } from "../support/serve.js";
import { Game } from "../support/storage.js";
import { generateSampleGames, median, roundFigure } from "./measure.js";

const GAME_COUNTS = [0, 1000, 10_000];
const RUN_COUNT = 31;
const GAMES_PER_DAY = 10;

/** Each day has one Daily and nine other games. Each game has the statistics and replay of one three-minute game. */
function createExport(gameCount, replay) {
  const { tally } = Game.fromReplay(replay).summary();
  const history = Array.from({ length: gameCount }, (_, index) => {
    const date = new Date(Date.UTC(2024, 0, 1) + (index * 86_400_000) / GAMES_PER_DAY).toISOString();
    const mode = index % GAMES_PER_DAY ? ["marathon", "sprint", "ultra", "zen"][index % 4] : "daily";
    const table = mode === "daily" ? `daily:${date.slice(0, 10)}` : mode;
    // Scores are low, so that each game that the benchmark ends enters its table.
    return { id: `game${index}`, mode, table, score: index % 7, lines: 40, time: 180_000 + index, date, tally };
  });
  return JSON.stringify({ windfall: 2, history, replays: Object.fromEntries(history.map(({ id }) => [id, replay])) });
}

/** A profile on disk, because an incognito context keeps IndexedDB in memory. */
async function openProfile(directory, url) {
  const options = { ...DESKTOP, serviceWorkers: "block", executablePath: findProgram("chromium") };
  const context = await chromium.launchPersistentContext(directory, options);
  const [page] = context.pages();
  await page.addInitScript(() =>
    addEventListener("DOMContentLoaded", () => {
      window.readyTime = document.querySelector("windfall-game").ready.then(() => performance.now());
    }),
  );
  await page.goto(url);
  await waitUntilReady(page);
  return page;
}

/** Imports the file at `path`, and returns the milliseconds that took. */
async function importFile(page, path) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await input.setInputFiles(path);
  return input.evaluate(async ({ files }) => {
    const startTime = performance.now();
    await game.importData(await files[0].text());
    return performance.now() - startTime;
  });
}

async function measureLoad(page) {
  await page.reload();
  return page.evaluate(() => readyTime);
}

/** The milliseconds from a click on End game until the results are laid out. */
async function measureGameEnd(page) {
  await waitUntilReady(page);
  await startGame(page);
  await pressKeys(page, "Space", "Space", "Escape");
  return page.evaluate(async () => {
    const waitUntil = async (condition) => {
      while (!condition()) await scheduler.postTask(() => {});
    };
    const isCommitted = () => !Object.keys(localStorage).some((key) => key.includes(":journal:"));
    const findButton = (text) =>
      [...game.shadowRoot.querySelectorAll("button")].find((other) => other.textContent === text);
    while (!isCommitted()) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const startTime = performance.now();
    findButton("End game").click();
    await waitUntil(() => findButton("Play again")?.offsetWidth);
    const elapsedMs = performance.now() - startTime;
    while (!isCommitted()) await new Promise(requestAnimationFrame);
    return elapsedMs;
  });
}

const directory = mkdtempSync(join(tmpdir(), "windfall-storage-"));
const site = await serveDirectory();
const replay = generateSampleGames().marathon;
const profiles = [];
for (const gameCount of GAME_COUNTS) {
  const page = await openProfile(join(directory, `${gameCount}`), site.url);
  const path = join(directory, `${gameCount}.json`);
  writeFileSync(path, createExport(gameCount, replay));
  // With no games, the profile stays as on a first visit, which does not wait for IndexedDB.
  if (!gameCount) {
    profiles.push({ gameCount, page, loadMs: [], endMs: [] });
    continue;
  }
  await importFile(page, path);

  const startTime = performance.now();
  const exported = await page.evaluateHandle(async () => [await game.exportData()]);
  const exportMs = performance.now() - startTime;
  const [text] = await exported.jsonValue();
  await exported.dispose();
  writeFileSync(path, text);
  const other = await openProfile(join(directory, `${gameCount}-other`), site.url);
  const importMs = await importFile(other, path);
  assert.deepEqual(
    await other.evaluate(async () => [(await game.getHistory()).length, (await game.exportData()).length]),
    [gameCount, text.length],
  );
  await other.context().close();
  profiles.push({ gameCount, page, exportMs, importMs, megabytes: statSync(path).size / 1e6, loadMs: [], endMs: [] });
}
// The profiles take turns, so that a busy moment falls on all of them alike.
for (const [name, measure] of Object.entries({ loadMs: measureLoad, endMs: measureGameEnd })) {
  for (let run = 0; run < RUN_COUNT; run++) {
    for (const profile of profiles) profile[name].push(await measure(profile.page));
  }
}

const getMedian = (profile, name) => median(profile[name]);
const rows = profiles.map((profile) => {
  const figures = {
    "load, ms": getMedian(profile, "loadMs"),
    "load, ratio": getMedian(profile, "loadMs") / getMedian(profiles[0], "loadMs"),
    "end a game, ms": getMedian(profile, "endMs"),
    "end, ratio": getMedian(profile, "endMs") / getMedian(profiles[0], "endMs"),
    ...(profile.gameCount && {
      "export, MB": profile.megabytes,
      "export, ms": profile.exportMs,
      "import, ms": profile.importMs,
    }),
  };
  return [
    `${profile.gameCount} games`,
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, roundFigure(value)])),
  ];
});
console.table(Object.fromEntries(rows));
for (const { page } of profiles) await page.context().close();
site.close();
rmSync(directory, { recursive: true });
