/** Merges changes into a draft of the database. Every write goes through here: play, the journal, import, migration. */
import { compareProgress, getTableDate } from "../wasm";
import type { Draft } from "./draft";
import {
  type Change,
  compareText,
  createTextChange,
  type GameResult,
  getKeyId,
  hashText,
  KEY_SEPARATOR,
  type ReplayDelta,
  type SavedGame,
  type ScoreEntry,
  toScoreEntry,
} from "./model";
import { rankEntries } from "./results";

/** What a merge did with a result, a painting or an unreadable value. `undefined` if the draft already had it. */
export type MergeOutcome = "added" | "replaced" | undefined;

const getGamePrefix = (key: string) => getKeyId(key) + KEY_SEPARATOR;

/** Returns the outcome of each change, in order. */
export async function mergeChanges(draft: Draft, changes: Change[]): Promise<MergeOutcome[]> {
  const merger = new Merger(draft, await draft.getAll("saves"));
  const outcomes: MergeOutcome[] = [];
  for (const change of changes) outcomes.push(await merger.merge(change));
  return outcomes;
}

/** Of two copies of one result, the one with statistics and a replay is kept. Equals are ordered by their text. */
function describeCompleteness(result: GameResult, replay = ""): string {
  return `${+!!result.tally}${+!!replay}${+!!result.table}${JSON.stringify({ ...result, date: "" })}${replay}`;
}

class Merger {
  readonly #draft: Draft;
  /** All saves, kept in step with the draft. There are few, and every result is compared with those of its game. */
  readonly #saves: Map<string, SavedGame>;

  constructor(draft: Draft, saves: Map<string, SavedGame>) {
    this.#draft = draft;
    this.#saves = saves;
  }

  async merge(change: Change): Promise<MergeOutcome> {
    const { key, delta, replaces = [] } = change;
    if (change.type === "document") {
      const { text, savedAt } = change;
      const stored = await this.#draft.get("documents", key);
      if (savedAt >= (stored?.savedAt ?? 0)) this.#draft.put("documents", key, { text, savedAt });
      return undefined;
    }
    if (change.type === "result" || change.type === "save") {
      const replay = delta ? await this.#decodeDelta(key, delta) : change.replay;
      // Without the later replay, the saves that it replaces are the best copies left.
      if (replay) for (const replaced of replaces) this.#deleteSave(replaced);
      else if (delta) await this.merge(createTextChange("unreadable", "journal", JSON.stringify(change)));
      if (change.type === "result") return this.#mergeResult(key, change.result, replay);
      if (replay) await this.#mergeSave(key, { ...change.save, replay });
      return undefined;
    }
    for (const replaced of replaces) {
      if (change.type === "painting") this.#draft.delete("paintings", replaced);
      else this.#deleteSave(replaced);
    }
    if (change.type === "discard") return undefined;
    const store = change.type === "painting" ? "paintings" : "unreadable";
    const isNew = (await this.#draft.get(store, key)) === undefined;
    this.#draft.put(store, key, change.text);
    return isNew ? "added" : undefined;
  }

  async #mergeResult(key: string, result: GameResult, replay: string | undefined): Promise<MergeOutcome> {
    const stored = await this.#draft.get("results", key);
    const storedReplay = stored && (await this.#draft.get("replays", key));
    const isBetterCopy = !stored || describeCompleteness(result, replay) > describeCompleteness(stored, storedReplay);
    const date = stored && stored.date > result.date ? stored.date : result.date;
    const merged = { ...(isBetterCopy ? result : stored), date };
    if (isBetterCopy || date !== stored.date) this.#draft.put("results", key, merged);
    if (replay && (isBetterCopy || !storedReplay)) this.#draft.put("replays", key, replay);

    if (merged.table) await this.#mergeScore(merged.table, toScoreEntry(merged));
    for (const [saveKey, save] of this.#listSaves(key)) {
      if (replay && isAtOrAfter(replay, save.replay)) this.#deleteSave(saveKey);
    }
    return !stored ? "added" : isBetterCopy ? "replaced" : undefined;
  }

  async #mergeScore(table: string, entry: ScoreEntry): Promise<void> {
    const recordKey = getTableDate(table) ? table.slice(0, -"-DD".length) : table;
    const tables = await this.#draft.get("tables", recordKey);
    const entries = rankEntries(table, [...(tables?.[table] ?? []), entry]);
    this.#draft.put("tables", recordKey, { ...tables, [table]: entries });
  }

  /** A save is kept unless a result or another save continues it. Saves that have diverged are all kept. */
  async #mergeSave(key: string, save: SavedGame): Promise<void> {
    const finished = await this.#draft.getAll("replays", getGamePrefix(key));
    if ([...finished.values()].some((replay) => isAtOrAfter(replay, save.replay))) return;
    const orders = this.#listSaves(key).map(([otherKey, other]) => ({ otherKey, order: compareSaves(save, other) }));
    if (orders.some(({ order }) => order !== undefined && order <= 0)) return;
    for (const { otherKey, order } of orders) if (order) this.#deleteSave(otherKey);
    this.#saves.set(key, save);
    this.#draft.put("saves", key, save);
  }

  /** Any stored copy of the game can be the base, because a copy is deleted only for one that continues it. */
  async #decodeDelta(key: string, { prefixLength, suffix, hash }: ReplayDelta): Promise<string | undefined> {
    const finished = await this.#draft.getAll("replays", getGamePrefix(key));
    return [...this.#listSaves(key).map(([, save]) => save.replay), ...finished.values()]
      .map((base) => base.slice(0, prefixLength) + suffix)
      .find((replay) => hashText(replay) === hash);
  }

  /** The saves of the game that `key` belongs to. */
  #listSaves(key: string): [string, SavedGame][] {
    const prefix = getGamePrefix(key);
    return [...this.#saves].filter(([other]) => other.startsWith(prefix));
  }

  #deleteSave(key: string): void {
    if (this.#saves.delete(key)) this.#draft.delete("saves", key);
  }
}

function isAtOrAfter(replay: string, other: string): boolean {
  return (compareProgress(replay, other) ?? -1) >= 0;
}

/** Positive if `a` is the copy to keep, negative if `b` is, and `undefined` if both are. */
function compareSaves(a: SavedGame, b: SavedGame): number | undefined {
  const order = a.replay === b.replay ? 0 : compareProgress(a.replay, b.replay);
  if (order !== 0) return order;
  const describe = ({ replay, data, origin }: SavedGame) => [replay, data, origin.element, origin.attributes].join();
  return a.savedAt - b.savedAt || compareText(describe(a), describe(b));
}
