/** The entries of rooms. Everything in this directory loads on demand. */
import { extractInvitedRoomCode, extractRoomCode } from "../../net/pasted-text";
import { generateRoomCode } from "../../net/room-address";
import sharedStyles from "../../theme/on-demand.css";
import styles from "../../theme/rooms.css";
import { loadOnce } from "../../ui/load-once";
import { adoptStyles } from "../../ui/styles";
import { init } from "../../wasm/rooms";
import { createJoinScreen } from "./entry-screens";
import { getPlayerName, readLastSeat, savePlayerName } from "./identity";
import type { RoomServices } from "./room";
import { RoomController } from "./room-controller";
import { parsePlayerName, parseRoomCode } from "./room-text";

const loadWasm = loadOnce(init);

/** Returns false if the element left the page meanwhile. */
async function loadAssets({ root, signal }: RoomServices): Promise<boolean> {
  await loadWasm();
  adoptStyles(root, sharedStyles, styles);
  return !signal.aborted;
}

/** Enters the room that a link or an attribute names, and creates it if it does not exist. */
export async function enterRoom(services: RoomServices, codeText: string): Promise<void> {
  if (!(await loadAssets(services))) return;
  const code = parseRoomCode(services.i18n, extractRoomCode(codeText));
  if (services.navigation.room?.code !== code) new RoomController(services, code);
}

export function createRoom(services: RoomServices): Promise<void> {
  return enterRoom(services, services.host.attributes.room ?? generateRoomCode());
}

export async function openJoinScreen(services: RoomServices): Promise<void> {
  const { i18n, navigation, screens, storage } = services;
  const onJoin = (codeText: string, name: string) => {
    const code = parseRoomCode(i18n, extractInvitedRoomCode(codeText));
    savePlayerName(storage, parsePlayerName(i18n, name));
    new RoomController(services, code, () => showScreen(code));
  };
  const showScreen = (code: string) =>
    screens.show(
      createJoinScreen(i18n, { code, name: getPlayerName(services), onJoin, onBack: () => navigation.showMenu() }),
    );
  if (await loadAssets(services)) showScreen("");
}

/** Enters the room of the `room` attribute. Without one, returns to this tab's room after a reload, or leaves. */
export async function applyRoomAttribute(services: RoomServices): Promise<void> {
  const code = services.host.attributes.room ?? readLastSeat(services)?.code;
  if (code) await enterRoom(services, code);
  else if (services.navigation.room) services.navigation.showMenu();
}
