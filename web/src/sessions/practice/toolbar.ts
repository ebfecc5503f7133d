/** The tool buttons of a Practice panel, and their keyboard shortcuts. */
import practiceCatalog from "../../i18n/en/practice";
import { getKeyLabel } from "../../input/key-labels";
import { findCommand } from "../../storage/key-bindings";
import { type Attributes, button, h } from "../../ui/dom";
import { createIcon } from "../../ui/icons";
import type { ServicesOf } from "../services";

export const TOOL_ICONS = {
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  hint: "M9.5 21h5M9 17c0-3-3.5-3.5-3.5-8a6.5 6.5 0 0 1 13 0c0 4.5-3.5 5-3.5 8z",
  solve: "M11 5l2.2 5.8L19 13l-5.8 2.2L11 21l-2.2-5.8L3 13l5.8-2.2zM19 3v4M17 5h4",
  drills: "M3 12a9 9 0 1 0 0-.01M8 12a4 4 0 1 0 0-.01",
  paint: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
  pieces: "M9 5h6v6h6v7H3v-7h6z",
  clear: "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14",
  done: "M4 13l5 5L20 6",
  eraser: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
};

type ToolId = keyof typeof TOOL_ICONS;

/** A button that a click does not focus, so that Space keeps dropping pieces. */
export function createToolButton(label: Node | string, action: () => unknown, attributes: Attributes = {}) {
  return button(label, action, { onmousedown: (event: Event) => event.preventDefault(), ...attributes });
}

export class Toolbar {
  readonly element: HTMLElement;
  readonly #tools = new Map<ToolId, { code: string; element: HTMLElement }>();

  /** A tool's `code` is the `KeyboardEvent.code` of its shortcut. */
  constructor(
    private readonly services: ServicesOf<"i18n" | "settings">,
    tools: [id: ToolId, code: string, action: () => unknown][],
  ) {
    const messages = services.i18n.getMessages(practiceCatalog);
    this.element = h("div", { class: "tools", role: "group", "aria-label": messages.toolbar });
    for (const [id, code, action] of tools) {
      const runIfEnabled = (): unknown => element.ariaDisabled === "true" || action();
      const label = messages.tools[id];
      const element = createToolButton(createIcon(TOOL_ICONS[id]), runIfEnabled, { "aria-label": label, class: id });
      element.append(h("span", {}, label));
      this.#tools.set(id, { code, element });
      this.element.append(element);
    }
    this.updateShortcutLabels();
  }

  updateShortcutLabels(): void {
    for (const { code, element } of this.#tools.values()) {
      element.ariaKeyShortcuts = this.#isUnbound(code) ? getKeyLabel(this.services.i18n, code) : null;
    }
  }

  /** Uses `aria-disabled`, because a disabled button would lose the focus. */
  setEnabled(id: ToolId, isEnabled: boolean): void {
    this.#tools.get(id)?.element.setAttribute("aria-disabled", `${!isEnabled}`);
  }

  setPressed(id: ToolId, isPressed: boolean): void {
    this.#tools.get(id)?.element.setAttribute("aria-pressed", `${isPressed}`);
  }

  /** Returns whether the key is a tool's shortcut. Only undo and redo repeat. */
  handleKey({ code, repeat }: KeyboardEvent): boolean {
    const [id, tool] = (this.#isUnbound(code) && [...this.#tools].find(([, tool]) => tool.code === code)) || [];
    if (!repeat || id === "undo" || id === "redo") tool?.element.click();
    return !!tool;
  }

  /** A key that the player has bound to a command is no shortcut. */
  #isUnbound(code: string): boolean {
    return !findCommand(this.services.settings.values.keys, code);
  }
}
