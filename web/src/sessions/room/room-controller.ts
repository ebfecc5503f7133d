import roomCatalog from "../../i18n/en/room";
import { clearLocationLink, createLink } from "../../net/links";
import { getInvitationUrl, getSocketUrl, resolveServerUrl } from "../../net/room-address";
import { type ConnectionFailure, RoomConnection } from "../../net/room-connection";
import { runAction } from "../../ui/dom";
import { RoomClient, type Roster, type Standing } from "../../wasm/rooms";
import type { ActiveRoom } from "../services";
import { ConnectionWarning } from "./connection-warning";
import { createConnectingScreen, createFailureScreen } from "./entry-screens";
import {
  acquireSeat,
  forgetSeat,
  getPlayerName,
  releaseSeat,
  type SeatCredentials,
  saveFormerSeat,
  saveSeat,
  setSeatVacant,
} from "./identity";
import { createLobbyScreen } from "./lobby-screen";
import { getMemberScreenName } from "./member-screens";
import { describeReason } from "./reasons";
import { reportRound } from "./report-round";
import type { Room, RoomScreenName, RoomServices } from "./room";
import { localizeRoster, parsePlayerName } from "./room-text";
import { createRoomStandingsScreen, createRoundMenuScreen } from "./round-screens";
import { RoundSession } from "./round-session";

const SCREENS = { lobby: createLobbyScreen, round: createRoundMenuScreen, standings: createRoomStandingsScreen };

/** The player's membership of a room. It chooses the session and the screen from the roster. */
export class RoomController implements Room, ActiveRoom {
  readonly client: RoomClient;
  readonly invitationUrl: string;
  roster: Roster;
  readonly #messages: ReturnType<typeof roomCatalog>;
  readonly #seat: SeatCredentials;
  readonly #connection: RoomConnection;
  readonly #warning: ConnectionWarning;
  readonly #abortController = new AbortController();
  #round: RoundSession | undefined;
  #rosterRevision = 0;
  #isStartPending = false;
  #isChangingSession = false;

