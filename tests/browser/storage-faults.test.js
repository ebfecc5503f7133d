// Storage that is blocked, full, damaged or in format 1.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getButton,
  getState,
  pressKeys,
  reloadPage,
  startGame,
  useBrowser,
  waitUntilReady,
} from "../support/browser.js";
import {
  assertReplaysMatch,
  clickButtons,
  exportData,
  fillLocalStorage,
  getContinueButtons,
  getLocalItems,
  getScores,
  importData,
  listHostKeys,
  playAndPause,
  readExport,
  readGolden,
  removeHostData,
  withBlocked,
  withItems,
} from "../support/storage.js";

const fixture = useBrowser();
const readItems = (name) => JSON.parse(readGolden(name));
const waitForAlert = (page, text) => page.getByRole("alert").getByText(text).waitFor();

const BLOCKED_CASES = [
  ["localStorage is blocked", withBlocked("localStorage"), true],
  ["IndexedDB is blocked", withBlocked("indexedDB"), true],
  [
    "IndexedDB never opens",
    "IDBFactory.prototype.open = () => Object.create(IDBOpenDBRequest.prototype, { addEventListener: { value() {} } })",
    true,
  ],
  ["all storage is blocked", withBlocked("localStorage", "sessionStorage", "indexedDB"), false],
];
for (const [condition, before, outlastsReload] of BLOCKED_CASES) {
  test(`when ${condition}, the game plays, says so, and keeps what it can`, async () => {
    const page = await fixture.open({ before });
    const { score } = await playAndPause(page, 2);
    const saved = await playAndPause(page, 1, { mode: "zen" });
    await waitForAlert(page, /blocked or full/);
    await clickButtons(page, "Save and exit");
    await getContinueButtons(page).click();
    await getButton(page, "Resume").waitFor();
    await assert.rejects(importData(page, readGolden("export-1.json")), /nothing was imported/);

    if (outlastsReload) await reloadPage(page);
    const data = await readExport(page);
    assert.deepEqual([await getState(page), await getScores(page), data.history.length], [saved, [score], 1]);
    assertReplaysMatch(data);
  });
}

test("when the host has filled localStorage, scores, replays and a game in play survive a closed tab", async () => {
  const first = await fixture.open();
  await fillLocalStorage(first);
  const hostKeys = await listHostKeys(first);
  const finished = await playAndPause(first, 2);
  await startGame(first, { mode: "zen" });
  await waitForAlert(first, /blocked or full/);
  await exportData(first);
  await pressKeys(first, "Space", "Space");
  const { board } = await getState(first);
  await reloadPage(first);
  assert.deepEqual((await getState(first)).board, board);

  await first.close();
  const second = await fixture.open({ context: first.context() });
  assert.deepEqual([(await getState(second)).board, await getScores(second)], [board, [finished.score]]);
  assertReplaysMatch(await readExport(second));
  assert.deepEqual(await listHostKeys(second), hostKeys);
});

test("an import that does not fit in either store fails, says so, and changes nothing", async () => {
  const page = await fixture.open();
  await playAndPause(page, 2);
  await clickButtons(page, "End game", "Menu");
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes(":journal:")));
  const assertRefused = async (text) => {
    const readAll = async () => [await exportData(page), await getLocalItems(page)];
    const before = await readAll();
    await assert.rejects(importData(page, text), /blocked or full, so nothing was imported/);
    assert.deepEqual(await readAll(), before);
  };
  await fillLocalStorage(page);
  await assertRefused(readGolden("export-1.json"));

  await removeHostData(page);
  // The transaction fails after its writes have been issued, as it does when the disk's quota is reached.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      if (this.name === "saves") request.onsuccess = () => this.transaction.abort();
      return request;
    };
  });
  await assertRefused(readGolden("export-1.json"));
});

