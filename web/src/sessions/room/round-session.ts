import { Frame } from "../../board/frame";
import type { SidePanel } from "../../board/layout";
import { OpponentBoards } from "../../board/opponent-boards";
import modesCatalog from "../../i18n/en/modes";
import roomCatalog from "../../i18n/en/room";
import versusCatalog from "../../i18n/en/versus";
import { GAME_OVER_INPUT_DELAY_MS } from "../../screens/screen";
import { Clock } from "../../ui/clock";
import { button, div } from "../../ui/dom";
import type { GameEvent, State } from "../../wasm";
import type { ServicesOf } from "../services";
import type { Controls, Session, Simulation } from "../session";
import type { Room } from "./room";
import { createLobbyButton } from "./room-buttons";

/** The least time between two draws of the spectated board, and of the opponents' small boards. */
const [SPECTATOR_DRAW_INTERVAL_MS, OPPONENT_DRAW_INTERVAL_MS] = [16, 50];

/** One round in a room: the player's own board, or the board that they are spectating. */
export class RoundSession implements Session {
  readonly players = [this] as const;
  readonly category = "versus";
  readonly clock = new Clock();
  readonly countdownStepMs = 1000;
  readonly isPaused = false;
  readonly sidePanel?: SidePanel;
  readonly simulation: Simulation;
  readonly controls: Controls | undefined;
  readonly #opponentBoards: OpponentBoards;
  /** The players that `#opponentBoards` shows, in order. */
  readonly #opponentIds: number[];
  readonly #scratchFrame = new Frame();
  readonly #caption = div("caption");
  readonly #spectatorButtons = div("row");
  #spectatorAction: "rematch" | "next" | "none" | undefined;
  /** The player whose board is in the well. */
  #shownId: number;
  /** The page time of game time 0. */
  #startTime = 0;
  #drawTimer = 0;

