import type { Command } from "../storage/key-bindings";
import { runAction } from "../ui/dom";
import type { Notifications } from "../ui/notifications";
import { adoptStyles } from "../ui/styles";
import type { Screen } from "./screen";
import { DIRECTIONS, listControls, moveFocus } from "./spatial-navigation";
import { TapGuard } from "./tap-guard";

/** Each ignored input extends a screen's input delay by the first, up to the second in all. */
const [INPUT_DELAY_EXTENSION_MS, MAX_INPUT_DELAY_MS] = [350, 3000];
/** A thumb covers part of the screen and presses at longer intervals than keys, so its input delay is longer. */
const TOUCH_DELAY_FACTOR = 2;

/** Shows one screen at a time over the play area, and manages the focus. */
export class ScreenManager {
  readonly tapGuard: TapGuard;
  #screen: Screen | undefined;
  #delayFactor = 1;
  #inputDelayStartTime = 0;
  #inputDelayEndTime = 0;
  #inputDelayTimer = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly playArea: HTMLElement,
    private readonly notifications: Notifications,
  ) {
    this.tapGuard = new TapGuard(root, playArea);
    const filterClick = (event: Event) =>
      event.isTrusted && this.#ignoreInput() && event.type === "click" && event.stopPropagation();
    for (const type of ["click", "pointerdown"]) root.addEventListener(type, filterClick, true);
  }

  /** The name of the screen on show. */
  get name(): string | undefined {
    return this.#screen?.name;
  }

  get canGoBack(): boolean {
    return !!this.#screen?.onBack;
  }

  hasFocus(): boolean {
    return !!this.#activeElement && this.root.ownerDocument.hasFocus();
  }

  /** The focus moves to `screen` only if it was in the game, so that the host's fields keep theirs. */
  show(screen: Screen | undefined): void {
    const [previous, activeElement] = [this.#screen, this.#activeElement];
    this.#screen = screen;
    const isRerender = previous?.name === screen?.name;
    if (!isRerender) {
      this.delayInput(screen?.inputDelayMs ?? 0);
      this.tapGuard.activate();
      if (screen?.announcement) this.notifications.announce(screen.announcement);
    }
    this.#renderInputDelay();
    previous?.onClose?.();
    this.playArea.inert = false;
    adoptStyles(this.root, ...(screen?.styles ?? []));
    if (screen) this.playArea.after(screen.element);
    const key = isRerender && activeElement?.dataset.key;
    const sameControl = key && listControls(this.#container).find(({ dataset }) => dataset.key === key);
    const scrollTop = isRerender ? previous?.element.querySelector(".scroll")?.scrollTop : 0;
    if (scrollTop) screen?.element.querySelector(".scroll")?.scrollTo(0, scrollTop);
    if (sameControl) sameControl.focus({ preventScroll: true });
    else if (activeElement) this.focus();
    previous?.element.remove();
    this.playArea.inert = !!screen;
  }

  /** Ignores input to the screen, or else to the play area's panel, that was meant for the game that has just ended. */
  delayInput(delayMs: number): void {
    this.#inputDelayStartTime = performance.now();
    this.#delayFactor = this.tapGuard.isPlayingByTouch ? TOUCH_DELAY_FACTOR : 1;
    this.#inputDelayEndTime = this.#inputDelayStartTime + delayMs * this.#delayFactor;
    this.#renderInputDelay();
  }

  refresh(): void {
    this.#screen?.refresh?.();
  }

  hide(): void {
    this.show(undefined);
  }

  /** Focuses the screen's main control, or the play area if there is no screen. */
  focus(): void {
    const element = this.#screen?.element;
    const main = element?.querySelector<HTMLElement>(".first") ?? element?.querySelector<HTMLElement>(".primary");
    (element ? (main ?? listControls(element)[0] ?? this.root) : this.playArea).focus({ preventScroll: true });
  }

  /** Returns whether the screen used the key. `command` is what the key is bound to in play. */
  handleKey({ code, key, repeat, target }: KeyboardEvent, command: Command | undefined): boolean {
    const isActivation = code === "Space" || key === "Enter";
    const isTextField = target instanceof HTMLInputElement && target.type === "text";
    if (code === "Tab" || (isTextField && !/^(Escape|ArrowUp|ArrowDown)$/.test(key))) return false;
    if (command !== "restart" && this.#ignoreInput()) return !!command || isActivation;
    // On the menu, Escape belongs to the host, where it can close a dialog around the game.
    if (key === "Escape" && this.name === "menu") return repeat;
    if (key in DIRECTIONS || key === "Escape" || (isActivation && target === this.root)) {
      if (!repeat || key in DIRECTIONS) this.navigate(isActivation ? "Enter" : key);
      return true;
    }
    const action = command && !isActivation ? this.#screen?.commands?.[command] : undefined;
    if (action && !repeat) runAction(this.root, action);
    return !!action || (repeat && isActivation);
  }

  /** Handles an arrow, `Enter` or `Escape`, from a keyboard or a gamepad. */
  navigate(key: string): void {
    if (this.#ignoreInput()) return;
    const [activeElement, direction] = [this.#activeElement, DIRECTIONS[key]];
    if (key === "Escape") this.#screen?.onBack?.();
    else if (!activeElement || activeElement === this.root) this.focus();
    else if (!direction) activeElement.click();
    else if (activeElement instanceof HTMLInputElement && activeElement.type === "range" && direction[0]) {
      activeElement.stepUp(direction[0] * Number(activeElement.dataset.stride ?? 1));
      activeElement.dispatchEvent(new Event("input"));
    } else moveFocus(this.#container, activeElement, direction);
  }

  get #container(): HTMLElement {
    return this.#screen?.element ?? this.playArea;
  }

  get #activeElement(): HTMLElement | null {
    return (this.root.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
  }

  /** Returns true during the input delay, and extends it: a player who still presses Drop has not seen the screen. */
  #ignoreInput(): boolean {
    const now = performance.now();
    if (now >= this.#inputDelayEndTime) return false;
    const extendedTime = Math.max(this.#inputDelayEndTime, now + INPUT_DELAY_EXTENSION_MS * this.#delayFactor);
    this.#inputDelayEndTime = Math.min(extendedTime, this.#inputDelayStartTime + MAX_INPUT_DELAY_MS);
    this.#renderInputDelay();
    return true;
  }

  /** Tells assistive technology that the screen's controls do not work until the input delay has ended. */
  #renderInputDelay(): void {
    const remainingMs = this.#inputDelayEndTime - performance.now();
    clearTimeout(this.#inputDelayTimer);
    this.playArea.ariaDisabled = null;
    this.#container.ariaDisabled = remainingMs > 0 ? "true" : null;
    if (remainingMs > 0) this.#inputDelayTimer = window.setTimeout(() => this.#renderInputDelay(), remainingMs);
  }
}
