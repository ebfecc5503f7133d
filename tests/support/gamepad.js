// Stand-ins for gamepads, with the values that browsers report for real ones.
import { waitForFrames } from "./browser.js";

/** The values of a hat switch, which Chromium reports as axis 9. */
export const HAT = { up: -1, right: -3 / 7, down: 1 / 7, left: 5 / 7, upLeft: 1, centre: 9 / 7 };

export const STANDARD_GAMEPAD = {
  id: "Xbox (STANDARD GAMEPAD Vendor: 045e Product: 028e)",
  mapping: "standard",
  axes: [0, 0, 0, 0],
};
export const HAT_GAMEPAD = {
  id: "USB Joystick (Vendor: 0079 Product: 0006)",
  mapping: "",
  axes: [...Array(9).fill(0), HAT.centre],
};

/** Connects `gamepads` as the page's global `pads`, and waits until the game has polled them. */
export async function connectGamepads(page, ...gamepads) {
  await page.evaluate((gamepads) => {
    const createButtons = () => Array.from({ length: 16 }, () => ({ pressed: false }));
    window.pads = gamepads.map((gamepad, index) => ({ index, buttons: createButtons(), ...gamepad }));
    window.pollCount = 0;
    navigator.getGamepads = () => {
      pollCount++;
      return pads;
    };
    dispatchEvent(new Event("gamepadconnected"));
  }, gamepads);
  await page.waitForFunction(() => pollCount > 3);
}

/** Changes some of one gamepad's `buttons` and `axes`, each by index, within one poll. */
export async function setGamepad(page, { buttons = {}, axes = {} }, gamepadIndex = 0) {
  await page.evaluate(
    ([buttons, axes, gamepadIndex]) => {
      Object.assign(pads[gamepadIndex].axes, axes);
      for (const [index, pressed] of Object.entries(buttons)) pads[gamepadIndex].buttons[index].pressed = pressed;
    },
    [buttons, axes, gamepadIndex],
  );
  await waitForFrames(page);
}

export async function pressGamepadButton(page, index, gamepadIndex = 0) {
  for (const pressed of [true, false]) await setGamepad(page, { buttons: { [index]: pressed } }, gamepadIndex);
}

/** Moves the hat through `directions`, and then to its centre. */
export async function moveHat(page, ...directions) {
  for (const direction of [...directions, "centre"]) await setGamepad(page, { axes: { 9: HAT[direction] } });
}
