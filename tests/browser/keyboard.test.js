// Modifiers, odd key events, text fields, and the keys that a host's page shares with the game.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getButton,
  getLeftmostColumn,
  getState,
  pressKeys,
  startGame,
  useBrowser,
  waitForCountdown,
  withSettings,
} from "../support/browser.js";
import { clickButtons } from "../support/storage.js";

const fixture = useBrowser();
const SCRIPT = "<script src=GAME/windfall.js></script>";
const NO_REPEAT = { mode: "zen", position: { queue: "TOOOO" }, handling: { das: 5000 } };
const countLockedPieces = async (page) => (await getState(page)).board.join("").replaceAll(".", "").length / 4;

/** Sends trusted key events, each `[type, parameters]` of the DevTools protocol. */
async function sendKeyEvents(page, ...events) {
  const session = await page.context().newCDPSession(page);
  for (const [type, parameters] of events) await session.send("Input.dispatchKeyEvent", { type, ...parameters });
}

const sendKey = (page, parameters) => sendKeyEvents(page, ["rawKeyDown", parameters], ["keyUp", parameters]);

/** Collects in `window.hostKeys` the key events that reach the page with their default action intact. */
function recordHostKeys() {
  window.hostKeys = [];
  for (const type of ["keydown", "keypress", "keyup"]) {
    addEventListener(type, (event) => event.defaultPrevented || hostKeys.push(`${type} ${event.key}`));
  }
}

const takeHostKeys = (page, prefix = "") =>
  page.evaluate((prefix) => hostKeys.splice(0).filter((key) => key.startsWith(prefix)), prefix);

test("Ctrl and Alt can be bound, other keys work under them, and unbound shortcuts stay the browser's", async () => {
  const page = await fixture.open({ before: recordHostKeys });
  await clickButtons(page, "Settings", "Keys", "Add a key for Rotate left");
  await pressKeys(page, "ControlLeft");
  await clickButtons(page, "Add a key for Half turn");
  await pressKeys(page, "AltLeft");
  await getButton(page, "Remove Left Alt from Half turn").waitFor();
  await startGame(page, NO_REPEAT);
  await takeHostKeys(page);
  const getPose = async () => [(await getState(page)).active.rotation, await getLeftmostColumn(page)];
  const [, x] = await getPose();

  await pressKeys(page, "ControlLeft+ArrowLeft");
  assert.deepEqual(await getPose(), [3, x - 1]);
  await pressKeys(page, "AltLeft+ArrowLeft");
  assert.deepEqual(await getPose(), [1, x - 1]);
  assert.ok(!(await takeHostKeys(page)).some((key) => /keydown|Alt/.test(key)));
  await pressKeys(page, "ControlLeft+KeyB", "ControlRight+KeyX");
  assert.deepEqual(await getPose(), [0, x - 2]);
  assert.deepEqual(await takeHostKeys(page, "keydown"), ["keydown b", "keydown Control", "keydown x"]);
});

test("a switch that bounces as it closes or opens drops one piece, and a fast double tap drops two", async () => {
  const page = await fixture.open();
  const countDrops = async (...offsetsMs) => {
    await startGame(page, NO_REPEAT);
    const [space, start] = [{ code: "Space", key: " " }, Date.now()];
    const createEvent = (offsetMs, index) => [
      index % 2 ? "keyUp" : "rawKeyDown",
      { ...space, timestamp: (start + offsetMs) / 1000 },
    ];
    await sendKeyEvents(page, ...offsetsMs.map(createEvent));
    await page.waitForFunction((time) => Date.now() > time, start + offsetsMs.at(-1) + 20);
    return countLockedPieces(page);
  };
  assert.equal(await countDrops(0, 4, 9, 80), 1);
  assert.equal(await countDrops(0, 2, 4, 80, 83, 85), 1);
  assert.equal(await countDrops(0, 20, 40, 60), 2);
});