test("one damaged value is set aside alone, and a newer format's keys are left alone", async () => {
  const items = readItems("stored-1.json");
  const scores = JSON.parse(items["windfall:v1:scores"]);
  scores.marathon.push({ ...scores.marathon[0], id: "damaged", lines: null });
  const newerSave = JSON.stringify({ id: "x", title: "Zen", time: 1, at: 1, place: "/#0", replay: "WF9.later" });
  const before = withItems({
    ...items,
    "windfall:v1:scores": JSON.stringify(scores),
    "windfall:v1:settings": '{"das":9999,"ghost":false,"keys":{"hardDrop":["KeyH"]}}',
    "windfall:v1:game:x": newerSave,
    "windfall:v3:scores": "from a later release",
  });
  const page = await fixture.open({ before });
  await waitForAlert(page, /set aside/);
  assert.deepEqual(await getScores(page), [260, 226]);
  await startGame(page, { position: { queue: "O" } });
  await pressKeys(page, "ArrowLeft", "KeyH");
  assert.equal((await getState(page)).board.at(-1), "...OO.....");

  const { settings, unreadable } = await readExport(page);
  assert.deepEqual(settings, { ghost: false, keys: { hardDrop: ["KeyH"] } });
  const expected = [newerSave, '{"das":9999}', JSON.stringify({ marathon: scores.marathon.slice(2) })];
  assert.deepEqual(Object.values(unreadable).sort(), expected.sort());
  assert.equal((await getLocalItems(page))["windfall:v3:scores"], "from a later release");
});

const SOURCES = {
  "stored data": (sample) => fixture.open({ before: withItems(readItems(`stored-${sample}.json`)) }),
  async "an export"(sample) {
    const page = await fixture.open();
    await importData(page, readGolden(`export-${sample}.json`));
    return page;
  },
};
for (const [source, openSample] of Object.entries(SOURCES)) {
  test(`${source} of format 1 opens whole`, async () => {
    const page = await openSample("1");
    await reloadPage(page);
    const expected = readItems("stored-1.expected.json");
    const restored = await getState(page);
    for (const [name, value] of Object.entries(expected.saved)) assert.deepEqual(restored[name], value, name);
    assert.deepEqual([await getScores(page), await getScores(page, "dice", { difficulty: "hard" })], expected.scores);
    await clickButtons(page, "Settings");
    assert.equal(await page.getByLabel("Ghost").isChecked(), false);
    await clickButtons(page, "Back", "End game", "Menu", "Scores", "Watch number 1");
    await page.getByLabel("Seek").press("End");
    assert.equal((await getState(page)).score, expected.scores[0][0]);
  });

  test(`${source} of format 1 keeps its paintings and Dailies, and recovers what it had set aside`, async () => {
    const page = await openSample("1-practice");
    await reloadPage(page);
    const expected = readItems("stored-1-practice.expected.json");
    const scores = [await getScores(page, "ultra"), await getScores(page, "daily", { date: "2027-01-05" })];
    assert.deepEqual(scores, [[expected.ultra], [expected.daily]]);
    assert.deepEqual((await getState(page)).board, expected.saved.board);
    assert.equal((await readExport(page)).settings.grid, false);
    await clickButtons(page, "Save and exit", "Fruit", "Practice", "Play");
    await getButton(page, "Solve").waitFor();
    if (source === "stored data") assert.deepEqual((await getState(page)).board, expected.practice);
    await page.evaluate(() => game.resume());
    await clickButtons(page, "Open");
    await getButton(page, "Painted board 2").waitFor();
  });
}

test("a migration that is cut short by a reload is completed by the next load", async () => {
  const items = readItems("stored-1.json");
  const interruptOnce = () => {
    if (sessionStorage.wasInterrupted) return;
    IDBObjectStore.prototype.put = () => {
      sessionStorage.wasInterrupted = "yes";
      location.reload();
      throw new Error("interrupted");
    };
    window.isFirstLoad = true;
  };
  const page = await fixture.open({ before: `${withItems(items)}; (${interruptOnce})()`, wait: false });
  await page.waitForFunction(
    () => sessionStorage.wasInterrupted && !window.isFirstLoad && document.readyState === "complete",
  );
  await waitUntilReady(page);
  const data = await readExport(page);
  assert.deepEqual([data.history.length, data.games.length], [3, 1]);
  assertReplaysMatch(data);
  assert.deepEqual(
    Object.keys(await getLocalItems(page)).filter((key) => key in items),
    ["windfall:v1:settings"],
  );
});

test("what a tab of the old release writes later is migrated too", async () => {
  const page = await fixture.open();
  const oldTab = await fixture.open({ context: page.context(), url: `${fixture.site.url}windfall.js`, wait: false });
  await oldTab.evaluate((items) => Object.assign(localStorage, items), readItems("stored-1.json"));
  await page.getByText("Best: 260").waitFor();
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => /:v1:(scores|replay|game)/.test(key)));
  const data = await readExport(page);
  assert.deepEqual([data.history.length, data.games.length], [3, 1]);
  assertReplaysMatch(data);
});
