import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import type { SettingsStore } from "../storage/settings";
import type { Notifications } from "../ui/notifications";
import type { Session } from "./session";

const HOLD_DURATION_MS = 600;

/** Restarts a session at once if it has no progress or `instantRestart` is set, and otherwise after the key has been held. */
export class RestartHold {
  #timer = 0;

  constructor(private readonly services: { i18n: I18n; notifications: Notifications; settings: SettingsStore }) {}

  start(session: Session): void {
    const { i18n, notifications, settings } = this.services;
    this.cancel();
    if (!session.hasProgress || settings.values.instantRestart) {
      session.restart?.();
      return;
    }
    notifications.showToast(i18n.getMessages(commonCatalog).holdToRestart);
    this.#timer = window.setTimeout(() => {
      notifications.clear();
      session.restart?.();
    }, HOLD_DURATION_MS);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}
