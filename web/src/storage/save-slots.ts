/** Unfinished games. A session writes its game through a `SaveSlot`, which holds that game's lock. */
import { compareProgress } from "../wasm";
import { StorageError } from "./errors";
import { acquireLock, listHeldLocks } from "./game-locks";
import {
  createId,
  createSaveChange,
  createTextChange,
  getSaveKey,
  KEY_SEPARATOR,
  type SavedGame,
  type SaveOrigin,
} from "./model";
import type { Repository } from "./repository";
import type { FinishedGame } from "./results";

/** A page that has just been reloaded or closed may hold its lock this much longer. */
const LOCK_TIMEOUT_MS = 300;
/** Only a save that is newer than this can belong to such a page. */
const RECENT_SAVE_MS = 3000;

export type GameProgress = Pick<SavedGame, "kind" | "title" | "time" | "replay" | "data">;
export interface ClaimedGame {
  saved: SavedGame;
  slot: SaveSlot;
}

function sortNewestFirst(saves: Iterable<SavedGame>): SavedGame[] {
  return [...saves].sort((a, b) => b.savedAt - a.savedAt);
}

async function readSaves(repository: Repository): Promise<SavedGame[]> {
  return repository.isInUse ? sortNewestFirst((await repository.read((draft) => draft.getAll("saves"))).values()) : [];
}

export class SaveSlot {
  readonly #repository: Repository;
  readonly #id: string;
  #origin: SaveOrigin;
  readonly #lock: ReturnType<typeof acquireLock>;
  #latest: SavedGame | undefined;
  #latestKey: string | undefined;
  /** The last save that the database confirmed, or else the one that was restored. */
  #baseKey: string | undefined;
  #committedReplay: string | undefined;
  #releasing: Promise<void> | undefined;

  constructor(repository: Repository, id: string, origin: SaveOrigin, lock: ReturnType<typeof acquireLock>) {
    this.#repository = repository;
    this.#id = id;
    this.#origin = origin;
    this.#lock = lock;
  }

  /** The save that was last written or restored. */
  get latest(): SavedGame | undefined {
    return this.#latest;
  }

  get isReleased(): boolean {
    return !!this.#releasing;
  }

  /** Makes `saved` the copy that the next write replaces. `isCommitted` is false if only the journal has it. */
  adopt(saved: SavedGame, isCommitted: boolean): ClaimedGame {
    this.#latest = saved;
    this.#latestKey = this.#baseKey = getSaveKey(saved);
    this.#committedReplay = isCommitted ? saved.replay : undefined;
    return { saved, slot: this };
  }

  /** After this, a save is offered on the menu, but returns to no element by itself. */
  clearOrigin(): void {
    this.#origin = { element: "" };
  }

