/** The messages of file pickers and the clipboard. */
import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  fileTooLarge: (name: string, maxBytes: number) =>
    `${name} is too large: the limit is ${i18n.formatInteger(maxBytes / 1e6)} MB.`,
  copied: "Copied",
  selected: "Selected: now copy it",
});
