/** All of a player's data under one storage key: what the rest of the game calls. */
import type { StorageWarning } from "./errors";
import { BufferedStore, KeyValueStore } from "./key-value-store";
import {
  compareText,
  createId,
  createTextChange,
  type GameResult,
  getKeyId,
  getResultKey,
  type SavedGame,
  type SaveOrigin,
  type ScoreEntry,
} from "./model";
import { Repository, type RepositoryEvent } from "./repository";
import type { FinishedGame } from "./results";
import { SaveSlots } from "./save-slots";
import type { ScoreTables } from "./score-tables";
import { SettingsStore } from "./settings";

/** The names of format 1's values that now belong in the database. */
const LEGACY_NAME = /^(scores$|practice$|(replay|game|painting|unreadable):)/;

export interface StorageOptions {
  storageKey: string;
  /** Resolves when core's wasm module can be called. */
  wasmReady: Promise<unknown>;
  getOrigin: () => SaveOrigin;
  onWarning: (warning: StorageWarning) => void;
}

export class PlayerStorage {
  /** Needs the wasm module. */
  readonly scores: ScoreTables;
  readonly saves: SaveSlots;
  readonly settings: SettingsStore;
  /** Short texts in localStorage. They keep format 1's keys. */
  readonly preferences: KeyValueStore;
  /** Short texts that only this tab sees, and that outlast a reload. */
  readonly tab: KeyValueStore;
  readonly #repository: Repository;
  readonly #wasmReady: Promise<unknown>;
  #hasRequestedPersistence = false;

  constructor({ storageKey, wasmReady, getOrigin, onWarning }: StorageOptions) {
    const prefix = `${storageKey}:v1:`;
    this.#wasmReady = wasmReady;
    this.#repository = new Repository(storageKey, wasmReady, onWarning);
    this.scores = this.#repository.scores;
    // A tab that still runs format 1 uses the same lock names.
    this.saves = new SaveSlots(this.#repository, `${prefix}game:`, getOrigin);
    this.preferences = new BufferedStore(prefix, () => onWarning("writeFailed"));
    this.tab = new KeyValueStore(prefix, () => sessionStorage);
    this.settings = new SettingsStore(this.preferences, (name, text) => this.setAside(name, text));
  }

  /** Migrates format 1's data and loads the score tables, and returns the saves. If storage fails, it only warns. */
  async open(): Promise<SavedGame[]> {
    const repository = this.#repository;
    try {
      await this.#migrate();
      if (repository.isInUse) return await repository.load();
      repository.loadIfPresent().catch(() => {});
    } catch {
      repository.warn("writeFailed");
    }
    return [];
  }

  /** Call with the key of each `storage` event: a tab that still runs format 1 may have written more. */
  handleExternalWrite(key: string | null): void {
    // If this fails, the next load migrates it.
    if (key?.startsWith(this.preferences.prefix)) this.#migrate().catch(() => {});
  }

  async #migrate(): Promise<void> {
    const names = this.preferences.listNames().filter((name) => LEGACY_NAME.test(name));
    if (!names.length) return;
    this.#repository.connect();
    const [{ migrate }] = await Promise.all([import("./migration"), this.#wasmReady]);
    this.settings.addMissing(await migrate(this.#repository, this.preferences, names));
  }

  /** Calls `listener` after each such event in any tab, until `signal` aborts. */
  subscribe(type: RepositoryEvent, listener: () => void, signal: AbortSignal): void {
    this.#repository.addEventListener(type, listener, { signal });
  }

  /** Adds a game that had no save slot to the history. The same `id` with the same result is stored once. */
  addResult(game: FinishedGame, id = createId()): number {
    return this.#repository.addResult(id, game);
  }

  readReplay(entry: ScoreEntry): Promise<string | undefined> {
    return this.#repository.read((draft) => draft.get("replays", getResultKey(entry)));
  }

  async readDocument(name: string): Promise<string | undefined> {
    return (await this.#repository.read((draft) => draft.get("documents", name)))?.text;
  }

  /** Of two tabs' writes to one `name`, the later is kept. */
  writeDocument(name: string, text: string): void {
    this.#repository.write({ type: "document", key: name, text, savedAt: Date.now() });
  }

  /** Stores a painted board in place of its version `previousKey`. Returns the key of this version. */
  savePainting(code: string, previousKey?: string): string {
    const change = createTextChange("painting", previousKey ? getKeyId(previousKey) : createId(), code);
    this.#repository.write({ ...change, replaces: previousKey ? [previousKey] : [] });
    return change.key;
  }

  /** Newest first. */
  async listPaintings(): Promise<string[]> {
    const paintings = await this.#repository.read((draft) => draft.getAll("paintings"));
    return [...paintings].sort(([a], [b]) => compareText(b, a)).map(([, code]) => code);
  }

  /** Keeps a value that cannot be read, so that it goes with exports, and warns the player. */
  setAside(name: string, text: string): void {
    this.#repository.setAside(name, text);
  }

  /** Finished games, newest first. */
  async getHistory(mode?: string): Promise<GameResult[]> {
    return (await import("./transfer")).getHistory(this.#repository, mode);
  }

  async exportData(): Promise<string> {
    return (await import("./transfer")).exportData(this.#repository, this.settings.readStored());
  }

  async importData(text: string) {
    const outcome = await (await import("./transfer")).importData(this.#repository, this.settings, text);
    if (this.scores.hasEntries) this.requestPersistence();
    return outcome;
  }

  /** Asks the browser never to evict this site's data. It asks once a visit, because Firefox shows a prompt. */
  requestPersistence(): void {
    if (!this.#hasRequestedPersistence) navigator.storage?.persist?.().catch(() => {});
    this.#hasRequestedPersistence = true;
  }

  /** Resolves when the writes in progress have settled. */
  waitUntilIdle(): Promise<void> {
    return this.#repository.waitUntilIdle();
  }

  /** Lets the writes in progress finish, then closes the database. */
  close(): Promise<void> {
    return this.#repository.close();
  }
}
