import type { Details } from "../api";
import type { GameOptions } from "../wasm";

/** The element's attributes, parsed. docs/embedding.md describes each. */
export interface HostAttributes {
  /** From `mode`, `seed` and `level`. They are not validated: `Game` names an invalid value. */
  gameOptions: GameOptions;
  autostart: boolean;
  autofocus: boolean;
  muted: boolean;
  links: boolean;
  /** `undefined` leaves the choice to the device. */
  touch: boolean | undefined;
  storageKey: string;
  server: string | undefined;
  room: string | undefined;
  player: string | undefined;
}

/** What the game knows of the page that embeds it. */
export interface Host {
  readonly element: HTMLElement;
  /** Identifies the element across visits: its page's path, and its `id` or else its index among the page's games. */
  readonly elementKey: string;
  /** The window that contains the element, which may not be the one that runs this code. */
  readonly view: Window & typeof globalThis;
  /** The current values. */
  readonly attributes: HostAttributes;
  /** The directory of the full-page game, which shared links lead to. A bundled game has none. */
  readonly homeUrl: string | undefined;
  /**
   * If `error` is a `TypeError`, as from a failed `import` or `fetch`, and a deployment has replaced this build's files,
   * this saves the game, disposes of the app, opens the new build and resolves to true.
   */
  recover(error: unknown): Promise<boolean>;
  /** Dispatches `windfall-NAME` in a microtask, so that a listener may call back into the element. */
  emit<Name extends keyof Details>(name: Name, detail: Details[Name]): void;
}
