/** Turns an export of any format, or format 1's stored values, into changes. */
import { Game, getRankingValue } from "../wasm";
import { StorageError } from "./errors";
import {
  type Change,
  createResultChange,
  createSaveChange,
  createTextChange,
  type GameResult,
  getKeyId,
  isObject,
  isSavedGame,
  isScoreEntry,
  parseJson,
  type SavedGame,
  toGameTitle,
  toScoreEntry,
} from "./model";
import { describeResult } from "./results";
import { partitionSettings, type StoredSettings } from "./settings";

const TABLE_NAME = /^[\w:-]{1,64}$/;

/** The sections of an export. None has been validated. */
export type DataSections = Partial<
  Record<"settings" | "history" | "scores" | "replays" | "games" | "paintings" | "unreadable", unknown>
>;

export interface ReadData {
  changes: Change[];
  settings: StoredSettings;
  /** How many values were set aside that had not been before. */
  damagedCount: number;
}

/** With `isStrict`, a damaged value throws `damagedExport`. Otherwise that value alone is set aside. */
export function readSections(sections: DataSections, isStrict: boolean): ReadData {
  return new DataReader(isStrict).read(sections);
}

/** Returns `undefined` if `createGame` throws. */
function inspectGame<T>(createGame: () => Game, inspect: (game: Game) => T): T | undefined {
  let game: Game;
  try {
    game = createGame();
  } catch {
    return undefined;
  }
  const value = inspect(game);
  game.free();
  return value;
}

/** Returns `undefined` if `replay` does not play. */
function inspectReplay<T>(replay: string, inspect: (game: Game) => T): T | undefined {
  return inspectGame(() => Game.fromReplay(replay), inspect);
}

/** Whether `value` is a save with a title that the catalog can word. */
function isListableSave(value: unknown): value is SavedGame {
  if (!isSavedGame(value)) return false;
  const { mode, difficulty } = value.title;
  return (
    inspectGame(
      () => new Game({ mode, difficulty }),
      (game) => game.summary().mode,
    ) === mode
  );
}

/** The result that `replay` plays out to. It is dated by the creation time in `id`, which is never after its end. */
function deriveResult(id: string, replay: string): GameResult | undefined {
  return inspectReplay(replay, (game) => {
    game.quit();
    const result = describeResult(game.summary(), game.state(), game.getRecordTable());
    const startTime = /^[a-z][0-9a-z]{8,11}$/.test(id) ? Number.parseInt(id.slice(0, 8), 36) : 0;
    return { id, ...result, date: new Date(startTime + result.time).toISOString() };
  });
}

/** Returns `undefined` if `value` is not a save of format 1 whose replay plays. */
function upgradeSave(value: Record<string, unknown>): unknown {
  const { id, time, at, place, setUp, replay } = value;
  return inspectReplay(replay as string, (game) => {
    const origin = { element: place, ...(typeof setUp === "string" && { attributes: setUp }) };
    return { id, kind: "solo", title: toGameTitle(game.summary()), time, replay, savedAt: at, origin };
  });
}

class DataReader {
  readonly #changes: Change[] = [];
  #settings: StoredSettings = {};
  /** By the ids in the data. */
  readonly #replays = new Map<string, string>();
  readonly #historyIds = new Set<string>();
  readonly #usedReplayIds = new Set<string>();
  #isStrict: boolean;
  #damagedCount = 0;

  constructor(isStrict: boolean) {
    this.#isStrict = isStrict;
  }