  /**
   * A `code` that the player typed comes with `onRetype`, and creates no room, since it may be mistyped.
   * An invalid name or server throws, and leaves the current session as it is.
   */
  constructor(
    private readonly services: RoomServices,
    readonly code: string,
    private readonly onRetype?: () => void,
  ) {
    const { host, i18n, navigation, runner, screens, settings } = services;
    const messages = i18n.getMessages(roomCatalog);
    const [serverUrl, name] = [resolveServerUrl(host), parsePlayerName(i18n, getPlayerName(services))];
    if (!serverUrl) throw new Error(messages.invalidServer(`${host.attributes.server}`));
    runner.session?.suspend?.();
    runner.setSession(undefined);
    navigation.room = this;
    this.#messages = messages;
    this.#seat = acquireSeat(services, code);
    this.client = new RoomClient(new Uint8Array(this.#seat.key), name, !onRetype);
    if (this.#seat.isSeated) this.client.expectSeat();
    this.roster = this.client.roster();
    this.invitationUrl = getInvitationUrl(host, serverUrl, code);
    this.#warning = new ConnectionWarning(services);
    this.#connection = new RoomConnection(services.host.view, getSocketUrl(serverUrl, code), this.client, {
      onUpdate: () => this.#handleClientUpdate(),
      onStatusChange: (status) => this.#warning.update(status),
      onFailure: (failure) => this.#handleFailure(failure),
    });
    const { signal } = this.#abortController;
    // A change of session that the room did not make means that the player has left it.
    runner.addEventListener("sessionchange", () => this.#isChangingSession || this.#leave(), { signal });
    settings.addEventListener("change", () => this.#applyHandling(), { signal });
    for (const type of ["pagehide", "pageshow"]) {
      addEventListener(type, () => setSeatVacant(services, this.#seat, type === "pagehide"), { signal });
    }
    this.#applyHandling();
    if (host.attributes.links) history.replaceState(history.state, "", createLink(host, "room", code));
    screens.show(createConnectingScreen(i18n, code, () => navigation.showMenu()));
    this.#connection.open();
  }

  get playerNames(): string[] {
    return this.roster.members.map(({ name }) => name);
  }

  get isHost(): boolean {
    return this.roster.host === this.client.id();
  }

  get ownStanding(): Standing | undefined {
    return this.roster.standings.find(({ id }) => id === this.client.id());
  }

  get winner(): Standing | undefined {
    return this.roster.standings.find(({ id }) => id === this.roster.winner);
  }

  getPlayerName(playerId: number): string {
    return [...this.roster.members, ...this.roster.standings].find(({ id }) => id === playerId)?.name ?? "";
  }

  withClient(callback: (client: RoomClient) => void): void {
    callback(this.client);
    this.#connection.flush();
  }

  /** Before the first roster has arrived, the request waits for it. */
  startRound(): void {
    this.#isStartPending = !this.#rosterRevision;
    if (this.#rosterRevision) this.withClient((client) => client.start());
  }

  showScreen(name: RoomScreenName | undefined): void {
    this.services.screens.show(name && SCREENS[name](this.services, this));
  }

  disconnect(): void {
    this.services.navigation.room = undefined;
    this.#abortController.abort();
    this.#connection.close();
    this.#warning.close();
    releaseSeat(this.#seat);
    this.services.notifications.clear();
  }

  #leave(): void {
    this.withClient((client) => client.leave());
    this.client.quitRound();
    this.disconnect();
    // The session is in mid-change, and a listener of `windfall-over` may start another.
    queueMicrotask(() => this.#reportFinishedRounds());
    this.#forgetRoom();
  }

  /** After this, a reload does not return to the room. */
  #forgetRoom(): void {
    forgetSeat(this.services, this.#seat);
    clearLocationLink(this.services.host, "room");
  }

  #applyHandling(): void {
    this.withClient((client) => client.setHandling(this.services.settings.handling));
  }

  #handleFailure(failure: ConnectionFailure): void {
    const { host, i18n, navigation, runner, screens } = this.services;
    const reasonCode = failure.kind === "closed" ? failure.reason.code : undefined;
    this.client.quitRound();
    // The tab that took over the seat plays the round to its end, and stores it.
    this.#reportFinishedRounds(reasonCode !== "replaced");
    if (this.#abortController.signal.aborted) return;
    this.disconnect();
    runner.setSession(undefined);
    const onRetype = this.client.id() ? undefined : this.onRetype;
    if (onRetype) this.#forgetRoom();
    const onRetry = onRetype ?? (() => new RoomController(this.services, this.code));
    const onBack = () => {
      this.#forgetRoom();
      navigation.showMenu();
    };
    const message =
      failure.kind === "closed"
        ? describeReason(i18n, failure.reason)
        : this.#messages.failures[failure.kind](failure.detail);
    screens.show(
      createFailureScreen(i18n, { message, needsReload: reasonCode === "versionMismatch", onRetry, onBack }),
    );
    host.emit("error", { message });
  }

  #handleClientUpdate(): void {
    const { i18n, notifications, root } = this.services;
    const rejection = this.client.takeRejection();
    if (rejection) runAction(root, () => Promise.reject(new Error(describeReason(i18n, rejection))));
    // A restarted round's `windfall-over` precedes the next `windfall-start`. Its listeners can close the room.
    this.#reportFinishedRounds();
    if (this.#abortController.signal.aborted) return;
    if (this.#rosterRevision !== this.client.getRosterRevision()) this.#handleRoster();
    this.#round?.handleClientUpdate();
    const notice = this.client.takeNotice();
    if (notice) notifications.showWarning(this.#messages.notices[notice]);
  }

  #handleRoster(): void {
    const previous = this.roster;
    this.roster = localizeRoster(this.services.i18n, this.client.roster());
    this.#rosterRevision = this.client.getRosterRevision();
    const { screens } = this.services;
    const screenName = screens.name;
    if (!previous.members.length) saveSeat(this.services, Object.assign(this.#seat, { isSeated: true }));
    if (this.#isStartPending) this.startRound();
    this.#updateSession(previous);
    this.#round?.renderStandings();
    this.#announceChanges(previous);
    const hasLeft = (id: number) => !this.roster.members.some((member) => member.id === id);
    if (previous.members.some(({ id }) => hasLeft(id) && screens.name === getMemberScreenName(id))) {
      this.showScreen("lobby");
    }
    if (screenName && screenName === screens.name && screenName in SCREENS)
      this.showScreen(screenName as RoomScreenName);
  }

  #updateSession(previous: Roster): void {
    const { host, notifications, runner } = this.services;
    const { roster, ownStanding } = this;
    const roundId = this.client.getRoundId();
    const isNewRound = roundId !== this.#round?.id;
    // The last player to be eliminated stays on their own board for the moment until the result.
    const isSpectating = !ownStanding || (ownStanding.place > 0 && (isNewRound || ownStanding.place > 2));
    // A member who reconnects during the countdown is added to the round.
    const hasChangedRoles =
      roster.standings.length !== previous.standings.length || (isSpectating && !this.#round?.isSpectating);

    if (roster.playing && roundId !== undefined && (isNewRound || hasChangedRoles)) {
      this.#setRound(new RoundSession(this.services, this, roundId, isSpectating));
      if (isNewRound) this.showScreen(undefined);
      if (isNewRound && !isSpectating) {
        notifications.clear();
        host.emit("start", { mode: roster.played });
      }
    } else if (!roster.playing && (isNewRound || !previous.members.length)) {
      const needsScreen = this.#round || !previous.members.length;
      this.#setRound(undefined);
      if (needsScreen) this.showScreen(ownStanding ? "standings" : "lobby");
    } else if (!roster.playing && previous.playing) {
      runner.releaseButtons();
      notifications.clear();
      // The standings would discard a name that is being typed.
      if (this.services.screens.name !== getMemberScreenName(this.client.id())) this.showScreen("standings");
    }
  }

  #setRound(round: RoundSession | undefined): void {
    if (round === this.#round) return;
    this.#round = round;
    this.#isChangingSession = true;
    this.services.runner.setSession(round);
    this.#isChangingSession = false;
    this.services.runner.refresh();
  }

  /** Stores and emits each round that has ended for this player. */
  #reportFinishedRounds(shouldStore = true): void {
    for (let round = this.client.takeFinishedRound(); round; round = this.client.takeFinishedRound()) {
      if (round.roundId === this.#seat.reportedRoundId) continue;
      this.#seat.reportedRoundId = round.roundId;
      if (this.#abortController.signal.aborted) saveFormerSeat(this.services, this.#seat);
      else saveSeat(this.services, this.#seat);
      reportRound(this.services, round, shouldStore);
    }
  }

  #announceChanges(previous: Roster): void {
    if (!previous.members.length) return;
    const { notifications } = this.services;
    const newMember = this.roster.members.find(({ id }) => !previous.members.some((member) => member.id === id));
    if (newMember) notifications.announce(this.#messages.playerJoined(newMember.name));
    if (this.isHost && previous.host !== this.roster.host) notifications.showToast(this.#messages.becameHost);
  }
}
