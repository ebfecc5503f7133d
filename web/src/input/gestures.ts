/** Gives each finger on the play area its own `Stroke`, so that a resting finger blocks nothing. */
import { getEventTime } from "../ui/clock";
import type { Button } from "../wasm";
import { Stroke } from "./stroke";

/** In CSS pixels. A shorter step would turn a thumb's tremor into shifts. */
const MIN_STEP_LENGTH = 18;

export interface GestureTarget {
  element: HTMLElement;
  isGesture(event: PointerEvent): boolean;
  /** In CSS pixels. */
  getCellSize(): number;
  onButton(button: Button, time: number): void;
  /** Returns whether it used the tap, which otherwise rotates. */
  handleTap(event: PointerEvent): boolean;
}

const readSample = (event: PointerEvent) => ({ x: event.x, y: event.y, time: getEventTime(event) });

export function addGestureListeners({ element, isGesture, getCellSize, onButton, handleTap }: GestureTarget): void {
  const strokes = new Map<number, Stroke>();
  /** The fingers that were down when another one tapped. Their release is not a tap. */
  let modifierIds: number[] = [];

  element.addEventListener("pointerdown", (event) => {
    // A finger that a screen has covered may have had no `pointerup`.
    if (event.isPrimary) strokes.clear();
    if (!strokes.size) modifierIds = [];
    // A tap between two touch buttons was meant for one of them.
    if (!isGesture(event) || (event.target as Element).closest(".pause,.cluster,.aside")) return;
    strokes.set(event.pointerId, new Stroke(readSample(event), Math.max(MIN_STEP_LENGTH, getCellSize()), onButton));
  });
  element.addEventListener("pointermove", (event) => strokes.get(event.pointerId)?.move(readSample(event)));
  element.addEventListener("pointercancel", (event) => strokes.delete(event.pointerId));
  element.addEventListener("pointerup", (event) => {
    const isTap = strokes.get(event.pointerId)?.end(readSample(event)) && !modifierIds.includes(event.pointerId);
    strokes.delete(event.pointerId);
    if (!isTap) return;
    modifierIds = [...strokes.keys()];
    if (strokes.size) onButton("rotateCcw", getEventTime(event));
    else if (!handleTap(event)) onButton("rotateCw", getEventTime(event));
  });
}
