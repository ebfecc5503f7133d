import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import { describeResult } from "../../storage/results";
import type { State, Summary } from "../../wasm";
import type { FinishedRound } from "../../wasm/rooms";
import type { ServicesOf } from "../services";

/** Adds `round` to the history if `shouldStore`, and emits `windfall-over`. */
export function reportRound(
  { audio, host, i18n, notifications, storage }: ServicesOf<"audio" | "host" | "i18n" | "notifications" | "storage">,
  round: FinishedRound,
  shouldStore: boolean,
): void {
  const [summary, state] = [round.summary as Summary, round.state as State];
  const { mode, assist } = summary;
  const { score, lines, time } = state;
  const endReason = state.endReason ?? "quit";
  const outcome = { won: round.won, place: round.place, ...(round.replay && { replay: round.replay }) };
  // A round that ended in its countdown was never played.
  if (shouldStore && time > 0) storage.addResult({ ...describeResult(summary, state), ...outcome });
  if (endReason !== "quit") audio.engine?.playGameEnd(round.won);
  if (endReason !== "quit" && round.place > 2) {
    notifications.announce(
      i18n.getMessages(roomCatalog).eliminated(i18n.getMessages(versusCatalog).place(round.place)),
    );
  }
  host.emit("over", { mode, score, lines, time, endReason, assist, ...outcome });
}
