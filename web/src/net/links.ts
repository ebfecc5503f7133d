/** Links of the form `#NAME=VALUE`, which open a replay, a Practice position or a room. */
import type { Host } from "../ui/host";

const LINK_NAMES = ["replay", "practice", "room"] as const;
export type LinkName = (typeof LINK_NAMES)[number];

/** Returns the bare `value` if no page is known that would open the link. */
export function createLink(host: Host, name: LinkName, value: string): string {
  const pageUrl = host.attributes.links ? location.href : host.homeUrl;
  return pageUrl ? new URL(`#${name}=${value}`, pageUrl).href : value;
}

/** The first link in the address bar. */
export function readLocationLink(): [name: LinkName, value: string] | undefined {
  return [...new URLSearchParams(location.hash.slice(1))].find(
    (entry): entry is [LinkName, string] => !!entry[1] && LINK_NAMES.includes(entry[0] as LinkName),
  );
}

/** Removes the link `name` from the address bar, so that a reload does not open it again. */
export function clearLocationLink(host: Host, name: LinkName): void {
  if (host.attributes.links && location.hash.startsWith(`#${name}=`)) {
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}
