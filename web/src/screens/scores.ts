import modesCatalog from "../i18n/en/modes";
import scoresCatalog from "../i18n/en/scores";
import type { I18n } from "../i18n/i18n";
import type { ScoreEntry } from "../storage/model";
import type { PlayerStorage } from "../storage/player-storage";
import { button, div, h, toggleButton } from "../ui/dom";
import { createFileButton } from "../ui/files";
import { observeUtcDate } from "../ui/utc-date";
import { type GameOptions, getTableDate, type Summary } from "../wasm";
import { describeOptions } from "../wasm/describe-options";
import { type Category, listFirstInCategory, listMenuOptions } from "./menu-options";
import { createPage } from "./page";
import { createDescription } from "./screen";
import type { ScreenManager } from "./screen-manager";

export interface ScoresProps {
  storage: PlayerStorage;
  /** The id of the menu option whose table to show first, or `endless`. */
  tableId: string;
  /** The day to show, for a table that has one. By default today, or else the last day played. */
  date?: string | undefined;
  onWatch(replay: string, onBack: () => void): unknown;
  onBack(): void;
}

interface Table {
  id: string;
  name: string;
  category: Category;
  gameOptions: GameOptions;
}

function listTables(i18n: I18n): Table[] {
  return listMenuOptions(i18n).flatMap(({ id, name, category, gameOptions }) => {
    if (!gameOptions) return [];
    const table = { id, name, category, gameOptions };
    if (id !== "marathon") return [table];
    const { endless } = i18n.getMessages(modesCatalog);
    return [table, { id: "endless", name: endless.name, category, gameOptions: { ...gameOptions, endless: true } }];
  });
}

function describeEntry(i18n: I18n, { rankedBy, family }: Summary, entry: ScoreEntry): string {
  const [messages, modeMessages] = [i18n.getMessages(scoresCatalog), i18n.getMessages(modesCatalog)];
  const formatCount = family === "dice" ? messages.diceCount : modeMessages.lineCount;
  const details = [
    rankedBy === "score" ? formatCount(entry.lines) : messages.pointCount(entry.score),
    rankedBy !== "time" && i18n.formatDuration(entry.time),
    i18n.formatDate(new Date(entry.date)),
    entry.assist && modeMessages.assisted,
  ];
  return details.filter(Boolean).join(" · ");
}

/** Steps through `dates`, which are latest first. */
function createDateStepper(i18n: I18n, dates: string[], date: string, onSelect: (date: string) => void): HTMLElement {
  const messages = i18n.getMessages(scoresCatalog);
  const createStepButton = (label: string, sign: string, step: number) => {
    const target = dates[dates.indexOf(date) + step];
    const attributes = { "aria-label": label, "aria-disabled": !target, "data-key": `date:${step}` };
    return button(sign, () => target && onSelect(target), attributes);
  };
  return div(
    "stepper",
    createStepButton(messages.earlierDay, "‹", 1),
    h("span", { "aria-live": "polite" }, messages.day(i18n.formatDate(new Date(date), "UTC"))),
    createStepButton(messages.laterDay, "›", -1),
  );
}

export function showScoresScreen({ i18n, screens }: { i18n: I18n; screens: ScreenManager }, props: ScoresProps): void {
  const [messages, modeMessages] = [i18n.getMessages(scoresCatalog), i18n.getMessages(modesCatalog)];
  const tables = listTables(i18n);
  const selected = tables.find(({ id }) => id === props.tableId) ?? (tables[0] as Table);
  const { storage } = props;
  const summary = describeOptions(selected.gameOptions);
  const today = summary.table && getTableDate(summary.table);
  const playedDates = today ? storage.scores.listDates() : [];
  const date = today && (props.date ?? playedDates.find((played) => played <= today) ?? today);
  const showTable = ({ id }: Table, date?: string) =>
    showScoresScreen({ i18n, screens }, { ...props, tableId: id, date });
  const watchReplay = (replay: string) => props.onWatch(replay, () => showTable(selected, date));

  const { table = "" } = date ? describeOptions({ ...selected.gameOptions, date }) : summary;
  const rows = storage.scores.getTable(table).map((entry, index) => {
    const loading = storage.readReplay(entry);
    const label = messages.watchRank(index + 1);
    const watch = button(messages.watch, async () => watchReplay((await loading) ?? ""), { "aria-label": label });
    // A score from format 1, or from a visit with IndexedDB blocked, may have no replay.
    loading.then(
      (replay) => replay || watch.remove(),
      () => {},
    );
    return h(
      "li",
      {},
      h("span", { class: "place" }, `${index + 1}`),
      div(
        "",
        h("b", {}, modeMessages.record(summary.rankedBy, entry)),
        h("small", {}, describeEntry(i18n, summary, entry)),
      ),
      watch,
    );
  });
  const dates = [...new Set([today ?? "", ...playedDates])].sort().reverse();
  const emptyMessage = createDescription(messages.empty);
  emptyMessage.classList.add("empty");

  // This is no <form>, because a sandboxed frame may not submit one.
  const field = h("input", {
    type: "text",
    placeholder: messages.pastePlaceholder,
    "aria-label": messages.replayLink,
    onkeydown: ({ key }: KeyboardEvent): unknown => key === "Enter" && watchButton.click(),
  });
  const watchButton = button(messages.watch, () => watchReplay(field.value));
  const tabs = listFirstInCategory(tables).map((first) => {
    const { category } = first;
    const isSelected = category === selected.category;
    return toggleButton(modeMessages.categories[category], `tab:${category}`, isSelected, () => showTable(first));
  });
  const chips = tables
    .filter(({ category }) => category === selected.category)
    .map((table) => toggleButton(table.name, table.id, table === selected, () => showTable(table)));

  const page = createPage(
    i18n,
    { name: "scores", title: messages.title, onBack: props.onBack },
    div("tabs", ...tabs),
    div("chips", ...chips),
    date && createDateStepper(i18n, dates, date, (other) => showTable(selected, other)),
    rows.length ? h("ol", { class: "ranking" }, ...rows) : emptyMessage,
    h("h3", {}, messages.sharedGame),
    div("paste", field, watchButton, createFileButton(i18n, messages.openFile, watchReplay)),
  );
  // The new day becomes a step of the stepper. Rendering again would clear a link that is being entered.
  const onClose = today ? observeUtcDate(() => field.value || showTable(selected, date)) : undefined;
  screens.show({ ...page, onClose });
}
