// Unfinished games across reloads, tabs and embeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, getState, pressKeys, reloadPage, startGame, topOut, useBrowser } from "../support/browser.js";
import {
  assertReplaysMatch,
  clickButtons,
  exportData,
  getContinueButtons,
  getLocalItems,
  getScores,
  importData,
  openMenuWithSavedGames,
  playAndPause,
  playPattern,
  readExport,
  resumeAndPause,
  WITHOUT_WEB_LOCKS,
} from "../support/storage.js";

const fixture = useBrowser();
const sortDescending = (numbers) => numbers.toSorted((a, b) => b - a);

test("a game survives a reload in mid-play, with no key left held", async () => {
  for (const mode of ["marathon", "dice"]) {
    const page = await fixture.open();
    await startGame(page, { mode, seed: "kept", handling: { das: 2000 } });
    await pressKeys(page, "Space", "KeyC");
    const { board, hold, score } = await getState(page);
    await page.keyboard.down("ArrowLeft");
    await reloadPage(page);
    await page.keyboard.up("ArrowLeft");
    const back = await getState(page);
    assert.deepEqual(
      [back.board, back.hold, back.score, await page.evaluate(() => game.paused)],
      [board, hold, score, true],
    );
    await pressKeys(page, "Enter");
    await page.waitForFunction((time) => game.state.time > time + 2100, back.time);
    assert.equal((await getState(page)).active.cells[0][0], back.active.cells[0][0]);
  }
});

test("a game survives a closed tab, and still sets its record", async () => {
  const first = await fixture.open();
  const left = await playAndPause(first, 2);
  await first.close();
  const second = await fixture.open({ context: first.context() });
  assert.deepEqual(await getState(second), left);
  await pressKeys(second, "Enter");
  await topOut(second);
  assert.equal((await getScores(second)).length, 1);
  await reloadPage(second);
  assert.equal(await getState(second), null);
});

test("two tabs keep their own games and merge their scores", async () => {
  const first = await fixture.open();
  const games = [await playAndPause(first, 1)];
  const second = await fixture.open({ context: first.context() });
  assert.equal(await getState(second), null);
  games.push(await playAndPause(second, 3));
  const finals = [];
  for (const [index, page] of [first, second].entries()) {
    await reloadPage(page);
    assert.deepEqual(await getState(page), games[index]);
  }
  for (const page of [first, second]) {
    await page.evaluate(() => game.resume());
    await topOut(page);
    finals.push((await getState(page)).score);
  }
  assert.deepEqual(await getScores(first), sortDescending(finals));
});

test("a setting that is changed in one tab reaches another when it is next used", async () => {
  const first = await fixture.open();
  const second = await fixture.open({ context: first.context() });
  await startGame(first, { position: { queue: "O" } });
  await first.evaluate(() => game.shadowRoot.activeElement.blur());
  await getButton(second, "Settings").click();
  await second.getByLabel("High contrast").check();
  await getButton(first, "Resume").click();
  await first.locator(".game.contrast").waitFor();
});

test("two embeds get their own games back, and nothing automatic replaces one", async () => {
  const element = "<windfall-game autostart style=height:380px></windfall-game>";
  const page = await fixture.embed(`<script src=GAME/windfall.js></script>${element}${element}`);
  const states = () => page.evaluate(() => [...document.querySelectorAll("windfall-game")].map(({ state }) => state));
  for (const index of [0, 1]) {
    await page
      .locator("windfall-game")
      .nth(index)
      .evaluate((element) => element.start());
    await pressKeys(page, ...Array(index + 1).fill("Space"), "Escape");
  }
  const left = await states();
  await reloadPage(page);
  assert.deepEqual(await states(), left);

  await startGame(page, { mode: "zen" });
  await pressKeys(page, "Escape");
  await getButton(page, "End game").first().click();
  await getButton(page, "Menu").click();
  await page.getByRole("button", { name: /^Continue Marathon/ }).click();
  await getButton(page, "Resume").nth(1).waitFor();
  assert.deepEqual(await states(), left);
});

test("a restored game keeps its countdown, and restarts with its seed and today's settings", async () => {
  const page = await fixture.open();
  const { next } = await playAndPause(page, 0, { mode: "sprint", seed: "again", assist: true });
  await reloadPage(page);
  await getButton(page, "Resume").click();
  await page.locator(".count").waitFor();
  await pressKeys(page, "KeyR");
  assert.deepEqual((await getState(page)).next, next);
  await pressKeys(page, "Escape");
  await getButton(page, "End game").click();
  await getButton(page, "Play again").waitFor();
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), /assisted/);
});

test("Save and exit keeps the game, and Continue follows it across tabs", async () => {
  const first = await fixture.open();
  const second = await fixture.open({ context: first.context() });
  const saved = await playAndPause(first, 2);
  await clickButtons(first, "Save and exit");
  for (const page of [first, second]) await getContinueButtons(page).waitFor();
  assert.deepEqual(await first.evaluate(() => game.getHistory()), []);

  await getContinueButtons(first).click();
  await getContinueButtons(second).waitFor({ state: "detached" });
  await getButton(first, "Resume").waitFor();
  assert.deepEqual(await getState(first), saved);
  await first.evaluate(() => game.resume());
  await topOut(first);
  await second.getByText(`Best: ${(await getState(first)).score}`).waitFor();
  assert.equal(await getContinueButtons(second).count(), 0);
});

