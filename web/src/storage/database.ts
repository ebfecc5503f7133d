/** IndexedDB with the journal laid over it. Where it is blocked, reads come from the journal alone. */
import { promisifyRequest } from "idb-keyval";
import { Draft, STORE_NAMES } from "./draft";
import { getJournalName, type Journal } from "./journal";
import { mergeChanges } from "./merge";
import type { Change } from "./model";

/** Some browsers never answer a request to open a database. */
const OPEN_TIMEOUT_MS = 3000;

export type Operation<T> = (draft: Draft) => Promise<T>;

export class Database {
  readonly #name: string;
  readonly #journal: Journal;
  readonly #wasmReady: Promise<unknown>;
  readonly #onLateOpen: () => void;
  #connection: IDBDatabase | undefined;
  /** Settles when the current attempt to open succeeds, fails or times out. */
  #opening: Promise<void> | undefined;
  #isClosed = false;

  /** `onLateOpen` is called if the database opens after its timeout. */
  constructor(name: string, journal: Journal, wasmReady: Promise<unknown>, onLateOpen: () => void) {
    this.#name = name;
    this.#journal = journal;
    this.#wasmReady = wasmReady;
    this.#onLateOpen = onLateOpen;
  }

  /** Runs `operation` on the stored records and the journal's. Its writes are discarded. */
  async read<T>(operation: Operation<T>): Promise<T> {
    await Promise.all([this.open(), this.#wasmReady]);
    const draft = this.#beginRead();
    await this.#applyJournal(draft);
    return operation(draft);
  }

  /**
   * Like `read`, for an `operation` that does not call the wasm module. If the journal is empty, as it usually is,
   * it runs while that module is still loading, and in one round trip.
   */
  async readEarly<T>(operation: Operation<T>): Promise<T> {
    await this.open();
    const draft = this.#beginRead();
    const [overflow, value] = await Promise.all([draft.getAll("journal"), operation(draft)]);
    return overflow.size || !this.#journal.isEmpty ? this.read(operation) : value;
  }

  /** Commits the journal and the writes of `operation` in one transaction. If this rejects, nothing has changed. */
  async commit<T>(operation: Operation<T>): Promise<T> {
    await Promise.all([this.open(), this.#wasmReady]);
    if (!this.#connection) throw new DOMException(this.#name, "NotFoundError");
    // The journal's entries are removed after the commit, so it must have reached the disk.
    const transaction = this.#connection.transaction(STORE_NAMES, "readwrite", { durability: "strict" });
    const completion = promisifyRequest(transaction);
    completion.catch(() => {});
    const draft = new Draft(transaction);
    const markCommitted = await this.#applyJournal(draft);
    const value = await operation(draft);
    try {
      draft.flush(transaction);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await completion;
    markCommitted();
    return value;
  }

  /** Stores a journal entry with no read and no callback, so that it can finish after the page has gone. */
  appendJournalEntry(entry: Change): void {
    try {
      const transaction = (this.#connection as IDBDatabase).transaction("journal", "readwrite");
      transaction.objectStore("journal").put(entry, getJournalName(entry.type, entry.key));
      transaction.commit();
    } catch {
      // The entry is still in memory. The commit that follows stores it, or reports the failure.
    }
  }

  open(): Promise<void> {
    this.#opening ??= new Promise((resolve) => {
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        resolve();
      }, OPEN_TIMEOUT_MS);
      this.#connect()
        .then(
          () => isLate && this.#onLateOpen(),
          () => this.#disconnect(),
        )
        .finally(() => resolve(clearTimeout(timer)));
    });
    return this.#opening;
  }

  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  async #connect(): Promise<void> {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      for (const name of STORE_NAMES) request.result.createObjectStore(name);
    };
    this.#connection = await promisifyRequest(request);
    this.#connection.onversionchange = this.#connection.onclose = () => this.#disconnect();
    if (this.#isClosed) this.#connection.close();
  }

  /** The next operation opens the database again. */
  #disconnect(): void {
    this.#connection?.close();
    this.#connection = this.#opening = undefined;
  }

  #beginRead(): Draft {
    return new Draft(this.#connection?.transaction(STORE_NAMES));
  }

  async #applyJournal(draft: Draft): Promise<() => void> {
    const overflow = await draft.getAll("journal");
    for (const name of overflow.keys()) draft.delete("journal", name);
    // Read inside the transaction, so that no other tab commits a later version in between.
    const { changes, markCommitted } = this.#journal.read();
    if (overflow.size || changes.length) await mergeChanges(draft, [...overflow.values(), ...changes]);
    return markCommitted;
  }
}
