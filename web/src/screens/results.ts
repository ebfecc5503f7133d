import { formatPiecesPerSecond } from "../board/stats-panel";
import commonCatalog from "../i18n/en/common";
import modesCatalog from "../i18n/en/modes";
import resultsCatalog from "../i18n/en/results";
import type { I18n } from "../i18n/i18n";
import styles from "../theme/results.css";
import { button, type Child, div, h } from "../ui/dom";
import type { State, Summary } from "../wasm";
import { createCard, createDescription, createScrollArea, type Screen } from "./screen";

export interface GameResult {
  summary: Summary;
  state: State;
  replay: string;
  /** Its rank in its table of high scores, from 1; 0 if it has none. */
  rank: number;
}

export interface ResultsProps {
  result: GameResult;
  inputDelayMs: number;
  onPlayAgain(): unknown;
  onReplay(): unknown;
  onShare(): unknown;
  onMenu(): void;
}

type Messages = ReturnType<typeof resultsCatalog>;
type Stats = Partial<Record<keyof Messages["stats"], number | string>>;

/** Omits the statistics whose value is the number 0, and a section that has no others. */
function createSection(i18n: I18n, name: keyof Messages["sections"], stats: Stats): Child {
  const messages = i18n.getMessages(resultsCatalog);
  const rows = Object.entries(stats)
    .filter(([, value]) => value)
    .map(([key, value]) => {
      const text = typeof value === "number" ? i18n.formatInteger(value) : value;
      return div("", h("dt", {}, messages.stats[key as keyof Stats]), h("dd", {}, text));
    });
  return rows.length > 0 && h("section", {}, h("h3", {}, messages.sections[name]), h("dl", {}, ...rows));
}

function createBreakdown(i18n: I18n, { summary: { family, rankedBy, tally }, state }: GameResult): Child[] {
  const { parts, clears, pieces, keys } = tally;
  const play = createSection(i18n, "play", {
    time: i18n.formatPreciseDuration(state.time),
    [family === "dice" ? "dice" : "lines"]: i18n.formatInteger(state.lines),
    level: state.level,
    pieces: i18n.formatInteger(pieces),
    piecesPerSecond: formatPiecesPerSecond(i18n, pieces, state.time),
    keysPerPiece: i18n.formatDecimal(keys / (pieces || 1)),
  });
  if (family === "dice") {
    return [play, createSection(i18n, "matches", { groups: clears.groups, longestCascade: clears.longest })];
  }
  const points = createSection(i18n, "points", {
    lines: parts.base,
    tSpins: parts.spin,
    backToBack: parts.backToBack,
    perfectClears: parts.perfectClear,
    fruitCombos: parts.fruit,
    streaks: parts.streak,
    drops: tally.drops,
    total: i18n.formatInteger(state.score),
  });
  const [singles, doubles, triples, quads] = clears.lines;
  const clearCounts = createSection(i18n, "clears", {
    ...{ singles, doubles, triples, quads },
    tSpins: clears.spins,
    tSpinMinis: clears.minis,
    perfectClears: clears.perfect,
    fruitCombos: clears.groups,
  });
  return rankedBy === "time" ? [play, clearCounts, points] : [points, play, clearCounts];
}

export function createResultsScreen(i18n: I18n, props: ResultsProps): Screen {
  const [messages, common] = [i18n.getMessages(resultsCatalog), i18n.getMessages(commonCatalog)];
  const modeMessages = i18n.getMessages(modesCatalog);
  const { summary, state, rank } = props.result;
  const title = messages.headings[state.endReason ?? "quit"];
  const headline =
    summary.rankedBy === "time" && summary.lineGoal && !state.won
      ? messages.goalProgress(state.lines, summary.lineGoal)
      : modeMessages.record(summary.rankedBy, state);
  const rankText = rank && state.score ? messages.rank(rank) : "";
  const notes = [
    modeMessages.datedTitle(summary),
    summary.assist && modeMessages.assisted,
    !summary.ranked && messages.unranked,
  ];
  const breakdown = createScrollArea(messages.breakdown, ...createBreakdown(i18n, props.result));
  breakdown.classList.add("breakdown");
  return createCard(
    {
      name: "results",
      title,
      styles: [styles],
      announcement: [title, headline, rankText].filter(Boolean).join(" – "),
      onBack: props.onMenu,
      commands: { restart: props.onPlayAgain },
      inputDelayMs: props.inputDelayMs,
    },
    div(
      "headline",
      h("strong", {}, headline),
      createDescription(notes.filter(Boolean).join(" · "), rankText && " · ", h("b", {}, rankText)),
    ),
    breakdown,
    div(
      "go",
      button(messages.playAgain, props.onPlayAgain, { class: "primary" }),
      div(
        "row",
        button(common.replay, props.onReplay),
        button(common.share, props.onShare),
        button(common.menu, props.onMenu),
      ),
    ),
  );
}