  /** Safe to call as the page closes. */
  save(progress: GameProgress): void {
    const saved = { id: this.#id, ...progress, savedAt: Date.now(), origin: this.#origin };
    const change = { ...createSaveChange(saved), replaces: this.#listReplacedKeys() };
    this.#latest = saved;
    this.#latestKey = change.key;
    this.#repository.write(change, this.#committedReplay).then((isCommitted) => {
      if (isCommitted) [this.#baseKey, this.#committedReplay] = [change.key, saved.replay];
    });
  }

  /** Adds the game to the history in place of its save. Returns its rank in its table from 1, or 0 if it has none. */
  finish(game: FinishedGame): number {
    this.#latest = undefined;
    return this.#repository.addResult(this.#id, game, this.#listReplacedKeys(), this.#committedReplay);
  }

  /** Deletes the save, if there is one, with no result. */
  discard(): void {
    if (this.#latest) this.#repository.write({ type: "discard", key: this.#id, replaces: this.#listReplacedKeys() });
    this.#latest = undefined;
  }

  /** Runs `loadGame`. If that throws, the save is set aside and the slot is released. */
  load<T>(loadGame: () => T): T {
    try {
      return loadGame();
    } catch (error) {
      const change = createTextChange("unreadable", "game", JSON.stringify(this.#latest));
      this.#repository.write({ ...change, replaces: this.#listReplacedKeys() });
      this.release();
      throw error;
    }
  }

  /** A stored copy of this game that continues this slot's, as an import may bring: a save, or its result. */
  async findLaterCopy(): Promise<SavedGame | "finished" | undefined> {
    const copies = (await readSaves(this.#repository)).filter(({ id }) => id === this.#id);
    const latest = this.#latest;
    if (!latest) return undefined;
    // Only a result that continues a save removes it and leaves no other.
    return copies.length ? copies.find(({ replay }) => (compareProgress(replay, latest.replay) ?? 0) > 0) : "finished";
  }

  /** Lets any page continue the game. */
  release(): Promise<void> {
    this.#releasing ??= this.#lock.then((unlock) => unlock?.()).then(() => this.#repository.notify("change"));
    return this.#releasing;
  }

  #listReplacedKeys(): string[] {
    return [this.#baseKey ?? [], this.#latestKey ?? []].flat();
  }
}

export class SaveSlots {
  readonly #repository: Repository;
  readonly #lockPrefix: string;
  readonly #getOrigin: () => SaveOrigin;
  #slots: SaveSlot[] = [];

  constructor(repository: Repository, lockPrefix: string, getOrigin: () => SaveOrigin) {
    this.#repository = repository;
    this.#lockPrefix = lockPrefix;
    this.#getOrigin = getOrigin;
  }

  /** The slot of the game that is on screen. */
  get activeSlot(): SaveSlot | undefined {
    return this.#slots.findLast(({ isReleased }) => !isReleased);
  }

  /** A slot for a new game. */
  createSlot(): SaveSlot {
    // If localStorage is full as the page closes, the save needs a database that is already open.
    this.#repository.connect();
    const id = createId();
    return this.#addSlot(id, acquireLock(this.#lockPrefix + id));
  }

  /** The saved games that no page is playing, newest first. */
  async listAvailable(): Promise<SavedGame[]> {
    const saves = await readSaves(this.#repository);
    const held = saves.length ? await listHeldLocks() : undefined;
    return saves.filter(({ id }) => !held?.has(this.#lockPrefix + id));
  }

  /** Locks the game of `listed`, and returns what storage has of it now. Throws a `StorageError` if it cannot. */
  async claim(listed: SavedGame, timeoutMs = 0): Promise<ClaimedGame> {
    const lock = acquireLock(this.#lockPrefix + listed.id, timeoutMs);
    if (!(await lock)) throw new StorageError("saveLocked");
    const slot = this.#addSlot(listed.id, lock);
    try {
      const [saves, isCommitted] = await this.#repository.read(async (draft) => {
        return [await draft.getAll("saves", listed.id + KEY_SEPARATOR), !draft.getWrites("saves").size] as const;
      });
      const saved = saves.get(getSaveKey(listed)) ?? sortNewestFirst(saves.values())[0];
      if (!saved) throw new StorageError("saveFinished");
      this.#repository.notify("change");
      return slot.adopt(saved, isCommitted);
    } catch (error) {
      slot.release();
      throw error;
    }
  }

  /** Claims `carried`, the game that this element had when it left the page, or else the latest of `saves` from it. */
  async claimLatest(saves: SavedGame[], carried?: SavedGame): Promise<ClaimedGame | undefined> {
    // Where storage is blocked, `carried` is the only copy.
    if (carried) this.#repository.write(createSaveChange(carried));
    const { element, attributes } = this.#getOrigin();
    const isFromHere = ({ origin }: SavedGame) =>
      origin.element === element && (origin.attributes ?? attributes) === attributes;
    for (const saved of carried ? [carried] : sortNewestFirst(saves).filter(isFromHere)) {
      const timeoutMs = Date.now() - saved.savedAt < RECENT_SAVE_MS ? LOCK_TIMEOUT_MS : 0;
      const claimed = await this.claim(saved, timeoutMs).catch(() => undefined);
      if (claimed) return claimed;
    }
    return undefined;
  }

  #addSlot(id: string, lock: ReturnType<typeof acquireLock>): SaveSlot {
    const slot = new SaveSlot(this.#repository, id, this.#getOrigin(), lock);
    this.#slots = [...this.#slots.filter(({ isReleased }) => !isReleased), slot];
    return slot;
  }
}
