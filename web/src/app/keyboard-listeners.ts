/** Routes each key to the screen, the session or a player. Keys outside the element stay the host's. */
import { inferKeyCode, recordKeyCharacter } from "../input/keyboard-layout";
import type { ServicesOf } from "../sessions/services";
import { findCommand } from "../storage/key-bindings";
import { getEventTime } from "../ui/clock";

type KeyboardServices = ServicesOf<
  "audio" | "host" | "notifications" | "root" | "runner" | "screens" | "settings" | "signal"
>;

/** The `keyCode` of a key that an input method has processed. */
const IME_KEY_CODE = 229;

const isInTextField = ({ target }: Event) => (target as HTMLInputElement).type === "text";

export function addKeyboardListeners(services: KeyboardServices): void {
  const { audio, host, notifications, root, runner, screens, settings, signal } = services;
  /** By `key`, the `code` that it last had. It tells the left Ctrl or Alt from the right. */
  const modifierCodes = { Control: "", Alt: "" };
  const isBound = (code: string) => !screens.name && runner.inputs.some((input) => input.getKeyCommand(code));

  /** Whether the game is inside a dialog of the host's, which Escape can close. */
  const isInHostDialog = (event: Event) => {
    const path = event.composedPath() as Partial<Element>[];
    return path.slice(path.indexOf(root)).some((node) => node.matches?.("dialog,[role=dialog],[popover]"));
  };

  /** Returns whether the game used the key. */
  const routeKey = (event: KeyboardEvent): boolean => {
    const { code, ctrlKey, altKey, key } = event;
    const target = event.target as HTMLElement;
    // With a modifier that the player has not bound, a key is a shortcut of the browser's.
    const isShortcut = (ctrlKey && !isBound(modifierCodes.Control)) || (altKey && !isBound(modifierCodes.Alt));
    if (event.metaKey || (isShortcut && !(key in modifierCodes))) return false;
    if (key === "Escape" && screens.name === "paused" && isInHostDialog(event)) return event.repeat;
    if (screens.name) {
      const command = isInTextField(event) ? undefined : findCommand(settings.values.keys, code);
      runner.inputs[0].trackControl(code, command, getEventTime(event));
      return screens.handleKey(event, command);
    }
    if (isInTextField(event)) return false;
    if (!ctrlKey && !altKey && runner.session?.handleKey?.(event)) return true;
    if (target.localName === "button" && target.tabIndex >= 0 && /^(Space|Enter)$/.test(code)) return false;
    return runner.inputs.some((input) => input.handleKeyDown(event));
  };

  /** Runs before every other key listener of the game's. */
  const prepareKey = (event: KeyboardEvent) => {
    if (/^(Unidentified)?$/.test(event.code)) Object.defineProperty(event, "code", { value: inferKeyCode(event) });
    const { code, key, type } = event;
    if (key === "Control" || key === "Alt") modifierCodes[key] = code;
    // Safari ends a composition before its last keydown, which then has only the `keyCode`.
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (isInTextField(event) && (isComposing || type !== "keydown")) event.stopPropagation();
    if (type !== "keyup") return;
    // The release of Alt would open the browser's menu.
    if (key === "Alt" && isBound(code)) event.preventDefault();
    for (const input of runner.inputs) input.releaseControl(code, getEventTime(event));
  };
  for (const type of ["keydown", "keypress", "keyup"] as const) root.addEventListener(type, prepareKey, true);

  root.addEventListener("keydown", (event) => {
    audio.unlock();
    recordKeyCharacter(event);
    if (event.key === "Escape") notifications.clearError();
    // macOS sends no key-up for a key that is released while Command is down.
    if (event.key === "Meta") runner.resetInput();
    const isUsed = routeKey(event);
    if (isUsed) event.preventDefault();
    // The shadow root hides our text fields, so the host would take their keys for its shortcuts.
    if (isUsed || (isInTextField(event) && event.key !== "Tab")) event.stopPropagation();
  });

  // The browser keeps the Escape that leaves full screen, which the player meant as Pause.
  const ownerDocument = host.view.document;
  const handleFullScreenChange = () => !ownerDocument.fullscreenElement && screens.hasFocus() && runner.interrupt();
  ownerDocument.addEventListener("fullscreenchange", handleFullScreenChange, { signal });
}
