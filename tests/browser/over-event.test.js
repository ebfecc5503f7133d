// `windfall-over` fires exactly once for each solo game that was played, however it ended.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getButton,
  getState,
  pressKeys,
  startGame,
  topOut,
  useBrowser,
  waitForFrames,
  waitUntilReady,
} from "../support/browser.js";

const fixture = useBrowser();
const SCRIPT = "<script src=GAME/windfall.js></script>";
const before = `window.results = []; addEventListener("windfall-over", ({ detail }) => results.push(detail))`;

async function takeResults(page) {
  await waitForFrames(page);
  return page.evaluate(() => results.splice(0));
}

const takeReasons = async (page) => (await takeResults(page)).map(({ endReason }) => endReason);

test("a game that ends by itself fires once, and Play again adds nothing", async () => {
  const page = await fixture.open({ before });
  await startGame(page, { assist: true });
  await topOut(page);
  const { score, lines, time } = await getState(page);
  await getButton(page, "Play again").click();
  const [{ replay, ...result }, ...others] = await takeResults(page);
  const expected = { mode: "marathon", score, lines, time, won: false, endReason: "toppedOut", assist: true };
  assert.deepEqual([result, others], [expected, []]);
  await page.evaluate((replay) => game.watch(replay), replay);
  await page.getByLabel("Seek").press("End");
  assert.deepEqual([(await getState(page)).endReason, await takeResults(page)], ["toppedOut", []]);
});

test("End game, Restart, the restart key and start() each fire once, with the score that is recorded", async () => {
  const page = await fixture.open({ before });
  const endings = [
    () => pressKeys(page, "Escape").then(() => getButton(page, "End game").click()),
    () => pressKeys(page, "Escape").then(() => getButton(page, "Restart").click()),
    () => page.keyboard.down("KeyR").then(() => page.waitForFunction(() => results.length)),
    () => startGame(page),
  ];
  const scores = [];
  for (const endGame of endings) {
    await startGame(page);
    await pressKeys(page, "Space");
    scores.push((await getState(page)).score);
    await endGame();
    const results = (await takeResults(page)).map(({ score, endReason, won }) => [score, endReason, won]);
    assert.deepEqual(results, [[scores.at(-1), "quit", false]]);
  }
  const recorded = await page.evaluate(() => game.highScores("marathon").map(({ score }) => score));
  assert.deepEqual(recorded.toSorted(), scores.toSorted());
});

test("a listener that starts the next game does not cause a chain of events", async () => {
  const page = await fixture.open({ before });
  await page.evaluate(() => game.addEventListener("windfall-over", () => game.start({ level: 9 })));
  await startGame(page);
  await pressKeys(page, "Space");
  await startGame(page, { level: 3 });
  assert.deepEqual([await takeReasons(page), (await getState(page)).level], [["quit"], 9]);
});

test("an autostart game that nobody touches fires nothing", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game autostart level=15></windfall-game>`, { before });
  await page.waitForFunction(() => (game.paused && game.resume()) || game.state.over, null, { polling: 200 });
  assert.deepEqual(await takeResults(page), []);
});

test("a game that is put aside fires nothing until it ends", async () => {
  const page = await fixture.embed(`${SCRIPT}<body><windfall-game></windfall-game>`, { before });
  await startGame(page);
  await pressKeys(page, "Space");
  await page.evaluate(() => game.remove());
  await page.evaluate(() => document.body.append(game));
  await waitUntilReady(page);
  assert.deepEqual(await takeResults(page), []);
  await page.evaluate(() => game.resume());
  await topOut(page);
  assert.deepEqual(await takeReasons(page), ["toppedOut"]);
});

test("Practice fires nothing as it gains its tools", async () => {
  const page = await fixture.open({ before });
  await page.evaluate(() => {
    game.start({ mode: "practice" });
    game.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "Space", bubbles: true }));
  });
  await getButton(page, "Solve").waitFor();
  assert.deepEqual([(await getState(page)).score > 0, await takeResults(page)], [true, []]);
});
