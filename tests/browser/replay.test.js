import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  downloadFile,
  getButton,
  getState,
  pickFile,
  pressKeys,
  reloadPage,
  startGame,
  topOut,
  useBrowser,
  waitForGameTime,
} from "../support/browser.js";

const fixture = useBrowser();
const GOLDEN = JSON.parse(readFileSync(new URL("../golden/replays.json", import.meta.url), "utf8"));
const LONGEST = GOLDEN.toSorted((a, b) => b.replay.length - a.replay.length)[0];

async function seek(page, time) {
  await page.getByLabel("Seek").fill(`${time}`);
  return getState(page);
}

test("a game is shared as a link and as a file, and both show the same game", async () => {
  const page = await fixture.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await startGame(page);
  await pressKeys(page, "ArrowLeft", "ArrowUp", "KeyC");
  await topOut(page);
  const played = await getState(page);
  await getButton(page, "Share").click();
  await getButton(page, "Copy link").click();
  await page.getByText("Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const file = await downloadFile(page, "Save as a file");

  const friend = await fixture.open({ url: link });
  await friend.waitForFunction(() => game.state.over);
  assert.deepEqual(await getState(friend), played);
  await getButton(friend, "Close").click();
  assert.deepEqual([friend.url(), await friend.evaluate(() => game.highScores("marathon"))], [fixture.site.url, []]);
  await getButton(friend, "Scores").click();
  await pickFile(friend, "Open a file", file);
  await friend.waitForFunction(() => game.state?.over);
  assert.deepEqual(await getState(friend), played);
});

test("an embed's link leads to the full page beside its script", async () => {
  const page = await fixture.embed("<body><script src=GAME/windfall.js data-embed></script>");
  await startGame(page);
  await topOut(page);
  await getButton(page, "Share").click();
  assert.ok((await page.getByLabel("Replay link").inputValue()).startsWith(`${fixture.site.url}#replay=WF2.`));
});

test("pause, speed and seeking back and forth always show the same game", async () => {
  const context = await fixture.browser.newContext({ serviceWorkers: "block" });
  await context.clock.install();
  const page = await fixture.open({ context, url: `${fixture.site.url}#replay=${LONGEST.replay}` });
  await getButton(page, "Speed 1×").click();
  await getButton(page, "Speed 2×").click();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await seek(page, 0);
  await page.evaluate(() => game.resume());
  await page.clock.runFor(1500);
  await page.evaluate(() => game.pause());
  assert.equal((await getState(page)).time, 4 * 1500);
  const watched = await getState(page);
  assert.deepEqual(await seek(page, LONGEST.state.time), { ...LONGEST.state, endReason: "timeUp" });
  assert.deepEqual(await seek(page, watched.time), watched);
  assert.equal((await seek(page, 0)).score, 0);
  assert.deepEqual(await seek(page, watched.time), watched);
});

test("a damaged, newer, oversized or hostile replay names its fault, and the game under way is kept", async () => {
  // Ninety hours of Zen with an instant soft drop held, which is over the work limit.
  const hostile = "WF1.QRAU4CEAAL-IGa4izrdNgYDmAAAJp-zAAKEg3Js";
  const page = await fixture.open();
  await startGame(page);
  await pressKeys(page, "Space", "Escape");
  const kept = await getState(page);
  const faults = [
    [LONGEST.replay.slice(0, -9), /damaged/],
    [LONGEST.replay.replace("WF1", "WF3"), /newer/],
    ["hello", /not a Windfall/],
    [hostile, /too long/],
  ];
  for (const [replay, cause] of faults) {
    await page.evaluate((replay) => Object.assign(location, { hash: `replay=${replay}` }) && 0, replay);
    await page.getByRole("alert").getByText(cause).waitFor();
  }
  await assert.rejects(
    page.evaluate(() => game.watch("x".repeat(49e6))),
    /too large/,
  );
  assert.deepEqual(await getState(page), kept);

  await page.evaluate((replay) => game.watch(replay), LONGEST.replay);
  await getButton(page, "Close").click();
  await reloadPage(page);
  assert.deepEqual(await getState(page), kept);
});

test("an error stays on its own screen", async () => {
  const page = await fixture.open();
  for (const leave of [() => getButton(page, "Back").click(), () => pressKeys(page, "Escape")]) {
    await getButton(page, "Scores").click();
    await page.getByLabel("Replay link").fill("nonsense");
    await pressKeys(page, "Enter");
    await page.locator(".warning").waitFor();
    await leave();
    assert.equal(await page.locator(".warning").count(), 0);
  }
});

test("taking over at the end of a lost game gives its last piece", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { board: Array(18).fill("#########.") } });
  await waitForGameTime(page, 1);
  await topOut(page);
  await getButton(page, "Replay").click();
  await page.waitForFunction(() => game.paused && game.state.over);
  await getButton(page, "Take over").click();
  await getButton(page, "Solve").waitFor();
  assert.ok((await getState(page)).active);
});
