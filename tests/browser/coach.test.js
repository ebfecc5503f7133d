import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, getState, pressKeys, startGame, useBrowser, withSettings } from "../support/browser.js";
import { clickButtons, getAdvice, getStack, OPENER, openPractice } from "../support/practice.js";

const fixture = useBrowser();

test("the coach walks through a perfect clear with keys that work, and reports why there is none", async () => {
  const before = withSettings({ das: 60, arr: 0, softDrop: 0 });
  const page = await openPractice(fixture, { board: OPENER, queue: "TJISZO" }, { before });
  const codes = { Left: "ArrowLeft", Right: "ArrowRight", "Soft drop": "ArrowDown", "Hard drop": "Space" };
  Object.assign(codes, { "Rotate right": "x", "Rotate left": "z", Hold: "c" });
  await clickButtons(page, "Solve");
  for (const step of [1, 2, 3]) {
    assert.match(await getAdvice(page), new RegExp(`^Perfect clear ${step}/3`));
    assert.equal((await page.locator(".target .fill").getAttribute("d")).match(/M/g).length, 4);
    for (const name of await page.locator(".advice kbd").evaluateAll((keys) => keys.map((key) => key.ariaLabel))) {
      const code = codes[name.replace("long ", "")];
      if (name.startsWith("long")) await page.keyboard.press(code, { delay: 150 });
      else await tapKey(page, code);
    }
  }
  assert.deepEqual([await getStack(page), await getAdvice(page)], [[], "Perfect clear. Well played!"]);

  await startGame(page, { mode: "practice", position: { board: OPENER, queue: "OOOO" } });
  await clickButtons(page, "Solve");
  assert.match(await getAdvice(page), /^No perfect clear within 4 lines/);
  await startGame(page, { mode: "practice", position: { queue: "TSZIOJLTSZI" } });
  await clickButtons(page, "Solve", "Look ahead");
  for (let step = 0; step < 10; step++) await pressKeys(page, "Enter");
  assert.deepEqual([await getStack(page), (await getState(page)).lines], [[], 4]);
});

/** Down and up in one task, so that it cannot repeat however slow the machine is. */
function tapKey(page, key) {
  const code = key.length === 1 ? `Key${key.toUpperCase()}` : key;
  return page.evaluate((code) => {
    const events = ["keydown", "keyup"].map((type) => new KeyboardEvent(type, { code, key: code, bubbles: true }));
    for (const event of events) game.shadowRoot.activeElement.dispatchEvent(event);
  }, code);
}

test("a hint is outlined where it lands, and finesse advice shows only after wasted keys", async () => {
  const page = await openPractice(fixture, { queue: "OOOOOO" });
  for (const key of ["ArrowLeft", "Space"]) await tapKey(page, key);
  assert.equal((await getStack(page)).length, 2);
  assert.doesNotMatch(await getAdvice(page), /Finesse/);
  for (const key of [...Array(4).fill("ArrowRight"), "Space"]) await tapKey(page, key);
  await page.locator(".advice").getByText("took 4 keys, and 1 would do").waitFor();
  assert.equal(await page.locator(".advice kbd").getAttribute("aria-label"), "long Right");
  await clickButtons(page, "Pause", "Finesse tips", "Resume");
  assert.doesNotMatch(await getAdvice(page), /Finesse/);

  await pressKeys(page, "h");
  const outlined = (await page.locator(".target .fill").getAttribute("d")).match(/\d+ \d+/g);
  await page.evaluate(() => game.addEventListener("windfall-lock", ({ detail }) => (window.cells = detail.cells)));
  await clickButtons(page, "Play it");
  assert.deepEqual((await page.evaluate(() => cells.map(([x, y]) => `${x} ${21 - y}`))).sort(), outlined.sort());
  assert.equal(await page.locator(".target .fill").getAttribute("d"), "");
});

test("each drill can be missed, shown and solved, and then deals another", async () => {
  const page = await openPractice(fixture);
  for (const name of ["Perfect clear", "T-spin double", "T-spin triple"]) {
    await clickButtons(page, "Drills", name);
    const [dealt, pieces] = [await getStack(page), +/(\d) pieces/.exec(await getAdvice(page))[1]];
    await pressKeys(page, ...Array(pieces).fill("Space"));
    assert.match(await getAdvice(page), /^Not this time/);
    await clickButtons(page, "Solve");
    assert.deepEqual(await getStack(page), dealt);
    while (await getButton(page, "Play it").isVisible()) await pressKeys(page, "Enter");
    assert.match(await getAdvice(page), new RegExp(`^${name}. Well played`));
    await clickButtons(page, "Next drill");
    assert.match(await getAdvice(page), /^Drill/);
  }
});
