import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import { button, div, h } from "./dom";

const TOAST_DURATION_MS = 2500;

/** Short messages over the game, and the live region for screen readers. */
export class Notifications {
  readonly #liveRegion = h("div", { class: "unseen", role: "status", "aria-live": "polite" });
  readonly #container = h("div", { class: "notices", role: "alert" });
  readonly element = div("", this.#container, this.#liveRegion);
  readonly #shownWarnings = new Set<string>();
  readonly #pendingAnnouncements: string[] = [];

  constructor(private readonly i18n: I18n) {}

  /** Sends `text` to screen readers only. The announcements of one task are joined. */
  announce(text: string): void {
    if (this.#pendingAnnouncements.push(text) > 1) return;
    queueMicrotask(() => {
      this.#liveRegion.textContent = this.#pendingAnnouncements.splice(0).join(". ");
    });
  }

  /** Shows `text` for `TOAST_DURATION_MS`. */
  showToast(text: string): void {
    const toast = div("notice", text);
    this.#container.replaceChildren(toast);
    toast.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, TOAST_DURATION_MS).onfinish = () => toast.remove();
  }

  /** Shows `text` until it is dismissed or replaced. */
  showWarning(text: string, className = ""): void {
    const dismiss = button(this.i18n.getMessages(commonCatalog).ok, () => this.clear(), {
      onpointerdown: (event: Event) => event.preventDefault(),
    });
    this.#container.replaceChildren(div(`notice warning ${className}`, h("span", {}, text), dismiss));
  }

  showWarningOnce(text: string): void {
    if (!this.#shownWarnings.has(text)) this.showWarning(text);
    this.#shownWarnings.add(text);
  }

  /** Shows why an action failed, until `clearError`. */
  showError(text: string): void {
    this.showWarning(text, "error");
  }

  clearError(): void {
    this.#container.querySelector(".error")?.remove();
  }

  clear(): void {
    this.#container.replaceChildren();
  }
}
