/** The text that a clear shows beside the well. */
import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  /** Indexed by the number of lines. */
  clears: ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"],
  tSpins: ["T-SPIN", "T-SPIN SINGLE", "T-SPIN DOUBLE", "T-SPIN TRIPLE", "T-SPIN QUAD"],
  tSpinMini: "T-SPIN MINI",
  fruitCombo: (points: number) => `FRUIT COMBO +${i18n.formatInteger(points)}`,
  streak: (count: number) => `STREAK x${count}`,
  points: (points: number) => `+${i18n.formatInteger(points)}`,
  match: "MATCH",
  wave: (wave: number) => `WAVE ${wave}`,
  level: (level: number) => `LEVEL ${level}`,
  boardReset: "FRESH START",
  perfectClear: "PERFECT CLEAR!",
  perfectClearAnnouncement: "Perfect clear",
  backToBackAnnouncement: "Back-to-back",
});
