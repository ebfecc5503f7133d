/** A transaction's view of the database, with its writes held in memory until they are flushed. */
import { promisifyRequest } from "idb-keyval";
import type { Change, GameResult, SavedGame, ScoreEntry, ScoreTableMap } from "./model";

/** The value type of each object store. Every key is a string. */
export interface Stores {
  results: GameResult;
  /** By the key of the result. */
  replays: string;
  /** Score tables by name. The dated tables of one month share a record, because a page reads every record. */
  tables: Record<string, ScoreEntry[]>;
  saves: SavedGame;
  paintings: string;
  documents: { text: string; savedAt: number };
  unreadable: string;
  /** Journal entries that localStorage refused. */
  journal: Change;
}

export type StoreName = keyof Stores;
export const STORE_NAMES: StoreName[] = [
  "results",
  "replays",
  "tables",
  "saves",
  "paintings",
  "documents",
  "unreadable",
  "journal",
];

/** The score tables in `records` of the store `tables`. */
export function flattenTables(records: Map<string, Stores["tables"] | undefined>): ScoreTableMap {
  return new Map([...records.values()].flatMap((tables = {}) => Object.entries(tables)));
}

export class Draft {
  readonly #source: IDBTransaction | undefined;
  /** By store and key. `undefined` is a deletion. */
  readonly #writes = new Map(STORE_NAMES.map((name) => [name, new Map<string, unknown>()]));

  /** With no `source`, as when IndexedDB is blocked, the draft starts empty. */
  constructor(source?: IDBTransaction) {
    this.#source = source;
  }

  async get<Name extends StoreName>(name: Name, key: string): Promise<Stores[Name] | undefined> {
    const writes = this.getWrites(name);
    return writes.has(key) || !this.#source
      ? writes.get(key)
      : promisifyRequest(this.#source.objectStore(name).get(key));
  }

  /** The records whose keys start with `prefix`. */
  async getAll<Name extends StoreName>(name: Name, prefix = ""): Promise<Map<string, Stores[Name]>> {
    const records = new Map<string, Stores[Name]>();
    if (this.#source) {
      const store = this.#source.objectStore(name);
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const [keys, values] = await Promise.all([
        promisifyRequest(store.getAllKeys(range)),
        promisifyRequest(store.getAll(range)),
      ]);
      for (const [index, key] of keys.entries()) records.set(key as string, values[index]);
    }
    for (const [key, value] of this.getWrites(name)) {
      if (value === undefined) records.delete(key);
      else if (key.startsWith(prefix)) records.set(key, value);
    }
    return records;
  }

  put<Name extends StoreName>(name: Name, key: string, value: Stores[Name]): void {
    this.getWrites(name).set(key, value);
  }

  delete(name: StoreName, key: string): void {
    this.getWrites(name).set(key, undefined);
  }

  getWrites<Name extends StoreName>(name: Name): Map<string, Stores[Name] | undefined> {
    return this.#writes.get(name) as Map<string, Stores[Name] | undefined>;
  }

  /** Issues the writes. A request that fails aborts the transaction. */
  flush(transaction: IDBTransaction): void {
    for (const [name, writes] of this.#writes) {
      const store = transaction.objectStore(name);
      for (const [key, value] of writes) {
        if (value === undefined) store.delete(key);
        else store.put(value, key);
      }
    }
  }
}
