/** Polls gamepads, which have no button events, for as long as one is connected. Loads on demand. */
import gamepadCatalog from "../i18n/en/gamepad";
import {
  findMenuKey,
  GAMEPAD_PRESS,
  type GamepadPress,
  getGamepadBindings,
  listDpadButtons,
} from "../input/gamepad-bindings";
import { GamepadReader } from "../input/gamepad-reader";
import { listControls } from "../screens/spatial-navigation";
import type { ServicesOf } from "../sessions/services";
import { findCommand } from "../storage/key-bindings";

type GamepadServices = ServicesOf<
  "audio" | "devices" | "host" | "i18n" | "notifications" | "root" | "runner" | "screens" | "settings" | "signal"
>;

/** The roots of the games that are polling. */
const activeRoots = new WeakSet<HTMLElement>();

class GamepadPoller {
  /** By slot and id, since another gamepad may take the slot of one that was disconnected. */
  readonly #readers = new Map<string, GamepadReader>();
  readonly #usedReaders = new WeakSet<GamepadReader>();
  #hasSuggestedSetup = false;

  constructor(private readonly services: GamepadServices) {}

  poll(): void {
    const { devices, host, root, runner, signal } = this.services;
    const gamepads = new Map((signal.aborted ? [] : devices.gamepads).map((pad) => [`${pad.index}:${pad.id}:`, pad]));
    for (const [key, reader] of this.#readers) {
      if (gamepads.has(key)) continue;
      for (const control of reader.pressedControls) this.#release(key + control);
      this.#readers.delete(key);
      if (this.#usedReaders.has(reader) && !signal.aborted) runner.interrupt();
    }
    for (const [key, gamepad] of gamepads) this.#readGamepad(key, gamepad);
    if (gamepads.size) host.view.requestAnimationFrame(() => this.poll());
    else activeRoots.delete(root);
  }

  #readGamepad(key: string, gamepad: Gamepad): void {
    const reader = this.#readers.get(key) ?? new GamepadReader();
    this.#readers.set(key, reader);
    const previous = reader.pressedControls;
    reader.update(gamepad, performance.now());
    for (const control of previous) if (!reader.pressedControls.has(control)) this.#release(key + control);
    for (const control of reader.pressedControls) {
      if (!previous.has(control) && this.services.screens.hasFocus())
        this.#press(key + control, gamepad, reader, control);
    }
  }

  #release(controlId: string): void {
    this.services.runner.inputs[0].releaseControl(controlId, performance.now());
  }

  #press(controlId: string, gamepad: Gamepad, reader: GamepadReader, control: string): void {
    const { audio, runner, screens, settings } = this.services;
    audio.unlock();
    this.#usedReaders.add(reader);
    const detail: GamepadPress = { gamepadId: gamepad.id, control };
    if (!this.#activeElement?.dispatchEvent(new CustomEvent(GAMEPAD_PRESS, { detail, cancelable: true }))) return;
    const bindings = getGamepadBindings(settings.values, gamepad);
    const [command, [input]] = [findCommand(bindings, control), runner.inputs];
    // A spectated session has buttons of its own to navigate.
    if (screens.name || (runner.session?.isSpectating && command !== "pause")) {
      input.trackControl(controlId, command, performance.now());
      this.#navigate(gamepad, findMenuKey(gamepad, bindings, control));
    } else if (command && !(command === "hardDrop" && reader.isDiagonal(control, listDpadButtons(gamepad, bindings)))) {
      input.pressControl(controlId, command, performance.now());
    }
  }

  /** An unknown gamepad may have no directions that work, so its spare controls step through the screen like Tab. */
  #navigate({ id, mapping }: Gamepad, menuKey: string | undefined): void {
    const { i18n, notifications, root, screens, settings } = this.services;
    if (menuKey) screens.navigate(menuKey);
    if (mapping === "standard") return;
    if (!menuKey) {
      const controls = listControls(root.querySelector(".screen") ?? root);
      controls[(controls.indexOf(this.#activeElement as HTMLElement) + 1) % controls.length]?.focus();
    }
    if (this.#hasSuggestedSetup || Object.hasOwn(settings.values.gamepads, id)) return;
    this.#hasSuggestedSetup = true;
    notifications.showToast(i18n.getMessages(gamepadCatalog).setupSuggestion);
  }

  get #activeElement(): Element | null {
    return (this.services.root.getRootNode() as ShadowRoot).activeElement;
  }
}

export function pollGamepads(services: GamepadServices): void {
  if (activeRoots.has(services.root)) return;
  activeRoots.add(services.root);
  new GamepadPoller(services).poll();
}
