/** localStorage or sessionStorage under one prefix. No method throws when it is blocked or full. */
export class KeyValueStore {
  readonly prefix: string;
  readonly #getStorage: () => Storage;

  constructor(prefix: string, getStorage = () => localStorage) {
    this.prefix = prefix;
    this.#getStorage = getStorage;
  }

  get(name: string): string | undefined {
    return this.#access((storage) => storage.getItem(this.prefix + name)) ?? undefined;
  }

  /** Returns false if the browser refused the write. */
  set(name: string, text: string): boolean {
    const write = (storage: Storage) => {
      storage.setItem(this.prefix + name, text);
      return true;
    };
    return this.#access(write) ?? false;
  }

  remove(name: string): void {
    this.#access((storage) => storage.removeItem(this.prefix + name));
  }

  /** The names that begin with `namePrefix`. */
  listNames(namePrefix = ""): string[] {
    const keys = this.#access(Object.keys) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix + namePrefix)).map((key) => key.slice(this.prefix.length));
  }

  /** The characters that `names` occupy, keys included. */
  measureLength(names: string[]): number {
    return names.reduce((sum, name) => sum + this.prefix.length + name.length + (this.get(name)?.length ?? 0), 0);
  }

  /** Whether the browser would accept `length` more characters. It leaves nothing stored. */
  hasSpace(length: number): boolean {
    // Outside the prefix, so that no other tab reads it as a record.
    const key = `${this.prefix.slice(0, -1)}-probe`;
    const probe = (storage: Storage) => {
      storage.setItem(key, " ".repeat(length));
      storage.removeItem(key);
      return true;
    };
    return this.#access(probe) ?? false;
  }

  /** Even reading the `localStorage` global throws where it is blocked. */
  #access<T>(operation: (storage: Storage) => T): T | undefined {
    try {
      return operation(this.#getStorage());
    } catch {
      return undefined;
    }
  }
}

/** A store whose refused writes stay readable for this visit. */
export class BufferedStore extends KeyValueStore {
  readonly #unsaved = new Map<string, string>();
  readonly #onWriteFailure: () => void;

  constructor(prefix: string, onWriteFailure: () => void) {
    super(prefix);
    this.#onWriteFailure = onWriteFailure;
  }

  override get(name: string): string | undefined {
    return this.#unsaved.get(name) ?? super.get(name);
  }

  override set(name: string, text: string): boolean {
    const isWritten = super.set(name, text);
    if (isWritten) this.#unsaved.delete(name);
    else {
      this.#unsaved.set(name, text);
      this.#onWriteFailure();
    }
    return isWritten;
  }
}
