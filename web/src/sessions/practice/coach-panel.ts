import commonCatalog from "../../i18n/en/common";
import practiceCatalog from "../../i18n/en/practice";
import { getKeyLabels } from "../../input/key-labels";
import { findCommand } from "../../storage/key-bindings";
import { div, h, setText } from "../../ui/dom";
import { createIcon, ICONS } from "../../ui/icons";
import type { KeyHint, PracticeStatus } from "../../wasm/bot";
import type { ServicesOf } from "../services";
import { PageBar } from "./page-bar";
import type { PracticeController } from "./practice-controller";
import { createDrillsScreen, createOpenScreen, createSharePositionScreen } from "./screens";
import { createToolButton, Toolbar } from "./toolbar";

type CoachAction = { label: string; run(): void };

/** The side panel in play: the coach's advice, and the tools. */
export class CoachPanel {
  readonly element: HTMLElement;
  readonly toolbar: Toolbar;
  readonly stripHeight = 90;
  readonly #pageBar: PageBar;
  readonly #adviceText = h("span");
  readonly #keyList = h("span", { class: "keys" });
  readonly #actionButton = createToolButton("", () => this.#action?.run(), { class: "action" });
  #action: CoachAction | undefined;

  constructor(
    private readonly services: ServicesOf<
      "devices" | "host" | "i18n" | "notifications" | "screens" | "settings" | "storage"
    >,
    private readonly practice: PracticeController,
  ) {
    this.toolbar = new Toolbar(services, [
      ["undo", "KeyU", () => practice.undo()],
      ["redo", "KeyY", () => practice.redo()],
      ["hint", "KeyH", () => practice.toggleHint()],
      ["solve", "KeyS", () => practice.toggleSolver()],
      ["drills", "KeyD", () => practice.showScreen(createDrillsScreen(services.i18n, practice))],
      ["paint", "KeyE", () => practice.setPainting(true)],
      ["open", "KeyO", () => practice.showScreen(createOpenScreen(services, practice))],
      ["share", "KeyL", () => practice.showScreen(createSharePositionScreen(services, practice))],
    ]);
    const advice = div("advice", h("p", {}, this.#adviceText, " ", this.#keyList), this.#actionButton);
    this.#pageBar = new PageBar(services, practice);
    this.element = div("practice", advice, this.#pageBar.element, this.toolbar.element);
  }

  render(status: PracticeStatus): void {
    const { i18n, notifications, screens } = this.services;
    const { advice } = status;
    const [text, keys] = [i18n.getMessages(practiceCatalog).advice(advice), "keys" in advice ? advice.keys : []];
    if (text !== this.#adviceText.textContent && advice.kind !== "none") {
      notifications.announce([text, ...keys.map((key) => this.#describeKey(key))].join(", "));
    }
    setText(this.#adviceText, text);
    this.#keyList.replaceChildren(...keys.map((key) => this.#createKey(key)));
    this.element.dataset.advice = advice.kind;
    this.#action = this.#chooseAction(status);
    if (!this.#action && this.#actionButton.matches(":focus")) screens.focus();
    this.#actionButton.hidden = !this.#action;
    setText(this.#actionButton, this.#action?.label ?? "");
    this.#actionButton.ariaLabel = this.#action?.label ?? null;
    this.toolbar.setPressed("hint", status.query === "hint");
    this.toolbar.setPressed("solve", !!status.query && status.query !== "hint");
    this.practice.outlineCells(advice.kind === "step" ? advice.cells : this.practice.pages.targetCells);
    this.#pageBar.render(this.practice.pages.current);
  }

  /** Returns whether it used the key. */
  handleKey(event: KeyboardEvent): boolean {
    const isBound = findCommand(this.services.settings.values.keys, event.code);
    const isActionKey = event.key === "Enter" && !isBound && !(event.target instanceof HTMLButtonElement);
    if (!isActionKey) return this.#pageBar.handleKey(event) || this.toolbar.handleKey(event);
    if (!event.repeat) this.#actionButton.click();
    return !!this.#action;
  }

  #chooseAction({ advice, drill, query }: PracticeStatus): CoachAction | undefined {
    const { practice } = this;
    const { actions } = this.services.i18n.getMessages(practiceCatalog);
    if (advice.kind === "step") return { label: actions.playStep, run: () => practice.playStep() };
    if (advice.kind === "missed") return { label: actions.retry, run: () => practice.restart() };
    if (advice.kind === "solved" && drill) {
      return { label: actions.nextDrill, run: () => practice.startDrill(drill) };
    }
    const needsMorePieces = advice.kind === "unsolvable" && /^(tooFewPieces|noSolutionInView)$/.test(advice.reason);
    if (!needsMorePieces || query === "solveAhead" || drill) return undefined;
    return { label: actions.lookAhead, run: () => practice.setQuery("solveAhead") };
  }

  #describeKey({ button, held }: KeyHint): string {
    const { i18n } = this.services;
    const name = i18n.getMessages(commonCatalog).commands[button];
    return held ? i18n.getMessages(practiceCatalog).heldKeyLabel(name) : name;
  }

  /** Shows the player's own key, or the touch button's icon. */
  #createKey(key: KeyHint): HTMLElement {
    const { devices, i18n, settings } = this.services;
    const { button, held } = key;
    const [label = i18n.getMessages(commonCatalog).commands[button]] = getKeyLabels(i18n, settings.values.keys[button]);
    const description = this.#describeKey(key);
    return h(
      "kbd",
      { role: "img", "aria-label": description, title: description },
      held && h("small", {}, i18n.getMessages(practiceCatalog).heldKey),
      devices.hasTouchScreen ? createIcon(ICONS[button]) : label,
    );
  }
}
