/** The messages of Settings > Data, and of imports. */
import type { ImportReport } from "../../api";
import type { ImportErrorCode } from "../../storage/errors";
import type { I18n } from "../i18n";

export default (i18n: I18n) => {
  const nouns = {
    results: { one: "# finished game", other: "# finished games" },
    saves: { one: "# saved game", other: "# saved games" },
    paintings: { one: "# painted board", other: "# painted boards" },
  };
  const listCounts = (counts: Partial<ImportReport["added"]>) =>
    new Intl.ListFormat(i18n.locale).format(
      Object.entries(counts).flatMap(([name, count]) =>
        count ? i18n.formatPlural(count, nouns[name as keyof typeof nouns]) : [],
      ),
    );
  const errors: Record<ImportErrorCode, (detail: string) => string> = {
    notJson: () =>
      "This file is not a Windfall export, or is incomplete: it is not JSON. Choose the file that Export saved.",
    notExport: () => "This file is not a Windfall export.",
    newerFormat: () => "This export is from a newer version of Windfall: update the game first.",
    damagedExport: (path) => `The value at ${path} in this export is damaged, so nothing was imported.`,
    exportTooLarge: (maxLength) => `This export is too large: the limit is ${i18n.formatInteger(+maxLength / 1e6)} MB.`,
    importNotStored: () => "This browser's storage is blocked or full, so nothing was imported.",
  };
  return {
    description: "Scores, replays, settings and unfinished games stay in this browser. An import adds to what is here.",
    backupAdvice: "Browsers can erase this data: Safari does after seven days without a visit. Export a copy to keep.",
    installAdvice:
      "To play without that risk, install the game or add it to your Home Screen, and import the copy there.",
    export: "Export",
    import: "Import",
    importing: "Importing…",
    report({ added, replaced }: ImportReport): string {
      const [addedText, replacedText] = [listCounts(added), listCounts(replaced)];
      const sentence = `Added ${addedText || "nothing"}.`;
      return replacedText ? `${sentence} Replaced ${replacedText} with newer data.` : sentence;
    },
    settingsQuestion: "The file's settings differ from yours. Replace yours?",
    keepSettings: "Keep mine",
    replaceSettings: "Replace",
    settingsReplaced: "Your settings were replaced.",
    errors,
  };
};
