import type { Frame } from "../board/frame";
import { toGameTitle } from "../storage/model";
import { describeResult } from "../storage/results";
import type { GameProgress, SaveSlot } from "../storage/save-slots";
import type { Game } from "../wasm";
import { type PausableServices, PausableSession } from "./pausable-session";
import type { ServicesOf } from "./services";
import { type Controls, MIN_SAVE_INTERVAL_MS, type Simulation } from "./session";

export type RecordedServices = PausableServices & ServicesOf<"host">;

/** How the game came to be shown. `player` also replaces the others once the player resumes or restarts it. */
export type Origin = "player" | "autostart" | "storage";

const MAX_SAVE_INTERVAL_MS = 300_000;

/** A game that is saved while it runs, and that adds one result and dispatches one `windfall-over` as it ends. */
export abstract class RecordedSession<Services extends RecordedServices> extends PausableSession<Services> {
  abstract override readonly simulation: Simulation & Controls & Pick<Game, "free" | "quit" | "replay" | "summary">;
  #isSuspended = false;
  #lastSaveTime = 0;

  constructor(
    services: Services,
    private readonly slot: SaveSlot,
    protected origin: Origin,
  ) {
    super(services);
  }

  /** What a save needs besides the replay. */
  protected abstract describeSave(): Pick<GameProgress, "kind" | "data">;
  /** The high-score table or the placement of the game, which has ended. */
  protected abstract describeRanking(): { table?: string | undefined; place?: number };
  /** Calls `endGame`, and shows its result. */
  protected abstract showResult(): void;

  handleFrame(frame: Frame): void {
    if (this.hasEnded) return;
    // A longer game takes longer to encode, so it is saved less often.
    const saveIntervalMs = Math.min(MIN_SAVE_INTERVAL_MS + frame.time / 60, MAX_SAVE_INTERVAL_MS);
    const isSaveDue = frame.time - this.#lastSaveTime > saveIntervalMs;
    if (frame.isOver) this.showResult();
    // A frame with a cue answers a key or locks a piece, and a save would delay it.
    else if (isSaveDue && !frame.cues) this.#save();
  }

  override interrupt(freezeTime?: number): void {
    if (this.isPaused) return;
    super.interrupt(freezeTime);
    if (this.isPaused) this.#save();
  }

  override resume(hasCountdown?: boolean): void {
    if (this.isPaused) this.origin = "player";
    super.resume(hasCountdown);
  }

  suspend(isExit = false): void {
    if (this.hasEnded || this.#isSuspended) return;
    if (isExit) this.slot.clearOrigin();
    this.#isSuspended = true;
    this.#save();
  }

  /** Ends a game that was played and not suspended. A restored game that was never resumed stays saved. */
  close(): void {
    if (this.origin === "storage") this.suspend();
    if (!this.hasEnded && !this.#isSuspended) {
      if (this.wasPlayed) this.endGame();
      else this.discard();
    }
    this.slot.release();
    this.simulation.free();
  }

  protected get wasPlayed(): boolean {
    return this.simulation.summary().tally.keys > 0;
  }

  /** Ends the session with no result and no event. */
  protected discard(): void {
    this.hasEnded = true;
    this.slot.discard();
  }

  /** The only place that records a game and dispatches `windfall-over`. It quits a game that is still running. */
  protected endGame() {
    const { simulation: game, services } = this;
    game.quit();
    this.hasEnded = true;
    const [summary, state, replay] = [game.summary(), game.state(), game.replay()];
    let rank = 0;
    if (!this.#isUntouchedAutostart) {
      const { table, ...placement } = this.describeRanking();
      rank = this.slot.finish({ ...describeResult(summary, state, table), ...placement, replay });
      const [{ score, lines, time, won }, { mode, assist }] = [state, summary];
      const endReason = state.endReason ?? "quit";
      services.host.emit("over", { mode, score, lines, time, won, endReason, assist, ...placement, replay });
    }
    this.discard();
    return { summary, state, replay, rank };
  }

  /** Such a game has nothing to save, record or report. */
  get #isUntouchedAutostart(): boolean {
    return this.origin === "autostart" && !this.wasPlayed;
  }

  #save(): void {
    const { simulation: game } = this;
    const { time } = game.state();
    this.#lastSaveTime = time;
    if (this.#isUntouchedAutostart) return;
    this.slot.save({ ...this.describeSave(), title: toGameTitle(game.summary()), time, replay: game.replay() });
  }
}
