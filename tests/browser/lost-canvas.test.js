import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, pressKeys, startGame, useBrowser } from "../support/browser.js";
import { clickButtons, openPractice } from "../support/practice.js";

const fixture = useBrowser();

/** Does to every canvas what the HTML standard's context lost steps do, and checks that `minCount` pictures return. */
async function assertRedrawn(page, minCount) {
  const canvases = await page.evaluate(() =>
    [...game.shadowRoot.querySelectorAll("canvas")].map((canvas) => {
      const expected = canvas.toDataURL();
      canvas.dispatchEvent(new Event("contextlost", { cancelable: true }));
      canvas.getContext("2d").reset();
      const hadContent = canvas.toDataURL() !== expected;
      canvas.dispatchEvent(new Event("contextrestored"));
      return { parent: canvas.parentNode.className, hadContent, isRedrawn: canvas.toDataURL() === expected };
    }),
  );
  assert.deepEqual(
    canvases.filter(({ isRedrawn }) => !isRedrawn),
    [],
  );
  assert.ok(canvases.filter(({ hadContent }) => hadContent).length >= minCount);
}

test("the logo, Help, and a paused game's well, hold and queue are drawn again", async () => {
  const page = await fixture.open();
  await assertRedrawn(page, 1);
  await getButton(page, "Dice").click();
  await getButton(page, "How to play").click();
  await page.locator(".step canvas").first().waitFor();
  await assertRedrawn(page, 2);
  await startGame(page, { mode: "zen" });
  await pressKeys(page, "c", "Space", "Escape");
  await assertRedrawn(page, 3);
});

test("Practice's palette is drawn again", async () => {
  const page = await openPractice(fixture, { queue: "TI" });
  await clickButtons(page, "Paint");
  await assertRedrawn(page, 9);
});

test("an opponent's board is drawn again", async () => {
  const page = await fixture.open();
  await clickButtons(page, "Versus", "Play", "Start");
  await page.waitForFunction(() => game.state?.time > 0);
  await pressKeys(page, "Escape");
  await page.locator(".rival canvas").waitFor({ state: "attached" });
  await assertRedrawn(page, 3);
});
