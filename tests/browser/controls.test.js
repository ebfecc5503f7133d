import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countActivity,
  getButton,
  getLeftmostColumn,
  getState,
  pressKeys,
  reloadPage,
  resumeByButton,
  startGame,
  useBrowser,
  waitForCountdown,
  waitForFrames,
  waitForGameTime,
} from "../support/browser.js";

const fixture = useBrowser();
const EMBED = "<body><script src=GAME/windfall.js data-embed></script><input>";

/** A key as another layout reports it. */
async function pressLayoutKey(page, code, key, more = {}) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["rawKeyDown", "keyUp"])
    await session.send("Input.dispatchKeyEvent", { type, code, key, ...more });
}

async function openSettings(page, tab) {
  await getButton(page, "Settings").click();
  await getButton(page, tab).click();
}

test("a key let go while focus is away is not still held, and the game has paused", async () => {
  const page = await fixture.embed(EMBED);
  await startGame(page, { position: { queue: "OO" } });
  await page.keyboard.down("ArrowLeft");
  await page.locator("body > input").focus();
  await page.keyboard.up("ArrowLeft");
  assert.equal(await page.evaluate(() => game.paused), true);
  await resumeByButton(page);
  await pressKeys(page, "Space");
  await waitForGameTime(page, 400);
  assert.equal(await getLeftmostColumn(page), 4);
});

test("a hidden tab pauses a solo game", async () => {
  const page = await fixture.open();
  await startGame(page);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  assert.equal(await page.evaluate(() => game.paused), true);
});

test("holding Right and tapping Left goes on to the right", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "O" } });
  await page.keyboard.down("ArrowRight");
  await pressKeys(page, "ArrowLeft");
  await page.waitForFunction(() => game.state.active.cells.some(([x]) => x === 9));
});

test("keys work by position on any layout, labels follow the layout, and shortcuts pass through", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "T" } });
  const rotation = async () => (await getState(page)).active.rotation;
  const layouts = [
    ["AZERTY", "w", 3],
    ["QWERTZ", "y", 2],
    ["Caps Lock", "Z", 1],
    ["an input method", "Process", 0],
  ];
  for (const [name, key, expected] of layouts) {
    await pressLayoutKey(page, "KeyZ", key, key === "Process" ? { windowsVirtualKeyCode: 229 } : {});
    assert.equal(await rotation(), expected, name);
  }
  await page.evaluate(() =>
    addEventListener("keydown", (event) => Object.assign(window, { passed: !event.defaultPrevented })),
  );
  await pressLayoutKey(page, "KeyX", "x", { modifiers: 2 });
  assert.deepEqual([await rotation(), await page.evaluate(() => window.passed)], [0, true]);

  await pressLayoutKey(page, "KeyZ", "w");
  await pressKeys(page, "Escape");
  await getButton(page, "How to play").click();
  await getButton(page, "Controls").click();
  assert.match(await page.getByRole("dialog").textContent(), /Rotate leftW/);
});

test("a key is rebound, taken from its old command, and kept", async () => {
  const page = await fixture.open();
  await openSettings(page, "Keys");
  await getButton(page, "Add a key for Left").click();
  await pressKeys(page, "KeyA");
  await getButton(page, "Remove ← from Left").click();
  await reloadPage(page);
  await startGame(page, { position: { queue: "T" }, handling: { das: 5000 } });
  await pressKeys(page, "ArrowLeft", "KeyA");
  assert.deepEqual([await getLeftmostColumn(page), (await getState(page)).active.rotation], [2, 0]);
});

