/** The buttons that several of a room's screens have. */
import roomCatalog from "../../i18n/en/room";
import type { I18n } from "../../i18n/i18n";
import { button, h } from "../../ui/dom";
import type { ServicesOf } from "../services";
import type { Room } from "./room";

/** The main button for the host. The other players see whom they are waiting for. */
export function createStartControl(i18n: I18n, room: Room, label: string): HTMLElement {
  if (room.isHost) return button(label, () => room.startRound(), { class: "primary", "data-key": "start" });
  const text = i18n.getMessages(roomCatalog).waitingForHost(room.getPlayerName(room.roster.host));
  return h("p", { class: "about waiting" }, text);
}

export function createRestartButton(i18n: I18n, room: Room): HTMLElement | false {
  const label = i18n.getMessages(roomCatalog).restartForAll;
  return room.isHost && button(label, () => room.startRound(), { "data-key": "restart" });
}

export function createLobbyButton(i18n: I18n, room: Room): HTMLElement {
  return button(i18n.getMessages(roomCatalog).room, () => room.showScreen("lobby"), { "data-key": "room" });
}

export function createBackToRoundButton(i18n: I18n, room: Room): HTMLElement {
  const label = i18n.getMessages(roomCatalog).backToRound;
  return button(label, () => room.showScreen(undefined), { class: "primary", "data-key": "back" });
}

export function createLeaveButton({ i18n, navigation }: ServicesOf<"i18n" | "navigation">): HTMLElement {
  return button(i18n.getMessages(roomCatalog).leave, () => navigation.showMenu(), { "data-key": "leave" });
}
