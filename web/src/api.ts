/** The element's public types. The build publishes this file as they stand, so it imports only the engine's. */
import type { Difficulty, EndReason, GameOptions, Lock, Mode, State, Tally, Wave } from "./wasm";

export interface HighScore {
  score: number;
  lines: number;
  /** Game milliseconds. */
  time: number;
  /** When it was set, in ISO 8601. */
  date: string;
  /** Played with the slower-speed assist. */
  assist?: true;
}

/** A finished game. A score from format 1 that had lost its replay has no `won`, `endReason` or `tally`. */
export interface HistoryEntry extends HighScore {
  /** The key of its replay in an export's `replays`. */
  id: string;
  mode: Mode;
  /** The score table that it competes in. Absent if it sets no record. */
  table?: string;
  won?: boolean;
  endReason?: EndReason;
  /** Its statistics, as in `Game.summary()`. */
  tally?: Tally;
  /** The player's placement in a Versus round, from 1. */
  place?: number;
}

export interface ImportReport {
  /** Finished games, unfinished games and painted boards. */
  added: { results: number; saves: number; paintings: number };
  /** Finished games that gained a replay, and unfinished games that gave way to a later copy or to their result. */
  replaced: { results: number; saves: number };
}

export interface TableFilter {
  difficulty?: Difficulty;
  endless?: boolean;
  date?: string;
}

export interface WindfallGame extends HTMLElement {
  /** Resolves when the game can be played, and rejects with the cause if loading fails. */
  readonly ready: Promise<void>;
  readonly state: State | null;
  readonly paused: boolean;
  /** The names in the room, in order of arrival; none outside a room. */
  readonly players: string[];
  /** Starts a solo game. In a room, the host's call begins a round. */
  start(options?: GameOptions): void;
  pause(): void;
  resume(): void;
  /** Opens the viewer on a replay, or on a link that holds one. */
  watch(replay: string): Promise<void>;
  /** Best first. */
  highScores(mode: Mode, filter?: TableFilter): HighScore[];
  /** Every finished game, newest first. */
  getHistory(filter?: { mode?: Mode }): Promise<HistoryEntry[]>;
  /** The JSON text that Settings > Export saves. */
  exportData(): Promise<string>;
  /**
   * Merges an export of any release. It resolves once that is stored, or rejects and changes nothing.
   * It applies the file's settings only if the player has changed none.
   */
  importData(text: string): Promise<ImportReport>;
}

/** The `detail` of each `windfall-…` event. */
export interface Details {
  start: { mode: Mode };
  lock: Lock;
  match: Wave;
  over: {
    mode: Mode;
    score: number;
    lines: number;
    time: number;
    won: boolean;
    endReason: EndReason;
    assist: boolean;
    replay?: string;
    place?: number;
  };
  error: { message: string };
}

type Events = { [Name in keyof Details as `windfall-${Name}`]: CustomEvent<Details[Name]> };

declare global {
  interface HTMLElementTagNameMap {
    "windfall-game": WindfallGame;
  }
  interface GlobalEventHandlersEventMap extends Events {}
}
