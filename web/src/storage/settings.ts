/** The player's settings. Only those that the player changed are stored, and unknown names are kept. */
import type { Handling } from "../wasm";
import { COMMANDS, DEFAULT_KEY_BINDINGS, type KeyBindings } from "./key-bindings";
import type { KeyValueStore } from "./key-value-store";
import { isObject, parseJson } from "./model";

/** The values of each setting that is one of a few names. */
export const SETTING_CHOICES = {
  inputBuffering: ["tap", "hold", "off"],
  skin: ["orchard", "standard", "plain"],
} as const;

export type SettingChoice<Name extends keyof typeof SETTING_CHOICES> = (typeof SETTING_CHOICES)[Name][number];

export const DEFAULT_SETTINGS = {
  das: 167,
  arr: 33,
  softDrop: 20,
  dasCutDelay: 0,
  dasCancel: false,
  inputBuffering: "tap" as SettingChoice<"inputBuffering">,
  /** Whether Settings shows durations in frames. They are always stored in milliseconds. */
  showsFrames: false,
  keys: DEFAULT_KEY_BINDINGS,
  instantRestart: false,
  /** By `Gamepad.id`: the controls of each command, for each gamepad that the player has rebound. */
  gamepads: {} as Record<string, Partial<KeyBindings>>,
  /** Gestures only: the touch buttons are hidden. */
  gestures: false,
  buttonsOnly: false,
  /** In percent: the touch buttons' size, and their distance from the bottom and from the sides. */
  buttonSize: 100,
  buttonLift: 0,
  buttonInset: 0,
  leftHanded: false,
  halfTurnButton: false,
  haptics: true,
  music: 50,
  effects: 70,
  skin: "orchard" as SettingChoice<"skin">,
  ghost: true,
  grid: true,
  shake: true,
  flashes: true,
  contrast: false,
  assist: false,
  /** The menu's last choices. */
  choice: "marathon",
  level: 1,
  endless: false,
  knowsDice: false,
  computer: "",
};

export type Settings = typeof DEFAULT_SETTINGS;

export const SETTING_RANGES = {
  das: [0, 400],
  arr: [0, 100],
  softDrop: [0, 40],
  dasCutDelay: [0, 400],
  buttonSize: [70, 150],
  buttonLift: [0, 100],
  buttonInset: [0, 100],
  music: [0, 100],
  effects: [0, 100],
  level: [1, 15],
} as const;

/** As stored: `keys` may lack commands, and there may be names that this version does not know. */
export type StoredSettings = Record<string, unknown>;

const isCodes = ([, codes]: [string, unknown]) =>
  Array.isArray(codes) && codes.every((code) => typeof code === "string");

function isValidSetting(name: string, value: unknown): boolean {
  if (!Object.hasOwn(DEFAULT_SETTINGS, name)) return true;
  if (name === "keys") return false;
  if (name === "gamepads") {
    const isBindings = (bindings: unknown) => isObject(bindings) && Object.entries(bindings).every(isCodes);
    return isObject(value) && Object.values(value).every(isBindings);
  }
  const choices: readonly unknown[] | undefined = SETTING_CHOICES[name as keyof typeof SETTING_CHOICES];
  if (choices) return choices.includes(value);
  if (typeof value !== "number") return typeof value === typeof DEFAULT_SETTINGS[name as keyof Settings];
  const [min, max] = SETTING_RANGES[name as keyof typeof SETTING_RANGES] ?? [1, 0];
  return Number.isInteger(value) && value >= min && value <= max;
}

/** Separates the valid settings from the invalid. Each command in `keys` is judged alone. */
export function partitionSettings(settings: StoredSettings) {
  const valid: [string, unknown][] = [];
  const invalid: [string, unknown][] = [];
  for (const [name, value] of Object.entries(settings)) {
    if (name === "keys" && isObject(value)) {
      const bindings = Object.entries(value);
      if (bindings.some(isCodes)) valid.push([name, Object.fromEntries(bindings.filter(isCodes))]);
      for (const binding of bindings) if (!isCodes(binding)) invalid.push([name, Object.fromEntries([binding])]);
    } else (isValidSetting(name, value) ? valid : invalid).push([name, value]);
  }
  return { valid: Object.fromEntries(valid) as StoredSettings, invalid };
}

/** A command that `stored` lacks gets those of its default keys that no other command has. */
function completeKeyBindings(stored: Partial<KeyBindings> = {}): KeyBindings {
  const boundCodes = Object.values(stored).flat();
  const defaults = COMMANDS.map((command) => [
    command,
    DEFAULT_KEY_BINDINGS[command].filter((code) => !boundCodes.includes(code)),
  ]);
  return { ...Object.fromEntries(defaults), ...stored };
}

export function applyDefaults(stored: StoredSettings): Settings {
  const contrast = matchMedia("(prefers-contrast: more)").matches;
  return { ...DEFAULT_SETTINGS, contrast, ...stored, keys: completeKeyBindings(stored.keys as Partial<KeyBindings>) };
}

export function getHandling({ das, arr, softDrop, dasCutDelay, dasCancel, inputBuffering }: Settings): Handling {
  return { das, arr, softDrop, dasCutDelay, dasCancel, inputBuffering };
}

/** It dispatches `change` when the settings change. */
export class SettingsStore extends EventTarget {
  values: Settings;
  readonly #store: KeyValueStore;
  readonly #setAside: (name: string, text: string) => void;

  constructor(store: KeyValueStore, setAside: (name: string, text: string) => void) {
    super();
    this.#store = store;
    this.#setAside = setAside;
    this.values = applyDefaults(this.readStored());
  }

  get handling(): Handling {
    return getHandling(this.values);
  }

  update(changes: Partial<Settings>): void {
    this.#store.set("settings", JSON.stringify({ ...this.readStored(), ...changes }));
    this.#setValues({ ...this.values, ...changes, keys: completeKeyBindings(changes.keys ?? this.values.keys) });
  }

  /** Applies `settings`, and the default of each setting that they lack. */
  replace(settings: StoredSettings): void {
    this.#store.set("settings", JSON.stringify(settings));
    this.#setValues(applyDefaults(settings));
  }

  /** Applies those of `settings` that the player has not set. */
  addMissing(settings: StoredSettings): void {
    const stored = this.readStored();
    const missing = Object.entries(settings).filter(([name]) => !Object.hasOwn(stored, name));
    if (missing.length) this.update(Object.fromEntries(missing));
  }

  /** Applies the changes that another tab, or another game on this page, has stored. */
  reload(): void {
    // The menu on show has its own Endless switch.
    const values = { ...applyDefaults(this.readStored()), endless: this.values.endless };
    if (JSON.stringify(values) !== JSON.stringify(this.values)) this.#setValues(values);
  }

  /** Sets each invalid value aside, and returns the rest. */
  readStored(): StoredSettings {
    const text = this.#store.get("settings") ?? "{}";
    const stored = parseJson(text);
    const { valid, invalid } = partitionSettings(isObject(stored) ? stored : {});
    const damagedTexts = isObject(stored) ? invalid.map(([name, value]) => JSON.stringify({ [name]: value })) : [text];
    for (const damaged of damagedTexts) this.#setAside("settings", damaged);
    if (damagedTexts.length) this.#store.set("settings", JSON.stringify(valid));
    return valid;
  }

  #setValues(values: Settings): void {
    this.values = values;
    this.dispatchEvent(new Event("change"));
  }
}
