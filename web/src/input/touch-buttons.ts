import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import { getEventTime } from "../ui/clock";
import { div, h } from "../ui/dom";
import { createIcon, ICONS } from "../ui/icons";
import type { Button } from "../wasm";
import type { Devices } from "./devices";
import type { InputSource } from "./input-source";

/** The buttons under each thumb, by the class of their group. */
export const TOUCH_BUTTON_GROUPS = {
  moves: ["hold", "softDrop", "left", "right"],
  turns: ["rotate180", "hardDrop", "rotateCcw", "rotateCw"],
} as const;

/** The on-screen buttons. Each finger acts alone, and may slide from one direction to the other. */
export class TouchButtons {
  readonly groups = [div("cluster moves"), div("cluster turns")] as const;
  readonly #buttonsByElement = new Map<Element, Button>();
  readonly #elementsByPointer = new Map<number, Element>();

  constructor(
    private readonly input: InputSource,
    private readonly devices: Devices,
    private readonly i18n: I18n,
  ) {}

  /** Creates the buttons, unless they exist. */
  render(): void {
    if (this.#buttonsByElement.size) return;
    for (const [index, buttons] of Object.values(TOUCH_BUTTON_GROUPS).entries()) {
      this.groups[index]?.append(...buttons.map((button) => this.#createButton(button)));
    }
  }

  clearPointers(): void {
    for (const element of this.#elementsByPointer.values()) element.classList.remove("down");
    this.#elementsByPointer.clear();
  }

  #createButton(button: Button): HTMLElement {
    const { commands, touchCaptions } = this.i18n.getMessages(commonCatalog);
    const element = h("button", {
      type: "button",
      class: button,
      tabindex: -1,
      "aria-label": commands[button],
      onpointerdown: (event: PointerEvent) => {
        event.preventDefault();
        if (event.isTrusted) element.setPointerCapture(event.pointerId);
        this.#handlePress(element, event);
      },
      onpointermove: (event: PointerEvent) => this.#handleMove(event),
      onpointerup: (event: PointerEvent) => this.#handleRelease(event),
      onpointercancel: (event: PointerEvent) => this.#handleRelease(event),
      // Switch access and screen readers send a click with no pointer events.
      onclick: (event: PointerEvent) => {
        if (!event.detail && !event.pointerType) this.input.tapButton(button, getEventTime(event));
      },
    });
    element.append(createIcon(ICONS[button]));
    if (button === "hold" || button === "hardDrop") element.append(h("span", {}, touchCaptions[button]));
    this.#buttonsByElement.set(element, button);
    return element;
  }

  #handlePress(element: Element, event: PointerEvent): void {
    const button = this.#buttonsByElement.get(element);
    if (!button) return;
    this.#elementsByPointer.set(event.pointerId, element);
    element.classList.add("down");
    if (button === "left" || button === "right") this.devices.isMovingByDrag = false;
    this.devices.vibrate(6);
    this.input.pressControl(event.pointerId, button, getEventTime(event));
  }

  #handleRelease(event: PointerEvent): void {
    this.#elementsByPointer.get(event.pointerId)?.classList.remove("down");
    this.#elementsByPointer.delete(event.pointerId);
    this.input.releaseControl(event.pointerId, getEventTime(event));
  }

  #handleMove(event: PointerEvent): void {
    const isDirection = (element?: Element | null): element is Element => !!element?.matches(".left,.right");
    const previous = this.#elementsByPointer.get(event.pointerId);
    if (!isDirection(previous)) return;
    const root = previous.getRootNode() as ShadowRoot;
    const current = root.elementFromPoint(event.clientX, event.clientY)?.closest("button");
    if (current === previous || !isDirection(current)) return;
    this.#handleRelease(event);
    this.#handlePress(current, event);
  }
}