  read(sections: DataSections): ReadData {
    for (const [id, replay] of this.#listTexts("replays", sections.replays)) this.#replays.set(id, replay);
    this.#readSettings(sections.settings);
    this.#readHistory(sections.history);
    this.#readScores(sections.scores);
    for (const [index, game] of this.#listItems("games", sections.games)) this.#readSave(`games[${index}]`, game);
    for (const [id, code] of this.#listTexts("paintings", sections.paintings)) {
      this.#changes.push(createTextChange("painting", getKeyId(id), code));
    }

    const unreadable = this.#listTexts("unreadable", sections.unreadable);
    const damagedCount = this.#damagedCount;
    this.#isStrict = false;
    for (const [name, text] of unreadable) this.#salvage(getKeyId(name), text);
    for (const [id, replay] of this.#replays) if (!this.#usedReplayIds.has(id)) this.#recoverReplay(id, replay);
    return { changes: this.#changes, settings: this.#settings, damagedCount };
  }

  #readSettings(settings: unknown): void {
    const { valid, invalid } = partitionSettings(Object.fromEntries(this.#listProperties("settings", settings)));
    for (const [name, value] of invalid) this.#reject(`settings.${name}`, "settings", { [name]: value });
    // Those that were in use are read first, and outrank those that had been set aside.
    this.#settings = { ...valid, ...this.#settings };
  }

  #readHistory(history: unknown): void {
    for (const [index, value] of this.#listItems("history", history)) {
      const { mode, table = "none" } = isObject(value) ? value : ({} as Record<string, unknown>);
      if (isScoreEntry(value) && typeof mode === "string" && typeof table === "string" && TABLE_NAME.test(table)) {
        this.#historyIds.add(value.id);
        this.#addResult(value as GameResult);
      } else this.#reject(`history[${index}]`, "history", [value]);
    }
  }

  #readScores(scores: unknown): void {
    for (const [table, entries] of this.#listProperties("scores", scores)) {
      if (!Array.isArray(entries) || !TABLE_NAME.test(table)) {
        this.#reject(`scores.${table}`, "scores", { [table]: entries });
        continue;
      }
      const mode = table.split(":")[0] as string;
      for (const [index, entry] of entries.entries()) {
        if (!isScoreEntry(entry)) this.#reject(`scores.${table}[${index}]`, "scores", { [table]: [entry] });
        else if (!this.#historyIds.has(entry.id)) this.#addResult({ ...toScoreEntry(entry), mode, table });
      }
    }
  }

  #addResult(listed: GameResult): void {
    const result = { ...listed, id: getKeyId(listed.id), date: new Date(listed.date).toISOString() };
    const replay = this.#replays.get(listed.id);
    this.#usedReplayIds.add(listed.id);
    // Format 1 has no statistics, so they come from the replay.
    const played = replay && !result.tally ? deriveResult(result.id, replay) : undefined;
    const { table = "" } = result;
    const getValue = ({ score, lines, time }: GameResult) => getRankingValue(table, score, lines, time);
    if (played?.score === result.score && played.lines === result.lines && played.time === result.time) {
      this.#changes.push(createResultChange({ ...played, ...result }, replay));
    } else if (played?.table === table && getValue(played) > getValue(result)) {
      // Format 1 let a worse copy of a game overwrite its score but not its replay. This restores that score.
      this.#changes.push(createResultChange(result), createResultChange(played, replay));
    } else this.#changes.push(createResultChange(result, replay));
  }

  /** A replay whose score entry was lost or damaged still says what the score was. */
  #recoverReplay(id: string, replay: string): void {
    const played = deriveResult(getKeyId(id), replay);
    this.#changes.push(played ? createResultChange(played, replay) : createTextChange("unreadable", "replay", replay));
  }

  #readSave(path: string, value: unknown): void {
    const isFormat1 = isObject(value) && typeof value.place === "string" && typeof value.replay === "string";
    const save = isFormat1 ? upgradeSave(value) : value;
    if (isListableSave(save)) this.#changes.push(createSaveChange({ ...save, id: getKeyId(save.id) }));
    // A release could write a replay that it could not read, so that is no reason to refuse its export.
    else if (isFormat1 && !save) this.#setAside("game", value);
    else this.#reject(path, "game", value);
  }

  /** Takes what is sound from a value that was set aside under `name`, and sets the rest aside again. */
  #salvage(name: string, text: string): void {
    const value = parseJson(text);
    const section = isObject(value) && name.split(":")[0];
    if (section === "scores") this.#readScores(value);
    else if (section === "settings") this.#readSettings(value);
    else if (section === "game" && inspectReplay(`${(value as SavedGame).replay}`, () => true))
      this.#readSave("", value);
    else this.#changes.push(createTextChange("unreadable", name, text));
  }

  #listProperties(section: string, value: unknown = {}): [string, unknown][] {
    if (isObject(value)) return Object.entries(value);
    this.#reject(section, section, value);
    return [];
  }

  #listItems(section: string, value: unknown = []): [number, unknown][] {
    if (Array.isArray(value)) return [...value.entries()];
    this.#reject(section, section, value);
    return [];
  }

  #listTexts(section: string, value: unknown): [string, string][] {
    return this.#listProperties(section, value).filter((pair): pair is [string, string] => {
      if (typeof pair[1] !== "string") this.#reject(`${section}.${pair[0]}`, section, pair);
      return typeof pair[1] === "string";
    });
  }

  #reject(path: string, name: string, value: unknown): void {
    if (this.#isStrict) throw new StorageError("damagedExport", path);
    this.#setAside(name, value);
  }

  #setAside(name: string, value: unknown): void {
    this.#damagedCount++;
    this.#changes.push(createTextChange("unreadable", name, JSON.stringify(value)));
  }
}
