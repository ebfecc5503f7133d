/** Downloads, file pickers and the clipboard. */
import filesCatalog from "../i18n/en/files";
import type { I18n } from "../i18n/i18n";
import { button, h, runAction } from "./dom";
import type { Notifications } from "./notifications";

const DEFAULT_MAX_BYTES = 8_000_000;

export function downloadFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A button that opens the file picker and passes the file's text to `onText`. */
export function createFileButton(
  i18n: I18n,
  label: string,
  onText: (text: string) => unknown,
  maxBytes = DEFAULT_MAX_BYTES,
): HTMLElement {
  const readFile = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const text = file.size > maxBytes ? undefined : await file.text();
    input.value = "";
    if (text === undefined) throw new Error(i18n.getMessages(filesCatalog).fileTooLarge(file.name, maxBytes));
    await onText(text);
  };
  const input = h("input", { type: "file", onchange: (): unknown => runAction(element, readFile) });
  const element = button(label, () => input.click());
  return element;
}

/** Copies the value of `field`. If the clipboard is refused, the field stays selected for the player to copy. */
export async function copyField(
  { i18n, notifications }: { i18n: I18n; notifications: Notifications },
  field: HTMLInputElement,
): Promise<void> {
  const messages = i18n.getMessages(filesCatalog);
  field.select();
  try {
    // Only the window that has the focus may write.
    await (field.ownerDocument.defaultView ?? window).navigator.clipboard.writeText(field.value);
    notifications.showToast(messages.copied);
  } catch {
    notifications.showToast(messages.selected);
  }
}
