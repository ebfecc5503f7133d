/** Opens pasted text in Practice: a Windfall link, a fumen, or a board written as rows. */
import practiceCatalog from "../../i18n/en/practice";
import type { I18n } from "../../i18n/i18n";
import { extractBoard, extractCode, hasCode } from "../../net/pasted-text";
import type { PracticeHandle } from "../../wasm/bot";
import { Fumen } from "./fumen";
import type { FumenPages } from "./fumen-pages";

export function hasPosition(text: string): boolean {
  return hasCode(text, "replay") || hasCode(text, "fumen") || !!extractBoard(text);
}

/** Starts `handle` from the replay in `text` at `time`. An invalid replay throws, and changes nothing. */
export function takeOver(i18n: I18n, handle: PracticeHandle, text: string, time: number): void {
  try {
    extractCode(text, "replay", (code) => handle.takeOver(code, time));
  } catch (cause) {
    const isDice = cause instanceof Error && "code" in cause && cause.code === "notFruit";
    throw isDice ? new Error(i18n.getMessages(practiceCatalog).notFruit, { cause }) : cause;
  }
}

/** Starts from `board`, outside any fumen. */
export function startBoard(handle: PracticeHandle, board: string[]): void {
  handle.setPosition({ board });
  handle.clearPage();
}

/** Invalid `text` throws, and changes nothing. */
export function importPosition(i18n: I18n, handle: PracticeHandle, pages: FumenPages, text: string): void {
  if (hasCode(text, "replay")) takeOver(i18n, handle, text, 0);
  else if (hasCode(text, "fumen")) pages.open(extractCode(text, "fumen", (code) => new Fumen(i18n, code)));
  else {
    const board = extractBoard(text);
    if (!board) throw new Error(i18n.getMessages(practiceCatalog).noPosition);
    startBoard(handle, board);
  }
}
