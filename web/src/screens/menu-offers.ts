/** The menu's Continue buttons and its offer of a backup. A first visit has neither, so this loads on demand. */
import modesCatalog from "../i18n/en/modes";
import savedGamesCatalog from "../i18n/en/saved-games";
import type { I18n } from "../i18n/i18n";
import type { SavedGame } from "../storage/model";
import styles from "../theme/menu-offers.css";
import { button } from "../ui/dom";
import { adoptStyles } from "../ui/styles";
import type { MenuSlots } from "./menu";
import type { ScreenManager } from "./screen-manager";

interface OfferProps {
  games: SavedGame[];
  isBackupDue: boolean;
  onContinue(game: SavedGame): unknown;
  onBackup(): unknown;
  onPostponeBackup(): void;
}

export function renderMenuOffers(
  { i18n, screens }: { i18n: I18n; screens: ScreenManager },
  { savedGameList, backupOffer }: MenuSlots,
  { games, isBackupDue, ...actions }: OfferProps,
): void {
  const [messages, modeMessages] = [i18n.getMessages(savedGamesCatalog), i18n.getMessages(modesCatalog)];
  adoptStyles(savedGameList, styles);
  const signature = JSON.stringify([isBackupDue, games.map(({ id, time }) => [id, time])]);
  // Buttons that are unchanged stay, with their focus.
  if (signature === savedGameList.dataset.signature) return;
  savedGameList.dataset.signature = signature;
  if ([savedGameList, backupOffer].some((list) => list.matches(":focus-within"))) screens.focus();
  const createContinueButton = (game: SavedGame) =>
    button(messages.continueGame(modeMessages.datedTitle(game.title), game.time), () => actions.onContinue(game));
  savedGameList.replaceChildren(...games.map(createContinueButton));
  backupOffer.replaceChildren();
  if (!isBackupDue) return;
  backupOffer.append(
    button(messages.backUp, actions.onBackup),
    button(messages.notNow, actions.onPostponeBackup, { class: "minor" }),
  );
}
