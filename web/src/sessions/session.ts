import type { Frame } from "../board/frame";
import type { PlayAreaContent } from "../board/play-area";
import type { Category } from "../screens/menu-options";
import type { KeyBindings } from "../storage/key-bindings";
import type { Clock } from "../ui/clock";
import type { Game, GameEvent } from "../wasm";

/** The duration of one step of a countdown, unless the session has its own. */
export const COUNTDOWN_STEP_MS = 600;
export const COUNTDOWN_MS = 3 * COUNTDOWN_STEP_MS;
/** The least time between two saves in play. A pause and a page that closes always save. */
export const MIN_SAVE_INTERVAL_MS = 5000;

/** A game that can be drawn. */
export type Simulation = Pick<Game, "advance" | "paint" | "events" | "state"> & Partial<Pick<Game, "setHandling">>;

/** A game that takes input. */
export type Controls = Pick<Game, "press" | "pressHeld" | "release" | "tap" | "steer">;

/** One full-size board. The runner gives each player a `BoardView` and an `InputSource`. */
export interface Player {
  readonly simulation: Simulation;
  /** `undefined` while input is to be ignored. */
  readonly controls?: Controls | undefined;
  /** Without them, the first player has the setting `keys`, and any other has no keys. */
  readonly keyBindings?: KeyBindings;
}

/** What is being played: a solo game, a replay, Practice, or a round of Versus. */
export interface Session extends PlayAreaContent {
  /** The first player has the touch controls and the gamepad, and is the one that the element reports. */
  readonly players: readonly [Player, ...Player[]];
  /** The topic that Help opens on, if not the board's own family. */
  readonly category?: Category;
  /** The runner advances the simulations by this clock, and sets no timer while it is stopped. */
  readonly clock: Clock;
  readonly countdownStepMs?: number;
  readonly isPaused: boolean;
  /** Whether a restart would discard anything. If so, the restart key must be held. */
  readonly hasProgress?: boolean;
  /** Called after each draw, with the first player's frame and events. */
  handleFrame?(frame: Frame, events: GameEvent[]): void;
  /** Gets each key before the players do. Returns whether it used the key. */
  handleKey?(event: KeyboardEvent): boolean;
  /** Handles the pause key or button. */
  pause(): void;
  resume(): void;
  /** The focus left, the tab was hidden, or the page froze at game time `freezeTime`. */
  interrupt(freezeTime?: number): void;
  restart?(): void;
  /** Saves an unfinished game for later, so that `close` does not end it. */
  suspend?(): void;
  /** Releases the session's resources. */
  close(): void;
}
