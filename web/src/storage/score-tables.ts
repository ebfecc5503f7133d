/**
 * The high score tables, readable synchronously. Each entry has its own localStorage key, so two tabs never write
 * the same key with different results. The database has a copy of every table, which is loaded into memory.
 */
import { getLocalEntryLimit, getTableDate } from "../wasm";
import { KeyValueStore } from "./key-value-store";
import { getResultKey, isScoreEntry, parseJson, type ScoreEntry, type ScoreTableMap } from "./model";
import { rankEntries } from "./results";

/** In characters. With the journal's limit, this keeps localStorage under 500 kB at two bytes a character. */
const MAX_STORED_LENGTH = 150_000;
/** The characters of an entry's property names, punctuation and date. */
const ENTRY_JSON_LENGTH = 80;

const getEntryName = (table: string, entry: ScoreEntry) => `${table}/${getResultKey(entry)}`;

export class ScoreTables {
  readonly #store: KeyValueStore;
  readonly #setAside: (name: string, text: string) => void;
  /** The entries that this page has added or has read from the database. */
  readonly #loaded: ScoreTableMap = new Map();
  /** The tables that the database is known to have. */
  readonly #committed = new Set<string>();

  constructor(prefix: string, setAside: (name: string, text: string) => void) {
    this.#store = new KeyValueStore(prefix);
    this.#setAside = setAside;
  }

  get hasEntries(): boolean {
    return this.#loaded.size + this.#store.listNames().length > 0;
  }

  /** Best first. */
  getTable(table: string): ScoreEntry[] {
    return this.#readTable(table, this.#store.listNames(`${table}/`));
  }

  getAllTables(): ScoreTableMap {
    const stored = this.#groupStoredNames();
    const tables = new Set([...stored.keys(), ...this.#loaded.keys()]);
    return new Map([...tables].sort().map((table) => [table, this.#readTable(table, stored.get(table))]));
  }

  /** The dates that have a Daily table, latest first. */
  listDates(): string[] {
    const tables = new Set([...this.#groupStoredNames().keys(), ...this.#loaded.keys()]);
    return [...tables]
      .flatMap((table) => getTableDate(table) ?? [])
      .sort()
      .reverse();
  }

  /** Adds `tables` to the copy in memory. `isCommitted` says that the database has them. */
  load(tables: ScoreTableMap, isCommitted: boolean): void {
    for (const [table, entries] of tables) {
      const known = this.#loaded.get(table);
      this.#loaded.set(table, known ? rankEntries(table, [...known, ...entries]) : entries);
      if (isCommitted) this.#committed.add(table);
    }
  }

  /** Loads `tables` and writes them to localStorage. Returns false if an entry did not fit. */
  save(tables: ScoreTableMap, isCommitted: boolean): boolean {
    this.load(tables, isCommitted);
    const { writes, removals, isWithinLimit } = this.#planWrites(tables);
    const isWritten = isWithinLimit && writes.every(([name, text]) => this.#store.set(name, text));
    // An entry is removed only once those that displace it are stored somewhere.
    if (isWritten || isCommitted) for (const name of removals) this.#store.remove(name);
    return isWritten;
  }

  /** Whether localStorage has space for what `save(tables)` would write, and for `extraLength` characters more. */
  canSave(tables: ScoreTableMap, extraLength: number): boolean {
    const { addedLength, isWithinLimit } = this.#planWrites(tables);
    const length = addedLength + extraLength;
    return isWithinLimit && (length === 0 || this.#store.hasSpace(length));
  }

  #planWrites(incoming: ScoreTableMap) {
    const storedNames = this.#store.listNames();
    const stored = this.#groupStoredNames(storedNames);
    // Only a dated table can change the limits of the others.
    const affected = [...incoming.keys()].some((table) => getTableDate(table)) ? stored.keys() : [];
    const tables = [...new Set([...affected, ...incoming.keys()])].sort().reverse();
    const writes: [name: string, text: string][] = [];
    const removals: string[] = [];
    let laterDayCount = 0;
    for (const table of tables) {
      const names = stored.get(table) ?? [];
      const limit = getLocalEntryLimit(getTableDate(table) ? laterDayCount++ : 0);
      // A table's best entry leaves localStorage only if the database has it.
      const keptCount = limit || Number(names.length > 0 && !this.#committed.has(table));
      if (!incoming.has(table) && names.length <= keptCount) continue;
      const entries = this.#readTable(table, names, incoming.get(table)).slice(0, keptCount);
      const kept = new Map(entries.map((entry) => [getEntryName(table, entry), JSON.stringify(entry)]));
      writes.push(...[...kept].filter(([name, text]) => this.#store.get(name) !== text));
      removals.push(...names.filter((name) => !kept.has(name)));
    }
    const addedLength = this.#estimateLength(writes.map(([name]) => name));
    const totalLength = this.#estimateLength(storedNames) - this.#estimateLength(removals) + addedLength;
    return { writes, removals, addedLength, isWithinLimit: !addedLength || totalLength <= MAX_STORED_LENGTH };
  }

  /** An upper bound on the characters of these entries that reads none of them: a value repeats its result key. */
  #estimateLength(names: string[]): number {
    const overhead = this.#store.prefix.length + ENTRY_JSON_LENGTH;
    return names.reduce((sum, name) => sum + overhead + 2 * name.length - name.indexOf("/"), 0);
  }

  #readTable(table: string, names: string[] = [], added: ScoreEntry[] = []): ScoreEntry[] {
    const stored = names.flatMap((name) => {
      const text = this.#store.get(name);
      const entry = parseJson(text);
      if (isScoreEntry(entry)) return entry;
      this.#store.remove(name);
      if (text !== undefined) this.#setAside(`score:${table}`, text);
      return [];
    });
    return rankEntries(table, [...stored, ...(this.#loaded.get(table) ?? []), ...added]);
  }

  #groupStoredNames(names = this.#store.listNames()): Map<string, string[]> {
    const groups = new Map<string, string[]>();
    for (const name of names) {
      const table = name.split("/")[0] as string;
      groups.set(table, [...(groups.get(table) ?? []), name]);
    }
    return groups;
  }
}
