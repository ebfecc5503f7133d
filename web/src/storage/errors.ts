/** What storage reports. The message catalog has the text for each code. */

/** A condition that the player is told about while the game goes on. */
export type StorageWarning =
  /** localStorage or IndexedDB is blocked or full. What it refused stays in memory for this visit. */
  | "writeFailed"
  /** A stored value could not be read, and has been set aside. */
  | "valueSetAside";

export type ImportErrorCode =
  "notJson" | "notExport" | "newerFormat" | "damagedExport" | "exportTooLarge" | "importNotStored";
export type StorageErrorCode = ImportErrorCode | "saveLocked" | "saveFinished";

/** The failure of an operation that the player or the host page asked for. */
export class StorageError extends Error {
  /** `detail` is the path of the damaged value, or the maximum length. */
  constructor(
    readonly code: StorageErrorCode,
    readonly detail = "",
    options?: ErrorOptions,
  ) {
    super(`${code} ${detail}`, options);
  }
}
