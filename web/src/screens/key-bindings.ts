/** The keyboard's bindings in Settings. */
import settingsCatalog from "../i18n/en/settings";
import type { I18n } from "../i18n/i18n";
import { getKeyLabel } from "../input/key-labels";
import { recordKeyCharacter } from "../input/keyboard-layout";
import { DEFAULT_KEY_BINDINGS } from "../storage/key-bindings";
import type { SettingsStore } from "../storage/settings";
import type { Notifications } from "../ui/notifications";
import { type BindingDevice, createBindingList } from "./binding-list";

/** The system takes the Command or Windows key, and a key with no code cannot be recognised. */
const RESERVED_CODES = /^(Meta.*|OS.*|Unidentified|Process|Key|)$/;

export function createKeyBindingList(
  services: { i18n: I18n; settings: SettingsStore; notifications: Notifications },
  onChange: () => void,
): HTMLElement[] {
  const { i18n, notifications, settings } = services;
  const messages = i18n.getMessages(settingsCatalog);
  const keyboard: BindingDevice = {
    bindings: settings.values.keys,
    labels: { prompt: messages.pressKey, add: messages.addKey, reset: messages.resetKeys },
    eventType: "keydown",
    readControl: (event: KeyboardEvent) => {
      recordKeyCharacter(event);
      if (!RESERVED_CODES.test(event.code)) return event.code;
      notifications.showToast(messages.keyReserved);
    },
    getLabel: (code) => getKeyLabel(i18n, code),
    save: (keys) => settings.update({ keys }),
    reset: () => settings.update({ keys: { ...settings.values.keys, ...DEFAULT_KEY_BINDINGS } }),
  };
  return createBindingList(services, keyboard, onChange);
}
