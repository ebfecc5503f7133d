/** The labels around the well. */
import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  well: "The well",
  hold: "Hold",
  next: "Next",
  score: "Score",
  level: "Level",
  pace: "Pace",
  lines: "Lines",
  dice: "Dice",
  time: "Time",
  danger: "DANGER",
  dangerAnnouncement: "Danger: close to the rim",
  focusPrompt: "Click or tap to play",
  backToBack: (count: number) => `BACK-TO-BACK x${i18n.formatInteger(count)}`,
});
