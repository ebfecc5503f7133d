/** The buttons that several screens have. */
import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import { button } from "../ui/dom";

/** `onBack` returns to the screen that the button was on. */
export interface CommonActions {
  showHelp(onBack: () => void): unknown;
  showSettings(onBack: () => void): unknown;
  toggleFullScreen(): unknown;
}

export function createHelpButton(i18n: I18n, actions: CommonActions, onBack: () => void): HTMLElement {
  return button(i18n.getMessages(commonCatalog).help, () => actions.showHelp(onBack));
}

export function createSettingsButton(i18n: I18n, actions: CommonActions, onBack: () => void): HTMLElement {
  return button(i18n.getMessages(commonCatalog).settings, () => actions.showSettings(onBack));
}

/** Returns false where the browser or the frame does not allow full screen. */
export function createFullScreenButton(i18n: I18n, actions: CommonActions): HTMLElement | false {
  const label = i18n.getMessages(commonCatalog).fullScreen;
  return document.fullscreenEnabled && button(label, () => actions.toggleFullScreen());
}
