/** A miniature of the play area, laid out by the game's own code and style sheets. */
import { WELL_ROW_COUNT } from "../board/coordinates";
import { applyLayout, chooseLayout } from "../board/layout";
import { TOUCH_BUTTON_GROUPS } from "../input/touch-buttons";
import type { SettingsStore } from "../storage/settings";
import { div, h } from "../ui/dom";
import { createIcon, ICONS } from "../ui/icons";

/** The largest width and height of the miniature, in CSS pixels. */
const [MAX_WIDTH, MAX_HEIGHT] = [220, 170];
const ROW_COUNT = WELL_ROW_COUNT + 2;

/** It follows `settings` and the size of `root`, the game's root element, until `close` is called. */
export function createTouchPreview(settings: SettingsStore, root: HTMLElement, label: string) {
  const groups = Object.entries(TOUCH_BUTTON_GROUPS).map(([name, buttons]) =>
    div(`cluster ${name}`, ...buttons.map((button) => h("button", { class: button }, createIcon(ICONS[button])))),
  );
  const board = div("board", div("well", div("basket"), div("cells")));
  const stage = h("div", { class: "stage", inert: true }, div("middle", board), ...groups);
  const viewport = div("viewport", stage);
  const element = h("div", { class: "touch-preview", role: "img", "aria-label": label }, viewport);

  const render = () => {
    const { clientWidth: width, clientHeight: height } = root;
    const { values } = settings;
    const buttonSettings = values.gestures ? undefined : values;
    const content = { boardCount: 1, rowCount: ROW_COUNT, isDice: false, sidePanel: undefined };
    applyLayout(stage, chooseLayout({ width, height, buttonSettings, ...content }), ROW_COUNT, values);
    const scale = Math.min(MAX_WIDTH / width, MAX_HEIGHT / height);
    Object.assign(viewport.style, { width: `${width}px`, height: `${height}px`, scale });
    Object.assign(element.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  };
  const observer = new ResizeObserver(render);
  observer.observe(root);
  settings.addEventListener("change", render);
  render();
  const close = () => {
    observer.disconnect();
    settings.removeEventListener("change", render);
  };
  return { element, close };
}
