/** The controls that several tabs of Settings use. Each reads and writes one setting. */
import settingsCatalog from "../i18n/en/settings";
import type { I18n } from "../i18n/i18n";
import { SETTING_RANGES, type Settings, type SettingsStore } from "../storage/settings";
import { div, h, toggleButton } from "../ui/dom";

export interface ControlServices {
  i18n: I18n;
  settings: SettingsStore;
}

type Messages = ReturnType<typeof settingsCatalog>;

export function createSwitch({ i18n, settings }: ControlServices, name: keyof Messages["switches"]): HTMLElement {
  const [label, description] = i18n.getMessages(settingsCatalog).switches[name];
  const onchange = (): void => settings.update({ [name]: input.checked });
  const input = h("input", { type: "checkbox", role: "switch", checked: settings.values[name], onchange });
  return h("label", { class: "setting" }, h("span", {}, label, description && h("small", {}, description)), input);
}

interface SliderOptions {
  label: string;
  formatValue(value: number): string;
  onChange?(): void;
}

/** A slider for a percentage. An arrow key or a D-pad moves it by 5. */
export function createPercentSlider(
  settings: SettingsStore,
  name: keyof typeof SETTING_RANGES,
  { label, formatValue, onChange }: SliderOptions,
): HTMLElement {
  const [[min, max], valueText] = [SETTING_RANGES[name], h("b")];
  const renderValue = () => {
    valueText.textContent = input.ariaValueText = formatValue(input.valueAsNumber);
  };
  const oninput = () => {
    settings.update({ [name]: input.valueAsNumber });
    renderValue();
    onChange?.();
  };
  const value = settings.values[name];
  const input = h("input", { type: "range", min, max, value, "data-stride": 5, "aria-label": label, oninput });
  renderValue();
  return div("setting ranged", h("span", {}, label), valueText, input);
}

/** A row of buttons, one for each of `values`, with the text that the catalog has at the same index. */
export function createChoice<Name extends keyof Messages["choices"]>(
  { i18n, settings }: ControlServices,
  name: Name,
  values: readonly Settings[Name][],
  onChange: () => void,
): HTMLElement {
  const { label, options } = i18n.getMessages(settingsCatalog).choices[name];
  const buttons = values.map((value, index) =>
    toggleButton(options[index]?.[0] ?? "", `${name}:${value}`, settings.values[name] === value, () => {
      settings.update({ [name]: value });
      onChange();
    }),
  );
  const description = options[values.indexOf(settings.values[name])]?.[1];
  const group = h("div", { class: "options", role: "group", "aria-label": label }, ...buttons);
  return div("setting choice", h("span", {}, label), group, description && h("small", {}, description));
}
