/** Recognizes one finger's drags, tap or flick. It has no clock and no DOM. Lengths are in CSS pixels. */
import type { Button } from "../wasm";

export interface Sample {
  x: number;
  y: number;
  /** In milliseconds. */
  time: number;
}

const MAX_TAP_DURATION_MS = 350;
const MAX_TAP_DISTANCE = 10;
/** The finger's direction and speed are measured over this time. */
const DIRECTION_WINDOW_MS = 40;
/** A finger that moves this far vertically in `DIRECTION_WINDOW_MS` may be flicking. */
const MIN_FAST_DISTANCE = 12;
/** How long after it was last fast and vertical a finger cannot shift the piece, since a flick curves at its end. */
const SHIFT_LOCK_MS = 90;
/** While the ratio of vertical to horizontal movement is above this, shifts are deferred. */
const MAX_SHIFT_SLOPE = 0.6;
/** A flick covers `MIN_FLICK_DISTANCE` in `FLICK_WINDOW_MS`, at most `MAX_RELEASE_DELAY_MS` before the release. */
const [MIN_FLICK_DISTANCE, FLICK_WINDOW_MS, MAX_RELEASE_DELAY_MS] = [42, 100, 200];
/** That window holds at least this fraction of the movement from `DRAG_WINDOW_MS` before it to as long after it. */
const [MIN_FLICK_FRACTION, DRAG_WINDOW_MS] = [0.62, 100];

export class Stroke {
  readonly #samples: [Sample, ...Sample[]];
  /** The position that the shifts and soft drops so far account for. */
  readonly #anchor: Sample;
  #shiftLockEndTime = 0;
  #hasMoved = false;

  /** `onButton` is called for each `stepLength` of a drag, and for a flick. */
  constructor(
    start: Sample,
    private readonly stepLength: number,
    private readonly onButton: (button: Button, time: number) => void,
  ) {
    this.#samples = [start];
    this.#anchor = { ...start };
  }

  move(sample: Sample): void {
    const [{ x, y, time }, [start], anchor] = [sample, this.#samples, this.#anchor];
    this.#samples.push(sample);
    this.#hasMoved ||= Math.hypot(x - start.x, y - start.y) > MAX_TAP_DISTANCE;
    const dx = Math.abs(x - this.#interpolate("x", time - DIRECTION_WINDOW_MS));
    const dy = Math.abs(y - this.#interpolate("y", time - DIRECTION_WINDOW_MS));
    if (dy > dx && dy > MIN_FAST_DISTANCE) this.#shiftLockEndTime = time + SHIFT_LOCK_MS;
    if (dy > 2 * dx || time < this.#shiftLockEndTime) anchor.x = x;
    else if (dy <= dx * MAX_SHIFT_SLOPE) anchor.y = y;
    anchor.y = Math.min(anchor.y, y);
    if (dy <= dx * MAX_SHIFT_SLOPE || dy < MIN_FAST_DISTANCE / 2) this.#applyShifts(sample);
    for (; y - anchor.y >= this.stepLength; anchor.y += this.stepLength) this.onButton("softDrop", time);
  }

  /** Returns whether the stroke was a tap. */
  end(sample: Sample): boolean {
    const endTime = sample.time;
    this.#samples.push(sample);
    const getDescent = (time: number, margin: number) =>
      this.#interpolate("y", time + margin) - this.#interpolate("y", time - FLICK_WINDOW_MS - margin);
    const flick = this.#samples.findLast(
      ({ time }) =>
        endTime - time <= MAX_RELEASE_DELAY_MS &&
        time < this.#shiftLockEndTime &&
        Math.abs(getDescent(time, 0)) >=
          Math.max(MIN_FLICK_DISTANCE, MIN_FLICK_FRACTION * Math.abs(getDescent(time, DRAG_WINDOW_MS))),
    );
    if (flick) this.onButton(getDescent(flick.time, 0) > 0 ? "hardDrop" : "hold", endTime);
    else if (endTime >= this.#shiftLockEndTime) this.#applyShifts(sample);
    return !flick && !this.#hasMoved && endTime - this.#samples[0].time < MAX_TAP_DURATION_MS;
  }

  #applyShifts({ x, time }: Sample): void {
    const anchor = this.#anchor;
    for (; Math.abs(x - anchor.x) >= this.stepLength; anchor.x += Math.sign(x - anchor.x) * this.stepLength) {
      this.onButton(x < anchor.x ? "left" : "right", time);
    }
  }

  /** The finger's coordinate at `time`. Before the first sample and after the last, it is at rest. */
  #interpolate(axis: "x" | "y", time: number): number {
    const index = this.#samples.findLastIndex((sample) => sample.time <= time);
    const [from = this.#samples[0], to = from] = [this.#samples[index], this.#samples[index + 1]];
    return from[axis] + ((to[axis] - from[axis]) * (time - from.time)) / (to.time - from.time || 1);
  }
}
