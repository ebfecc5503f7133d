/** Turns the room client's reason codes into catalog text. */
import roomCatalog from "../../i18n/en/room";
import type { I18n } from "../../i18n/i18n";
import type { Reason } from "../../wasm/rooms";

export function describeReason(i18n: I18n, reason: Reason): string {
  return i18n.getMessages(roomCatalog).reasons[reason.code](reason as never);
}
