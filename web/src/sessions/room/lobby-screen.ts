/** The room between rounds: the invitation, the members and the host's controls. */
import { SpriteAtlas } from "../../board/sprite-atlas";
import commonCatalog from "../../i18n/en/common";
import modesCatalog from "../../i18n/en/modes";
import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import type { I18n } from "../../i18n/i18n";
import { createSettingsButton } from "../../screens/common-buttons";
import { createCard, createDescription, createScrollArea, type Screen } from "../../screens/screen";
import { button, div, h, toggleButton } from "../../ui/dom";
import { copyField } from "../../ui/files";
import { Limit, type Member, type Rules } from "../../wasm/rooms";
import type { ServicesOf } from "../services";
import { createAddBotScreen, createMemberScreen } from "./member-screens";
import type { Room } from "./room";
import { createBackToRoundButton, createLeaveButton, createRestartButton, createStartControl } from "./room-buttons";

type LobbyServices = ServicesOf<
  "devices" | "i18n" | "navigation" | "notifications" | "screens" | "settings" | "storage"
>;

function createInvitation(services: LobbyServices, { code, invitationUrl: url, isHost }: Room): HTMLElement {
  const messages = services.i18n.getMessages(roomCatalog);
  const field = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": messages.link,
    "data-key": "link",
  });
  const copyLink = () => copyField(services, field);
  const shareLink = () =>
    navigator
      .share({ title: messages.shareTitle(code), url })
      .catch(({ name }) => (name === "AbortError" ? undefined : copyLink()));
  const canShare = !!navigator.canShare?.({ url }) && services.devices.hasTouchScreen;
  const attributes = { "data-key": "invite", class: !isHost && "first" };
  return div(
    "invite",
    field,
    canShare ? button(messages.invite, shareLink, attributes) : button(messages.copyLink, copyLink, attributes),
  );
}

function createMemberRow(services: LobbyServices, room: Room, member: Member, avatars: SpriteAtlas): HTMLElement {
  const messages = services.i18n.getMessages(roomCatalog);
  const { id, name, wins, handicap, away, bot } = member;
  const isSelf = id === room.client.id();
  const tags = [
    isSelf && messages.tags.self,
    id === room.roster.host && messages.tags.host,
    bot && messages.tags.bot,
    away && messages.tags.away,
    handicap && messages.handicapTag(handicap),
  ].filter(Boolean);
  const [text, label] = room.isHost
    ? [messages.edit, messages.editLabel(name)]
    : [messages.rename, messages.renameLabel(name)];
  const editMember = () => services.screens.show(createMemberScreen(services, room, member));
  return h(
    "li",
    { class: `${isSelf ? "me" : ""} ${away ? "away" : ""}` },
    h("span", { class: "avatar", "aria-hidden": true }, avatars.createCanvas(1 + (id % 7))),
    div("who", h("b", {}, name), tags.length > 0 && h("small", {}, tags.join(" · "))),
    wins > 0 && h("span", { class: "wins" }, messages.winCount(wins)),
    (isSelf || room.isHost) && button(text, editMember, { "aria-label": label, "data-key": `edit:${id}` }),
  );
}

function createAddBotButton({ i18n, screens }: LobbyServices, room: Room): HTMLElement | false {
  const { members } = room.roster;
  const hasSpace = members.length < Limit.Players && members.filter(({ bot }) => bot).length < Limit.Bots;
  const openScreen = () => screens.show(createAddBotScreen(i18n, room));
  return room.isHost && hasSpace && button(i18n.getMessages(roomCatalog).addBot, openScreen, { "data-key": "bot" });
}

function createRulesControl(i18n: I18n, room: Room): HTMLElement {
  const [{ versusModes }, { rules }] = [i18n.getMessages(modesCatalog), room.roster];
  const buttons = Object.entries(versusModes).map(([id, name]) =>
    toggleButton(name, id, id === rules, () => room.withClient((client) => client.setRules(id as Rules))),
  );
  const description = i18n.getMessages(versusCatalog).ruleDescriptions[rules];
  return div(
    "rules",
    room.isHost && div("row", ...buttons),
    createDescription(!room.isHost && h("b", {}, `${versusModes[rules]}. `), description),
  );
}

export function createLobbyScreen(services: LobbyServices, room: Room): Screen {
  const { i18n, navigation, settings } = services;
  const messages = i18n.getMessages(roomCatalog);
  const { members, playing } = room.roster;
  const avatars = SpriteAtlas.fromCssSize(28, { contrast: settings.values.contrast });
  return createCard(
    {
      name: "lobby",
      title: messages.roomTitle(room.code),
      heading: h("span", {}, `${messages.room} `, h("span", { class: "code" }, room.code)),
      onBack: playing ? () => room.showScreen(undefined) : undefined,
    },
    createInvitation(services, room),
    createScrollArea(
      messages.players,
      h("h3", {}, messages.playerCount(members.length)),
      h("ul", { class: "members" }, ...members.map((member) => createMemberRow(services, room, member, avatars))),
      members.length === 1 && createDescription(messages.inviteHint),
    ),
    createRulesControl(i18n, room),
    div(
      "go",
      playing
        ? createBackToRoundButton(i18n, room)
        : createStartControl(i18n, room, i18n.getMessages(commonCatalog).start),
      playing && createRestartButton(i18n, room),
      div(
        "row",
        createAddBotButton(services, room),
        createSettingsButton(i18n, navigation, () => room.showScreen("lobby")),
        createLeaveButton(services),
      ),
    ),
  );
}
