// What the browser tests of storage share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getButton, getState, pressKeys, reloadPage, startGame } from "./browser.js";
import { DIST } from "./serve.js";

const engine = await import(pathToFileURL(join(DIST, "engine.js")));
await engine.default();
export const { Game } = engine;

export const readGolden = (name) => readFileSync(new URL(`../golden/${name}`, import.meta.url), "utf8");
export const getScores = (page, mode = "marathon", filter = {}) =>
  page.evaluate((table) => game.highScores(...table).map(({ score }) => score), [mode, filter]);
export const getLocalItems = (page) => page.evaluate(() => ({ ...localStorage }));
export const exportData = (page) => page.evaluate(() => game.exportData());
export const readExport = async (page) => JSON.parse(await exportData(page));
export const importData = (page, text) => page.evaluate((text) => game.importData(text), text);
export const getContinueButtons = (page) => page.getByRole("button", { name: /^Continue/ });

/** Scripts for `before`. */
export const withItems = (items) => `if (!localStorage.length) Object.assign(localStorage, ${JSON.stringify(items)})`;
export const WITHOUT_WEB_LOCKS = "delete Navigator.prototype.locks";
export const withBlocked = (...names) =>
  names
    .map(
      (name) => `Object.defineProperty(window, "${name}", { get() { throw new DOMException("", "SecurityError") } })`,
    )
    .join(";");

export async function clickButtons(page, ...names) {
  for (const name of names) await getButton(page, name).click();
}

/** Hard drops `dropCount` pieces, pauses, and returns the state. */
export async function dropAndPause(page, dropCount) {
  await pressKeys(page, ...Array(dropCount).fill("Space"), "Escape");
  return getState(page);
}

export async function playAndPause(page, dropCount, options) {
  await startGame(page, options);
  return dropAndPause(page, dropCount);
}

/** Sets a record, saves three games and reloads, so that the menu lists them and offers a backup. */
export async function openMenuWithSavedGames(page) {
  await playAndPause(page, 1);
  await clickButtons(page, "End game");
  for (const mode of ["zen", "marathon", "dice"]) {
    await playAndPause(page, 1, { mode });
    await clickButtons(page, "Save and exit");
  }
  await reloadPage(page);
  await getButton(page, "Back up scores").waitFor();
}

export async function resumeAndPause(page, dropCount) {
  await page.evaluate(() => game.resume());
  return dropAndPause(page, dropCount);
}

/** Fills localStorage with the host's own data, to the last character. */
export function fillLocalStorage(page) {
  return page.evaluate(() => {
    localStorage.host = "";
    for (let length = 1 << 22; length >= 1; length >>= 1) {
      try {
        if (length > 64) localStorage[`host${length}`] = "x".repeat(length);
        else localStorage.host += "x".repeat(length);
      } catch {}
    }
  });
}

export const listHostKeys = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("host"))
      .sort(),
  );

export async function removeHostData(page) {
  await page.evaluate((keys) => keys.map((key) => localStorage.removeItem(key)), await listHostKeys(page));
}

/** The score, lines and time that `replay` plays out to. */
export function playReplay(replay) {
  const game = Game.fromReplay(replay);
  const { score, lines, time } = game.state();
  game.free();
  return { score, lines, time };
}

export function assertReplaysMatch({ history, replays }) {
  for (const { id, score, lines, time } of history) assert.deepEqual(playReplay(replays[id]), { score, lines, time });
}

/** A game of `pieceCount` pieces, each turned, steered and dropped by a fixed pattern, one every `intervalMs`. */
export function playPattern(options, pieceCount, intervalMs) {
  const game = new Game(options);
  for (let index = 1; index <= pieceCount; index++) {
    const time = index * intervalMs;
    if (index % 3 === 0) game.tap("rotateCw", time - 200);
    game.steer((index * 3) % 10, time - 100);
    game.tap("hardDrop", time);
  }
  return game;
}
