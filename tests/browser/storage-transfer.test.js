// The history, export and import, the scores screen, and the offer of a backup.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  downloadFile,
  getButton,
  getState,
  pickFile,
  pressKeys,
  reloadPage,
  startGame,
  topOut,
  useBrowser,
  withSettings,
} from "../support/browser.js";
import {
  assertReplaysMatch,
  clickButtons,
  exportData,
  getContinueButtons,
  getLocalItems,
  getScores,
  importData,
  playAndPause,
  playPattern,
  readExport,
  resumeAndPause,
} from "../support/storage.js";

const fixture = useBrowser();
const getSettings = async (page) => (await readExport(page)).settings;

async function watchToEnd(page, rank) {
  await clickButtons(page, `Watch number ${rank}`);
  await page.getByLabel("Seek").press("End");
  const { score } = await getState(page);
  await clickButtons(page, "Close");
  return score;
}

test("the history has every finished game, newest first, with its statistics", async () => {
  const page = await fixture.open();
  const seeded = await playAndPause(page, 2, { mode: "zen", seed: "chosen" });
  await startGame(page);
  await topOut(page);
  const { score, lines, time } = await getState(page);
  await reloadPage(page);
  const [latest, earlier, ...others] = await page.evaluate(() => game.getHistory());
  assert.deepEqual(
    [latest.mode, latest.score, latest.lines, latest.time, latest.endReason],
    ["marathon", score, lines, time, "toppedOut"],
  );
  assert.deepEqual([earlier.score, earlier.tally.pieces, earlier.table, others], [seeded.score, 2, undefined, []]);
  assert.deepEqual(await page.evaluate(() => game.getHistory({ mode: "zen" })), [earlier]);
  await assert.rejects(
    page.evaluate(() => game.getHistory({ mode: "zzz" })),
    /mode must be one of/,
  );
  assertReplaysMatch(await readExport(page));
});

test("a game that ends on two devices keeps its better result, and each result its own replay", async () => {
  const [home, away] = [await fixture.open(), await fixture.open()];
  const worse = (await playAndPause(home, 1)).score;
  await importData(away, await exportData(home));
  await getContinueButtons(away).click();
  await getButton(away, "Resume").waitFor();
  const better = (await resumeAndPause(away, 3)).score;
  for (const page of [home, away]) await clickButtons(page, "End game", "Menu");

  await importData(away, await exportData(home));
  await importData(home, await exportData(away));
  assert.equal(await exportData(home), await exportData(away));
  assert.deepEqual(await getScores(away), [better, worse]);
  await clickButtons(away, "Scores");
  assert.deepEqual([await watchToEnd(away, 1), await watchToEnd(away, 2)], [better, worse]);
});

test("Settings > Data merges a file once, asks before replacing settings, and refuses a bad file", async () => {
  const home = await fixture.open({ before: withSettings({ ghost: false }) });
  const away = await fixture.open({ before: withSettings({ ghost: true, das: 100 }) });
  await playAndPause(home, 1);
  const left = await playAndPause(home, 2, { mode: "zen" });
  await clickButtons(home, "Settings", "Data");
  const file = await downloadFile(home, "Export");
  assert.equal(file, await exportData(home));

  await clickButtons(away, "Settings", "Data");
  const before = await exportData(away);
  const refusals = [
    ["{", /not JSON/],
    ["[]", /not a Windfall export/],
    ['{"windfall":3}', /newer version/],
    [file.replace('"score"', '"scor"'), /scores.marathon\[0\] in this export is damaged/],
  ];
  for (const [text, cause] of refusals) {
    await pickFile(away, "Import", text);
    await away.getByRole("alert").getByText(cause).waitFor();
    await assert.rejects(importData(away, text), cause);
  }
  assert.equal(await exportData(away), before);

  await pickFile(away, "Import", `\ufeff${file}\r\n`);
  await away.getByText("Added 1 finished game and 1 saved game.").waitFor();
  await assertAccessible(away, "import");
  await clickButtons(away, "Keep mine");
  await importData(away, file);
  assert.deepEqual(await getSettings(away), { ghost: true, das: 100 });
  await pickFile(away, "Import", file);
  await away.getByText("Added nothing.").waitFor();
  await clickButtons(away, "Replace");
  await reloadPage(away);
  assert.deepEqual([await getState(away), await getSettings(away)], [left, { ghost: false }]);
});

