/** The stored records, and the keys that identify them. docs/formats.md describes the layout. */
import type { EndReason, Summary, Tally } from "../wasm";

export const FORMAT = 2;
/** Just under the longest string that Chromium can hold, so whatever can be exported can be imported. */
export const MAX_EXPORT_LENGTH = 500_000_000;

/** One row of a high score table. */
export interface ScoreEntry {
  /** The game's id. Copies of one saved game share it, so several results can. */
  id: string;
  score: number;
  lines: number;
  /** Game milliseconds. */
  time: number;
  /** When the game ended, in ISO 8601. */
  date: string;
  assist?: true;
}

/** One finished game in the history. A format 1 score that has lost its replay has no statistics. */
export interface GameResult extends ScoreEntry {
  mode: string;
  /** The score table that it competes in. Absent if it sets no record. */
  table?: string;
  won?: boolean;
  endReason?: EndReason;
  tally?: Tally;
  /** The player's placement in a Versus round, from 1. */
  place?: number;
}

export type ScoreTableMap = Map<string, ScoreEntry[]>;

/** The values from which the message catalog makes a game's title. */
export type GameTitle = Pick<Summary, "mode"> & Partial<Pick<Summary, "difficulty" | "endless" | "date">>;

/** The element that a game was played in. The game returns to a matching element by itself. */
export interface SaveOrigin {
  /** The page's path and the element's id or index. */
  element: string;
  /** That element's `mode,seed` when the game was opened. If absent, any matches. */
  attributes?: string;
}

/** An unfinished game. */
export interface SavedGame {
  id: string;
  /** Which session restores it: `solo` or `computer`. */
  kind: string;
  title: GameTitle;
  /** Game milliseconds. */
  time: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  origin: SaveOrigin;
  replay: string;
  /** Whatever else the session needs to restore it. */
  data?: string;
}

/** The journal's encoding of a long replay: its first `prefixLength` characters come from a stored copy of the game. */
export interface ReplayDelta {
  prefixLength: number;
  suffix: string;
  /** `hashText` of the whole replay. */
  hash: string;
}

/** A record to merge into the database. Merging is idempotent, and its outcome does not depend on order. */
export type Change = (
  | { type: "result"; result: GameResult; replay?: string }
  | { type: "save"; save: Omit<SavedGame, "replay">; replay?: string }
  | { type: "painting" | "unreadable"; text: string }
  /** Only deletes the saves in `replaces`. */
  | { type: "discard" }
  | { type: "document"; text: string; savedAt: number }
) & {
  key: string;
  /** The keys of the records that this supersedes: paintings for a painting, and otherwise saves. */
  replaces?: string[];
  /** Stands in for `replay`. */
  delta?: ReplayDelta;
};

/** Separates an id from the part of a key that depends on the record's content. */
export const KEY_SEPARATOR = "~";

/** A unique id. Ids sort by their time of creation. */
export function createId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

/** 32-bit FNV-1a. It only has to tell apart the versions of one record. */
export function hashText(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function getKeyId(key: string): string {
  return key.split(KEY_SEPARATOR)[0] as string;
}

export function getResultKey({ id, score, lines, time }: ScoreEntry): string {
  return `${id}${KEY_SEPARATOR}${score}-${lines}-${time}`;
}

/** The key of a record that is identified by `id` and its text. */
export function getTextKey(id: string, text: string): string {
  return id + KEY_SEPARATOR + hashText(text);
}

export function getSaveKey({ id, replay, data = "" }: SavedGame): string {
  return getTextKey(id, replay + data);
}

export function createResultChange(result: GameResult, replay?: string): Change {
  return { type: "result", key: getResultKey(result), result, replay };
}

export function createSaveChange(game: SavedGame): Change {
  const { replay, ...save } = game;
  return { type: "save", key: getSaveKey(game), save, replay };
}

export function createTextChange(type: "painting" | "unreadable", id: string, text: string): Change {
  return { type, key: getTextKey(id, text), text };
}

export function toGameTitle({ mode, difficulty, endless, date }: Summary): GameTitle {
  return { mode, difficulty, endless, date };
}

export function toScoreEntry({ id, score, lines, time, date, assist }: ScoreEntry): ScoreEntry {
  return { id, score, lines, time, date, ...(assist && { assist: true }) };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isScoreEntry(value: unknown): value is ScoreEntry {
  if (!isObject(value)) return false;
  const { id, date, score, lines, time } = value;
  const isCount = (count: unknown) => Number.isSafeInteger(count) && (count as number) >= 0;
  const isDate = typeof date === "string" && !Number.isNaN(Date.parse(date));
  return typeof id === "string" && isDate && [score, lines, time].every(isCount);
}

export function isSavedGame(value: unknown): value is SavedGame {
  if (!isObject(value)) return false;
  const { id, kind, title, time, savedAt, origin, replay, data = "" } = value;
  const hasTexts = [id, kind, replay, data].every((text) => typeof text === "string");
  return hasTexts && [time, savedAt].every(Number.isFinite) && isObject(title) && isObject(origin);
}

/** Returns `undefined` if `text` is not JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    return undefined;
  }
}

/** Orders by UTF-16 code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
