import type { EndReason } from "../../wasm";
import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  headings: {
    goalReached: "Harvest in!",
    timeUp: "Time's up!",
    outOfPieces: "Out of pieces",
    toppedOut: "Game over",
    quit: "Game ended",
    lastStanding: "You win!",
    limit: "Game ended",
  } satisfies Record<EndReason, string>,
  goalProgress: (lines: number, goal: number) =>
    `${i18n.formatInteger(lines)} of ${i18n.formatPlural(goal, { one: "# line", other: "# lines" })}`,
  rank: (rank: number) => (rank === 1 ? "New best!" : `Number ${rank} of your best`),
  unranked: "sets no record",
  playAgain: "Play again",
  breakdown: "Breakdown",
  sections: { play: "Play", matches: "Matches", points: "Points", clears: "Clears" },
  stats: {
    time: "Time",
    lines: "Lines",
    dice: "Dice",
    level: "Level",
    pieces: "Pieces",
    piecesPerSecond: "Pieces a second",
    keysPerPiece: "Keys a piece",
    groups: "Groups",
    longestCascade: "Longest cascade",
    tSpins: "T-spins",
    tSpinMinis: "T-spin minis",
    backToBack: "Back-to-back",
    perfectClears: "Perfect clears",
    fruitCombos: "Fruit combos",
    streaks: "Streaks",
    drops: "Drops",
    total: "Total",
    singles: "Singles",
    doubles: "Doubles",
    triples: "Triples",
    quads: "Quads",
  },
});
