// What docs/architecture.md promises of the frontend's design.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "rolldown";
import { LOADER_OPTIONS } from "../../web/build/plugins.ts";
import { getButton, getState, pressKeys, startGame, useBrowser } from "../support/browser.js";
import { createTempDirectory } from "../support/consumer.js";

const fixture = useBrowser();

test("two players in one element each have their own board and input", async (t) => {
  const directory = createTempDirectory(t);
  await build({ ...LOADER_OPTIONS, input: "tests/support/two-players.js", output: { dir: directory } });
  const html = "<!doctype html><body style=margin:0><div style=position:relative;height:100vh></div>";
  const site = await fixture.serve(directory, { pages: { "/index.html": html } });
  const page = await fixture.open({ url: site.url, wait: false, viewport: { width: 1280, height: 720 } });
  await page.evaluate(async () => {
    const { startTwoPlayers } = await import("/two-players.js");
    Object.assign(window, await startTwoPlayers(document.querySelector("div")));
  });
  const boards = page.locator(".board");

  await pressKeys(page, "ArrowUp");
  await boards.nth(1).getByText("SINGLE").waitFor();
  assert.deepEqual(await page.evaluate(() => getStates().map(({ lines }) => lines)), [0, 1]);
  assert.equal(await boards.nth(0).getByText("SINGLE").count(), 0);

  // Each player's key repeats on its own, while the other's is held.
  await page.keyboard.down("KeyA");
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => `${getStates().map(({ active }) => active?.cells[0][0])}` === "0,8");
  await pressKeys(page, "KeyW");
  const floors = await page.evaluate(() => getStates().map(({ board }) => board.slice(-2)));
  assert.deepEqual(floors, [
    ["OO........", "####..####"],
    ["..........", "....OO...."],
  ]);

  const [left, right] = [await boards.nth(0).boundingBox(), await boards.nth(1).boundingBox()];
  assert.deepEqual([left.width, left.height, left.y], [right.width, right.height, right.y]);
  assert.ok(left.x >= 0 && left.x + left.width <= right.x && right.x + right.width <= 1280);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/two-players.png` });

  await page.evaluate(() => router.startGame({}));
  assert.equal(await boards.count(), 1);
});

test("a timed mode that the frontend has never heard of gets its countdown, clock and results from its rules", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "custom", rules: { timeLimit: 3000, hasCountdown: true, rankedBy: "lines" } });
  await page.locator(".count").getByText("3").waitFor();
  assert.match(await page.locator(".figures").textContent(), /Time0:03/);
  await getButton(page, "Play again").waitFor();
  const { endReason, time, won } = await getState(page);
  assert.deepEqual([endReason, time, won], ["timeUp", 3000, true]);
  assert.match(await page.getByRole("dialog").textContent(), /^Time's up!0 lines/);
});
