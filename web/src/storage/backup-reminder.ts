/** When to offer a backup, against a browser that erases data, as Safari does after seven days without a visit. */
import type { KeyValueStore } from "./key-value-store";

const POSTPONED_AT = "backup-postponed-at";
const REMINDER_INTERVAL_MS = 30 * 24 * 3_600_000;

/** Whether the data can be evicted, and no backup has been made or declined lately. */
export async function isBackupDue(preferences: KeyValueStore): Promise<boolean> {
  if (Date.now() - Number(preferences.get(POSTPONED_AT)) < REMINDER_INTERVAL_MS) return false;
  return !(await navigator.storage?.persisted?.().catch(() => false));
}

export function postponeBackup(preferences: KeyValueStore): void {
  preferences.set(POSTPONED_AT, `${Date.now()}`);
}
