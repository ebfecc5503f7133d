/** What each control of a gamepad does, in play and in a menu. `GamepadReader` names the controls. */
import { type Command, findCommand, type KeyBindings } from "../storage/key-bindings";
import type { Settings } from "../storage/settings";
import { parseControl } from "./gamepad-reader";

/** Dispatched on the focused element, with a `GamepadPress` as `detail`. Cancelling it consumes the press. */
export const GAMEPAD_PRESS = "gamepadpress";

export interface GamepadPress {
  gamepadId: string;
  control: string;
}

type Dpad = [up: string, down: string, left: string, right: string];

const STANDARD_DPAD: Dpad = ["button12", "button13", "button14", "button15"];
const HAT: Dpad = ["hatUp", "hatDown", "hatLeft", "hatRight"];
const createAxisDpad = (x: number): Dpad => [`axis${x + 1}-`, `axis${x + 1}+`, `axis${x}-`, `axis${x}+`];
const STICK = createAxisDpad(0);
const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** These always work, so that no choice of bindings locks the player out of Settings. */
const MENU_KEYS_BY_CONTROL: Record<string, string> = { button0: "Enter", button1: "Escape" };
const MENU_KEYS_BY_COMMAND: Partial<Record<Command, string>> = {
  left: "ArrowLeft",
  right: "ArrowRight",
  softDrop: "ArrowDown",
  hardDrop: "ArrowUp",
  rotateCw: "Enter",
  rotateCcw: "Escape",
  pause: "Enter",
};

/** Without the standard mapping this is a guess: on Linux a D-pad is the last two axes, and elsewhere it is a hat. */
function listDpads({ mapping, axes }: Gamepad): Dpad[] {
  if (mapping === "standard") return [STANDARD_DPAD];
  return axes.length === 6 || axes.length === 8 ? [HAT, createAxisDpad(axes.length - 2)] : [HAT];
}

function createDefaultBindings(gamepad: Gamepad): KeyBindings {
  const isStandard = gamepad.mapping === "standard";
  const dpads = listDpads(gamepad);
  return {
    left: [...dpads, STICK].map((dpad) => dpad[2]),
    right: [...dpads, STICK].map((dpad) => dpad[3]),
    softDrop: [...dpads, STICK].map((dpad) => dpad[1]),
    // A stick drifts upwards too easily to be a hard drop. A gamepad that has no other directions needs a button.
    hardDrop: [...dpads.map((dpad) => dpad[0]), ...(isStandard ? [] : ["button5"])],
    rotateCw: ["button0"],
    rotateCcw: ["button1"],
    rotate180: ["button3"],
    hold: ["button2", "button4", ...(isStandard ? ["button5"] : [])],
    pause: ["button9"],
    // An unknown button must not discard a game.
    restart: isStandard ? ["button8"] : [],
  };
}

export function getGamepadBindings({ gamepads }: Settings, gamepad: Gamepad): KeyBindings {
  return { ...createDefaultBindings(gamepad), ...gamepads[gamepad.id] };
}

/** The key that `control` stands for in a menu. */
export function findMenuKey(gamepad: Gamepad, bindings: KeyBindings, control: string): string | undefined {
  const dpad = [...listDpads(gamepad), STICK].find((dpad) => dpad.includes(control));
  if (dpad) return ARROW_KEYS[dpad.indexOf(control)];
  const command = findCommand(bindings, control);
  return MENU_KEYS_BY_CONTROL[control] ?? (command && MENU_KEYS_BY_COMMAND[command]);
}

/** The buttons that form a D-pad. Without the standard mapping, those are four in a row that move and drop. */
export function listDpadButtons({ mapping }: Gamepad, { left, right, softDrop, hardDrop }: KeyBindings): string[] {
  if (mapping === "standard") return STANDARD_DPAD;
  const candidates = [left, right, softDrop, hardDrop].map((controls) =>
    controls.filter((control) => parseControl(control).kind === "button"),
  );
  for (const first of candidates.flat()) {
    const buttons = [0, 1, 2, 3].map((offset) => `button${parseControl(first).index + offset}`);
    if (candidates.every((controls) => controls.some((control) => buttons.includes(control)))) return buttons;
  }
  return [];
}