test("after Save and exit a load shows the menu, with every saved game and the offer of a backup", async () => {
  const page = await fixture.open();
  await openMenuWithSavedGames(page);
  assert.deepEqual([await getState(page), await getContinueButtons(page).count()], [null, 3]);
  assert.equal(await page.locator(".saved").evaluate((list) => list.scrollWidth - list.clientWidth), 0);
});

test("importing the finished copy of the game that is paused on screen closes it, and adds no second result", async () => {
  const [home, away] = [await fixture.open(), await fixture.open()];
  await playAndPause(home, 2);
  await importData(away, await exportData(home));
  await getContinueButtons(away).click();
  await getButton(away, "Resume").click();
  await topOut(away);
  const { score } = await getState(away);
  await importData(home, await exportData(away));
  await home.getByText("The import had this game finished").waitFor();
  await reloadPage(home);
  assert.deepEqual([await getState(home), await getScores(home)], [null, [score]]);
  assert.deepEqual(JSON.parse(await exportData(home)).games, []);
});

test("a Continue button that has missed every change opens only what storage has", async () => {
  const first = await fixture.open();
  const second = await fixture.open({ context: first.context() });
  await playAndPause(first, 1);
  await clickButtons(first, "Save and exit");
  await getContinueButtons(second).waitFor();
  await first.evaluate(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });

  await getContinueButtons(first).click();
  await getButton(first, "Resume").waitFor();
  await getContinueButtons(second).dispatchEvent("click");
  await second.getByText("That game is open in another tab.").waitFor();
  await first.evaluate(() => game.resume());
  await topOut(first);
  const { score } = await getState(first);
  await clickButtons(first, "Menu");
  await first.waitForFunction(async () => (await navigator.locks.query()).held.length === 0);
  await getContinueButtons(second).dispatchEvent("click");
  await second.getByText("That game has ended in another tab.").waitFor();
  await getContinueButtons(second).waitFor({ state: "detached" });
  assert.deepEqual([await getState(second), await getScores(second)], [null, [score]]);
});

test("two tabs that end games at one instant keep both, round after round", async () => {
  const first = await fixture.open();
  const pages = [first, await fixture.open({ context: first.context() })];
  const expected = [];
  for (let round = 0; round < 4; round++) {
    for (const [index, page] of pages.entries()) expected.push((await playAndPause(page, round + index + 1)).score);
    const endGameAt = (instant) => {
      const endButton = [...game.shadowRoot.querySelectorAll("button")].find(
        (other) => other.textContent === "End game",
      );
      while (Date.now() < instant);
      endButton.click();
    };
    const instant = Date.now() + 150;
    await Promise.all(pages.map((page) => page.evaluate(endGameAt, instant)));
  }
  await reloadPage(first);
  assert.deepEqual(await getScores(first), sortDescending(expected));
  assertReplaysMatch(await readExport(first));
});

test("without Web Locks, two tabs that share a save keep both games", async () => {
  const first = await fixture.open({ before: WITHOUT_WEB_LOCKS });
  const shared = await playAndPause(first, 1);
  const second = await fixture.open({ context: first.context(), before: WITHOUT_WEB_LOCKS });
  assert.deepEqual(await getState(second), shared);
  const scores = [(await resumeAndPause(first, 3)).score, (await resumeAndPause(second, 1)).score];
  // A tab's writes reach another asynchronously, so the writer's own read comes first.
  await readExport(first);
  assert.equal((await readExport(second)).games.length, 2);

  for (const page of [first, second]) await clickButtons(page, "End game");
  await readExport(second);
  await reloadPage(first);
  const data = await readExport(first);
  assert.deepEqual([await getScores(first), data.games], [scores, []]);
  assertReplaysMatch(data);
});

test("an imported later copy replaces the game that is paused on screen", async () => {
  const [home, away] = [await fixture.open(), await fixture.open()];
  await playAndPause(home, 1);
  await importData(away, await exportData(home));
  await getContinueButtons(away).click();
  await getButton(away, "Resume").waitFor();
  const later = await resumeAndPause(away, 2);

  await importData(home, await exportData(away));
  assert.deepEqual(await getState(home), later);
  await home.getByText(/later copy of this game/).waitFor();
  assert.equal((await readExport(home)).games.length, 1);
});

test("a Zen game of 48 hours keeps its save, and its score and replay, through immediate reloads", async () => {
  const zen = playPattern({ mode: "zen" }, 48 * 3600, 1000);
  const [{ time, lines }, replay] = [zen.state(), zen.replay()];
  assert.ok(replay.length > 500_000 && lines > 0, `${replay.length} characters, ${lines} lines`);
  const save = {
    id: "long",
    kind: "solo",
    title: { mode: "zen" },
    time,
    savedAt: 1,
    origin: { element: "/#0" },
    replay,
  };
  const page = await fixture.open();
  await importData(page, JSON.stringify({ windfall: 2, games: [save] }));
  await reloadPage(page);
  await page.evaluate(() => game.resume());
  await pressKeys(page, "Space", "Space");
  const { score } = await getState(page);
  await reloadPage(page);
  assert.equal((await getState(page)).score, score);

  await page.evaluate(() => game.exportData());
  const reloaded = page.waitForEvent("load");
  await getButton(page, "End game").evaluate((element) => {
    element.click();
    // As if the page closed at once: no IndexedDB transaction can begin.
    IDBDatabase.prototype.transaction = undefined;
    location.reload();
  });
  await reloaded;
  await reloadPage(page);
  const data = await readExport(page);
  assert.deepEqual([await getScores(page, "zen"), data.history.length, data.games], [[score], 1, []]);
  assertReplaysMatch(data);
  assert.ok(JSON.stringify(await getLocalItems(page)).length < 5000);
});
