// Two devices with two tabs each, in a seeded random order. tests/node has the same model, with many more runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { getState, pressKeys, reloadPage, startGame, useBrowser } from "../support/browser.js";
import {
  assertReplaysMatch,
  exportData,
  fillLocalStorage,
  getScores,
  importData,
  readExport,
  removeHostData,
  WITHOUT_WEB_LOCKS,
} from "../support/storage.js";

const fixture = useBrowser();
const STEP_COUNT = 40;

/** Each takes the tab that acts, its device, and the exports made so far. */
const COMMANDS = {
  async play(page) {
    const current = await getState(page);
    if (!current || current.over) await startGame(page);
    await page.evaluate(() => game.resume());
    await pressKeys(page, "Space");
    await page.evaluate(() => game.pause());
  },
  /** Starting a game ends the one in play. */
  async finish(page) {
    await COMMANDS.play(page);
    await startGame(page);
    await page.evaluate(() => game.pause());
  },
  async reload(page) {
    const before = await getState(page);
    await reloadPage(page);
    if (!before?.score || before.over) return;
    const { games, history } = await readExport(page);
    assert.ok(
      [...games, ...history].some(({ time }) => time >= before.time),
      "the game in play was lost",
    );
  },
  async export(page, _, files) {
    files.push(await exportData(page));
  },
  async import(page, device, files) {
    const file = files.at(-1) ?? '{"windfall":2}';
    try {
      await importData(page, file);
      device.scores.push(...(JSON.parse(file).history?.map(({ score }) => score) ?? []));
    } catch (error) {
      assert.ok(device.isFull, error.message);
    }
  },
  async toggleQuota(page, device) {
    device.isFull = !device.isFull;
    await (device.isFull ? fillLocalStorage : removeHostData)(page);
  },
};

for (const [seed, before] of [
  [1, ""],
  [2, WITHOUT_WEB_LOCKS],
]) {
  test(`no result is lost, and each replay matches its score (seed ${seed})`, async () => {
    const tabs = [];
    for (const device of [{ scores: [] }, { scores: [] }]) {
      const context = await fixture.browser.newContext({ serviceWorkers: "block" });
      await context.exposeFunction("reportScore", (score) => device.scores.push(score));
      await context.addInitScript(
        `addEventListener("windfall-over", ({ detail }) => reportScore(detail.score)); ${before}`,
      );
      tabs.push({ page: await fixture.open({ context }), device }, { page: await fixture.open({ context }), device });
    }
    const files = [];
    const step = fc.tuple(fc.constantFrom(...Object.keys(COMMANDS), "play", "finish"), fc.nat(3));
    for (const [name, index] of fc.sample(fc.noBias(step), { seed, numRuns: STEP_COUNT })) {
      await COMMANDS[name](tabs[index].page, tabs[index].device, files);
    }

    for (const { page } of tabs) await reloadPage(page);
    for (const { page, device } of tabs) {
      const data = await readExport(page);
      assertReplaysMatch(data);
      assert.deepEqual(new Set(data.history.map(({ score }) => score)), new Set(device.scores));
      assert.equal((await getScores(page))[0] ?? 0, Math.max(0, ...device.scores));
    }
  });
}
