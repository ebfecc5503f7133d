import type { Command } from "../storage/key-bindings";
import { type Child, div, h } from "../ui/dom";

/** The `inputDelayMs` of a screen that follows the end of a game. */
export const GAME_OVER_INPUT_DELAY_MS = 600;

/** A dialog over the play area. */
export interface Screen {
  /** Identifies the screen, and is its card's class list. A screen that replaces one of the same name keeps its focus. */
  name: string;
  element: HTMLElement;
  /** Style sheets that the screen needs, in order. */
  styles?: string[];
  /** Text for screen readers as the screen opens. */
  announcement?: string;
  /** Handles Escape. */
  onBack?: (() => void) | undefined;
  /** Handlers for the player's own keys. */
  commands?: Partial<Record<Command, () => unknown>>;
  /** How long the screen ignores input that was meant for the game before it. */
  inputDelayMs?: number;
  /** Reads what it shows from storage again. */
  refresh?(): void;
  onClose?(): void;
}

interface CardOptions extends Omit<Screen, "element"> {
  title: string;
  /** Replaces `title` in the heading. */
  heading?: Child;
}

/** A screen with a heading. The control with the class `first`, or else `primary`, takes the focus. */
export function createCard({ title, heading = title, ...screen }: CardOptions, ...children: Child[]): Screen {
  const attributes = { class: `card ${screen.name}`, role: "dialog", "aria-label": title };
  return { ...screen, element: div("screen", h("div", attributes, h("h2", {}, heading), ...children)) };
}

export function createDescription(...children: Child[]): HTMLElement {
  return h("p", { class: "about" }, ...children);
}

/** The part of a card that scrolls. It is focusable, so that keys can scroll it. */
export function createScrollArea(label: string, ...children: Child[]): HTMLElement {
  const attributes = { class: "scroll", tabindex: 0, role: "group", "aria-label": label, "data-key": "scroll" };
  return h("div", attributes, ...children);
}
