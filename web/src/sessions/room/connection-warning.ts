import roomCatalog from "../../i18n/en/room";
import type { ConnectionStatus } from "../../net/room-connection";
import { div, h } from "../../ui/dom";
import type { ServicesOf } from "../services";

/** The warning that shows for as long as the connection is stalled or the player's board is suspended. */
export class ConnectionWarning {
  readonly #element = h("div", { class: "connection-warning", role: "alert" });
  #hasStalled = false;

  constructor(private readonly services: ServicesOf<"i18n" | "notifications" | "root">) {
    services.root.append(this.#element);
  }

  update({ isStalled, isSuspended }: ConnectionStatus): void {
    const { i18n, notifications, root } = this.services;
    const messages = i18n.getMessages(roomCatalog);
    root.classList.toggle("suspended", isSuspended);
    if (isStalled || isSuspended) {
      this.#hasStalled ||= isStalled;
      const details = isSuspended && h("span", {}, messages.controlsPaused);
      this.#element.replaceChildren(div("notice", h("strong", {}, messages.reconnecting), details));
      return;
    }
    this.#element.replaceChildren();
    if (this.#hasStalled) notifications.showToast(messages.reconnected);
    this.#hasStalled = false;
  }

  close(): void {
    this.services.root.classList.remove("suspended");
    this.#element.remove();
  }
}
