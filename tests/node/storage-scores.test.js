import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Device } from "../support/storage-node.js";

const createResult = (table, score, more) => ({
  mode: table.split(":")[0],
  table,
  score,
  lines: 1,
  time: 1000,
  ...more,
});
const getDailyTable = (day) => `daily:${new Date(Date.UTC(2027, 0, 1 + day)).toISOString().slice(0, 10)}`;
const measureBytes = (device) => 2 * Object.entries(device.getItems()).flat().join("").length;

// Feature: advanced-tetris-features, Property 20: High score persistence
test("the stored best is never below a final score, and the ten best are kept in order", async () => {
  const property = async (finals) => {
    const tab = await new Device().openTab();
    for (const score of finals) {
      tab.storage.addResult(createResult("marathon", score));
      assert.ok(tab.getScores()[0] >= score);
    }
    const reloaded = await tab.reload();
    assert.deepEqual(reloaded.getScores(), finals.toSorted((a, b) => b - a).slice(0, 10));
    assert.equal((await reloaded.storage.getHistory()).length, finals.length);
    await reloaded.close();
  };
  const finals = fc.array(fc.maxSafeNat(), { minLength: 1, maxLength: 25, size: "max" });
  await fc.assert(fc.asyncProperty(finals, property), { seed: 20, numRuns: 25 });
});

test("a result's rank follows its table's measure, and is 0 outside the table", async () => {
  const { storage } = await new Device().openTab();
  const ranks = [
    createResult("sprint", 9, { time: 90_000 }),
    createResult("sprint", 1, { time: 60_000 }),
    createResult("zen", 9, { lines: 5 }),
    createResult("zen", 99, { lines: 4 }),
    createResult("modern", 1, { table: undefined }),
  ].map((result) => storage.addResult(result));
  assert.deepEqual(ranks, [1, 1, 1, 2, 0]);
  assert.equal((await storage.getHistory("modern")).length, 1);
});

test("ten years of Dailies keep every table and replay, with localStorage under 500 kB", async () => {
  const device = new Device();
  const tab = await device.openTab();
  const history = Array.from({ length: 3650 + 400 }, (_, index) => {
    const day = index < 3650 ? index : 3649 - (index % 40);
    return { ...createResult(getDailyTable(day), index), id: `game${index}`, date: "2027-01-01", tally: {} };
  });
  const replays = Object.fromEntries(history.map(({ id }) => [id, `replay of ${id}`]));
  await tab.storage.importData(JSON.stringify({ windfall: 2, history, replays }));
  tab.storage.addResult(createResult(getDailyTable(3650), 5));

  const reloaded = await tab.reload();
  assert.ok(measureBytes(device) < 300_000);
  assert.deepEqual([reloaded.getScores(getDailyTable(0)), reloaded.getScores(getDailyTable(3610)).length], [[0], 10]);
  assert.equal(reloaded.storage.scores.listDates().length, 3651);
  assert.deepEqual((await reloaded.readExport()).replays, replays);
});

test("with the database full, localStorage stays under 500 kB, the best scores last, and the player is told", async () => {
  const device = new Device();
  device.isDatabaseFull = true;
  const tab = await device.openTab();
  for (let score = 1; score <= 60; score++)
    tab.storage.addResult(createResult("ultra", score, { replay: "r".repeat(9000) }));
  assert.equal(Object.keys((await tab.readExport()).replays).length, 60);
  assert.ok(measureBytes(device) < 500_000);
  const reloaded = await tab.reload();
  assert.ok(tab.warnings.includes("writeFailed"));
  assert.deepEqual(reloaded.getScores("ultra").slice(0, 2), [60, 59]);
});

test("the tables return after the host page clears localStorage", async () => {
  const device = new Device();
  const tab = await device.openTab();
  const { score } = tab.start().drop(2).finish();
  await tab.close();
  for (const key of Object.keys(localStorage)) localStorage.removeItem(key);
  const next = await device.openTab();
  await new Promise((resolve) => next.storage.subscribe("change", resolve, new AbortController().signal));
  assert.deepEqual(next.getScores(), [score]);
});

test("a damaged score entry or journal entry is set aside alone", async () => {
  const device = new Device();
  const tab = await device.openTab();
  const { score } = tab.start().drop(2).finish();
  const damaged = {
    "windfall:v2:score:marathon/x~1": '{"lines":null}',
    "windfall:v2:journal:save:x": '{"type":"save"}',
  };
  device.setItems(damaged);
  assert.deepEqual(tab.getScores(), [score]);
  const { unreadable } = await (await tab.reload()).readExport();
  assert.deepEqual(Object.values(unreadable).sort(), Object.values(damaged));
});
