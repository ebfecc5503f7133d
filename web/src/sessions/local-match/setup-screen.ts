/** The screen on which the player chooses the computer's level, the number of opponents and the rules. */
import commonCatalog from "../../i18n/en/common";
import localMatchCatalog from "../../i18n/en/local-match";
import modesCatalog from "../../i18n/en/modes";
import versusCatalog from "../../i18n/en/versus";
import { createCard, createDescription } from "../../screens/screen";
import styles from "../../theme/computer.css";
import sharedStyles from "../../theme/on-demand.css";
import { button, div, h, toggleButton } from "../../ui/dom";
import type { Mode } from "../../wasm";
import type { Level } from "../../wasm/bot";
import type { ServicesOf } from "../services";

interface MatchOptions {
  level: Level;
  opponents: "1" | "2" | "3";
  rules: "classic" | "modern";
}

type OptionValues = { [Name in keyof MatchOptions]: MatchOptions[Name][] };

/** The setting `computer` has the values as words. A missing or unknown one takes the first of `values`. */
function parseMatchOptions(text: string, values: OptionValues): MatchOptions {
  const words = text.split(" ");
  const findValue = <T extends string>(list: T[]) => (list.find((word) => words.includes(word)) ?? list[0]) as T;
  return { level: findValue(values.level), opponents: findValue(values.opponents), rules: findValue(values.rules) };
}

export function showSetupScreen(
  services: ServicesOf<"i18n" | "navigation" | "screens" | "settings">,
  onStart: (mode: Mode, lineup: string) => Promise<void>,
): void {
  const { i18n, navigation, screens, settings } = services;
  const [messages, common] = [i18n.getMessages(localMatchCatalog), i18n.getMessages(commonCatalog)];
  const { botLevels, ruleDescriptions, opponents: opponentsLabel } = i18n.getMessages(versusCatalog);
  const { versusModes } = i18n.getMessages(modesCatalog);
  const values: OptionValues = {
    level: Object.keys(botLevels) as OptionValues["level"],
    opponents: ["1", "2", "3"],
    rules: ["classic", "modern"],
  };
  const options = parseMatchOptions(settings.values.computer, values);

  const createGroup = <Name extends keyof MatchOptions>(
    name: Name,
    label: string,
    getLabel: (value: MatchOptions[Name]) => string,
  ) => {
    const buttons = values[name].map((value) =>
      toggleButton(getLabel(value), value, value === options[name], () => {
        settings.update({ computer: Object.values({ ...options, [name]: value }).join(" ") });
        showSetupScreen(services, onStart);
      }),
    );
    return h("div", { class: name === "opponents" ? "row" : "chips", role: "group", "aria-label": label }, ...buttons);
  };
  const startMatch = () =>
    onStart(options.rules, ["human:0", ...Array(+options.opponents).fill(`${options.level}:0`)].join(" "));
  const onBack = () => navigation.showMenu();
  screens.show(
    createCard(
      { name: "computer", title: messages.title, onBack, styles: [sharedStyles, styles] },
      div(
        "stack",
        createGroup("level", messages.level, (level) => botLevels[level].name),
        createDescription(botLevels[options.level].description),
      ),
      div(
        "stack",
        createGroup("rules", messages.rules, (rules) => versusModes[rules]),
        createDescription(ruleDescriptions[options.rules]),
      ),
      div("count-of", h("b", {}, opponentsLabel), createGroup("opponents", opponentsLabel, String)),
      div("row", button(common.back, onBack), button(common.start, startMatch, { class: "primary" })),
    ),
  );
}
