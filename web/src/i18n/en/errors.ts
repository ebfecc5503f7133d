/** The engine's errors that a player can cause, by `code`. The others name an option, and are for programmers. */
import type { ErrorDetails } from "../../wasm";
import type { I18n } from "../i18n";

type Messages = { [Details in ErrorDetails as Details["code"]]?: (details: Details) => string };

export default (i18n: I18n) =>
  ({
    notAReplay: () => "this is not a Windfall replay or a link to one",
    replayTooLarge: ({ max }) => `this replay is too large: the limit is ${i18n.formatInteger(max)} characters`,
    replayTooNew: () => "this replay is from a newer version of Windfall: update the game to watch it",
    replayChecksumMismatch: () => "this replay is damaged or cut short: its checksum does not match",
    replayMalformed: () => "this replay is damaged: its contents are not a game",
    replayWorkLimit: () => "this replay is too long for the few inputs it holds",
  }) satisfies Messages;
