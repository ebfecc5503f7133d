/**
 * Room codes and names. The server is the authority (`crates/room/src/text.rs`). The page spells a code for its URL,
 * and checks the limits while the player can still correct the text, with the browser's own Unicode tables.
 */
import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import type { I18n } from "../../i18n/i18n";
import { type Member, type Reason, type Roster, type Standing, TextLimit } from "../../wasm/rooms";
import { describeReason } from "./reasons";

const CODE_PATTERN = /^[\p{L}\p{N}_-][\p{L}\p{M}\p{N}_-]*$/u;
const VISIBLE_CHARACTER = /[^\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{M}\u2800\ufffc\u{1d159}]/u;

const countBytes = (text: string) => new TextEncoder().encode(text).length;
const splitGraphemes = (text: string) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
const createError = (i18n: I18n, reason: Reason) => new Error(describeReason(i18n, reason), { cause: reason });

/** Returns the one spelling of `text` that the server accepts: no spaces, upper case, and NFKC. */
export function parseRoomCode(i18n: I18n, text: string): string {
  const code = text
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .toUpperCase()
    .normalize("NFKC");
  const fitsLimits = countBytes(code) <= TextLimit.CodeBytes && splitGraphemes(code).length <= TextLimit.CodeLength;
  if (fitsLimits && CODE_PATTERN.test(code)) return code;
  throw createError(i18n, { code: "invalidCode", max: TextLimit.CodeLength });
}

/** Returns `""` for a name with nothing visible. */
export function parsePlayerName(i18n: I18n, text: string): string {
  const name = text.replace(/\s+/g, " ").trim();
  // Only a prefix is segmented, so that a huge name is refused at once.
  const graphemes = splitGraphemes(name.slice(0, TextLimit.NameBytes));
  const visible = graphemes.filter((grapheme) => VISIBLE_CHARACTER.test(grapheme));
  if (visible.length > TextLimit.NameLength)
    throw createError(i18n, { code: "nameTooLong", max: TextLimit.NameLength });
  if (countBytes(name) > TextLimit.NameBytes)
    throw createError(i18n, { code: "nameTooLarge", max: TextLimit.NameBytes });
  return visible.join("").trim() ? name : "";
}

/** Replaces each name that the server chose with the catalog's. */
export function localizeRoster(i18n: I18n, roster: Roster): Roster {
  const { defaultName, numberedName } = i18n.getMessages(roomCatalog);
  const botLevels: Record<string, { name: string }> = i18n.getMessages(versusCatalog).botLevels;
  const localize = <Player extends Member | Standing>(player: Player): Player => {
    if (!player.defaultName) return player;
    const { bot, number } = player.defaultName;
    const name = botLevels[bot ?? ""]?.name ?? defaultName;
    return { ...player, name: number > 1 ? numberedName(name, number) : name };
  };
  return { ...roster, members: roster.members.map(localize), standings: roster.standings.map(localize) };
}
