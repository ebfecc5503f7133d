/** The screens that edit a member and add a bot. */
import commonCatalog from "../../i18n/en/common";
import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import type { I18n } from "../../i18n/i18n";
import { createCard, createDescription, type Screen } from "../../screens/screen";
import { button, div, h, setText } from "../../ui/dom";
import { Limit, type Member, type RoomClient } from "../../wasm/rooms";
import type { ServicesOf } from "../services";
import { createForm, createTextField } from "./entry-screens";
import { savePlayerName } from "./identity";
import type { Room } from "./room";
import { parsePlayerName } from "./room-text";

export const getMemberScreenName = (memberId: number) => `member id-${memberId}`;

/** An action that sends a command and returns to the lobby. */
const createLobbyCommand = (room: Room, command: (client: RoomClient) => void) => () => {
  room.withClient(command);
  room.showScreen("lobby");
};

function createHandicapStepper(i18n: I18n, room: Room, member: Member): HTMLElement {
  const messages = i18n.getMessages(roomCatalog);
  let rowCount = member.handicap;
  const valueText = h("span", { "aria-live": "polite" }, messages.handicap(rowCount));
  const createStepButton = (label: string, sign: string, delta: number) => {
    const changeHandicap = () => {
      const nextCount = Math.min(Limit.HandicapRows, Math.max(0, rowCount + delta));
      if (nextCount === rowCount) return;
      rowCount = nextCount;
      setText(valueText, messages.handicap(rowCount));
      room.withClient((client) => client.setHandicap(member.id, rowCount));
    };
    return button(sign, changeHandicap, { "aria-label": label });
  };
  return div(
    "stepper",
    createStepButton(messages.fewerRows, "−", -1),
    valueText,
    createStepButton(messages.moreRows, "+", 1),
  );
}

export function createMemberScreen(
  { i18n, notifications, storage }: ServicesOf<"i18n" | "notifications" | "storage">,
  room: Room,
  member: Member,
): Screen {
  const messages = i18n.getMessages(roomCatalog);
  const isSelf = member.id === room.client.id();
  const nameField =
    isSelf && createTextField(messages.nameField, member.name, { class: "first", enterkeyhint: "done" });
  const onBack = () => room.showScreen("lobby");
  const saveAndClose = () => {
    const name = nameField && parsePlayerName(i18n, nameField.input.value);
    if (name && name !== member.name) {
      room.withClient((client) => client.rename(name));
      savePlayerName(storage, name);
    }
    notifications.clear();
    onBack();
  };
  const doneButton = button(messages.done, saveAndClose, { class: "primary" });
  const removeMember = createLobbyCommand(room, (client) => client.remove(member.id));
  return createCard(
    { name: getMemberScreenName(member.id), title: member.name, onBack },
    nameField && createForm(doneButton, nameField.element),
    room.isHost && createHandicapStepper(i18n, room, member),
    !isSelf && button(messages.remove, removeMember),
    doneButton,
  );
}

export function createAddBotScreen(i18n: I18n, room: Room): Screen {
  const messages = i18n.getMessages(roomCatalog);
  const onBack = () => room.showScreen("lobby");
  const levelButtons = Object.entries(i18n.getMessages(versusCatalog).botLevels).map(
    ([level, { name, description }]) => {
      const addBot = createLobbyCommand(room, (client) => client.addBot(level));
      return button(h("span", {}, name, h("small", {}, description)), addBot);
    },
  );
  return createCard(
    { name: "bots", title: messages.addBot, onBack },
    createDescription(messages.botLimit(Limit.Bots)),
    ...levelButtons,
    button(i18n.getMessages(commonCatalog).back, onBack),
  );
}
