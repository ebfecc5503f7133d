/** The Touch tab's choice of controls, and the buttons' size and position. */
import touchSettingsCatalog from "../i18n/en/touch-settings";
import type { I18n } from "../i18n/i18n";
import { DEFAULT_SETTINGS, type SettingsStore } from "../storage/settings";
import { button, div, h, toggleButton } from "../ui/dom";
import { createPercentSlider } from "./setting-controls";
import { createTouchPreview } from "./touch-preview";

const SLIDER_NAMES = ["buttonSize", "buttonLift", "buttonInset"] as const;

/** `rerender` shows the tab again. `switches` go between the sliders and the reset button. */
export function createTouchSettings(
  { i18n, root, settings }: { i18n: I18n; root: HTMLElement; settings: SettingsStore },
  rerender: () => void,
  switches: HTMLElement[],
) {
  const messages = i18n.getMessages(touchSettingsCatalog);
  const { gestures, buttonsOnly } = settings.values;
  const selectedScheme = gestures ? "gestures" : buttonsOnly ? "buttons" : "both";
  const schemeButtons = Object.entries(messages.schemes).map(([scheme, label]) =>
    toggleButton(label, `scheme:${scheme}`, scheme === selectedScheme, () => {
      settings.update({ gestures: scheme === "gestures", buttonsOnly: scheme === "buttons" });
      rerender();
    }),
  );

  const sliders = SLIDER_NAMES.map((name) =>
    createPercentSlider(settings, name, { label: messages.sliders[name], formatValue: messages.percent }),
  );
  const resetButtons = () => {
    settings.update(Object.fromEntries(SLIDER_NAMES.map((name) => [name, DEFAULT_SETTINGS[name]])));
    rerender();
  };

  const preview = createTouchPreview(settings, root, messages.preview);
  const children = [
    h("div", { class: "row", role: "group", "aria-label": messages.scheme }, ...schemeButtons),
    h("small", {}, selectedScheme === "buttons" ? messages.buttonsSummary : messages.gestureSummary),
    !gestures && div("touch-layout", preview.element, div("stack", ...sliders)),
    ...switches,
    !gestures && button(messages.reset, resetButtons, { "data-key": "reset" }),
  ];
  return { children, onClose: preview.close };
}
