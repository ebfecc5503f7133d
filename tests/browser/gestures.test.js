import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createTouchInput,
  emulatePhone,
  getButton,
  getCentre,
  getLeftmostColumn,
  getState,
  reloadPage,
  startGame,
  useBrowser,
  waitForFrames,
  withSettings,
} from "../support/browser.js";
import { generateStroke, sampleMovements } from "../support/thumb-arcs.js";

const fixture = useBrowser();
const T_FIRST = { position: { queue: "TLO" } };

/** Returns a phone's page, its touch input, and a function that plays samples from a point in the well. */
async function openPhone(settings = {}) {
  const page = await fixture.open({ ...emulatePhone(), before: withSettings(settings) });
  await startGame(page, T_FIRST);
  await page.waitForLoadState("networkidle");
  const [touch, well] = [await createTouchInput(page), await page.locator(".cells").boundingBox()];
  const origin = { x: 195, y: well.y + 260 };
  // The touches carry their own times, which are in the past, so a busy machine cannot slow a flick.
  const playSamples = async (samples, otherFingers = []) => {
    const startTime = Date.now() - samples.at(-1).time;
    for (const [index, { x, y, time }] of samples.entries()) {
      const [finger, seconds] = [{ id: 5, x: origin.x + x, y: origin.y + y }, (startTime + time) / 1000];
      if (index === samples.length - 1) await touch.up([finger], seconds);
      else await touch[index ? "move" : "down"]([...otherFingers, finger], seconds);
    }
  };
  const playMovements = (movements, otherFingers) => playSamples(sampleMovements(movements, 30), otherFingers);
  return { page, touch, origin, cellSize: well.width / 10, playSamples, playMovements };
}

const TAP = [{ durationMs: 40 }];

test("by default, gestures and buttons both work, and a slanted flick locks at the ghost", async () => {
  const { page, cellSize, playMovements } = await openPhone();
  await playMovements([{ dx: 2.4 * cellSize, durationMs: 300 }]);
  await getButton(page, "Left").tap();
  assert.equal(await getLeftmostColumn(page), 4);
  await playMovements([{ dy: 250, durationMs: 350 }]);
  assert.deepEqual([(await getState(page)).active.piece, (await getState(page)).score > 5], ["T", true]);
  await playMovements([{ dx: -90, dy: 156, durationMs: 110, bendDegrees: 20 }]);
  assert.equal((await getState(page)).board.at(-1), "....TTT...");
});

test("generated thumb arcs act in the browser as their player intends", async () => {
  const { page, playSamples } = await openPhone();
  for (const kind of ["flick", "flick that slows", "flick up", "tap"]) {
    for (const seed of [100_000, 100_001, 100_002]) {
      await startGame(page, T_FIRST);
      const { samples, expected } = generateStroke(kind, seed);
      await playSamples(samples);
      const { board, hold, active } = await getState(page);
      const results = { hardDrop: board.at(-1) === "...TTT....", hold: hold === "T", tap: active.rotation === 1 };
      assert.ok(results[expected.action], `${kind}, seed ${seed}`);
    }
  }
});

test("a resting finger blocks neither a drag, nor a flick, nor Pause", async () => {
  const { page, touch, cellSize, playMovements } = await openPhone();
  const restingFinger = { id: 0, x: 40, y: 500 };
  await touch.down([restingFinger]);
  await playMovements([{ dx: -2.4 * cellSize, durationMs: 300 }], [restingFinger]);
  await playMovements([{ dy: 150, durationMs: 80 }], [restingFinger]);
  assert.equal((await getState(page)).board.at(-1), ".TTT......");
  const pauseFinger = { id: 1, ...(await getCentre(getButton(page, "Pause"))) };
  await touch.down([restingFinger, pauseFinger]);
  await touch.up([pauseFinger]);
  await page.waitForFunction(() => game.paused);
});

test("in Dice a tap steers and a second tap there rotates, as its introduction says", async () => {
  const page = await fixture.open(emulatePhone());
  for (const name of ["Dice", "Play", "Back", "Play"]) await getButton(page, name).tap();
  await page.getByText(/To rotate, tap it again.*The game ends when/).waitFor();
  const dice = [3, 4, 5].map((x) => ({ x, y: 18, die: `${x}/6` }));
  await startGame(page, { mode: "dice", position: { active: { dice } } });
  const well = await page.locator(".cells").boundingBox();
  const columnLists = [];
  for (const _ of ["steer", "rotate"]) {
    await page.touchscreen.tap(well.x + well.width * 0.75, well.y + 60);
    columnLists.push((await getState(page)).active.cells.map(([x]) => x).sort());
  }
  assert.deepEqual(columnLists, [
    [6, 7, 8],
    [7, 7, 7],
  ]);
});

