/**
 * Turns a gamepad's raw state into the names of its pressed controls: `button0`, `axis1-`, `axis1+`, and `hatUp`,
 * `hatRight`, `hatDown` or `hatLeft`.
 */

/** An axis presses above the first and releases below the second, so that jitter causes no second press. */
const [PRESS_THRESHOLD, RELEASE_THRESHOLD] = [0.6, 0.45];
/** A stick is on a diagonal if its other axis is this far from rest. */
const DIAGONAL_THRESHOLD = 0.35;
/** An axis that changes by less than this is still. */
const JITTER = 0.1;
/** How long an axis must be still, at the centre or elsewhere, for that to become its rest value. */
const [CENTRE_REST_MS, OFF_CENTRE_REST_MS] = [1000, 10_000];
/** A hat switch reports its eight directions as -1 to 1, clockwise from up, and its centre as a greater value. */
const HAT_CONTROLS = ["hatUp", "hatRight", "hatDown", "hatLeft"];

class Axis {
  isHat = false;
  value: number;
  /** Pedals and triggers rest at one end. The first value may be wrong, since a press is what reveals a gamepad. */
  restValue: number;
  #stillValue: number;

  constructor(
    value: number,
    private stillSince: number,
  ) {
    this.value = this.restValue = this.#stillValue = value;
  }

  update(value: number, time: number, isStick: boolean): void {
    this.value = value;
    this.isHat ||= value > 1 + JITTER;
    if (Math.abs(value - this.#stillValue) > JITTER) [this.#stillValue, this.stillSince] = [value, time];
    const stillMs = time - this.stillSince;
    const isCentred = Math.abs(value) < 2 * JITTER;
    if (isCentred ? stillMs >= CENTRE_REST_MS : !isStick && stillMs >= OFF_CENTRE_REST_MS) this.restValue = value;
  }

  listHatControls(): string[] {
    const octant = Math.round((this.value + 1) * 3.5);
    if (octant > 7) return [];
    return HAT_CONTROLS.filter((_, index) => [0, 1, 7].includes((octant - 2 * index + 8) % 8));
  }
}

/** The state of one gamepad between polls. */
export class GamepadReader {
  pressedControls = new Set<string>();
  readonly #axes: Axis[] = [];

  /** Reads `gamepad` into `pressedControls`. `time` is in milliseconds. */
  update(gamepad: Gamepad, time: number): void {
    const controls = new Set<string>();
    for (const [index, { pressed }] of gamepad.buttons.entries()) if (pressed) controls.add(`button${index}`);
    for (const [index, value] of gamepad.axes.entries()) {
      const axis = this.#axes[index] ?? new Axis(value, time);
      this.#axes[index] = axis;
      axis.update(value, time, gamepad.mapping === "standard" && index < 4);
      if (axis.isHat) for (const control of axis.listHatControls()) controls.add(control);
      else {
        const control = `axis${index}${value < 0 ? "-" : "+"}`;
        const threshold = this.pressedControls.has(control) ? RELEASE_THRESHOLD : PRESS_THRESHOLD;
        const isRestSide = Math.sign(value) * axis.restValue > RELEASE_THRESHOLD;
        if (Math.abs(value) > threshold && !isRestSide) controls.add(control);
      }
    }
    this.pressedControls = controls;
  }

  /** Whether `control` is one half of a diagonal, on a stick, a hat, or the D-pad that `dpadButtons` form. */
  isDiagonal(control: string, dpadButtons: string[]): boolean {
    const { kind, index } = parseControl(control);
    if (kind === "axis") {
      const other = this.#axes[index ^ 1];
      return !!other && !other.isHat && Math.abs(other.value - other.restValue) > DIAGONAL_THRESHOLD;
    }
    const dpad = kind === "hat" ? HAT_CONTROLS : dpadButtons;
    return dpad.includes(control) && dpad.some((other) => other !== control && this.pressedControls.has(other));
  }
}

/** `direction` is the sign of an axis, or the rest of a hat's name. */
export function parseControl(control: string): { kind: string; index: number; direction: string } {
  const [, kind = "", index, direction = ""] = /^([a-z]*)(\d*)(.*)/.exec(control) ?? [];
  return { kind, index: Number(index), direction };
}
