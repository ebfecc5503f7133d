/** The ways to play that the menu offers. */
import commonCatalog from "../i18n/en/common";
import modesCatalog, { type ModeText } from "../i18n/en/modes";
import type { I18n } from "../i18n/i18n";
import type { Difficulty, Mode } from "../wasm";

export type Category = "fruit" | "dice" | "versus";

export interface MenuOption extends ModeText {
  /** Stored in the setting `choice`. A solo mode's starts with its `mode`, so that the attribute finds it. */
  id: string;
  category: Category;
  /** The label of the main button, if not the usual. */
  action?: string;
  /** Absent unless the option is a solo game. */
  gameOptions?: { mode: Mode; difficulty?: Difficulty };
}

export function listMenuOptions(i18n: I18n): MenuOption[] {
  const { fruitModes, difficulties } = i18n.getMessages(modesCatalog);
  const { versusOptions } = i18n.getMessages(commonCatalog);
  return [
    ...Object.entries(fruitModes).map(
      ([id, text]): MenuOption => ({
        ...text,
        id,
        category: "fruit",
        ...(id !== "practice" && { gameOptions: { mode: id as Mode } }),
      }),
    ),
    ...Object.entries(difficulties).map(
      ([difficulty, text]): MenuOption => ({
        ...text,
        id: difficulty === "medium" ? "dice" : `dice:${difficulty}`,
        category: "dice",
        gameOptions: { mode: "dice", difficulty: difficulty as Difficulty },
      }),
    ),
    ...Object.entries(versusOptions).map(([id, text]): MenuOption => ({ ...text, id, category: "versus" })),
  ];
}

/** The first of `options` in each category. */
export function listFirstInCategory<Option extends { category: Category }>(options: Option[]): Option[] {
  return options.filter(({ category }, index) => category !== options[index - 1]?.category);
}