test("a later copy that is imported from the pause screen's Settings is there on return", async () => {
  const [home, away] = [await fixture.open(), await fixture.open()];
  await playAndPause(home, 1);
  await importData(away, await exportData(home));
  await reloadPage(away);
  const later = await resumeAndPause(away, 2);
  await clickButtons(home, "Settings", "Data");
  await pickFile(home, "Import", await exportData(away));
  await home.getByText("Added nothing. Replaced 1 saved game with newer data.").waitFor();
  await clickButtons(home, "Back");
  await home.getByText(/later copy of this game/).waitFor();
  assert.deepEqual(await getState(home), later);
});

test("after 400 days of Dailies in one import, every record has its replay", async () => {
  const data = { windfall: 1, scores: {}, replays: {} };
  for (let day = 0; day <= 400; day++) {
    const date = new Date(Date.UTC(2025, 0, day)).toISOString();
    const options = day ? { mode: "daily", date: date.slice(0, 10) } : { mode: "marathon" };
    const game = playPattern(options, 8, 500);
    const { score, lines, time } = game.state();
    data.scores[day ? `daily:${options.date}` : "marathon"] = [{ id: `game${day}`, score, lines, time, date }];
    data.replays[`game${day}`] = game.replay();
    game.free();
  }
  const page = await fixture.open();
  await importData(page, JSON.stringify(data));
  await reloadPage(page);
  assert.deepEqual((await readExport(page)).replays, data.replays);
  assert.deepEqual(await getScores(page, "daily", { date: "2025-01-01" }), [data.scores["daily:2025-01-01"][0].score]);
  assert.ok(
    2 *
      Object.entries(await getLocalItems(page))
        .flat()
        .join("").length <
      500_000,
  );
  await clickButtons(page, "Scores");
  assert.equal(await watchToEnd(page, 1), data.scores.marathon[0].score);
});

test("a Daily that ends just after 00:00 UTC is shown under its own day", async () => {
  const before = () => {
    window.now = Date.UTC(2027, 2, 4, 23, 59, 50);
    window.Date = class extends Date {
      static now = () => window.now;
      constructor(...values) {
        super(...(values.length ? values : [window.now]));
      }
    };
  };
  const page = await fixture.open({ before });
  await startGame(page, { mode: "daily" });
  await page.waitForFunction(() => game.state.time > 0);
  await page.evaluate(() => Object.assign(window, { now: now + 60_000 }));
  await pressKeys(page, "Space", "Escape");
  const { score } = await getState(page);
  await clickButtons(page, "End game");
  await page.getByText("Daily · Mar 4").waitFor();
  await clickButtons(page, "Menu", "Scores", "Daily");
  await page.getByText("Mar 4 (UTC)").waitFor();
  assert.equal(await watchToEnd(page, 1), score);
  await assertAccessible(page, "daily scores");
  await clickButtons(page, "Later day");
  await page.getByText("Mar 5 (UTC)").waitFor();
  await page.getByText("No scores here yet.").waitFor();
  await clickButtons(page, "Earlier day");
  await getButton(page, "Watch number 1").waitFor();
});

test("a 13th painting deletes none", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "practice" });
  await getButton(page, "Solve").waitFor();
  for (let index = 0; index < 14; index++)
    await pressKeys(page, "e", `${1 + (index % 2)}`, "ArrowUp", "Space", "Escape");
  await reloadPage(page);
  assert.equal(Object.keys((await readExport(page)).paintings).length, 14);
  await page.evaluate(() => game.resume());
  await clickButtons(page, "Open");
  await getButton(page, "Painted board 14").waitFor();
});

test("a first record asks for persistent storage, and the menu then offers a backup once", async () => {
  const before = "window.requestCount = 0; navigator.storage.persist = async () => void requestCount++";
  const page = await fixture.open({ before });
  await playAndPause(page, 1, { seed: "unranked" });
  await clickButtons(page, "End game", "Menu");
  assert.equal(await page.evaluate(() => requestCount), 0);
  assert.equal(await getButton(page, "Back up scores").count(), 0);
  await playAndPause(page, 1);
  await clickButtons(page, "End game", "Menu", "Back up scores");
  assert.equal(await page.evaluate(() => requestCount), 1);
  await page.getByText(/Safari does after seven days/).waitFor();
  await clickButtons(page, "Back", "Not now");
  await getButton(page, "Back up scores").waitFor({ state: "detached" });
});

test("Replace gives exactly the file's settings, defaults included", async () => {
  const page = await fixture.open({ before: withSettings({ grid: false, das: 50 }) });
  await clickButtons(page, "Settings", "Data");
  for (const settings of [{ shake: false }, {}]) {
    await pickFile(page, "Import", JSON.stringify({ windfall: 2, settings }));
    await clickButtons(page, "Replace");
    assert.deepEqual(JSON.parse(await exportData(page)).settings, settings);
  }
});
