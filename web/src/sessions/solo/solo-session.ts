import modesCatalog from "../../i18n/en/modes";
import { GAME_OVER_INPUT_DELAY_MS } from "../../screens/screen";
import { BUTTONS } from "../../storage/key-bindings";
import type { SavedGame } from "../../storage/model";
import type { SaveSlot } from "../../storage/save-slots";
import { Clock } from "../../ui/clock";
import { runAction } from "../../ui/dom";
import { observeVisibility } from "../../ui/visibility";
import { Game, type GameOptions } from "../../wasm";
import { type Origin, type RecordedServices, RecordedSession } from "../recorded-session";
import type { ServicesOf } from "../services";
import { COUNTDOWN_MS, type Session } from "../session";
import { resolveGameOptions } from "./game-options";

type SoloServices = RecordedServices & ServicesOf<"audio" | "notifications" | "root" | "settings" | "storage">;

const loadResults = () => import("./results-flow");

/** One player's own game: its countdown, its restart and its results screen. */
export class SoloSession extends RecordedSession<SoloServices> implements Session {
  readonly title: string;
  readonly clock: Clock;

  /** `options` are those that a restart starts with. */
  private constructor(
    services: SoloServices,
    readonly simulation: Game,
    private readonly options: GameOptions,
    slot: SaveSlot,
    origin: Origin,
  ) {
    super(services, slot, origin);
    const summary = simulation.summary();
    const messages = services.i18n.getMessages(modesCatalog);
    this.title = messages.title(summary);
    this.datedTitle = messages.datedTitle(summary);
    this.clock = new Clock(simulation.state().time || (summary.hasCountdown ? -COUNTDOWN_MS : 0));
    // Unless a deployment caused it, a failure of this preload is silent: the end of the game tries again.
    loadResults().catch(services.host.recover);
  }

  /** Invalid options throw, and leave the current session as it is. */
  static start(services: SoloServices, options: GameOptions, isAutostart = false): void {
    const { host, navigation, root, runner, storage } = services;
    const game = new Game(resolveGameOptions(services, options));
    const session = new SoloSession(
      services,
      game,
      options,
      storage.saves.createSlot(),
      isAutostart ? "autostart" : "player",
    );
    const { mode } = game.summary();
    runner.setSession(session);

    host.emit("start", { mode });
    runner.startClock();
    if (isAutostart) session.#waitUntilVisible();
    // Practice can be played at once, and gains its tools when they have loaded.
    if (mode === "practice") {
      const discard = () => session.discard();
      runAction(root, () => navigation.openPractice({ from: "solo", game, isAutostart, discard }));
    }
  }

  /** Shows `saved`, paused. A save that will not load is set aside, and its error is thrown. */
  static restore(services: SoloServices, saved: SavedGame, slot: SaveSlot): void {
    const game = slot.load(() => Game.fromReplay(saved.replay));
    const { mode, difficulty, level, endless, seed } = game.summary();
    const options = { mode, difficulty, level, endless, ...(seed && { seed }) };
    const session = new SoloSession(services, game, options, slot, "storage");
    services.runner.setSession(session);
    game.setHandling(services.settings.handling);
    for (const button of BUTTONS) game.release(button, 0);
    session.pause();
  }

  get hasProgress(): boolean {
    return !this.hasEnded && this.simulation.summary().tally.pieces > 0;
  }

  restart(): void {
    this.origin = "player";
    this.services.navigation.startGame(this.options);
  }

  quit(): void {
    [this.isPaused, this.origin] = [false, "player"];
    this.showResult();
  }

  protected describeSave() {
    return { kind: "solo" };
  }

  protected describeRanking() {
    return { table: this.simulation.getRecordTable() };
  }

  /** Holds the clock until the game is first visible, so that it does not end unseen. */
  #waitUntilVisible(): void {
    const { host, root, runner } = this.services;
    const controller = new AbortController();
    const { signal } = controller;
    const handleChange = (isVisible: boolean) => {
      if (isVisible) controller.abort();
      if (!this.controls) return;
      if (!isVisible) runner.stopClock();
      else if (!this.clock.rate) runner.startClock();
    };
    runner.addEventListener("sessionchange", () => controller.abort(), { signal });
    // A strip at the edge of the window shows none of the well.
    observeVisibility({ host, root, signal }, handleChange, "-100px 0px");
    // A background tab has no layout to observe until it is shown.
    if (root.ownerDocument.hidden) runner.stopClock();
  }

  protected showResult(): void {
    const { audio, navigation, root, runner, screens } = this.services;
    const result = this.endGame();
    runner.stopClock();
    audio.engine?.playGameEnd(result.state.won || result.state.endReason === "quit");
    runAction(root, async () => {
      (await navigation.loadModule(loadResults()))?.showResults(this.services, result, this.options);
    }).then(
      () => runner.session === this && screens.name !== "results" && navigation.showMenu(GAME_OVER_INPUT_DELAY_MS),
    );
  }
}
