/** The player's name, which the browser keeps, and the secret key of their seat, which the tab keeps. */
import roomCatalog from "../../i18n/en/room";
import type { KeyValueStore } from "../../storage/key-value-store";
import { isObject } from "../../storage/model";
import type { PlayerStorage } from "../../storage/player-storage";
import { getRoomKey, getSeatKey } from "../../storage/tab-keys";
import type { Host } from "../../ui/host";
import type { ServicesOf } from "../services";

type IdentityServices = ServicesOf<"host" | "storage">;

export interface SeatCredentials {
  code: string;
  key: number[];
  /** The server has given this key a seat, and the player has not left it. */
  isSeated?: boolean;
  /** The last round whose result this tab has reported. A reload must not report it again. */
  reportedRoundId?: string;
}

const KEY_LENGTH = 16;
/** The keys that games on this page hold, so that a second game does not take the first one's seat. */
const keysInUse = new Set<string>();

const pickRandom = (words: string[]) => words[Math.floor(Math.random() * words.length)] ?? "";

/** Generates and saves a name if the player has none. */
export function getPlayerName({ host, i18n, storage }: IdentityServices & ServicesOf<"i18n">): string {
  const chosenName = host.attributes.player ?? storage.preferences.get("name");
  if (chosenName) return chosenName;
  const { generatedName, nameAdjectives, nameNouns } = i18n.getMessages(roomCatalog);
  const name = generatedName(pickRandom(nameAdjectives), pickRandom(nameNouns));
  savePlayerName(storage, name);
  return name;
}

export function savePlayerName(storage: PlayerStorage, name: string): void {
  if (name) storage.preferences.set("name", name);
}

/** Where the tab keeps the seat that it has left, so that returning to that room restores the player's wins. */
const getFormerSeatKey = (host: Host) => `former-${getSeatKey(host)}`;

/** Where the browser keeps the seat of a tab that has closed, so that a new tab can take it. */
const getVacantSeatKey = (host: Host) => `vacant-${getSeatKey(host)}`;

function readSeat(store: KeyValueStore, storageKey: string): SeatCredentials | undefined {
  try {
    const seat: unknown = JSON.parse(store.get(storageKey) ?? "");
    if (!isObject(seat) || typeof seat.code !== "string" || !Array.isArray(seat.key)) return undefined;
    const isUsable = seat.key.length === KEY_LENGTH && !keysInUse.has(`${seat.key}`);
    return isUsable ? { ...seat, code: seat.code, key: seat.key } : undefined;
  } catch {
    return undefined;
  }
}

/** The seat that this tab had before a reload. */
export function readLastSeat({ host, storage }: IdentityServices): SeatCredentials | undefined {
  return readSeat(storage.tab, getSeatKey(host));
}

/** Reuses this tab's key for the room `code`, or that of a tab that has closed, or generates one. */
export function acquireSeat(services: IdentityServices, code: string): SeatCredentials {
  const { host, storage } = services;
  const knownSeats = [
    readLastSeat(services),
    readSeat(storage.tab, getFormerSeatKey(host)),
    readSeat(storage.preferences, getVacantSeatKey(host)),
  ];
  const seat = knownSeats.find((known) => known?.code === code) ?? {
    code,
    key: [...crypto.getRandomValues(new Uint8Array(KEY_LENGTH))],
  };
  setSeatVacant(services, seat, false);
  keysInUse.add(`${seat.key}`);
  saveSeat(services, seat);
  return seat;
}

export function saveSeat({ host, storage }: IdentityServices, seat: SeatCredentials): void {
  storage.tab.set(getSeatKey(host), JSON.stringify(seat));
  storage.tab.set(getRoomKey(host), "open");
}

export function saveFormerSeat({ host, storage }: IdentityServices, seat: SeatCredentials): void {
  storage.tab.set(getFormerSeatKey(host), JSON.stringify({ ...seat, isSeated: false }));
}

/** Offers `seat` to the next tab that enters its room, or withdraws that offer. */
export function setSeatVacant({ host, storage }: IdentityServices, seat: SeatCredentials, isVacant: boolean): void {
  const [storageKey, text] = [getVacantSeatKey(host), JSON.stringify({ ...seat, isSeated: false })];
  if (isVacant) storage.preferences.set(storageKey, text);
  else if (storage.preferences.get(storageKey)?.includes(`[${seat.key}]`)) storage.preferences.remove(storageKey);
}

export function releaseSeat(seat: SeatCredentials): void {
  keysInUse.delete(`${seat.key}`);
}

/** After this, a reload does not return to the room. */
export function forgetSeat(services: IdentityServices, seat: SeatCredentials): void {
  services.storage.tab.set(getSeatKey(services.host), "");
  services.storage.tab.set(getRoomKey(services.host), "");
  saveFormerSeat(services, seat);
}
