/** The messages that local matches and rooms share. */
import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  ruleDescriptions: {
    classic: "Clear 2 or more lines to send everyone rows that never clear.",
    modern: "Spins and streaks send more. Clear lines to block rows sent to you.",
  },
  /** Weakest first. */
  botLevels: {
    seedling: { name: "Seedling", description: "Slow and clumsy. Stay alive and you will win." },
    sprout: { name: "Sprout", description: "Steady, with a slip now and then." },
    picker: { name: "Picker", description: "Plans ahead, at a regular player's pace." },
    grower: { name: "Grower", description: "Quick and tidy, with spins." },
    storm: { name: "Storm", description: "Faster than any person, and it makes no mistakes." },
  },
  place: (place: number) => i18n.formatPlural(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" }, "ordinal"),
  ownPlace: (place: string) => `You came ${place}`,
  opponents: "Opponents",
  standings: "Standings",
  columns: ["Place", "Player", "Lines", "Sent", "Wins"],
  alive: "alive",
  won: "You win!",
  draw: "A draw",
  rematch: "Rematch",
});
