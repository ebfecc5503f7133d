// The Daily across 00:00 UTC, in a time zone where the local date does not change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, getState, pressKeys, useBrowser } from "../support/browser.js";
import { clickButtons, getScores } from "../support/storage.js";

const fixture = useBrowser();
/** The clock jumps with no timer elapsing, as it does after system sleep. */
const passMidnight = (page) => page.clock.setSystemTime("2030-03-05T00:00:01Z");
const waitForCardText = (page, text) => page.locator(".card").getByText(text).waitFor();

/** Resolves to a page with a paused Daily of 4 March that has a score. */
async function playDaily() {
  const context = await fixture.browser.newContext({ serviceWorkers: "block", timezoneId: "America/Denver" });
  await context.clock.install({ time: "2030-03-04T23:50:00Z" });
  const page = await fixture.open({ context });
  await clickButtons(page, "Daily");
  await waitForCardText(page, "Mar 4");
  await clickButtons(page, "Play");
  await page.waitForFunction(() => game.state?.time > 0);
  await pressKeys(page, "Space", "Escape");
  return page;
}

test("an open menu drops yesterday's best, and names the new day", async () => {
  const page = await playDaily();
  await clickButtons(page, "End game", "Menu");
  await waitForCardText(page, /Best on Mar 4/);
  await passMidnight(page);
  await waitForCardText(page, "Mar 5");
  assert.doesNotMatch(await page.locator(".card").innerText(), /Best/);
});

test("open Scores offer the new day", async () => {
  const page = await playDaily();
  await clickButtons(page, "End game", "Menu", "Scores");
  await page.locator(".ranking").waitFor();
  await passMidnight(page);
  await page.locator('.stepper [aria-disabled="false"]').click();
  await waitForCardText(page, "Mar 5");
});

test("a Daily that ends after midnight counts for the day that it began, and the next is the new day's", async () => {
  const page = await playDaily();
  await passMidnight(page);
  await waitForCardText(page, "Mar 4");
  const { score } = await getState(page);
  await clickButtons(page, "End game");
  await getButton(page, "Play again").waitFor();
  await waitForCardText(page, "Mar 4");
  assert.equal((await getScores(page, "daily", { date: "2030-03-04" }))[0], score);
  assert.deepEqual(await getScores(page, "daily"), []);
  await clickButtons(page, "Play again");
  await pressKeys(page, "Escape");
  await waitForCardText(page, "Mar 5");
});
