/** The screens over a round: its menu, and its standings. */
import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import type { I18n } from "../../i18n/i18n";
import { createSettingsButton } from "../../screens/common-buttons";
import { createCard, createDescription, type Screen } from "../../screens/screen";
import { createStandingsScreen } from "../../screens/standings";
import { div } from "../../ui/dom";
import type { ServicesOf } from "../services";
import type { Room } from "./room";
import {
  createBackToRoundButton,
  createLeaveButton,
  createLobbyButton,
  createRestartButton,
  createStartControl,
} from "./room-buttons";

export function createRoundMenuScreen(services: ServicesOf<"i18n" | "navigation">, room: Room): Screen {
  const { i18n, navigation } = services;
  const messages = i18n.getMessages(roomCatalog);
  const onBack = () => room.showScreen(undefined);
  return createCard(
    { name: "round", title: messages.roundMenuTitle, onBack, commands: { pause: onBack } },
    createDescription(messages.cannotPause),
    createBackToRoundButton(i18n, room),
    div(
      "row",
      createLobbyButton(i18n, room),
      createSettingsButton(i18n, navigation, () => room.showScreen("round")),
    ),
    div("row", createRestartButton(i18n, room), createLeaveButton(services)),
  );
}

function describeResult(i18n: I18n, { winner, roster, client }: Room): string {
  const [messages, versus] = [i18n.getMessages(roomCatalog), i18n.getMessages(versusCatalog)];
  if (winner) return winner.id === client.id() ? versus.won : messages.winner(winner.name);
  return roster.standings.filter(({ place }) => place === 1).length > 1 ? versus.draw : messages.gameOver;
}

export function createRoomStandingsScreen(services: ServicesOf<"i18n" | "navigation">, room: Room): Screen {
  const { i18n } = services;
  const { members, standings } = room.roster;
  const rows = standings.map((standing) => ({
    ...standing,
    wins: members.find(({ id }) => id === standing.id)?.wins ?? i18n.getMessages(roomCatalog).tags.left,
    isSelf: standing.id === room.client.id(),
  }));
  return createStandingsScreen(
    i18n,
    {
      title: describeResult(i18n, room),
      rows,
      onBack: () => room.showScreen("lobby"),
      onRematch: room.isHost ? () => room.startRound() : undefined,
    },
    createStartControl(i18n, room, i18n.getMessages(versusCatalog).rematch),
    div("row", createLobbyButton(i18n, room), createLeaveButton(services)),
  );
}