test("keys work with an empty code and with a timeStamp of 0", async () => {
  const page = await fixture.open();
  await startGame(page, { ...NO_REPEAT, mode: "sprint" });
  await waitForCountdown(page);
  await sendKey(page, { code: "", key: "Shift" });
  assert.equal((await getState(page)).hold, "T");
  await sendKey(page, { code: "", key: "ArrowLeft" });
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) {
      const event = new KeyboardEvent(type, { code: "ArrowLeft", key: "ArrowLeft", bubbles: true });
      game.shadowRoot.activeElement.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
    }
  });
  assert.equal(await getLeftmostColumn(page), 2);
});

test("Ctrl+Z undoes by position on a Cyrillic layout, and by letter on a Latin one", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "practice" });
  await getButton(page, "Solve").waitFor();
  await pressKeys(page, "Space", "Space");
  for (const [code, key, expected] of [
    ["KeyZ", "я", 1],
    ["KeyZ", "w", 1],
    ["KeyW", "z", 0],
    ["KeyY", "н", 1],
  ]) {
    await sendKey(page, { code, key, modifiers: 2 });
    assert.equal(await countLockedPieces(page), expected, key);
  }
});

test("Shift+Tab leaves the game with its Hold unspent, and Shift holds in order with other keys", async () => {
  const page = await fixture.embed(`${SCRIPT}<input><windfall-game></windfall-game>`);
  await startGame(page, { ...NO_REPEAT, position: { queue: "OTIJ" } });
  await pressKeys(page, "Shift+Tab");
  assert.deepEqual(await page.evaluate(() => [game.state.hold, document.activeElement.localName]), [null, "input"]);

  await getButton(page, "Resume").click();
  await pressKeys(page, "Shift+KeyX");
  const { hold, active } = await getState(page);
  assert.deepEqual([hold, active.piece, active.rotation], ["O", "T", 1]);
  await pressKeys(page, "Space");
  await page.keyboard.down("Shift");
  assert.equal((await getState(page)).hold, "I", "Shift now acts on its keydown");
});

test("a text field keeps its letters from the host, and its composing keys from the menu", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game></windfall-game>`, { before: recordHostKeys });
  await clickButtons(page, "Settings", "Speed");
  const field = page.getByLabel("DAS in milliseconds");
  await field.focus();
  await page.keyboard.type("s/?");
  assert.deepEqual([await field.inputValue(), await takeHostKeys(page)], ["s/?", []]);

  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  for (const key of ["ArrowDown", "Escape"]) await sendKey(page, { code: key, key });
  await session.send("Input.insertText", { text: "に" });
  // Safari's last key of a composition.
  await sendKey(page, { code: "Escape", key: "Escape", windowsVirtualKeyCode: 229 });
  assert.equal(await field.evaluate((element) => element.matches(":focus")), true);
  await pressKeys(page, "Escape");
  await getButton(page, "Play").waitFor();
});

test("in a host's dialog, Escape pauses the game, and only a second press closes the dialog", async () => {
  const page = await fixture.embed(`${SCRIPT}<dialog><windfall-game></windfall-game></dialog>`);
  await page.evaluate(() => document.querySelector("dialog").showModal());
  await startGame(page);
  const getStatus = () => page.evaluate(() => [game.paused, document.querySelector("dialog").open]);
  // The second is an automatic repeat.
  for (let count = 0; count < 2; count++) await page.keyboard.down("Escape");
  await page.keyboard.up("Escape");
  assert.deepEqual(await getStatus(), [true, true]);
  await pressKeys(page, "Escape");
  assert.deepEqual(await getStatus(), [true, false]);
});

test("with one-key restart, a tap of R restarts a game in progress", async () => {
  for (const instantRestart of [false, true]) {
    const page = await fixture.open({ before: withSettings({ instantRestart }) });
    await startGame(page, NO_REPEAT);
    await pressKeys(page, "Space", "KeyR");
    assert.equal(await countLockedPieces(page), instantRestart ? 0 : 1);
  }
});
