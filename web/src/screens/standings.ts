/** The result of a Versus round. */
import versusCatalog from "../i18n/en/versus";
import type { I18n } from "../i18n/i18n";
import sharedStyles from "../theme/on-demand.css";
import styles from "../theme/standings.css";
import { type Child, div, h } from "../ui/dom";
import { createCard, createScrollArea, GAME_OVER_INPUT_DELAY_MS, type Screen } from "./screen";

export interface StandingRow {
  /** 0 for a player who was not eliminated. */
  place: number;
  name: string;
  lines: number;
  sent: number;
  wins: number | string;
  isSelf: boolean;
}

export interface StandingsProps {
  title: string;
  rows: StandingRow[];
  onBack(): void;
  /** Handles the restart key. */
  onRematch?: (() => unknown) | undefined;
}

export function createStandingsScreen(i18n: I18n, props: StandingsProps, ...controls: Child[]): Screen {
  const messages = i18n.getMessages(versusCatalog);
  const { title, rows, onBack, onRematch } = props;
  const createRow = ({ place, name, lines, sent, wins, isSelf }: StandingRow) =>
    h(
      "tr",
      { class: isSelf && "me" },
      h("td", {}, place ? messages.place(place) : h("small", {}, messages.alive)),
      h("th", { scope: "row" }, name),
      ...[lines, sent, wins].map((value) => h("td", {}, `${value}`)),
    );
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...messages.columns.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", {}, ...[...rows].sort((a, b) => a.place - b.place).map(createRow)),
  );
  return createCard(
    {
      name: "standings",
      title,
      styles: [sharedStyles, styles],
      announcement: title,
      onBack,
      commands: { restart: onRematch },
      inputDelayMs: GAME_OVER_INPUT_DELAY_MS,
    },
    createScrollArea(messages.standings, table),
    div("go", ...controls),
  );
}
