/** Moves the focus between controls by direction, for arrow keys and gamepads. */

export type Direction = [dx: number, dy: number];

export const DIRECTIONS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const SCROLL_STEP = 80;

export function listControls(container: HTMLElement): HTMLElement[] {
  const controls = container.querySelectorAll<HTMLElement>("button,input");
  return [...controls].filter(
    (control) => control.tabIndex >= 0 && control.offsetParent && !control.matches(":disabled"),
  );
}

/** Infinite if `to` does not lie in that direction from `from`. */
function measureDistance(from: HTMLElement, to: HTMLElement, [dx, dy]: Direction): number {
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const [toRight, toLeft] = [end.left - start.right, start.left - end.right];
  const [below, above] = [end.top - start.bottom, start.top - end.bottom];
  const along = dx ? (dx > 0 ? toRight : toLeft) : dy > 0 ? below : above;
  const across = dx ? Math.max(below, above, 0) * 20 : Math.max(toRight, toLeft, 0);
  const leavesScrollArea = to.closest(".scroll") !== from.closest(".scroll");
  return along < -4 ? Number.POSITIVE_INFINITY : along + across + (leavesScrollArea ? 1e4 : 0);
}

/** Focuses the nearest control of `container` in `direction`, after scrolling through any text before it. */
export function moveFocus(container: HTMLElement, from: HTMLElement, direction: Direction): void {
  const controls = listControls(container).filter((control) => control !== from);
  const getDistance = (control: HTMLElement) => measureDistance(from, control, direction);
  const [nearest] =
    from === container
      ? controls
      : controls
          .filter((control) => Number.isFinite(getDistance(control)))
          .sort((a, b) => getDistance(a) - getDistance(b));
  const scrollArea = container.querySelector(".scroll");
  const scrollTop = scrollArea?.scrollTop;
  if (!nearest || !scrollArea?.contains(nearest)) scrollArea?.scrollBy(0, direction[1] * SCROLL_STEP);
  if (scrollArea?.scrollTop === scrollTop) nearest?.focus();
}
