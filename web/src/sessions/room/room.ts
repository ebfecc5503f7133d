import type { RoomClient, Roster, Standing } from "../../wasm/rooms";
import type { ServicesOf } from "../services";

export type RoomServices = ServicesOf<
  | "audio"
  | "devices"
  | "host"
  | "i18n"
  | "navigation"
  | "notifications"
  | "root"
  | "runner"
  | "screens"
  | "settings"
  | "signal"
  | "storage"
>;

/** The screens that are rendered again whenever the roster changes. */
export type RoomScreenName = "lobby" | "round" | "standings";

/** What a room's screens and its round can read and do. */
export interface Room {
  readonly code: string;
  readonly invitationUrl: string;
  readonly client: RoomClient;
  readonly roster: Roster;
  readonly isHost: boolean;
  /** This player's standing, if they are in the current or last round. */
  readonly ownStanding: Standing | undefined;
  readonly winner: Standing | undefined;
  getPlayerName(playerId: number): string;
  /** Calls `callback` with the client, then sends the messages that it queued. */
  withClient(callback: (client: RoomClient) => void): void;
  startRound(): void;
  /** `undefined` hides the screen, and shows the round. */
  showScreen(name: RoomScreenName | undefined): void;
}
