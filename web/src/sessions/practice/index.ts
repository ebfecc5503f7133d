/** The entry of Practice. Everything in this directory loads on demand. */
import { clearLocationLink } from "../../net/links";
import { PAGE_STYLES } from "../../screens/page";
import { wasPracticeOpen } from "../../storage/tab-keys";
import styles from "../../theme/practice.css";
import { adoptStyles } from "../../ui/styles";
import { loadBotModule } from "../bot-module";
import type { PracticeEntry } from "../services";
import { takeOver } from "./import-position";
import type { PracticeServices } from "./practice-controller";
import { PracticeSession } from "./practice-session";
import { PracticeStorage } from "./practice-storage";

/** An invalid `entry` throws, and leaves the current session as it is. */
function openPractice(services: PracticeServices, storage: PracticeStorage, entry: PracticeEntry): void {
  const { host, root, runner, settings } = services;
  const { handle, isRestored } = storage.load();
  const isSolo = entry.from === "solo";
  // An empty board that nobody asked for must not replace the stored one.
  const isUnrequested =
    isSolo && entry.isAutostart && !host.attributes.gameOptions.seed && !entry.game.summary().tally.keys;
  const keepsStoredGame = isRestored && (entry.from === "storage" || isUnrequested);
  try {
    handle.setHandling(settings.handling);
    if (entry.from === "replay") takeOver(services.i18n, handle, entry.replay, entry.time);
    if (isSolo && !keepsStoredGame) handle.continueGame(entry.game.replay());
  } catch (error) {
    handle.free();
    throw error;
  }
  adoptStyles(root, ...PAGE_STYLES, styles);
  const isReturning = keepsStoredGame && wasPracticeOpen(services.storage, host);
  const isPaused = isReturning || (isSolo && !!runner.session?.isPaused);
  if (isSolo) entry.discard();
  else runner.session?.suspend?.();
  new PracticeSession(services, handle, storage).start(isPaused);
  // A solo game has had its event.
  if (!isSolo && !isReturning) host.emit("start", { mode: "practice" });
  // Otherwise a reload would put the link's board over the player's changes to it.
  if (entry.from === "replay") clearLocationLink(host, "practice");
}

/** Loads the wasm module and the stored history, and resolves to the function that opens Practice. */
export async function loadPractice(services: PracticeServices): Promise<(entry: PracticeEntry) => void> {
  await loadBotModule();
  const storage = await PracticeStorage.open(services.storage);
  return (entry) => openPractice(services, storage, entry);
}
