import commonCatalog from "../i18n/en/common";
import modesCatalog from "../i18n/en/modes";
import type { I18n } from "../i18n/i18n";
import { SETTING_RANGES, type SettingsStore } from "../storage/settings";
import { button, div, h, toggleButton } from "../ui/dom";
import { observeUtcDate } from "../ui/utc-date";
import type { GameOptions } from "../wasm";
import { type CommonActions, createHelpButton, createSettingsButton } from "./common-buttons";
import { createLogo } from "./logo";
import { type Category, listFirstInCategory, listMenuOptions, type MenuOption } from "./menu-options";
import { createCard, createDescription } from "./screen";
import type { ScreenManager } from "./screen-manager";

/** The menu's containers for what storage has to offer. */
export interface MenuSlots {
  savedGameList: HTMLElement;
  backupOffer: HTMLElement;
  /** Shows the menu again after another screen. */
  showMenu(): void;
}

export interface MenuProps {
  actions: CommonActions;
  /** The element's attributes, which override the stored choice and level. */
  defaults: GameOptions;
  inputDelayMs: number;
  onPlay(option: MenuOption, gameOptions: GameOptions): unknown;
  onScores(option: MenuOption, onBack: () => void): unknown;
  /** The sentence that gives the best result for `gameOptions`, and their day if they have one. */
  loadRecord(gameOptions: GameOptions): Promise<string | undefined>;
  /** Fills `slots` from storage. */
  renderOffers(slots: MenuSlots): unknown;
}

/** The id of the option that was last selected in each tab. */
const lastOptionIds = new Map<Category, string>();

function clampLevel(level: number): number {
  return Math.min(SETTING_RANGES.level[1], Math.max(SETTING_RANGES.level[0], level | 0));
}

export function showMenuScreen(
  { i18n, settings, screens }: { i18n: I18n; settings: SettingsStore; screens: ScreenManager },
  props: MenuProps,
): void {
  const [messages, modeMessages] = [i18n.getMessages(commonCatalog), i18n.getMessages(modesCatalog)];
  const options = listMenuOptions(i18n);
  const findOption = (id: string | undefined) => options.find((option) => option.id === id);
  const { choice } = settings.values;
  const { mode = choice } = props.defaults;
  let selected = findOption(choice.startsWith(mode) ? choice : mode) ?? (options[0] as MenuOption);
  let level = clampLevel(props.defaults.level ?? settings.values.level);

  const [savedGameList, backupOffer] = [div("saved"), div("offer")];
  let updateRecord = () => {};

  const selectOption = (option: MenuOption) => {
    selected = option;
    settings.update({ choice: option.id });
    render();
  };

  const createLevelButton = (label: string, sign: string, delta: number) => {
    const changeLevel = () => {
      level = clampLevel(level + delta);
      settings.update({ level });
      render();
    };
    return button(sign, changeLevel, { "aria-label": label, "data-key": `level:${delta}` });
  };

  const createMarathonControls = (isEndless: boolean) => [
    div(
      "stepper",
      createLevelButton(messages.lowerLevel, "−", -1),
      h("span", {}, messages.level(level)),
      createLevelButton(messages.higherLevel, "+", 1),
    ),
    toggleButton(modeMessages.endless.name, "endless", isEndless, () => {
      settings.update({ endless: !isEndless });
      render();
    }),
  ];

  const createTab = (first: MenuOption) => {
    const { category } = first;
    const openTab = () => selectOption(findOption(lastOptionIds.get(category)) ?? first);
    return toggleButton(modeMessages.categories[category], `tab:${category}`, category === selected.category, openTab);
  };

  function render(inputDelayMs = 0): void {
    const option = selected;
    lastOptionIds.set(option.category, option.id);
    const isMarathon = option.id === "marathon";
    const endless = isMarathon && settings.values.endless;
    const gameOptions = { ...option.gameOptions, level, endless };
    const record = h("b");
    const description = createDescription((endless ? modeMessages.endless : option).description, record);
    updateRecord = async () => {
      const text = option.gameOptions && (await props.loadRecord(gameOptions));
      record.textContent = text ? ` ${text}` : "";
    };
    const chips = options
      .filter(({ category }) => category === option.category)
      .map((other) => toggleButton(other.name, other.id, other === option, () => selectOption(other)));
    const { gameName } = messages;
    const onClose = option.id === "daily" ? observeUtcDate(refresh) : undefined;
    const screen = createCard(
      { name: "menu", title: gameName, heading: createLogo(gameName), inputDelayMs, refresh, onClose },
      div("tabs", ...listFirstInCategory(options).map(createTab)),
      div("chips", ...chips),
      description,
      div("options", ...(isMarathon ? createMarathonControls(endless) : [])),
      div(
        "go",
        button(option.action ?? messages.play, () => props.onPlay(option, gameOptions), { class: "primary" }),
        savedGameList,
        div(
          "row",
          createHelpButton(i18n, props.actions, render),
          button(messages.scores, () => props.onScores(option, render)),
          createSettingsButton(i18n, props.actions, render),
        ),
      ),
      backupOffer,
    );
    screens.show(screen);
    refresh();
  }

  function refresh(): void {
    updateRecord();
    props.renderOffers({ savedGameList, backupOffer, showMenu: render });
  }

  render(props.inputDelayMs);
}

/**
 * The menu is shown before the wasm has loaded. This defers a click on a button that needs the wasm,
 * and returns the function that stops deferring and replays the last such click.
 */
export function deferMenuClicks(root: HTMLElement): () => void {
  let pendingButton: HTMLElement | null = null;
  const deferClick = (event: Event) => {
    pendingButton?.removeAttribute("aria-busy");
    pendingButton = (event.target as Element).closest(".go button");
    pendingButton?.setAttribute("aria-busy", "true");
    if (pendingButton) event.stopPropagation();
  };
  root.addEventListener("click", deferClick, true);
  return () => {
    root.removeEventListener("click", deferClick, true);
    pendingButton?.removeAttribute("aria-busy");
    if (pendingButton?.isConnected) pendingButton.click();
  };
}
