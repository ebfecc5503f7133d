/** Element builders. */

export type Child = Node | string | false | null | undefined;
export type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

/** Dispatched on the shadow root, with the error as `detail`, when an action of the player's fails. */
export const ACTION_ERROR = "actionerror";

function populateElement<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, `${value}`);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** Creates an element. Strings become text, never markup; `on…` attributes become listeners. */
export function h<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return populateElement(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return h("div", { class: className }, ...children);
}

/** Runs `action`. If it throws or rejects, the game that contains `source` shows the error. */
export async function runAction(source: Node, action: () => unknown): Promise<void> {
  // The action may remove `source` from the tree.
  const root = source.getRootNode();
  try {
    await action();
  } catch (error) {
    root.dispatchEvent(new CustomEvent(ACTION_ERROR, { detail: error }));
  }
}

/** A button that runs `action` through `runAction`. */
export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const onclick = (): unknown => runAction(element, action);
  const element = h("button", { type: "button", onclick, ...attributes }, label);
  return element;
}

/** A button with a pressed state. `key` identifies it when its screen is rendered again. */
export function toggleButton(label: string, key: string, isPressed: boolean, action: () => unknown): HTMLElement {
  return button(label, action, { "aria-pressed": isPressed, "data-key": key });
}

/** Sets the text of `element`. Unchanged text causes no layout. */
export function setText(element: Element, text: string): void {
  const node = element.firstChild;
  if (!(node instanceof Text)) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}

export function matchesMedia(feature: string): boolean {
  return matchMedia(`(${feature})`).matches;
}
