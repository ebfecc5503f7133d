/**
 * The write-ahead journal: changes that the database has not committed yet. It is written synchronously to
 * localStorage, because a transaction that begins as the page closes may never finish. Any tab can commit it.
 */
import { KeyValueStore } from "./key-value-store";
import { type Change, createTextChange, hashText, isObject, isSavedGame, isScoreEntry, parseJson } from "./model";

/** In characters, for all entries together. */
const MAX_JOURNAL_LENGTH = 90_000;
/** A shorter common prefix is not worth a delta. */
const MIN_PREFIX_LENGTH = 1000;
/** The end of a replay changes as its game goes on, so a delta repeats this many characters of the common prefix. */
const PREFIX_MARGIN = 200;

export const getJournalName = (type: string, key: string) => `${type}:${key}`;

/** Replaces the replay in `change` with its difference from `baseReplay`, if that is much shorter. */
function encodeDelta(change: Change, baseReplay: string): Change {
  const replay = ("replay" in change && change.replay) || "";
  let commonLength = 0;
  while (commonLength < replay.length && replay[commonLength] === baseReplay[commonLength]) commonLength++;
  if (commonLength < MIN_PREFIX_LENGTH) return change;
  const prefixLength = commonLength - PREFIX_MARGIN;
  const delta = { prefixLength, suffix: replay.slice(prefixLength), hash: hashText(replay) };
  return { ...change, replay: undefined, delta } as Change;
}

function isChange(value: unknown): value is Change {
  if (!isObject(value) || typeof value.key !== "string") return false;
  if (value.type === "result") return isScoreEntry(value.result);
  if (value.type === "save") return isObject(value.save) && isSavedGame({ ...value.save, replay: value.replay ?? "" });
  return value.type === "discard" || typeof value.text === "string";
}

export class Journal {
  readonly #store: KeyValueStore;
  /** This page's uncommitted changes, by name. If storage is blocked, they last for the visit. */
  readonly #pending = new Map<string, Change>();

  constructor(prefix: string) {
    this.#store = new KeyValueStore(prefix);
  }

  /**
   * Appends `change` and drops the entries that it replaces. `baseReplay` is an earlier replay of the same game that
   * the database has. Returns the encoded entry if localStorage refused it.
   */
  append(change: Change, baseReplay = ""): Change | undefined {
    const name = getJournalName(change.type, change.key);
    const replacedType = change.type === "painting" ? "painting" : "save";
    const replaced = (change.replaces ?? []).map((key) => getJournalName(replacedType, key));
    for (const other of replaced) this.#pending.delete(other);
    this.hold(change);

    const entry = encodeDelta(change, baseReplay);
    const text = JSON.stringify(entry);
    const others = this.#store.listNames().filter((other) => other !== name && !replaced.includes(other));
    if (this.#store.measureLength(others) + text.length > MAX_JOURNAL_LENGTH || !this.#store.set(name, text))
      return entry;
    for (const other of replaced) if (other !== name) this.#store.remove(other);
    return undefined;
  }

  /** Appends `change` in memory only, for a record that has another copy in localStorage. */
  hold(change: Change): void {
    this.#pending.set(getJournalName(change.type, change.key), change);
  }

  get isEmpty(): boolean {
    return this.#pending.size + this.#store.listNames().length === 0;
  }

  /** The changes of every tab. Call `markCommitted` once the database has them. */
  read(): { changes: Change[]; markCommitted: () => void } {
    const stored = this.#store.listNames().map((name) => [name, this.#store.get(name)] as const);
    const pending = [...this.#pending];
    const storedChanges = stored.flatMap(([name, text]) => {
      if (text === undefined) return [];
      const change = parseJson(text);
      if (!isChange(change)) return createTextChange("unreadable", "journal", text);
      return change.delta && this.#pending.has(name) ? [] : change;
    });
    const markCommitted = () => {
      // An entry that has been rewritten since it was read is still pending.
      for (const [name, text] of stored) if (this.#store.get(name) === text) this.#store.remove(name);
      for (const [name, change] of pending) if (this.#pending.get(name) === change) this.#pending.delete(name);
    };
    return { changes: [...storedChanges, ...pending.map(([, change]) => change)], markCommitted };
  }
}
