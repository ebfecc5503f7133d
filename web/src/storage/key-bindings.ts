import type { Button } from "../wasm";

export type Command = Button | "pause" | "restart";

/** The keys of each command, as physical positions (`KeyboardEvent.code`), so that every layout plays alike. */
export type KeyBindings = Record<Command, string[]>;

export const DEFAULT_KEY_BINDINGS: KeyBindings = {
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  softDrop: ["ArrowDown"],
  hardDrop: ["Space"],
  rotateCw: ["ArrowUp", "KeyX"],
  rotateCcw: ["KeyZ"],
  rotate180: ["KeyA"],
  hold: ["KeyC", "ShiftLeft", "ShiftRight"],
  pause: ["KeyP", "Escape"],
  restart: ["KeyR"],
};

export const COMMANDS = Object.keys(DEFAULT_KEY_BINDINGS) as Command[];

export const BUTTONS = COMMANDS.filter((command) => command !== "pause" && command !== "restart");

export function findCommand(bindings: KeyBindings, code: string): Command | undefined {
  return COMMANDS.find((command) => bindings[command].includes(code));
}
