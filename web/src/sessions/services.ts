/** What the composition root provides. Each session declares the part that it uses with `ServicesOf`. */
import type { AudioLoader } from "../audio/audio-loader";
import type { I18n } from "../i18n/i18n";
import type { Devices } from "../input/devices";
import type { CommonActions } from "../screens/common-buttons";
import type { ScreenManager } from "../screens/screen-manager";
import type { PlayerStorage } from "../storage/player-storage";
import type { SettingsStore } from "../storage/settings";
import type { Host } from "../ui/host";
import type { Notifications } from "../ui/notifications";
import type { Game, GameOptions } from "../wasm";
import type { SessionRunner } from "./session-runner";

/** Where Practice starts from. */
export type PracticeEntry =
  /** The stored board. */
  | { from: "storage" }
  /** A moment of a replay. A shared position is a replay with no inputs. */
  | { from: "replay"; replay: string; time: number }
  /** The solo Practice game that is running, which `start` began before Practice had loaded. */
  | { from: "solo"; game: Game; isAutostart: boolean; discard(): void };

/** The room that the player is in, between rounds too. */
export interface ActiveRoom {
  readonly code: string;
  readonly playerNames: string[];
  startRound(): void;
  /** Closes the connection. The server keeps the seat for a while, and this tab can return to it. */
  disconnect(): void;
}

/** How a session leads to another session or screen. */
export interface Navigation extends CommonActions {
  room: ActiveRoom | undefined;
  showMenu(inputDelayMs?: number): void;
  /** Starts a solo game or, in a room, a round. Invalid options throw, and leave the current game as it is. */
  startGame(options: GameOptions): void;
  /** Opens the viewer. `onClose` runs once the viewer has closed, and shows the menu by default. */
  watchReplay(replay: string, onClose?: () => void): Promise<void>;
  openPractice(entry: PracticeEntry): Promise<void>;
  /** Waits for code that loads on demand. Resolves to `undefined` if the player has navigated away meanwhile. */
  loadModule<Module>(loading: Promise<Module>): Promise<Module | undefined>;
}

export interface Services {
  audio: AudioLoader;
  devices: Devices;
  host: Host;
  i18n: I18n;
  navigation: Navigation;
  notifications: Notifications;
  /** The game's root element, inside the shadow root. */
  root: HTMLElement;
  runner: SessionRunner;
  screens: ScreenManager;
  settings: SettingsStore;
  /** Aborts when the element leaves the page. Every listener outside the element takes it. */
  signal: AbortSignal;
  storage: PlayerStorage;
}

export type ServicesOf<Name extends keyof Services> = Pick<Services, Name>;
