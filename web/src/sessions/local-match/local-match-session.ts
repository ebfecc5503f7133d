import { Frame } from "../../board/frame";
import type { SidePanel } from "../../board/layout";
import { OpponentBoards } from "../../board/opponent-boards";
import commonCatalog from "../../i18n/en/common";
import localMatchCatalog from "../../i18n/en/local-match";
import modesCatalog from "../../i18n/en/modes";
import versusCatalog from "../../i18n/en/versus";
import { createStandingsScreen, type StandingRow } from "../../screens/standings";
import type { SavedGame } from "../../storage/model";
import type { SaveSlot } from "../../storage/save-slots";
import { Clock } from "../../ui/clock";
import { button, div } from "../../ui/dom";
import type { Mode } from "../../wasm";
import { LocalMatchHandle } from "../../wasm/bot";
import { type Origin, type RecordedServices, RecordedSession } from "../recorded-session";
import type { ServicesOf } from "../services";
import { COUNTDOWN_MS, type Session } from "../session";
import { SearchWorkerClient, type SearchWorkerSource } from "./search-worker-client";

export type LocalMatchServices = RecordedServices & ServicesOf<"audio" | "root" | "settings" | "storage">;

/** What every round of a series needs. */
export interface MatchContext {
  services: LocalMatchServices;
  workerSource: SearchWorkerSource;
  /** Returns to the setup screen. */
  onLeave(): void;
}

/** One round against the computer. The player has seat 0. */
export class LocalMatchSession extends RecordedSession<LocalMatchServices> implements Session {
  readonly title: string;
  readonly category = "versus";
  readonly clock: Clock;
  readonly sidePanel: SidePanel;
  readonly #mode: Mode;
  readonly #searchClient: SearchWorkerClient;
  readonly #opponentBoards: OpponentBoards;
  readonly #opponentNames: string[];
  readonly #opponentFrame = new Frame();
  /** The seats and their series wins. A rematch needs it after watching the replay has freed `simulation`. */
  #lineup: string;

  private constructor(
    private readonly context: MatchContext,
    readonly simulation: LocalMatchHandle,
    slot: SaveSlot,
    origin: Origin,
  ) {
    super(context.services, slot, origin);
    const { i18n } = this.services;
    const [summary, { botLevels }] = [simulation.summary(), i18n.getMessages(versusCatalog)];
    const { numberedBot, you } = i18n.getMessages(localMatchCatalog);
    this.#mode = summary.mode;
    this.#lineup = simulation.lineup();
    this.title = i18n.getMessages(modesCatalog).title(summary);
    this.clock = new Clock(simulation.state().time || -COUNTDOWN_MS);
    const opponents = simulation.standings().slice(1);
    this.#opponentNames = opponents.map(({ level }, index) => {
      const name = level ? botLevels[level].name : you;
      return opponents.length > 1 ? numberedBot(name, index + 1) : name;
    });
    this.#searchClient = new SearchWorkerClient(context.workerSource);
    this.#opponentBoards = new OpponentBoards(this.services, this.#opponentNames);
    this.sidePanel = this.#opponentBoards.sidePanel;
  }

  /** `lineup` lists the seats and their wins, such as `human:0 storm:0`. */
  static start(context: MatchContext, mode: Mode, lineup: string): void {
    const { host, runner, settings, storage } = context.services;
    const match = new LocalMatchHandle({ mode, assist: settings.values.assist, handling: settings.handling }, lineup);
    runner.setSession(new LocalMatchSession(context, match, storage.saves.createSlot(), "player"));
    host.emit("start", { mode });
    runner.startClock();
  }

  /** Shows `saved`, paused. A save that will not load is set aside, and its error is thrown. */
  static restore(context: MatchContext, saved: SavedGame, slot: SaveSlot): void {
    const match = slot.load(() => LocalMatchHandle.restore(saved.replay, saved.data ?? ""));
    const session = new LocalMatchSession(context, match, slot, "storage");
    context.services.runner.setSession(session);
    match.setHandling(context.services.settings.handling);
    session.pause();
  }

  get hasProgress(): boolean {
    return !this.hasEnded && this.wasPlayed;
  }

  override handleFrame(frame: Frame): void {
    for (const index of this.#opponentNames.keys()) {
      this.#drawOpponent(index);
      this.#startSearch(index + 1);
    }
    super.handleFrame(frame);
  }

  restart(): void {
    this.origin = "player";
    LocalMatchSession.start(this.context, this.#mode, this.#lineup);
  }

  quit(): void {
    this.origin = "player";
    this.context.onLeave();
  }

  override close(): void {
    this.#searchClient.close();
    this.#opponentBoards.close();
    super.close();
  }

  /** The opponents play with or without the player's input, so a round counts from the end of its countdown. */
  protected override get wasPlayed(): boolean {
    return this.simulation.state().time > 0;
  }

  protected describeSave() {
    return { kind: "computer", data: this.#lineup };
  }

  protected describeRanking() {
    return { place: this.simulation.standings()[0]?.placement ?? 0 };
  }

  protected showResult(): void {
    const { audio, i18n, runner } = this.services;
    const messages = i18n.getMessages(versusCatalog);
    const rows = this.simulation.standings().map(({ placement, ...totals }, seat): StandingRow => {
      const name = this.#opponentNames[seat - 1] ?? i18n.getMessages(localMatchCatalog).you;
      return { ...totals, place: placement ?? 0, name, isSelf: seat === 0 };
    });
    const [isDraw, { place }] = [this.simulation.isDraw(), this.describeRanking()];
    this.#lineup = this.simulation.lineup();
    this.#searchClient.close();
    const { state, replay } = this.endGame();
    // A `windfall-over` listener may have started another game.
    if (runner.session !== this) return;
    runner.stopClock();
    audio.engine?.playGameEnd(state.won);
    const title = state.won ? messages.won : isDraw ? messages.draw : messages.ownPlace(messages.place(place));
    this.#showStandings(title, rows, replay);
  }

  #drawOpponent(index: number): void {
    this.simulation.paintSeat(index + 1, this.#opponentFrame.data);
    this.#opponentBoards.draw(index, this.#opponentFrame);
    const placement = this.#opponentFrame.isOver && this.simulation.standings()[index + 1]?.placement;
    if (!placement) return;
    this.#opponentBoards.setStatus(
      index,
      this.services.i18n.getMessages(versusCatalog).place(placement),
      placement > 1,
    );
  }

  #startSearch(seat: number): void {
    const request = !this.hasEnded && this.simulation.takeSearchRequest(seat);
    if (!request) return;
    this.#searchClient.startSearch(request, (result) => {
      this.simulation.acceptSearchResult(seat, result);
      this.services.runner.refreshUnlessFrozen();
    });
  }

  #showStandings(title: string, rows: StandingRow[], replay: string): void {
    const { i18n, navigation, screens } = this.services;
    const common = i18n.getMessages(commonCatalog);
    const [onRematch, onBack] = [() => this.restart(), this.context.onLeave];
    screens.show(
      createStandingsScreen(
        i18n,
        { title, rows, onBack, onRematch },
        button(i18n.getMessages(versusCatalog).rematch, onRematch, { class: "primary" }),
        div(
          "row",
          button(common.replay, () => navigation.watchReplay(replay, () => this.#showStandings(title, rows, replay))),
          button(i18n.getMessages(localMatchCatalog).change, onBack),
          button(common.menu, () => navigation.showMenu()),
        ),
      ),
    );
  }
}
