/** The list in which the player binds the controls of one device: the keyboard or a gamepad. */
import commonCatalog from "../i18n/en/common";
import settingsCatalog from "../i18n/en/settings";
import type { I18n } from "../i18n/i18n";
import { COMMANDS, type Command, findCommand, type KeyBindings } from "../storage/key-bindings";
import { button, div, h } from "../ui/dom";
import type { Notifications } from "../ui/notifications";

export interface BindingDevice {
  bindings: KeyBindings;
  labels: { prompt: string; reset: string; add(command: string): string };
  /** The type of the event that a press dispatches on the focused element. */
  eventType: string;
  /** How long to wait for a press, for a device that has no Escape. */
  timeoutMs?: number;
  /** The control that `event` presses, if it can be bound. */
  readControl(event: Event): string | undefined;
  getLabel(control: string): string;
  save(bindings: KeyBindings): void;
  reset(): void;
}

export function createBindingList(
  { i18n, notifications }: { i18n: I18n; notifications: Notifications },
  device: BindingDevice,
  onChange: () => void,
): HTMLElement[] {
  const [messages, { commands }] = [i18n.getMessages(settingsCatalog), i18n.getMessages(commonCatalog)];
  const { bindings, labels } = device;

  /** Takes `control` from every command, and gives it to `command` if there is one. */
  const assignControl = (control: string, command?: Command) => {
    const entries = COMMANDS.map((other) => [
      other,
      [...bindings[other].filter((bound) => bound !== control), ...(other === command ? [control] : [])],
    ]);
    device.save({ ...bindings, ...Object.fromEntries(entries) });
    onChange();
  };

  const bindControl = (control: string, command: Command) => {
    const previous = findCommand(bindings, control);
    if (!previous || previous === command) notifications.clear();
    else notifications.showToast(messages.keyReassigned(device.getLabel(control), commands[previous]));
    assignControl(control, command);
  };

  const createAddButton = (command: Command) => {
    let [isListening, timer] = [false, 0];
    const setListening = (value: boolean) => {
      isListening = value;
      element.textContent = value ? labels.prompt : "+";
      clearTimeout(timer);
      if (value && device.timeoutMs) timer = window.setTimeout(() => setListening(false), device.timeoutMs);
    };
    const handlePress = (event: Event) => {
      const { code, repeat } = event as Partial<KeyboardEvent>;
      if (!isListening || code === "Tab") return;
      event.preventDefault();
      event.stopPropagation();
      if (repeat) return;
      const isCancel = code === "Escape" && (command !== "pause" || event.type !== device.eventType);
      const control = !isCancel && event.type === device.eventType && device.readControl(event);
      if (isCancel || control) setListening(false);
      if (control) bindControl(control, command);
    };
    const startListening = () => {
      element.focus();
      setListening(true);
    };
    const element = button("+", startListening, {
      "aria-label": labels.add(commands[command]),
      "data-key": command,
      onkeydown: handlePress,
      [`on${device.eventType}`]: handlePress,
      onblur: () => setListening(false),
    });
    return element;
  };

  const createRow = (command: Command) => {
    const addButton = createAddButton(command);
    const removeButtons = bindings[command].map((control) => {
      const label = device.getLabel(control);
      const removeControl = () => {
        // If the focus moved to the next control's button, a second Enter would remove that control too.
        addButton.focus();
        assignControl(control);
      };
      return button(`${label} ×`, removeControl, { "aria-label": messages.removeKey(label, commands[command]) });
    });
    return div("binding", h("span", {}, commands[command]), div("", ...removeButtons, addButton));
  };

  const resetBindings = () => {
    device.reset();
    onChange();
  };
  return [...COMMANDS.map(createRow), button(labels.reset, resetBindings, { "data-key": "reset" })];
}
