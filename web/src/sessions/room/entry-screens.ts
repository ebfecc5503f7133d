/** The screens before the player is in a room. */
import commonCatalog from "../../i18n/en/common";
import roomCatalog from "../../i18n/en/room";
import type { I18n } from "../../i18n/i18n";
import { createCard, createDescription, type Screen } from "../../screens/screen";
import { type Attributes, button, type Child, div, h } from "../../ui/dom";

export function createTextField(label: string, value: string, attributes: Attributes = {}) {
  const input = h("input", { type: "text", value, autocomplete: "off", spellcheck: "false", ...attributes });
  // The initial value is only a suggestion, so typing replaces it.
  input.addEventListener("focus", () => input.select(), { once: true });
  return { input, element: h("label", { class: "field" }, label, input) };
}

/** Enter in any of its fields clicks `submitButton`. */
export function createForm(submitButton: HTMLElement, ...children: Child[]): HTMLElement {
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.stopPropagation();
    submitButton.click();
  };
  return h("div", { class: "stack", onkeydown }, ...children);
}

export function createJoinScreen(
  i18n: I18n,
  props: { code: string; name: string; onJoin(code: string, name: string): void; onBack(): void },
): Screen {
  const messages = i18n.getMessages(roomCatalog);
  const attributes = { class: "first", autocapitalize: "characters", enterkeyhint: "go" };
  const code = createTextField(messages.codeField, props.code, attributes);
  const name = createTextField(messages.nameField, props.name);
  const joinButton = button(messages.join, () => props.onJoin(code.input.value, name.input.value), {
    class: "primary",
  });
  return createCard(
    { name: "join", title: messages.joinTitle, onBack: props.onBack },
    createForm(joinButton, code.element, name.element),
    joinButton,
    button(i18n.getMessages(commonCatalog).back, props.onBack),
  );
}

export function createConnectingScreen(i18n: I18n, code: string, onCancel: () => void): Screen {
  const messages = i18n.getMessages(roomCatalog);
  return createCard(
    { name: "connecting", title: messages.roomTitle(code), onBack: onCancel },
    createDescription(messages.connecting),
    button(i18n.getMessages(commonCatalog).cancel, onCancel),
  );
}

export function createFailureScreen(
  i18n: I18n,
  props: { message: string; needsReload: boolean; onRetry(): void; onBack(): void },
): Screen {
  const messages = i18n.getMessages(roomCatalog);
  const { message, needsReload, onRetry, onBack } = props;
  return createCard(
    { name: "closed", title: messages.failureTitle, onBack, announcement: message, inputDelayMs: 400 },
    createDescription(message),
    div(
      "row",
      needsReload ? button(messages.reload, () => location.reload()) : button(messages.retry, onRetry),
      button(i18n.getMessages(commonCatalog).menu, onBack),
    ),
  );
}
