/** The labels of keys in the player's keyboard layout. */
import keysCatalog from "../i18n/en/keys";
import type { I18n } from "../i18n/i18n";
import { keyCharacters } from "./keyboard-layout";

export async function loadKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, character] of layout ?? []) if (!keyCharacters.has(code)) keyCharacters.set(code, character);
}

export function getKeyLabel(i18n: I18n, code: string): string {
  const { names, numpad } = i18n.getMessages(keysCatalog);
  if (code.startsWith("Numpad")) return numpad(code.slice("Numpad".length));
  return names[code] ?? keyCharacters.get(code)?.toUpperCase() ?? code.replace(/^(Key|Digit)/, "");
}

/** The labels of one command's keys, with the two Shift keys as one. */
export function getKeyLabels(i18n: I18n, codes: string[]): string[] {
  const { eitherShift } = i18n.getMessages(keysCatalog);
  return [...new Set(codes.map((code) => (code.startsWith("Shift") ? eitherShift : getKeyLabel(i18n, code))))];
}
