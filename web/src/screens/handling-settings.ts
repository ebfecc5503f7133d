/** The Speed tab of Settings. */
import settingsCatalog from "../i18n/en/settings";
import { FRAME_MS, parseQuantity, type Units } from "../input/handling-values";
import { DEFAULT_SETTINGS, getHandling, SETTING_CHOICES, SETTING_RANGES } from "../storage/settings";
import { button, div, h } from "../ui/dom";
import { createHandlingPreview } from "./handling-preview";
import { type ControlServices, createChoice, createSwitch } from "./setting-controls";

const NUMERIC_SETTINGS = ["das", "arr", "dasCutDelay", "softDrop"] as const;

/** A slider, and a text field for the exact value. */
function createNumericSetting({ i18n, settings }: ControlServices, name: (typeof NUMERIC_SETTINGS)[number]) {
  const messages = i18n.getMessages(settingsCatalog);
  const [min, max] = SETTING_RANGES[name];
  const isFactor = name === "softDrop";
  const unitName = isFactor ? "factor" : settings.values.showsFrames ? "frames" : "ms";
  const unitFactors = { ms: 1, frames: FRAME_MS, factor: 1 };
  const units: Units = { "": unitFactors[unitName] };
  for (const unit of isFactor ? (["factor"] as const) : (["ms", "frames"] as const)) {
    for (const suffix of messages.units[unit].suffixes) units[suffix] = unitFactors[unit];
  }
  // Soft drop's 0 means instant, so the slider has it at the fast end, as `max + 1`.
  const offset = isFactor ? 1 : 0;
  const error = h("small", { class: "invalid", role: "alert" });
  const isInstant = (value: number) => !value && (isFactor || name === "arr");

  const render = () => {
    const value = settings.values[name];
    const number = (value / unitFactors[unitName]).toLocaleString(i18n.locale, { maximumFractionDigits: 1 });
    slider.valueAsNumber = value || offset * (max + 1);
    slider.ariaValueText = isInstant(value) ? messages.instant : `${number} ${messages.units[unitName].symbol}`;
    field.value = number;
    unitText.textContent = isInstant(value) ? messages.instant : messages.units[unitName].symbol;
    [error.textContent, field.ariaInvalid] = ["", null];
  };
  const setValue = (value: number) => {
    settings.update({ [name]: value });
    render();
  };
  const applyField = () => {
    const isInfinite = isFactor && messages.instantWords.includes(field.value.trim().toLowerCase());
    const value = isInfinite ? 0 : parseQuantity(field.value, units);
    if (value !== undefined && value >= min && value <= max) return setValue(value);
    field.ariaInvalid = "true";
    error.textContent = isFactor ? messages.invalidFactor(max) : messages.invalidDuration(max, max / FRAME_MS);
  };

  const label = messages.sliders[name];
  const oninput = (): void => setValue(slider.valueAsNumber % (max + 1));
  const slider = h("input", { type: "range", min: min + offset, max: max + offset, "aria-label": label, oninput });
  const field: HTMLInputElement = h("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": messages.fieldLabel(messages.shortNames[name], messages.units[unitName].name),
    onchange: applyField,
    onfocus: (): void => field.select(),
  });
  const unitText = h("b");
  render();
  return div("setting ranged typed", h("span", {}, label), div("amount", field, unitText), slider, error);
}

export function createHandlingTab(services: ControlServices, rerender: () => void) {
  const { i18n, settings } = services;
  const preview = createHandlingPreview(i18n, settings);
  const resetHandling = () => {
    settings.update(getHandling(DEFAULT_SETTINGS));
    rerender();
  };
  settings.addEventListener("change", preview.restart);
  const onClose = () => {
    settings.removeEventListener("change", preview.restart);
    preview.close();
  };
  const children = [
    createChoice(services, "showsFrames", [false, true], rerender),
    ...NUMERIC_SETTINGS.map((name) => createNumericSetting(services, name)),
    preview.element,
    createSwitch(services, "dasCancel"),
    createChoice(services, "inputBuffering", SETTING_CHOICES.inputBuffering, rerender),
    button(i18n.getMessages(settingsCatalog).resetHandling, resetHandling, { "data-key": "reset" }),
  ];
  return { children, onClose };
}
