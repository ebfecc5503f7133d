/** Joins the journal, the database and the score tables, and tells other tabs what has changed. */
import { Database, type Operation } from "./database";
import { type Draft, flattenTables } from "./draft";
import type { StorageWarning } from "./errors";
import { Journal } from "./journal";
import { KeyValueStore } from "./key-value-store";
import {
  type Change,
  createResultChange,
  createTextChange,
  FORMAT,
  getResultKey,
  type SavedGame,
  type ScoreTableMap,
  toScoreEntry,
} from "./model";
import type { FinishedGame } from "./results";
import { ScoreTables } from "./score-tables";

/** `import` follows the `change` that an import causes. */
export type RepositoryEvent = "change" | "import";

/** The localStorage key that says that the database may hold records. */
const IN_USE = "in-use";

export class Repository extends EventTarget {
  readonly scores: ScoreTables;
  readonly journal: Journal;
  readonly warn: (warning: StorageWarning) => void;
  /** Also the name of the database and of the broadcast channel. */
  readonly #name: string;
  readonly #store: KeyValueStore;
  readonly #wasmReady: Promise<unknown>;
  readonly #channel: BroadcastChannel | undefined;
  readonly #database: Database;
  #hasConnected = false;
  /** Settles when every operation begun so far has. */
  #idle: Promise<unknown> = Promise.resolve();

  constructor(storageKey: string, wasmReady: Promise<unknown>, warn: (warning: StorageWarning) => void) {
    super();
    this.#name = `${storageKey}:v${FORMAT}`;
    this.#store = new KeyValueStore(`${this.#name}:`);
    this.#wasmReady = wasmReady;
    this.warn = warn;
    this.journal = new Journal(`${this.#name}:journal:`);
    this.#database = new Database(this.#name, this.journal, wasmReady, () => this.load().catch(() => {}));
    this.scores = new ScoreTables(`${this.#name}:score:`, (name, text) => this.setAside(name, text));
    try {
      this.#channel = new BroadcastChannel(this.#name);
      this.#channel.onmessage = ({ data }) =>
        wasmReady.then(
          () => this.#handleMessage(data.type, data.tables),
          () => {},
        );
    } catch {
      // Firefox refuses a channel where storage is blocked. No other tab shares data with this one then.
    }
  }

  /** False on a first visit, which then does not wait for the database. */
  get isInUse(): boolean {
    return this.#hasConnected || !!this.#store.get(IN_USE) || !this.#store.hasSpace(IN_USE.length);
  }

  /** The database can exist while `isInUse` is false, because the host page may clear localStorage. */
  async loadIfPresent(): Promise<void> {
    if ((await indexedDB.databases()).some(({ name }) => name === this.#name)) await this.load();
  }

  /** Opens the database ahead of need. If that fails, the next operation tries again. */
  connect(): void {
    this.#run((database) => database.open());
  }

  /** Reads the database's score tables, commits what earlier pages left in the journal, and returns the saves. */
  async load(): Promise<SavedGame[]> {
    const readAll = (draft: Draft) =>
      Promise.all([
        draft.getAll("tables").then(flattenTables),
        draft.getAll("saves"),
        draft.getWrites("tables").size === 0,
      ]);
    const [tables, saves, isCommitted] = await this.#run((database) => database.readEarly(readAll));
    await this.#wasmReady;
    if (this.#store.get(IN_USE)) this.scores.load(tables, isCommitted);
    else this.scores.save(tables, isCommitted);
    this.#store.set(IN_USE, "1");
    this.dispatchEvent(new Event("change"));
    if (!this.journal.isEmpty) this.flush();
    return [...saves.values()];
  }

  /** Records `change` before it returns, as far as the browser allows. Resolves to whether the database has it. */
  write(change: Change, baseReplay?: string): Promise<boolean> {
    this.#store.set(IN_USE, "1");
    const refused = this.journal.append(change, baseReplay);
    if (refused) this.#database.appendJournalEntry(refused);
    return this.flush();
  }

  /** Ranks a finished game in its table at once, and writes it to the history. Returns its rank from 1, or 0. */
  addResult(id: string, { replay, ...game }: FinishedGame, replaces?: string[], baseReplay?: string): number {
    const result = { id, ...game, date: new Date().toISOString() };
    const change = createResultChange(result, replay);
    this.write({ ...change, replaces }, baseReplay);
    if (!result.table) return 0;
    if (!this.scores.save(new Map([[result.table, [toScoreEntry(result)]]]), false)) this.warn("writeFailed");
    return this.scores.getTable(result.table).findIndex((entry) => getResultKey(entry) === change.key) + 1;
  }

  /** Keeps a value that cannot be read, so that it goes with exports. */
  setAside(name: string, text: string): void {
    this.write(createTextChange("unreadable", name, text));
    this.warn("valueSetAside");
  }

  /** Commits the journal. Resolves to false, after a warning, if that fails. */
  async flush(): Promise<boolean> {
    try {
      await this.commit(async () => {});
      return true;
    } catch {
      this.warn("writeFailed");
      this.notify("change");
      return false;
    }
  }

  read<T>(operation: Operation<T>): Promise<T> {
    return this.#run((database) => database.read(operation));
  }

  commit<T>(operation: Operation<T>): Promise<T> {
    return this.#run(async (database) => {
      const [value, tables] = await database.commit(async (draft) => {
        return [await operation(draft), flattenTables(draft.getWrites("tables"))] as const;
      });
      this.#store.set(IN_USE, "1");
      if (tables.size) this.scores.save(tables, true);
      this.notify("change", tables);
      return value;
    });
  }

  /** Dispatches `type` here and in every other tab. `tables` are those that have just been committed. */
  notify(type: RepositoryEvent, tables: ScoreTableMap = new Map()): void {
    this.dispatchEvent(new Event(type));
    if (this.#channel?.onmessage) this.#channel.postMessage({ type, tables });
  }

  /** Resolves when no operation is in progress. */
  async waitUntilIdle(): Promise<void> {
    await this.#idle;
  }

  async close(): Promise<void> {
    await this.waitUntilIdle();
    this.#database.close();
    if (this.#channel) this.#channel.onmessage = null;
    this.#channel?.close();
  }

  #handleMessage(type: RepositoryEvent, tables: ScoreTableMap): void {
    this.scores.load(tables, true);
    this.dispatchEvent(new Event(type));
  }

  #run<T>(operation: (database: Database) => Promise<T>): Promise<T> {
    this.#hasConnected = true;
    const running = operation(this.#database);
    this.#idle = Promise.allSettled([this.#idle, running]).then(() => {});
    return running;
  }
}