  constructor(
    private readonly services: ServicesOf<
      "host" | "i18n" | "notifications" | "root" | "runner" | "screens" | "settings"
    >,
    private readonly room: Room,
    readonly id: string,
    readonly isSpectating: boolean,
  ) {
    const { client, roster } = room;
    this.#shownId = client.id();
    const opponents = roster.standings.filter((standing) => standing.id !== client.id());
    const names = opponents.map((opponent) => opponent.name);
    this.#opponentIds = opponents.map((opponent) => opponent.id);
    this.#opponentBoards = new OpponentBoards(services, names);
    if (opponents.length) this.sidePanel = isSpectating ? this.#createSpectatorPanel() : this.#opponentBoards.sidePanel;

    // The runner passes game time, which stays at 0 through the countdown. The client takes page time.
    const toPageTime = (time: number) => Math.min(this.#startTime + time, performance.now());
    this.simulation = {
      advance: (time) => room.withClient(() => client.advance(toPageTime(time))),
      paint: (frame) => client.paint(this.#shownId, true, frame),
      events: () => client.events(this.#shownId) as GameEvent[],
      state: () => client.state(room.ownStanding ? client.id() : this.#shownId) as State,
    };
    if (!isSpectating) {
      this.controls = {
        press: (name, time) => room.withClient(() => client.press(name, toPageTime(time))),
        pressHeld: (name, heldMs, time) => room.withClient(() => client.pressHeld(name, heldMs, toPageTime(time))),
        release: (name, time) => room.withClient(() => client.release(name, toPageTime(time))),
        tap: (name, time) => room.withClient(() => client.tap(name, toPageTime(time))),
        steer: (column, time) => room.withClient(() => client.steer(column, toPageTime(time))),
      };
    }
    this.#synchronizeClock();
    this.renderStandings();
    this.#drawOpponents(true);
  }

  get title(): string {
    return this.services.i18n.getMessages(modesCatalog).versusModes[this.room.roster.played];
  }

  /** Draws the player's own board now. The others are drawn on a timer, however many updates arrive before it. */
  handleClientUpdate(): void {
    const [{ runner }, { client }] = [this.services, this.room];
    const hasClockChanged = this.#synchronizeClock();
    const [rowCount, senderId = 0] = client.takeGarbage() ?? [];
    if (rowCount && !this.isSpectating) this.#showGarbage(rowCount, this.room.getPlayerName(senderId));
    if (hasClockChanged || client.takeRedraw(client.id())) runner.refresh();
    this.#drawTimer ||= window.setTimeout(
      () => {
        this.#drawTimer = 0;
        this.#drawOpponents(false);
        if (this.isSpectating) runner.refresh();
      },
      this.isSpectating ? SPECTATOR_DRAW_INTERVAL_MS : OPPONENT_DRAW_INTERVAL_MS,
    );
  }

  /** Clears the own board's change flag, because it has just been drawn. */
  handleFrame(): void {
    this.room.client.takeRedraw(this.room.client.id());
  }

  handleKey({ code }: KeyboardEvent): boolean {
    const direction = this.isSpectating && { ArrowLeft: -1, ArrowRight: 1 }[code];
    if (direction) this.#spectateNext(direction);
    return !!direction;
  }

  /** Shows each opponent's place, or that they are away. */
  renderStandings(): void {
    const [{ i18n }, { members, standings }] = [this.services, this.room.roster];
    for (const [index, id] of this.#opponentIds.entries()) {
      const place = standings.find((standing) => standing.id === id)?.place;
      const isAway = members.some((member) => member.id === id && member.away);
      const awayText = isAway ? i18n.getMessages(roomCatalog).tags.away : "";
      this.#opponentBoards.setStatus(index, place ? i18n.getMessages(versusCatalog).place(place) : awayText, !!place);
    }
    if (!this.isSpectating) return;
    if (!this.#livingIds.includes(this.#shownId)) this.#spectateNext(1);
    this.#renderSpectatorButtons();
  }

  /** An online round cannot be paused, so this only opens its menu. */
  pause(): void {
    this.services.runner.releaseButtons();
    this.room.showScreen("round");
  }

  resume(): void {
    if (this.room.roster.playing) this.room.showScreen(undefined);
  }

  interrupt(): void {}

  close(): void {
    clearTimeout(this.#drawTimer);
    this.#opponentBoards.close();
  }

  get #livingIds(): number[] {
    return this.room.roster.standings.filter(({ place }) => !place).map(({ id }) => id);
  }

  /** Returns whether it stopped, started or corrected the clock. */
  #synchronizeClock(): boolean {
    const { rate } = this.clock;
    const startTime = this.room.client.getStartTime() ?? this.#startTime;
    if (!this.room.roster.playing) this.clock.stop();
    else if (startTime !== this.#startTime || !rate) this.clock.start(1, performance.now() - startTime);
    const hasChanged = startTime !== this.#startTime || rate !== this.clock.rate;
    this.#startTime = startTime;
    return hasChanged;
  }

  #drawOpponents(includesUnchanged: boolean): void {
    const { client } = this.room;
    for (const [index, id] of this.#opponentIds.entries()) {
      if (!client.takeRedraw(id) && !includesUnchanged) continue;
      client.paint(id, false, this.#scratchFrame.data);
      this.#opponentBoards.draw(index, this.#scratchFrame);
    }
  }

  #showGarbage(rowCount: number, senderName: string): void {
    const { i18n, notifications, runner } = this.services;
    const messages = i18n.getMessages(roomCatalog);
    runner.view.showCallouts([
      [messages.garbageCallout(rowCount), "spin"],
      [senderName, "small"],
    ]);
    notifications.announce(messages.garbageAnnouncement(rowCount, senderName));
  }

  #spectateNext(direction: number): void {
    const livingIds = this.#livingIds;
    const nextId = livingIds.at((livingIds.indexOf(this.#shownId) + direction) % livingIds.length);
    if (nextId) this.#spectate(nextId);
  }

  #spectate(playerId: number): void {
    const { i18n, runner } = this.services;
    const [messages, versus] = [i18n.getMessages(roomCatalog), i18n.getMessages(versusCatalog)];
    this.#shownId = playerId;
    // Discards the cues and events from before this board was shown.
    this.simulation.paint(this.#scratchFrame.data);
    this.simulation.events();
    const place = this.room.ownStanding?.place;
    this.#caption.replaceChildren(
      div("who", messages.spectating(this.room.getPlayerName(playerId))),
      div("why", place ? versus.ownPlace(versus.place(place)) : messages.joinsNextRound),
    );
    for (const [index, board] of [...this.#opponentBoards.sidePanel.element.children].entries()) {
      board.classList.toggle("watched", this.#opponentIds[index] === playerId);
    }
    if (runner.session === this) runner.refresh();
  }

  /** Bots can play for a long time, so the host can start the next round once only they are left. */
  #renderSpectatorButtons(): void {
    const [{ i18n, screens }, { room }] = [this.services, this];
    const isBot = (id: number) => room.roster.members.some((member) => member.id === id && member.bot);
    const canRematch = room.isHost && this.#livingIds.every(isBot);
    const action = canRematch ? "rematch" : this.#opponentIds.length > 1 ? "next" : "none";
    if (action === this.#spectatorAction) return;
    this.#spectatorAction = action;
    if (this.#spectatorButtons.matches(":focus-within")) screens.focus();
    // Rematch appears where the touch buttons or Next just were.
    if (canRematch && !screens.name) screens.delayInput(GAME_OVER_INPUT_DELAY_MS);
    const { nextPlayer, nextPlayerLabel } = i18n.getMessages(roomCatalog);
    const actionButton = {
      rematch: button(i18n.getMessages(versusCatalog).rematch, () => room.startRound()),
      next: button(nextPlayer, () => this.#spectateNext(1), { "aria-label": nextPlayerLabel }),
      none: "",
    }[action];
    this.#spectatorButtons.replaceChildren(actionButton, createLobbyButton(i18n, room));
  }

  #createSpectatorPanel(): SidePanel {
    const { element: boards, stripHeight, columnWidth } = this.#opponentBoards.sidePanel;
    for (const [index, id] of this.#opponentIds.entries()) {
      boards.children[index]?.addEventListener("click", () => this.#spectate(id));
    }
    const element = div("watcher", div("boards", boards), div("remote", this.#caption, this.#spectatorButtons));
    return { element, stripHeight: stripHeight + 54, columnWidth: [Math.max(180, columnWidth[0]), columnWidth[1]] };
  }
}
