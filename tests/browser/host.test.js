// The things that pages do around a game: hide it, put it in a dialog, steer it with their own buttons.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countActivity,
  getButton,
  getState,
  pressKeys,
  startGame,
  useBrowser,
  waitForFrames,
  waitUntilReady,
  withSettings,
} from "../support/browser.js";
import { PERFECT_CLEAR } from "../support/positions.js";

const fixture = useBrowser();
const SCRIPT = "<script src=GAME/windfall.js></script>";
const showDialog = (page) => page.evaluate(() => document.querySelector("dialog").showModal());

test("visibility on an ancestor hides all of the game, and pauses it", async () => {
  const page = await fixture.embed(`${SCRIPT}<div><windfall-game></windfall-game></div>`);
  await startGame(page, { position: PERFECT_CLEAR });
  await pressKeys(page, "Space");
  await page.locator(".perfect").waitFor();
  await page.evaluate(() => game.parentNode.style.setProperty("visibility", "hidden"));
  const hidden = await page.screenshot();
  await page.waitForFunction(() => game.paused);
  await page.evaluate(() => game.remove());
  assert.ok(hidden.equals(await page.screenshot()));
});

test("a game that starts by itself waits until it is in view", async () => {
  const game = "<windfall-game autostart autofocus level=15></windfall-game>";
  for (const [html, reveal] of [
    [`<div style=height:3000px></div>${game}`, (page) => page.evaluate(() => window.game.scrollIntoView())],
    [`<dialog>${game}</dialog>`, showDialog],
  ]) {
    const page = await fixture.embed(SCRIPT + html, { before: countActivity });
    // A stopped clock has no timer, so the game cannot advance.
    await page.waitForFunction(() => ![...activity.pending].some((name) => name.startsWith("setTimeout")));
    const { time } = await getState(page);
    await pressKeys(page, "Space");
    await waitForFrames(page);
    assert.deepEqual(await page.evaluate(() => [game.state.time, game.state.score]), [time, 0]);
    await reveal(page);
    await page.waitForFunction((time) => game.state.time > time, time);
  }
});

test("in a dialog, the game asks for no click while it has the keys, and Escape on its menu closes it", async () => {
  const page = await fixture.embed(`${SCRIPT}<dialog><windfall-game autostart></windfall-game></dialog>`);
  await showDialog(page);
  await page.waitForFunction(() => game.state.time >= 1000);
  await pressKeys(page, "Space");
  assert.ok((await getState(page)).score > 0);
  assert.ok(await page.locator(".prompt").isHidden());
  await pressKeys(page, "Escape");
  await getButton(page, "End game").click();
  await getButton(page, "Menu").click();
  await pressKeys(page, "Escape");
  await page.locator("dialog").waitFor({ state: "hidden" });
});

test("the manual's Pause button pauses and resumes", async () => {
  const page = await fixture.embed(
    `${SCRIPT}<button onmousedown="event.preventDefault()" onclick="game.paused ? game.resume() : game.pause()">Own</button><windfall-game></windfall-game>`,
  );
  await startGame(page);
  for (const isPaused of [true, false, true]) {
    await getButton(page, "Own").click();
    assert.equal(await page.evaluate(() => game.paused), isPaused);
  }
});

test("start keeps the settings and attributes that its options do not give", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game level=7></windfall-game>`, {
    before: withSettings({ arr: 0 }),
  });
  await page.evaluate(() => game.start({ level: undefined, handling: { das: 0 }, position: { queue: "O" } }));
  await pressKeys(page, "ArrowLeft");
  const { level, active } = await getState(page);
  assert.deepEqual([level, active.cells[0][0]], [7, 0]);
  await assert.rejects(startGame(page, { handling: 3 }), /handling must be an object/);
});

test("an unfinished game does not take over an element of another mode, and returns to its own", async () => {
  const page = await fixture.embed(`${SCRIPT}<body><windfall-game mode=zen autostart></windfall-game>`);
  await page.evaluate(() => game.focus());
  await pressKeys(page, "Space");
  const { score } = await getState(page);
  await page.evaluate(() => game.setAttribute("mode", "dice"));
  for (const [mode, expected] of [
    ["dice", [false, 0]],
    ["zen", [true, score]],
  ]) {
    await page.evaluate((mode) => {
      document.body.innerHTML = `<windfall-game mode=${mode} autostart></windfall-game>`;
    }, mode);
    await waitUntilReady(page);
    assert.deepEqual(await page.evaluate(() => [game.paused, game.state.score]), expected);
  }
});

test("results that could not load at the start are asked for again, or their loss is told", async () => {
  for (const [times, outcome] of [
    [1, (page) => page.locator(".card.results")],
    [9, (page) => page.getByRole("alert").getByText("could not load")],
  ]) {
    const page = await fixture.open();
    await page.route("**/results-*.js", (route) => route.abort(), { times });
    await Promise.all([page.waitForEvent("requestfailed"), startGame(page)]);
    while ((await getState(page))?.over === false) await pressKeys(page, "Space");
    await outcome(page).waitFor();
  }
});

test("touch takes the words of a switch too", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game autostart touch=" True"></windfall-game>`);
  await getButton(page, "Left").waitFor();
  await page.evaluate(() => game.setAttribute("touch", "false"));
  await getButton(page, "Left").waitFor({ state: "hidden" });
});

test("a host without CORS, and a script loaded as a module, are told so", async () => {
  const site = await fixture.serve(undefined, {
    headers: () => ({ "access-control-allow-origin": "https://example.com" }),
  });
  const refused = await fixture.embed(`<body><script src=${site.url}windfall.js data-embed></script>`, { wait: false });
  await assert.rejects(waitUntilReady(refused), /CORS/);
  await fixture.embed("<script type=module src=GAME/windfall.js data-embed></script>", { wait: false });
  assert.match(fixture.errors.pop(), /remove type="module"/);
});
