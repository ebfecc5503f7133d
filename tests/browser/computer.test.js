import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  countActivity,
  emulatePhone,
  getButton,
  getState,
  pressKeys,
  reloadPage,
  startGame,
  useBrowser,
  waitForInput,
} from "../support/browser.js";

const fixture = useBrowser();

/** Collects the details of `windfall-over` in `window.endings`. */
function recordEndings() {
  window.endings = [];
  document.addEventListener("windfall-over", ({ detail }) => endings.push(detail));
}

const getEndings = (page) => page.evaluate(() => endings);
const getHistory = (page) => page.evaluate(() => game.getHistory());
const getWins = (page) => page.locator("tbody tr").evaluateAll((rows) => rows.map((row) => row.lastChild.textContent));

async function getOpponentImages(page) {
  const canvases = page.locator(".rival canvas");
  // The boards get their size from a ResizeObserver.
  await page.locator(".rival canvas[style]").first().waitFor({ state: "attached" });
  return canvases.evaluateAll((elements) => elements.map((canvas) => canvas.toDataURL()));
}

/** Polls from Node, because `waitForFunction` needs `eval`, which a strict CSP forbids. */
async function playUntil(page, isDone) {
  const deadline = Date.now() + 90_000;
  for (;;) {
    // A busy machine may freeze the page, which pauses the round.
    const current = await page.evaluate(async () => {
      game.resume();
      await new Promise(requestAnimationFrame);
      return game.state;
    });
    if (current && isDone(current)) return;
    assert.ok(Date.now() < deadline, `timed out waiting for ${isDone}`);
  }
}

const hasStarted = ({ time, over }) => time > 0 && !over;
const hasGarbage = ({ board }) => board.join("").includes("X");

async function startRound(page, ...choices) {
  for (const name of ["Versus", "Computer", "Play", ...choices, "Start"]) await getButton(page, name).click();
  await playUntil(page, hasStarted);
}

const resumeAndCheckOver = (page) =>
  page.evaluate(() => {
    game.resume();
    return game.state.over;
  });

async function loseRound(page) {
  while (!(await resumeAndCheckOver(page))) await pressKeys(page, "Space");
  await getButton(page, "Rematch").waitFor();
}

test("an idle player loses to the top level, and can watch the replay and have a rematch", async () => {
  const page = await fixture.open({ before: recordEndings });
  await startRound(page, "Storm", "3");
  assert.equal(page.workers().length, 1);
  assert.deepEqual(await page.locator(".rival .name").allTextContents(), ["Storm 1", "Storm 2", "Storm 3"]);
  await playUntil(page, ({ over }) => over);
  await getButton(page, "Rematch").waitFor();
  const [[{ won, place, endReason, assist }], { board }] = [await getEndings(page), await getState(page)];
  assert.deepEqual([won, place > 1, endReason, assist], [false, true, "toppedOut", false]);
  assert.ok(board.at(-1).includes("X"));
  await assertAccessible(page, "standings");

  await getButton(page, "Replay").click();
  await page.getByLabel("Seek").press("End");
  assert.deepEqual((await getState(page)).board, board);
  await getButton(page, "Close").click();
  await getButton(page, "Rematch").waitFor();
  await waitForInput(page);
  await pressKeys(page, "Enter");
  await playUntil(page, hasStarted);
  assert.equal((await getEndings(page)).length, 1);
});

test("an embed on another origin searches in a worker, and in slices where its CSP forbids one", async () => {
  const strict = `default-src 'none'; script-src ${fixture.site.origin} 'wasm-unsafe-eval'; connect-src ${fixture.site.origin}`;
  for (const [policy, workerCount] of [
    [`${strict}; worker-src blob:`, 1],
    [strict, 0],
  ]) {
    const headers = { "content-security-policy": policy };
    const page = await fixture.embed("<body><script src=GAME/windfall.js data-embed></script>", { headers });
    await startRound(page, "Storm");
    await playUntil(page, hasGarbage);
    assert.equal(page.workers().length, workerCount);
    await page.context().close();
  }
});

test("a paused round has no timer, and leaving it stops the worker", async () => {
  const page = await fixture.open({ ...emulatePhone(), before: countActivity });
  await startRound(page, "Grower");
  await playUntil(page, hasGarbage);
  await page.evaluate(() => game.pause());
  const paused = await getState(page);
  await page.waitForFunction(() => activity.pending.size === 0, null, { polling: 100 });
  assert.deepEqual(await getState(page), paused);
  const workerClosed = page.workers()[0].waitForEvent("close");
  await getButton(page, "End game").click();
  await workerClosed;
  assert.equal(await getButton(page, "Grower").getAttribute("aria-pressed"), "true");
  await assertAccessible(page, "setup");
});

