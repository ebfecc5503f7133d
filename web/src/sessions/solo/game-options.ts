import { isObject } from "../../storage/model";
import type { SettingsStore } from "../../storage/settings";
import type { Host } from "../../ui/host";
import type { GameOptions } from "../../wasm";

/** `base` with the values of `overrides`, at any depth. A value of the wrong type is kept, for `Game` to refuse. */
function mergeOptions<T>(base: T, overrides: T): T {
  if (!isObject(base) || !isObject(overrides)) return overrides ?? base;
  const entries = Object.entries(overrides).map(([name, value]) => [name, mergeOptions(base[name], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

/** `options`, with defaults from the element's attributes and then from the player's settings. */
export function resolveGameOptions({ host, settings }: { host: Host; settings: SettingsStore }, options: GameOptions) {
  const defaults = { assist: settings.values.assist, handling: settings.handling, ...host.attributes.gameOptions };
  return mergeOptions<GameOptions>(defaults, options);
}
