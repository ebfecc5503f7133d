import keysCatalog from "../i18n/en/keys";
import type { I18n } from "../i18n/i18n";
import { getKeyLabels, loadKeyboardLayout } from "../input/key-labels";
import type { Command } from "../storage/key-bindings";
import type { SettingsStore } from "../storage/settings";
import styles from "../theme/hints.css";
import { div, h } from "../ui/dom";
import { adoptStyles } from "../ui/styles";

/** Fills `panel` with the few keys that a first game needs. */
export async function renderKeyHints(i18n: I18n, settings: SettingsStore, panel: HTMLElement): Promise<void> {
  await loadKeyboardLayout();
  const { hints, unbound } = i18n.getMessages(keysCatalog);
  const createHint = (label: string, ...commands: Command[]) => {
    const keys = commands.map((command) => getKeyLabels(i18n, settings.values.keys[command])[0] ?? unbound);
    return div("", label, h("b", {}, keys.join(" ")));
  };
  adoptStyles(panel, styles);
  panel.replaceChildren(
    createHint(hints.move, "left", "softDrop", "right"),
    createHint(hints.rotate, "rotateCcw", "rotateCw"),
    createHint(hints.drop, "hardDrop"),
    createHint(hints.hold, "hold"),
  );
}