test("a round returns paused after a reload, a closed tab and Save and exit, with its series wins", async () => {
  let page = await fixture.open({ before: recordEndings });
  await startRound(page, "Grower");
  await loseRound(page);
  assert.deepEqual(await getWins(page), ["1", "0"]);
  await getButton(page, "Rematch").click();
  await playUntil(page, hasStarted);
  await pressKeys(page, "ArrowLeft", "Space");
  await playUntil(page, hasGarbage);
  await page.evaluate(() => game.pause());
  const expected = [await getState(page), await getOpponentImages(page)];
  const assertRestored = async () => {
    await getButton(page, "Resume").waitFor();
    assert.deepEqual([await getState(page), await getOpponentImages(page)], expected);
    assert.deepEqual(await getEndings(page), []);
  };

  await reloadPage(page);
  await assertRestored();
  await page.close({ runBeforeUnload: true });
  page = await fixture.open({ context: page.context(), before: recordEndings });
  await assertRestored();
  await getButton(page, "Save and exit").click();
  await page.getByRole("button", { name: /^Continue Classic/ }).click();
  await assertRestored();

  const countGarbage = ({ board }) => board.filter((row) => row.includes("X")).length;
  await playUntil(page, (current) => countGarbage(current) > countGarbage(expected[0]));
  await loseRound(page);
  assert.deepEqual(await getWins(page), ["2", "0"]);
  assert.deepEqual([(await getEndings(page)).length, (await getHistory(page)).length], [1, 2]);
  await reloadPage(page);
  assert.equal(await getState(page), null);
  assert.equal(await page.getByRole("button", { name: /^Continue/ }).count(), 0);
});

test("a reload in the middle of play loses no piece", async () => {
  const page = await fixture.open();
  await startRound(page, "Modern", "2");
  await pressKeys(page, "Space", "ArrowLeft", "Space");
  const { board, time } = await getState(page);
  await reloadPage(page);
  await getButton(page, "Resume").waitFor();
  const restored = await getState(page);
  assert.deepEqual(restored.board, board);
  assert.ok(restored.time >= time);
  assert.deepEqual(await page.locator(".rival .name").allTextContents(), ["Seedling 1", "Seedling 2"]);
});

test("each round that was played ends with one event and one history entry, however it ends", async () => {
  const page = await fixture.open({ before: recordEndings });
  await startRound(page);
  const leaveByPause = async (name) => {
    await page.evaluate(() => game.pause());
    await getButton(page, name).click();
  };
  await leaveByPause("Restart");
  await playUntil(page, hasStarted);
  await leaveByPause("End game");
  // This round ends in its countdown.
  await page.evaluate(() =>
    game.addEventListener("windfall-start", () => queueMicrotask(() => game.pause()), { once: true }),
  );
  await getButton(page, "Start").click();
  await getButton(page, "End game").click();
  await getButton(page, "Start").click();
  await playUntil(page, hasStarted);
  await startGame(page, { mode: "zen" });

  const endings = await getEndings(page);
  const expected = { mode: "classic", won: false, endReason: "quit", assist: false, place: 2 };
  assert.deepEqual(
    endings.map(({ mode, won, endReason, assist, place }) => ({ mode, won, endReason, assist, place })),
    [expected, expected, expected],
  );
  assert.deepEqual(
    (await getHistory(page)).map(({ mode, time }) => [mode, time]),
    endings.map(({ mode, time }) => [mode, time]).reverse(),
  );
  const { replays } = JSON.parse(await page.evaluate(() => game.exportData()));
  assert.ok(endings.every(({ replay }) => Object.values(replays).includes(replay)));
});

test("a win is reported as won, and its replay opens as won", async () => {
  // With no search results, the computer's pieces only fall. The assist halves the player's gravity.
  const before = `(${recordEndings})(); Worker.prototype.postMessage = () => {};
    localStorage["windfall:v1:settings"] = '{"assist":true}'`;
  const context = await fixture.browser.newContext({ serviceWorkers: "block" });
  await context.clock.install();
  const page = await fixture.open({ context, before });
  await startRound(page);
  while (!(await resumeAndCheckOver(page))) await page.clock.runFor(5000);
  await page.getByRole("heading", { name: "You win!" }).waitFor();
  assert.deepEqual(await getWins(page), ["1", "0"]);
  const [{ won, place, endReason, assist, replay }] = await getEndings(page);
  assert.deepEqual([won, place, endReason, assist], [true, 1, "lastStanding", true]);
  const isReplayWon = await page.evaluate(async (replay) => {
    const { default: init, Game } = await import("/engine.js");
    await init();
    return Game.fromReplay(replay).state().won;
  }, replay);
  assert.equal(isReplayWon, true);
});
