import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createTouchInput,
  emulatePhone,
  getButton,
  getCentre,
  getLeftmostColumn,
  getState,
  startGame,
  useBrowser,
  waitForFrames,
  waitForGameTime,
  waitForInput,
  withSettings,
} from "../support/browser.js";
import { TWO_WAVES } from "../support/positions.js";

const fixture = useBrowser();
const NAMES = ["Left", "Right", "Soft drop", "Hard drop", "Rotate left", "Rotate right", "Hold"];

test("one tap goes from load to a game, and the buttons play it", async () => {
  const page = await fixture.open(emulatePhone());
  await getButton(page, "Play").tap();
  await page.waitForFunction(() => game.state);
  await startGame(page, { position: { queue: "TLO" }, handling: { das: 5000 } });
  for (const name of ["Left", "Left", "Right", "Rotate right", "Rotate right", "Rotate left"])
    await getButton(page, name).tap();
  assert.deepEqual([await getLeftmostColumn(page), (await getState(page)).active.rotation], [3, 1]);
  await getButton(page, "Hold").tap();
  assert.equal((await getState(page)).hold, "T");
  const touch = await createTouchInput(page);
  await touch.down([await getCentre(getButton(page, "Soft drop"))]);
  await page.waitForFunction(() => game.state.score > 2);
  await touch.up([]);
  await getButton(page, "Hard drop").tap();
  assert.equal((await getState(page)).board.at(-1), "...LLL....");
  await getButton(page, "Pause").tap();
  assert.equal(await page.evaluate(() => game.paused), true);
});

test("ten fast taps are ten actions, and a long press brings no zoom, menu or selection", async () => {
  const page = await fixture.open(emulatePhone());
  await startGame(page, { position: { queue: "T" } });
  const [touch, turn] = [await createTouchInput(page), await getCentre(getButton(page, "Rotate right"))];
  const rotations = [];
  for (let taps = 0; taps < 10; taps++) {
    await touch.down([turn]);
    await touch.up([]);
    rotations.push((await getState(page)).active.rotation);
  }
  assert.deepEqual(rotations, [1, 2, 3, 0, 1, 2, 3, 0, 1, 2]);
  await touch.down([await getCentre(getButton(page, "Hold"))]);
  await waitForGameTime(page, 2000);
  await touch.up([]);
  const allowsMenu = await getButton(page, "Hold").evaluate((key) =>
    key.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true })),
  );
  assert.deepEqual(
    [allowsMenu, ...(await page.evaluate(() => [visualViewport.scale, `${getSelection()}`, game.paused]))],
    [false, 1, "", false],
  );
});

test("two fingers both act, and a thumb can slide from Left to Right", async () => {
  const page = await fixture.open(emulatePhone());
  await startGame(page, { position: { queue: "T" } });
  const touch = await createTouchInput(page);
  const at = async (id, name) => ({ id, ...(await getCentre(getButton(page, name))) });
  const [left, turn] = [await at(0, "Left"), await at(1, "Rotate right")];
  await touch.down([left]);
  await touch.down([left, turn]);
  await touch.up([turn]);
  await page.waitForFunction(() => game.state.active.rotation === 1 && game.state.active.cells.some(([x]) => x === 0));
  await touch.move([await at(0, "Right")]);
  await page.waitForFunction(() => game.state.active.cells.some(([x]) => x === 9));
});

