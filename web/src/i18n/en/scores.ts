import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  title: "High scores",
  empty: "No scores here yet.",
  day: (date: string) => `${date} (UTC)`,
  earlierDay: "Earlier day",
  laterDay: "Later day",
  watch: "Watch",
  watchRank: (rank: number) => `Watch number ${rank}`,
  pointCount: (count: number) => i18n.formatPlural(count, { one: "# point", other: "# points" }),
  diceCount: (count: number) => i18n.formatPlural(count, { one: "# die", other: "# dice" }),
  sharedGame: "Watch a shared game",
  pastePlaceholder: "Paste a replay link",
  replayLink: "Replay link",
  openFile: "Open a file",
});
