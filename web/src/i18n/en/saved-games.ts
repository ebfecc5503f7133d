import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  continueGame: (title: string, time: number) => `Continue ${title}, ${i18n.formatDuration(time)}`,
  backUp: "Back up scores",
  notNow: "Not now",
  openInAnotherTab: "That game is open in another tab.",
  endedElsewhere: "That game has ended in another tab.",
  laterCopyOpened: "The import had a later copy of this game, so that one is now open.",
  finishedCopyImported: "The import had this game finished, so it is now closed.",
});