test("gestures: drag by the cell, tap to turn, flick to hold and to drop", async () => {
  const page = await fixture.open({ ...emulatePhone(), before: withSettings({ gestures: true }) });
  await startGame(page, { position: { queue: "TLO" } });
  assert.equal(await getButton(page, "Left").isVisible(), false);
  const [touch, from] = [await createTouchInput(page), await getCentre(page.locator(".cells"))];
  const cell = (await page.locator(".cells").boundingBox()).width / 10;
  // The touches carry their own times, so a busy machine cannot slow a flick.
  const stroke = async (across, down, ms) => {
    const begun = Date.now() / 1000;
    await touch.down([from], begun);
    for (const part of across || down ? [0.25, 0.5, 0.75, 1] : []) {
      await touch.move(
        [{ x: from.x + across * part * cell, y: from.y + down * part * cell }],
        begun + (part * ms) / 1000,
      );
    }
    await touch.up([], begun + ms / 1000);
  };
  await stroke(-2.4, 0, 300);
  assert.equal(await getLeftmostColumn(page), 1);
  await stroke(0, 0, 40);
  assert.equal((await getState(page)).active.rotation, 1);
  await touch.down([{ id: 0, ...from }]);
  await touch.down([
    { id: 0, ...from },
    { id: 1, x: from.x + 60, y: from.y },
  ]);
  await touch.up([]);
  assert.equal((await getState(page)).active.rotation, 0);
  await stroke(0, 3.4, 600);
  assert.deepEqual([(await getState(page)).score, (await getState(page)).active.piece], [3, "T"]);
  await stroke(0, -4, 60);
  assert.equal((await getState(page)).hold, "T");
  await stroke(1.2, 5, 60);
  assert.equal((await getState(page)).board.at(-1), "...LLL....");
});

test("the left-handed layout swaps the thumbs, and haptics follow their switch", async () => {
  for (const settings of [{}, { leftHanded: true, haptics: false }]) {
    const page = await fixture.open({
      ...emulatePhone(),
      before: `${withSettings(settings)}; window.buzzes = 0; navigator.vibrate = () => buzzes++`,
    });
    await getButton(page, "Play").tap();
    await getButton(page, "Hard drop").tap();
    const [move, turn] = [await getCentre(getButton(page, "Left")), await getCentre(getButton(page, "Rotate left"))];
    assert.equal(move.x > turn.x, !!settings.leftHanded);
    assert.equal(await page.evaluate(() => buzzes > 0), !settings.leftHanded);
  }
});

test("a two-wave cascade of Dice is played by touch", async () => {
  const page = await fixture.open(emulatePhone());
  await getButton(page, "Dice").tap();
  await getButton(page, "Play").tap();
  await getButton(page, "Start").waitFor();
  assert.equal(await page.locator(".step canvas").count(), 3);
  await getButton(page, "Start").tap();

  await page.evaluate(() => {
    window.waves = [];
    document.addEventListener("windfall-match", ({ detail }) => waves.push([detail.wave, detail.points]));
  });
  await startGame(page, { mode: "dice", difficulty: "easy", position: TWO_WAVES });
  const well = await page.locator(".cells").boundingBox();
  await page.touchscreen.tap(well.x + well.width * 0.25, well.y + well.height * 0.7);
  assert.equal(await getLeftmostColumn(page), 2);
  await getButton(page, "Hard drop").tap();
  await page.getByText("WAVE 2", { exact: true }).waitFor();
  assert.deepEqual(await page.evaluate(() => waves), [
    [1, 3 * 2 + 18],
    [2, 2 * (3 * 5 + 24)],
  ]);
  await page.waitForFunction(() => game.state.active);
  assert.doesNotMatch((await getState(page)).board.join(""), /\d/);
});

async function assertPlayable(page, label) {
  const { width, height } = page.viewportSize();
  const well = await page.locator(".cells").boundingBox();
  const [pixels, rows, ratio] = await page
    .locator(".cells")
    .evaluate((canvas) => [canvas.width, canvas.height / (canvas.width / 10), devicePixelRatio]);
  assert.ok(pixels % 10 === 0 && Math.abs(well.width * ratio - pixels) < 0.1, `${label}: blurred`);
  assert.ok(Math.abs(well.height / rows - well.width / 10) < 0.01, `${label}: not square`);
  assert.ok(well.width >= 130 && well.y >= 0 && well.y + well.height <= height, `${label}: the well does not fit`);
  const boxes = [];
  for (const name of NAMES) boxes.push([name, await getButton(page, name).boundingBox(), 48]);
  for (const name of [".hold.panel", ".next", ".figures", ".pause"])
    boxes.push([name, await page.locator(name).boundingBox(), 40]);
  boxes.push(["well", well, 0]);
  for (const [name, box, least] of boxes) {
    assert.ok(box.width >= least && box.height >= least, `${label}: ${name} is small`);
    assert.ok(
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
      `${label}: ${name} is cut off`,
    );
    for (const [otherName, other] of boxes.filter(([otherName]) => otherName !== name)) {
      const apart = (a, b) => a.x + a.width <= b.x + 0.5 || a.y + a.height <= b.y + 0.5;
      assert.ok(apart(box, other) || apart(other, box), `${label}: ${name} covers ${otherName}`);
    }
  }
}