test("Settings turns off the buttons or the gestures, and format 1's `gestures` still hides the buttons", async () => {
  const { page, playMovements } = await openPhone({ gestures: true });
  for (const [scheme, nextScheme, expected] of [
    ["Gestures", "Buttons", [false, 1]],
    ["Buttons", "Both", [true, 0]],
    ["Both", "Both", [true, 1]],
  ]) {
    await startGame(page, T_FIRST);
    await page.locator(".tap-guard").last().waitFor({ state: "detached" });
    await playMovements(TAP);
    assert.deepEqual([await getButton(page, "Left").isVisible(), (await getState(page)).active.rotation], expected);
    for (const name of ["Pause", "Settings", "Touch"]) await getButton(page, name).tap();
    assert.equal(await getButton(page, scheme).getAttribute("aria-pressed"), "true");
    await getButton(page, nextScheme).tap();
  }
});

test("the buttons' size and position follow Settings, and are stored", async () => {
  const { page } = await openPhone();
  const before = await getButton(page, "Left").boundingBox();
  for (const name of ["Pause", "Settings", "Touch"]) await getButton(page, name).tap();
  for (const [name, value] of Object.entries({ "Button size": "70", "Bottom margin": "100", "Side margin": "100" })) {
    await page.getByRole("slider", { name }).fill(value);
  }
  await reloadPage(page);
  await startGame(page);
  const after = await getButton(page, "Left").boundingBox();
  assert.ok(after.width < before.width * 0.8, "smaller");
  assert.ok(after.y + after.height < before.y + before.height - 100, "higher");
  assert.ok(after.x > before.x + 25, "further from the side");
});

test("Practice reports no finesse fault for a piece that was dragged", async () => {
  const { page, cellSize, playMovements } = await openPhone();
  await startGame(page, { mode: "practice", ...T_FIRST });
  await getButton(page, "Hint").waitFor();
  const getAdviceKind = () => page.locator(".practice").getAttribute("data-advice");
  await playMovements([{ dx: -3.4 * cellSize, durationMs: 300 }]);
  await getButton(page, "Hard drop").tap();
  assert.equal(await getAdviceKind(), "none");
  for (const name of ["Left", "Left", "Left", "Hard drop"]) await getButton(page, name).tap();
  assert.equal(await getAdviceKind(), "finesse");
});

/** Swipes up from the centre of `locator`. The finger rests before it lifts, so that no fling follows. */
async function swipeUp(page, locator) {
  const [touch, { x, y }] = [await createTouchInput(page), await getCentre(locator)];
  await touch.down([{ x, y }]);
  for (const distance of [30, 60, 90]) await touch.move([{ x, y: y - distance }]);
  await touch.up([], Date.now() / 1000 + 1);
  await waitForFrames(page, 3);
}

async function assertSwipesScroll(page, ...locators) {
  for (const locator of locators) {
    await swipeUp(page, locator);
    await page.waitForFunction(() => scrollY > 30);
    await page.evaluate(() => scrollTo(0, 0));
  }
}

async function openArticle(attributes) {
  const page = await fixture.embed(
    `<meta name=viewport content="width=device-width"><script src=GAME/windfall.js></script>
    <windfall-game ${attributes} style="height:700px"></windfall-game><div style="height:4000px"></div>`,
    emulatePhone(),
  );
  await page.waitForLoadState("networkidle");
  return page;
}

test("a swipe over an `autostart` game scrolls the article and plays nothing, until a tap", async () => {
  for (const mode of ["marathon", "practice"]) {
    const page = await openArticle(`autostart mode=${mode}`);
    await assertSwipesScroll(page, page.locator(".cells"), getButton(page, "Hard drop"));
    const { score, hold } = await getState(page);
    assert.deepEqual([score, hold, await page.evaluate(() => document.activeElement === game)], [0, null, false]);
    const column = await getLeftmostColumn(page);
    await getButton(page, "Left").tap();
    assert.equal(await getLeftmostColumn(page), column - 1);
    await swipeUp(page, page.locator(".cells"));
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.context().close();
  }
});

test("a swipe over a reopened Practice scrolls the article", async () => {
  const page = await openArticle("mode=practice");
  await startGame(page);
  await getButton(page, "Hint").waitFor();
  await reloadPage(page);
  await getButton(page, "Resume").waitFor();
  await assertSwipesScroll(page, page.locator(".cells"), getButton(page, "Resume"));
});
