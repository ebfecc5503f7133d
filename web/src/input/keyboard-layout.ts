/** The character on each of the player's keys, by `KeyboardEvent.code`. */
export const keyCharacters = new Map<string, string>();

/** Only Chromium can list a layout, so other browsers' layouts are learned from key presses. */
export function recordKeyCharacter({ code, key, shiftKey, altKey }: KeyboardEvent): void {
  if (key?.trim().length === 1 && !shiftKey && !altKey && !code.startsWith("Numpad")) keyCharacters.set(code, key);
}

/** The likely `code` of an event that has none, as from an input method, a remote desktop or a phone. */
export function inferKeyCode({ key = "", location }: KeyboardEvent): string {
  if (/^(Shift|Control|Alt)$/.test(key)) return key + (location === 1 ? "Left" : "Right");
  if (key.length > 1) return key;
  return key === " " ? "Space" : (/\d/.test(key) ? "Digit" : "Key") + key.toUpperCase();
}
