/** Connects touches on the play area: gestures, the focus, the pause button and Back. Loads on demand. */
import { addGestureListeners, type GestureTarget } from "../input/gestures";
import type { ServicesOf } from "../sessions/services";
import { handleBackGesture } from "./back-gesture";

export function addTouchListeners(
  services: ServicesOf<"devices" | "host" | "root" | "runner" | "screens" | "signal">,
  { isGesture, handleTap }: Pick<GestureTarget, "isGesture" | "handleTap">,
): void {
  const { devices, host, root, runner, screens } = services;
  const { element } = runner.playArea;
  const findTarget = (event: Event, selector: string) => (event.target as Element).closest<HTMLElement>(selector);

  addGestureListeners({
    element,
    isGesture,
    handleTap,
    getCellSize: () => runner.view.cellSize,
    onButton(button, time) {
      devices.isMovingByDrag ||= button === "left" || button === "right";
      runner.inputs[0].tapButton(button, time);
    },
  });
  element.addEventListener("keydown", () => {
    devices.isMovingByDrag = false;
  });
  element.addEventListener("pointerup", (event) => {
    if (event.pointerType !== "touch") return;
    const hadFocus = screens.hasFocus();
    if (!hadFocus) screens.focus();
    // A browser sends no click while another finger is down. Without the focus, a touch button ignored its `pointerdown`.
    findTarget(event, hadFocus ? ".pause" : ".pause,.cluster button")?.click();
  });
  // Whatever touch-action says, Safari zooms on a quick second tap, and Chrome drops the tap after a fling.
  for (const type of ["touchend", "touchmove"]) {
    element.addEventListener(type, (event) => {
      if (event.cancelable && screens.hasFocus() && !findTarget(event, ".aside")) event.preventDefault();
    });
  }
  // An embed leaves the Back gesture to its host.
  if (host.attributes.links && "CloseWatcher" in self) {
    root.addEventListener("touchend", () => handleBackGesture(services), { once: true });
  }
}
