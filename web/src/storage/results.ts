/** Turns a game that has ended into a result, and ranks results by core's rules. */
import { getRankingValue, getTableSize, type State, type Summary } from "../wasm";
import { compareText, type GameResult, getResultKey, type ScoreEntry } from "./model";

/** What a session reports of a game that has ended. */
export type FinishedGame = Omit<GameResult, "id" | "date"> & { replay?: string };

/** `table` is the game's `getRecordTable()`. */
export function describeResult({ mode, assist, tally }: Summary, state: State, table?: string): FinishedGame {
  const { score, lines, time, won, endReason } = state;
  return {
    mode,
    score,
    lines,
    time,
    ...(table && { table }),
    ...(assist && { assist }),
    won,
    ...(endReason && { endReason }),
    tally,
  };
}

/** The best of `entries`, in order and without duplicates. Of two equal results, the game that began first leads. */
export function rankEntries(table: string, entries: ScoreEntry[]): ScoreEntry[] {
  const byDate = entries.toSorted((a, b) => compareText(a.date, b.date));
  return [...new Map(byDate.map((entry) => [getResultKey(entry), entry]))]
    .map(([key, entry]) => ({ key, entry, value: getRankingValue(table, entry.score, entry.lines, entry.time) }))
    .sort((a, b) => b.value - a.value || compareText(a.key, b.key))
    .slice(0, getTableSize())
    .map(({ entry }) => entry);
}
