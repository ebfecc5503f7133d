/** The Pad tab of Settings: the bindings of each connected gamepad. */
import gamepadCatalog from "../i18n/en/gamepad";
import type { I18n } from "../i18n/i18n";
import type { Devices } from "../input/devices";
import { GAMEPAD_PRESS, type GamepadPress, getGamepadBindings } from "../input/gamepad-bindings";
import { parseControl } from "../input/gamepad-reader";
import type { SettingsStore } from "../storage/settings";
import { h } from "../ui/dom";
import type { Host } from "../ui/host";
import type { Notifications } from "../ui/notifications";
import { type BindingDevice, createBindingList } from "./binding-list";
import { createDescription } from "./screen";

const BIND_TIMEOUT_MS = 5000;

export interface GamepadSettingsServices {
  devices: Devices;
  host: Host;
  i18n: I18n;
  notifications: Notifications;
  settings: SettingsStore;
}

function getControlLabel(i18n: I18n, { mapping }: Gamepad, control: string): string {
  const messages = i18n.getMessages(gamepadCatalog);
  const { kind, index, direction } = parseControl(control);
  const isStandard = mapping === "standard";
  if (kind === "button") return (isStandard && messages.standardButtons[index]) || messages.button(index + 1);
  if (kind !== "axis") return messages.hat[direction] ?? control;
  const isNegative = direction === "-";
  return (isStandard && messages.standardAxes[index]?.[+!isNegative]) || messages.axis(index + 1, isNegative);
}

function createGamepadSection(services: GamepadSettingsServices, gamepad: Gamepad, onChange: () => void): HTMLElement {
  const { i18n, settings } = services;
  const messages = i18n.getMessages(gamepadCatalog);
  const device: BindingDevice = {
    bindings: getGamepadBindings(settings.values, gamepad),
    labels: messages,
    eventType: GAMEPAD_PRESS,
    timeoutMs: BIND_TIMEOUT_MS,
    readControl: ({ detail }: CustomEvent<GamepadPress>) =>
      detail.gamepadId === gamepad.id ? detail.control : undefined,
    getLabel: (control) => getControlLabel(i18n, gamepad, control),
    save: (bindings) => settings.update({ gamepads: { ...settings.values.gamepads, [gamepad.id]: bindings } }),
    reset: () => {
      const { [gamepad.id]: _, ...gamepads } = settings.values.gamepads;
      settings.update({ gamepads });
    },
  };
  // Chromium appends the mapping and the USB ids in parentheses.
  const name = gamepad.id.replace(/\s*\([^(]*Vendor:.*\)$/, "");
  const section = h(
    "div",
    { class: "stack gamepad", role: "group", "aria-label": name },
    h("h3", {}, name),
    gamepad.mapping !== "standard" && h("small", {}, messages.unknownLayout),
    ...createBindingList(services, device, onChange),
  );
  // The focus returns to the control with the same key, which must be in this gamepad's section.
  for (const { dataset } of section.querySelectorAll<HTMLElement>("[data-key]")) dataset.key += gamepad.id;
  return section;
}

export function createGamepadTab(services: GamepadSettingsServices, rerender: () => void) {
  const { devices, host, i18n } = services;
  const controller = new AbortController();
  for (const type of ["gamepadconnected", "gamepaddisconnected"]) {
    host.view.addEventListener(type, rerender, { signal: controller.signal });
  }
  // Gamepads of one model have one id, and so share their bindings.
  const gamepads = [...new Map(devices.gamepads.map((gamepad) => [gamepad.id, gamepad])).values()];
  const children = gamepads.length
    ? gamepads.map((gamepad) => createGamepadSection(services, gamepad, rerender))
    : [createDescription(i18n.getMessages(gamepadCatalog).noGamepad)];
  return { children, onClose: () => controller.abort() };
}
