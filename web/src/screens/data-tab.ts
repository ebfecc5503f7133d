/** Settings > Data: export and import. */

import dataCatalog from "../i18n/en/data";
import type { I18n } from "../i18n/i18n";
import { postponeBackup } from "../storage/backup-reminder";
import { type ImportErrorCode, StorageError } from "../storage/errors";
import { MAX_EXPORT_LENGTH } from "../storage/model";
import type { PlayerStorage } from "../storage/player-storage";
import type { StoredSettings } from "../storage/settings";
import { button, type Child, div, h, matchesMedia } from "../ui/dom";
import { createFileButton, downloadFile } from "../ui/files";
import type { Host } from "../ui/host";

export interface DataServices {
  host: Host;
  i18n: I18n;
  storage: PlayerStorage;
}

/** `storage.importData`, with the catalog's text as the message of its error. */
export async function importData({ i18n, storage }: DataServices, text: string) {
  try {
    return await storage.importData(text);
  } catch (error) {
    const { errors } = i18n.getMessages(dataCatalog);
    if (error instanceof StorageError) error.message = errors[error.code as ImportErrorCode](error.detail);
    throw error;
  }
}

export function createDataTab(services: DataServices): Child[] {
  const { host, i18n, storage } = services;
  const messages = i18n.getMessages(dataCatalog);
  const status = h("p", { role: "status" });
  const question = div("stack");

  const askAboutSettings = (settings: StoredSettings) => {
    const answer = (shouldReplace: boolean) => {
      if (shouldReplace) {
        storage.settings.replace(settings);
        status.append(` ${messages.settingsReplaced}`);
      }
      importButton.focus();
      question.replaceChildren();
    };
    const keepButton = button(messages.keepSettings, () => answer(false));
    const replaceButton = button(messages.replaceSettings, () => answer(true));
    question.append(h("p", {}, h("b", {}, messages.settingsQuestion)), div("row", keepButton, replaceButton));
    keepButton.focus();
  };

  const importFile = async (text: string) => {
    question.replaceChildren();
    status.textContent = messages.importing;
    const { report, withheldSettings } = await importData(services, text).finally(() => status.replaceChildren());
    advice.remove();
    status.textContent = messages.report(report);
    if (withheldSettings) askAboutSettings(withheldSettings);
  };

  const exportFile = async () => {
    downloadFile("windfall-data.json", await storage.exportData());
    postponeBackup(storage.preferences);
  };

  const canInstall = host.attributes.links && matchesMedia("display-mode: browser");
  const advice = h("p", {}, messages.backupAdvice, canInstall && ` ${messages.installAdvice}`);
  const importButton = createFileButton(i18n, messages.import, importFile, MAX_EXPORT_LENGTH);
  const buttons = div("row", button(messages.export, exportFile), importButton);
  return [h("p", {}, messages.description), buttons, div("stack outcome", advice, status, question)];
}
