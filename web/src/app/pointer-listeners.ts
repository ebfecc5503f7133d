/** Connects the mouse and touches on the play area: the focus and steering in Dice. */
import type { ServicesOf } from "../sessions/services";
import { getEventTime } from "../ui/clock";
import { runAction } from "../ui/dom";

export function addPointerListeners(
  services: ServicesOf<
    "audio" | "devices" | "host" | "notifications" | "root" | "runner" | "screens" | "settings" | "signal"
  >,
): void {
  const { audio, devices, notifications, root, runner, screens, settings } = services;
  const [{ element }, [input]] = [runner.playArea, runner.inputs];
  const isGesture = ({ pointerType }: PointerEvent) =>
    pointerType !== "mouse" && (settings.values.gestures || !settings.values.buttonsOnly);

  /** In Dice, steers to the column under the pointer. Returns whether the piece moved. */
  const steerToPointer = (event: PointerEvent): boolean => {
    const { frame, well } = runner.view;
    const cell = frame.isDice ? well.getCellAt(event) : undefined;
    if (cell) input.steerToColumn(cell[0], getEventTime(event));
    return !!cell && frame.cues > 0;
  };

  let isTouchCodeRequested = false;
  const loadTouchCode = () => {
    if (isTouchCodeRequested) return;
    isTouchCodeRequested = true;
    const target = { isGesture, handleTap: steerToPointer };
    runAction(root, async () => (await import("./touch-listeners")).addTouchListeners(services, target));
  };
  if (devices.hasTouchScreen) loadTouchCode();

  const handlePointerDown = (event: PointerEvent) => {
    if (!screens.hasFocus()) {
      // This touch may scroll the host's page, so it does nothing unless it ends as a tap.
      if (event.pointerType === "touch") return event.stopPropagation();
      screens.focus();
    }
    if (!isGesture(event)) steerToPointer(event);
  };
  element.addEventListener("pointerdown", handlePointerDown, true);
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  const detectTouchScreen = ({ pointerType }: PointerEvent) => {
    if (pointerType !== "mouse") loadTouchCode();
    if (pointerType !== "touch" || devices.wasTouched) return;
    const usedTouchButtons = devices.usesTouchButtons;
    devices.wasTouched = true;
    if (devices.usesTouchButtons !== usedTouchButtons) runner.updateLayout();
  };
  root.addEventListener("pointerdown", detectTouchScreen, true);
  root.addEventListener("click", () => notifications.clearError(), true);
  // Phones let sound start only as a touch ends.
  for (const type of ["pointerdown", "pointerup"]) root.addEventListener(type, () => audio.unlock(), true);
}
