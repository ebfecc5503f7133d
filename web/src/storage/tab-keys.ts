/** The keys with which a reload returns to a room or to Practice. */
import type { Host } from "../ui/host";
import type { PlayerStorage } from "./player-storage";

export function getSeatKey(host: Host): string {
  return `seat:${host.attributes.player ?? ""}`;
}

/** Set while this element is in a room, so that no other element of the site returns to its seat. */
export function getRoomKey(host: Host): string {
  return `room:${host.elementKey}`;
}

/** Set in the tab while Practice is open, and as a preference when the page closes, so that its next visit returns there. */
export function getPracticeKey(host: Host): string {
  return `practice:${host.elementKey}`;
}

export function wasPracticeOpen({ preferences, tab }: PlayerStorage, host: Host): boolean {
  const key = getPracticeKey(host);
  return !!(tab.get(key) || preferences.get(key));
}
