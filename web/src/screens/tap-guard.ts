/** Keeps the second tap of a double tap from reaching whatever the first one put under it. */
import { getEventTime } from "../ui/clock";
import { h } from "../ui/dom";

/** The default double-click interval of Windows and macOS. */
const GUARD_DURATION_MS = 500;
/** A change that comes later than this after a press is not guarded. It allows for a screen that loads on demand. */
const MAX_PRESS_AGE_MS = 1500;

const preventDefault = (event: Event) => event.preventDefault();

function getButtonName(element: Element | null): string | undefined {
  const button = element?.closest("button");
  return button?.ariaLabel ?? button?.textContent;
}

/** Covers the point of the last press with a transparent element. Keys, and presses anywhere else, are not delayed. */
export class TapGuard {
  /** The last press was a touch on the play area. */
  isPlayingByTouch = false;
  /** The last `pointerdown` or `pointerup`. */
  #lastEvent: PointerEvent | undefined;

  constructor(
    private readonly root: HTMLElement,
    playArea: HTMLElement,
  ) {
    const recordEvent = (event: PointerEvent) => {
      this.#lastEvent = event;
      // Repeated taps stay guarded until they stop.
      if ((event.target as Element).matches(".tap-guard")) this.activate();
      this.isPlayingByTouch = event.pointerType === "touch" && playArea.contains(event.target as Node);
    };
    for (const type of ["pointerdown", "pointerup"] as const) root.addEventListener(type, recordEvent, true);
    // Within one screen, a button may be replaced by another, such as the next item of a list.
    root.addEventListener("click", ({ detail, target, x, y }) => {
      // A click by key or gamepad has no `detail`, and no point.
      if (!detail || root.contains(target as Node)) return;
      const replacement = (root.getRootNode() as ShadowRoot).elementFromPoint?.(x, y);
      if (getButtonName(replacement) !== getButtonName(target as Element)) this.activate();
    });
  }

  /** Call it when the controls under the pointer change. `extent` is the class that sizes the guard in `screens.css`. */
  activate(extent = this.#lastEvent?.pointerType): void {
    const event = this.#lastEvent;
    if (!event || performance.now() - getEventTime(event) > MAX_PRESS_AGE_MS) return;
    // Cancelling `mousedown` keeps the focus. Cancelling `touchend` stops the click of a touch that outlasts the guard.
    const element = h("div", { class: `tap-guard ${extent}`, onmousedown: preventDefault, ontouchend: preventDefault });
    const { x, y, width } = this.root.getBoundingClientRect();
    // A host's transform scales the rectangle, but not `cqw`.
    element.style.translate = `${((event.x - x) / width) * 100}cqw ${((event.y - y) / width) * 100}cqw`;
    this.root.append(element);
    // Unlike a timer, an animation with no keyframes leaves nothing to cancel when the game is removed.
    element.animate(null, GUARD_DURATION_MS).onfinish = () => element.remove();
  }
}
