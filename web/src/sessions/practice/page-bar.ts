/** The controls that turn a fumen's pages: a bar in the panel, and a screen to go to any page. */
import commonCatalog from "../../i18n/en/common";
import practiceCatalog from "../../i18n/en/practice";
import type { I18n } from "../../i18n/i18n";
import { createCard, type Screen } from "../../screens/screen";
import { findCommand } from "../../storage/key-bindings";
import { button, div, h, setText } from "../../ui/dom";
import { createIcon, ICONS } from "../../ui/icons";
import type { ServicesOf } from "../services";
import type { CurrentPage } from "./fumen-pages";
import type { PracticeController } from "./practice-controller";
import { createToolButton } from "./toolbar";

const STEP_KEYS = { previousPage: "PageUp", nextPage: "PageDown" };
const GO_TO_KEY = "KeyG";

function createGoToPageScreen(i18n: I18n, practice: PracticeController, { index, count }: CurrentPage): Screen {
  const messages = i18n.getMessages(practiceCatalog);
  const onBack = () => practice.resume();
  const goToPage = () => {
    // Full-width digits count, and so does a separator of thousands.
    const number = Number(field.value.normalize("NFKC").replace(/[\s,.](?=\d{3}$)/, ""));
    if (!Number.isInteger(number) || number < 1 || number > count) throw new Error(messages.invalidPage(count));
    practice.showPage(number - 1);
    practice.resume();
  };
  const goButton = button(messages.go, goToPage, { class: "primary" });
  const field = h("input", {
    type: "text",
    class: "first",
    inputmode: "numeric",
    autocomplete: "off",
    value: index + 1,
    onkeydown: ({ key }: KeyboardEvent): unknown => key === "Enter" && goButton.click(),
  });
  field.select();
  return createCard(
    { name: "practice-tool", title: messages.goToPage, onBack },
    h("label", { class: "stack" }, messages.pageField(count), field),
    div("row", button(i18n.getMessages(commonCatalog).cancel, onBack), goButton),
  );
}

export class PageBar {
  readonly element: HTMLElement;
  readonly #previousButton: HTMLElement;
  readonly #nextButton: HTMLElement;
  readonly #goToButton: HTMLElement;
  #page: CurrentPage | undefined;

  constructor(
    private readonly services: ServicesOf<"i18n" | "notifications" | "screens" | "settings">,
    practice: PracticeController,
  ) {
    const messages = services.i18n.getMessages(practiceCatalog);
    const createStepButton = (id: keyof typeof STEP_KEYS, icon: string, step: number) =>
      createToolButton(createIcon(icon), () => this.#page && practice.showPage(this.#page.index + step), {
        "aria-label": messages[id],
        title: messages[id],
      });
    const showGoToScreen = () =>
      this.#page && practice.showScreen(createGoToPageScreen(services.i18n, practice, this.#page));
    this.#previousButton = createStepButton("previousPage", ICONS.left, -1);
    this.#nextButton = createStepButton("nextPage", ICONS.right, 1);
    this.#goToButton = createToolButton("", showGoToScreen, { title: messages.goToPage });
    this.element = div("page-bar", this.#previousButton, this.#goToButton, this.#nextButton);
    this.element.hidden = true;
  }

  /** It is hidden unless there is a page to turn to. */
  render(page: CurrentPage | undefined): void {
    this.#page = page && page.count > 1 ? page : undefined;
    const hasFocus = this.element.matches(":focus-within");
    this.element.hidden = !this.#page;
    // In a small panel, the CSS also hides it while the coach has advice.
    if (hasFocus && !this.element.offsetParent) this.services.screens.focus();
    const text = this.#page
      ? this.services.i18n.getMessages(practiceCatalog).page(this.#page.index + 1, this.#page.count)
      : "";
    if (text && text !== this.#goToButton.textContent) this.services.notifications.announce(text);
    setText(this.#goToButton, text);
    this.#previousButton.ariaDisabled = `${page?.index === 0}`;
    this.#nextButton.ariaDisabled = `${!!page && page.index + 1 === page.count}`;
  }

  /** Returns whether it used the key. */
  handleKey({ code }: KeyboardEvent): boolean {
    if (!this.#page || findCommand(this.services.settings.values.keys, code)) return false;
    const target = {
      [STEP_KEYS.previousPage]: this.#previousButton,
      [STEP_KEYS.nextPage]: this.#nextButton,
      [GO_TO_KEY]: this.#goToButton,
    }[code];
    target?.click();
    return !!target;
  }
}