test("every screen size and pixel ratio has sharp square cells, and buttons clear of the well", async () => {
  for (const size of [
    [320, 480, 2],
    [320, 568, 2],
    [360, 480, 1.25],
    [390, 844, 3],
    [844, 390, 3],
    [568, 320, 2],
    [820, 1180, 2],
    [1920, 1080, 1],
  ]) {
    const page = await fixture.open(emulatePhone(...size));
    for (const mode of ["marathon", "dice"]) {
      await startGame(page, { mode });
      if (size[1] > 320 || mode !== "dice") await assertPlayable(page, `${size} ${mode}`);
    }
    await page.context().close();
  }
});

test("turning the phone keeps the game, and a notch is kept clear", async () => {
  const page = await fixture.open(emulatePhone());
  await startGame(page);
  await getButton(page, "Hard drop").tap();
  const { board } = await getState(page);
  await page.setViewportSize({ width: 844, height: 390 });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  await page.locator('.stage[data-pad="beside"]').waitFor();
  await waitForFrames(page, 3);
  await assertPlayable(page, "turned");
  const left = await getButton(page, "Left").boundingBox();
  assert.ok(left.x >= 47 && left.y + left.height <= 390 - 21);
  assert.deepEqual((await getState(page)).board, board);
});

test("a thumb that goes on tapping Drop does not dismiss the results", async () => {
  const page = await fixture.open(emulatePhone(320, 568));
  await startGame(page, { position: { board: Array(19).fill("#########."), queue: "OO" } });
  const { x, y } = await getCentre(getButton(page, "Hard drop"));
  await page.touchscreen.tap(x, y);
  await getButton(page, "Play again").waitFor();
  const touch = await createTouchInput(page);
  // Sent without waiting for the page, as a thumb is.
  for (let taps = 0; taps < 10; taps++) {
    touch.down([{ x, y }]);
    touch.up([]);
    await waitForFrames(page, 6);
  }
  await waitForInput(page);
  assert.ok(await getButton(page, "Play again").isVisible());
});

/** An Escape that the game does not receive is the same request to the browser as Android's Back. */
async function goBack(page) {
  await page.evaluate(() => {
    const stopEvent = (event) => event.stopImmediatePropagation();
    addEventListener("keydown", stopEvent, { capture: true, once: true });
  });
  await page.keyboard.press("Escape");
}

function countWatchers() {
  window.watchers = new Set();
  window.CloseWatcher = class extends CloseWatcher {
    constructor(options) {
      super(options);
      watchers.add(this);
      this.addEventListener("close", () => watchers.delete(this));
    }
    destroy() {
      watchers.delete(this);
      super.destroy();
    }
  };
}

test("Back closes a screen or pauses the game, and then lets the player leave", async () => {
  const page = await fixture.open({ ...emulatePhone(), before: countWatchers });
  const holdsBack = (count) => page.waitForFunction((count) => watchers.size === count, count);
  await getButton(page, "Settings").tap();
  await holdsBack(1);
  await goBack(page);
  await holdsBack(0);
  await getButton(page, "Play").tap();
  await holdsBack(1);
  await goBack(page);
  await page.waitForFunction(() => game.paused);
  await holdsBack(0);

  const host = await fixture.embed("<body><script src=GAME/windfall.js data-embed></script>", {
    ...emulatePhone(),
    before: countWatchers,
  });
  await getButton(host, "Play").tap();
  await host.waitForLoadState("networkidle");
  assert.equal(await host.evaluate(() => watchers.size), 0);
});

test("the half-turn button shows only when asked for, and fits the smallest phone", async () => {
  const plain = await fixture.open(emulatePhone(320, 568));
  await startGame(plain);
  assert.equal(await getButton(plain, "Half turn").count(), 0);
  const page = await fixture.open({ ...emulatePhone(320, 568), before: withSettings({ halfTurnButton: true }) });
  await startGame(page, { position: { queue: "T" } });
  await assertPlayable(page, "with a half turn");
  await getButton(page, "Half turn").tap();
  assert.equal((await getState(page)).active.rotation, 2);
});
