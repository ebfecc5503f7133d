/** Room codes, and the URLs of a room's server, socket and invitation. */
import type { Host } from "../ui/host";
import { createLink } from "./links";

/** Has no vowels, so that a code spells no word, and no characters that look alike. */
export const CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ234679";

export function generateRoomCode(): string {
  const values = crypto.getRandomValues(new Uint32Array(6));
  return Array.from(values, (value) => CODE_ALPHABET[value % CODE_ALPHABET.length]).join("");
}

/** The directory that the server serves the game from, or `undefined` if the `server` attribute is no URL. */
export function resolveServerUrl({ attributes: { server }, homeUrl }: Host): URL | undefined {
  if (!server) return new URL(".", homeUrl ?? location.href);
  const scheme = location.protocol === "https:" ? "https://" : "http://";
  const url = /^(\w+:\/\/|\.?\/)/.test(server) ? server.replace(/^ws/i, "http") : scheme + server;
  try {
    return new URL(url.replace(/[?#].*/, "").replace(/\/?(index\.html)?$/, "/"), location.href);
  } catch {
    return undefined;
  }
}

export function getSocketUrl(serverUrl: URL, code: string): string {
  return new URL(`rooms/${code}`, serverUrl).href.replace(/^http/, "ws");
}

export function getInvitationUrl(host: Host, serverUrl: URL, code: string): string {
  return host.attributes.links ? createLink(host, "room", code) : new URL(`#room=${code}`, serverUrl).href;
}