test("handling can be tried out, and applies to the game that is paused", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "O" } });
  await pressKeys(page, "Escape");
  await openSettings(page, "Speed");
  await page.getByLabel("Repeat delay").fill("0");
  await page.getByLabel("Repeat gap").fill("0");
  await page.getByRole("slider", { name: "Soft drop" }).fill("41");
  await getButton(page, "Try with keys").click();
  await pressKeys(page, "ArrowRight");
  const atWall = (canvas) =>
    canvas.getContext("2d").getImageData(canvas.width * 0.95, canvas.height / 12, 1, 1).data[3];
  assert.equal(await page.locator(".tryout canvas").evaluate(atWall), 255);

  await pressKeys(page, "Escape", "Escape");
  await waitForCountdown(page);
  await pressKeys(page, "ArrowLeft", "ArrowDown");
  assert.deepEqual((await getState(page)).active.cells[0], [0, 0]);
});

test("the ghost and the grid have switches, and the game can fill the screen", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "O" } });
  await pressKeys(page, "Escape");
  const floor = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, canvas.height - 20, canvas.width, 1)
      .data.some(Boolean);
  await getButton(page, "Settings").click();
  await page.getByLabel("Grid").uncheck();
  assert.equal(await page.locator(".cells").evaluate(floor), true);
  await page.getByLabel("Ghost").uncheck();
  assert.equal(await page.locator(".cells").evaluate(floor), false);
  await getButton(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement === game);
});

test("a gamepad works the menus and the game, and is polled only while it is connected", async () => {
  const page = await fixture.open({ before: countActivity });
  await page.evaluate(() => {
    window.pads = [
      { id: "Pad", mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) },
    ];
    navigator.getGamepads = () => pads;
    dispatchEvent(new Event("gamepadconnected"));
  });
  await page.waitForFunction(() => activity.fired > 20);
  const push = (index) =>
    page.evaluate(async (index) => {
      for (const pressed of [true, false]) {
        pads[0].buttons[index].pressed = pressed;
        for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
      }
    }, index);
  const [A, X, START, UP, LEFT] = [0, 2, 9, 12, 14];
  await push(UP);
  assert.notEqual(await page.evaluate(() => game.shadowRoot.activeElement.textContent), "Play");
  await push(13);
  await push(A);
  assert.equal((await getState(page)).active.rotation, 0);

  await startGame(page, { position: { queue: "OT" }, handling: { das: 5000 } });
  for (const index of [X, LEFT, A, UP]) await push(index);
  assert.deepEqual(
    [(await getState(page)).hold, ...(await getState(page)).board.slice(-2)],
    ["O", "...TT.....", "...T......"],
  );
  await push(START);
  assert.equal(await page.evaluate(() => game.paused), true);
  await page.evaluate(() => pads.fill(null));
  await page.waitForFunction(() => activity.pending.size === 0, null, { polling: 50 });
});

test("a direction that stays down works on through a restart and a pause", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "sprint" });
  await page.keyboard.down("ArrowLeft");
  await pressKeys(page, "KeyR");
  await page.waitForFunction(() => game.state.active.cells.some(([x]) => x === 0));
  await pressKeys(page, "KeyP", "KeyP");
  await waitForCountdown(page);
  await pressKeys(page, "Space");
  await page.waitForFunction(() => game.state.active.cells.some(([x]) => x === 0));
});

test("a screen that loads late does not open over a game", async () => {
  const page = await fixture.open();
  const route = new Promise((hold) => page.route("**/settings-*.js", hold));
  await getButton(page, "Settings").click();
  await getButton(page, "Play").click();
  const [response] = await Promise.all([page.waitForResponse("**/settings-*.js"), (await route).continue()]);
  await page.evaluate((url) => import(url).then(() => {}), response.url());
  await waitForFrames(page);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("after a key is added or removed, Enter removes no other", async () => {
  const page = await fixture.open();
  for (const name of ["Settings", "Keys", "Add a key for Hold"]) await getButton(page, name).click();
  const focused = () => page.evaluate(() => game.shadowRoot.activeElement.ariaLabel);
  await pressKeys(page, "KeyK");
  assert.equal(await focused(), "Add a key for Hold");
  await getButton(page, "Remove K from Hold").click();
  assert.equal(await focused(), "Add a key for Hold");
});
