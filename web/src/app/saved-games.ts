/** Offers saved games on the menu, and opens one from there or when an import brings a later copy. Loads on demand. */
import savedGamesCatalog from "../i18n/en/saved-games";
import type { MenuSlots } from "../screens/menu";
import { renderMenuOffers } from "../screens/menu-offers";
import type { Services } from "../sessions/services";
import { isBackupDue, postponeBackup } from "../storage/backup-reminder";
import { StorageError } from "../storage/errors";
import type { SavedGame } from "../storage/model";
import { restoreGame } from "./restore-game";

/** The number of `updateMenuOffers` calls for each menu, so that a slow read never replaces a later one. */
const updateCounts = new WeakMap<HTMLElement, number>();

/** Lists the saved games, and offers a backup if one is due. */
export async function updateMenuOffers(services: Services, slots: MenuSlots, onBackup: () => unknown): Promise<void> {
  if (services.signal.aborted) return;
  const { preferences, saves, scores } = services.storage;
  const updateIndex = (updateCounts.get(slots.savedGameList) ?? 0) + 1;
  updateCounts.set(slots.savedGameList, updateIndex);
  const games = await saves.listAvailable().catch(() => []);
  const offersBackup = scores.hasEntries && (await isBackupDue(preferences));
  if (updateIndex !== updateCounts.get(slots.savedGameList)) return;
  const onContinue = (game: SavedGame) => continueGame(services, game);
  const onPostponeBackup = () => {
    postponeBackup(preferences);
    services.screens.focus();
    return updateMenuOffers(services, slots, onBackup);
  };
  renderMenuOffers(services, slots, { games, isBackupDue: offersBackup, onContinue, onBackup, onPostponeBackup });
}

/** Opens what storage has now of the game that `listed` was a copy of. */
async function continueGame(services: Services, listed: SavedGame): Promise<void> {
  const { i18n, runner, signal, storage } = services;
  const { session } = runner;
  // An earlier click is still opening a game.
  if (storage.saves.activeSlot) return;
  const claimed = await storage.saves.claim(listed).catch((cause) => {
    if (!(cause instanceof StorageError)) throw cause;
    const { openInAnotherTab, endedElsewhere } = i18n.getMessages(savedGamesCatalog);
    throw new Error(cause.code === "saveLocked" ? openInAnotherTab : endedElsewhere, { cause });
  });
  if (signal.aborted || runner.session !== session) await claimed.slot.release();
  else await restoreGame(services, claimed);
}

/** If the pause screen shows a game that storage has a later copy of, replaces it with that copy, or closes it if that copy has ended. */
export async function switchToLaterCopy(services: Services): Promise<void> {
  const { i18n, navigation, notifications, runner, screens, storage } = services;
  const slot = storage.saves.activeSlot;
  const isPaused = () => screens.name === "paused" && slot === storage.saves.activeSlot;
  const later = isPaused() && (await slot?.findLaterCopy());
  if (!slot || !later || !isPaused()) return;
  runner.session?.suspend?.();
  navigation.showMenu();
  await slot.release();
  if (later !== "finished") await continueGame(services, later);
  notifications.showWarning(
    i18n.getMessages(savedGamesCatalog)[later === "finished" ? "finishedCopyImported" : "laterCopyOpened"],
  );
}
