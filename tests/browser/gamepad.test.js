import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  getButton,
  getLeftmostColumn,
  getState,
  pressKeys,
  reloadPage,
  startGame,
  useBrowser,
  waitForGameTime,
} from "../support/browser.js";
import {
  connectGamepads,
  HAT_GAMEPAD,
  moveHat,
  pressGamepadButton,
  STANDARD_GAMEPAD,
  setGamepad,
} from "../support/gamepad.js";
import { clickButtons, readExport } from "../support/storage.js";

const fixture = useBrowser();
const NO_REPEAT = { mode: "zen", position: { queue: "OOOO" }, handling: { das: 5000 } };
const countLockedPieces = async (page) => (await getState(page)).board.join("").replaceAll(".", "").length / 4;
const getFocusedName = (page) =>
  page.evaluate(() => game.shadowRoot.activeElement.ariaLabel ?? game.shadowRoot.activeElement.textContent);

test("a hat moves and drops, but its diagonal never drops, nor do buttons 12 to 15 of an unknown layout", async () => {
  const page = await fixture.open();
  await connectGamepads(page, HAT_GAMEPAD);
  await startGame(page, NO_REPEAT);
  await moveHat(page, "upLeft", "up");
  await moveHat(page, "left", "upLeft");
  for (const index of [12, 15]) await pressGamepadButton(page, index);
  assert.deepEqual([await getLeftmostColumn(page), await countLockedPieces(page)], [2, 0]);
  await moveHat(page, "up");
  assert.equal(await countLockedPieces(page), 1);
});

test("a standard D-pad's diagonal never drops, but Up does while the stick is held", async () => {
  const page = await fixture.open();
  await connectGamepads(page, STANDARD_GAMEPAD);
  await startGame(page, NO_REPEAT);
  for (const buttons of [{ 12: true, 14: true }, { 14: false }, { 12: false }]) await setGamepad(page, { buttons });
  assert.deepEqual([await getLeftmostColumn(page), await countLockedPieces(page)], [3, 0]);
  await setGamepad(page, { axes: { 0: -1 }, buttons: { 12: true } });
  assert.equal(await countLockedPieces(page), 1);
});

test("idle pedals do not steer, and a gamepad that is unplugged releases its direction and pauses", async () => {
  const page = await fixture.open();
  await startGame(page, { ...NO_REPEAT, handling: {} });
  await connectGamepads(page, { id: "Pedals", mapping: "", axes: [-1, 1] }, STANDARD_GAMEPAD);
  await waitForGameTime(page, 300);
  assert.deepEqual([await getLeftmostColumn(page), (await getState(page)).score], [4, 0]);

  await setGamepad(page, { buttons: { 14: true } }, 1);
  await page.evaluate(() => pads.fill(null, 1));
  await page.waitForFunction(() => game.paused);
  await pressKeys(page, "KeyP");
  await page.evaluate(() => pads.fill(null));
  await waitForGameTime(page, 100);
  await pressKeys(page, "Space");
  await waitForGameTime(page, 300);
  assert.equal(await getLeftmostColumn(page), 4);
});

test("a gamepad with no known direction reaches its bindings by itself, and they are kept for it alone", async () => {
  const page = await fixture.open();
  const gamepads = [{ id: "Arcade", mapping: "", axes: [] }, STANDARD_GAMEPAD];
  await connectGamepads(page, ...gamepads);
  await page.evaluate(() => game.focus());
  const choose = async (name) => {
    await getButton(page, name).first().waitFor();
    for (let stepCount = 0; (await getFocusedName(page)) !== name; stepCount++) {
      assert.ok(stepCount < 100, `never reached ${name}`);
      await pressGamepadButton(page, 2);
    }
    await pressGamepadButton(page, 0);
  };
  for (const name of ["Settings", "Pad", "Add a control for Left"]) await choose(name);
  await pressGamepadButton(page, 6, 1);
  await pressGamepadButton(page, 7);
  await getButton(page, "Remove Button 8 from Left").waitFor();
  await assertAccessible(page, "the Pad tab");
  const stored = (await readExport(page)).settings.gamepads;
  assert.deepEqual([Object.keys(stored), stored.Arcade.left], [["Arcade"], ["hatLeft", "axis0-", "button7"]]);

  await reloadPage(page);
  await connectGamepads(page, ...gamepads);
  await startGame(page, NO_REPEAT);
  await pressGamepadButton(page, 7, 1);
  await pressGamepadButton(page, 7);
  assert.equal(await getLeftmostColumn(page), 3);
});

test("a stick direction or the Back button can be bound, and Reset restores the defaults", async () => {
  const page = await fixture.open();
  await clickButtons(page, "Settings", "Pad");
  await page.getByText("Connect a gamepad").waitFor();
  await connectGamepads(page, STANDARD_GAMEPAD);
  await clickButtons(page, "Add a control for Hard drop");
  await setGamepad(page, { axes: { 3: -1 } });
  await getButton(page, "Remove Right stick ↑ from Hard drop").waitFor();
  await clickButtons(page, "Add a control for Hold");
  await pressGamepadButton(page, 1);
  await getButton(page, "Remove B from Hold").waitFor();
  await clickButtons(page, "Reset gamepad");
  await getButton(page, "Remove B from Rotate left").waitFor();
  assert.deepEqual((await readExport(page)).settings.gamepads, {});
});
