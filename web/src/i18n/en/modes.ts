/** The names of the modes, and of their records. */
import type { Difficulty, Mode, Summary } from "../../wasm";
import type { I18n } from "../i18n";

export type FruitMode = Exclude<Mode, "custom" | "dice" | "classic" | "modern">;
export type ModeText = { name: string; description: string };

/** The menu lists these in this order. */
const fruitModes: Record<FruitMode, ModeText> = {
  marathon: { name: "Marathon", description: "Clear 150 lines as the fall speeds up." },
  sprint: { name: "Sprint", description: "Clear 40 lines as fast as you can." },
  ultra: { name: "Ultra", description: "Score all you can in two minutes." },
  daily: { name: "Daily", description: "Two minutes, with today's pieces for everyone." },
  zen: { name: "Zen", description: "No hurry and no ending. Stop when you like." },
  practice: { name: "Practice", description: "No gravity. Undo, paint boards, take drills and ask the coach." },
};

const difficulties: Record<Difficulty, ModeText> = {
  easy: { name: "Easy", description: "Match three equal faces. Small dice, slow fall." },
  medium: { name: "Medium", description: "Dice of up to ten sides, and a rare wild one." },
  hard: { name: "Hard", description: "Bigger dice, bigger pieces, a quicker fall." },
  expert: { name: "Expert", description: "Up to twenty sides, falling fast." },
  zen: { name: "Zen", description: "A gentle fall that never ends." },
};

const endless: ModeText = { name: "Endless", description: "Last as long as you can as the fall speeds up." };
const versusModes = { classic: "Classic", modern: "Modern" };

export default (i18n: I18n) => {
  const lineCount = (count: number) => i18n.formatPlural(count, { one: "# line", other: "# lines" });
  return {
    categories: { fruit: "Fruit", dice: "Dice", versus: "Versus" },
    fruitModes,
    difficulties,
    endless,
    versusModes,
    lineCount,
    assisted: "assisted",
    title({ mode, difficulty = "medium", endless: isEndless }: Pick<Summary, "mode"> & Partial<Summary>): string {
      if (mode === "dice") return `Dice · ${difficulties[difficulty].name}`;
      if (mode === "custom") return "Custom";
      if (mode === "classic" || mode === "modern") return versusModes[mode];
      return (mode === "marathon" && isEndless ? endless : fruitModes[mode]).name;
    },
    /** The title, with the day of a game that has one. */
    datedTitle(game: Pick<Summary, "mode"> & Partial<Summary>): string {
      return this.title(game) + (game.date ? ` · ${i18n.formatDate(new Date(game.date), "UTC")}` : "");
    },
    /** The figure of `result` that its mode is ranked by. */
    record(rankedBy: Summary["rankedBy"], result: { score: number; lines: number; time: number }): string {
      if (rankedBy === "time") return i18n.formatPreciseDuration(result.time);
      return rankedBy === "lines" ? lineCount(result.lines) : i18n.formatInteger(result.score);
    },
  };
};
