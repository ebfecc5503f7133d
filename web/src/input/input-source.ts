import { type Command, findCommand, type KeyBindings } from "../storage/key-bindings";
import { getEventTime } from "../ui/clock";
import type { Button } from "../wasm";

/** The buttons that keep acting until they are released. */
export const REPEATING_BUTTONS: readonly Button[] = ["left", "right", "softDrop"];

export const isRepeating = (command: Command): command is "left" | "right" | "softDrop" =>
  REPEATING_BUTTONS.includes(command as Button);

/** A hard drop this soon after the release of its control is the contact bounce of a worn switch. */
const BOUNCE_MS = 10;

/** A physical control: a key's code or a gamepad button as a string, or a finger's `pointerId`. */
export type ControlId = string | number;

export type PlayerInput = { type: "press" | "release" | "tap"; button: Button } | { type: "steer"; column: number };

export interface InputListener {
  /** `timestamp` is the page time of the device's event. */
  onInput(input: PlayerInput, timestamp: number): void;
  onPause(): void;
  onRestartDown(): void;
  onRestartUp(): void;
}

interface HeldControl {
  button: Button;
  /** In page time. */
  pressTime: number;
}

/** One player's input: it turns the events of that player's devices into timed buttons. */
export class InputSource {
  /** Two controls that hold one repeating button act as one. */
  readonly #heldControls = new Map<ControlId, HeldControl>();
  #restartControl: ControlId | undefined;
  #lastHardDropRelease: [controlId?: ControlId, timestamp?: number] = [];
  /** Whether the player last used Shift as a game key. Until then it may begin Shift+Tab, so its press is deferred. */
  #isShiftImmediate = false;
  #deferredShift: [code: string, command: Command] | undefined;

  constructor(
    private readonly getKeyBindings: () => KeyBindings | undefined,
    private readonly listener: InputListener,
  ) {}

  /** The controls that are down, in the order of their presses. */
  get heldControls(): HeldControl[] {
    return [...this.#heldControls.values()];
  }

  getKeyCommand(code: string): Command | undefined {
    const bindings = this.getKeyBindings();
    return bindings && findCommand(bindings, code);
  }

  /** Returns whether the key is bound for this player. */
  handleKeyDown(event: KeyboardEvent): boolean {
    const { code } = event;
    const command = this.getKeyCommand(code);
    if (code === "Tab") [this.#isShiftImmediate, this.#deferredShift] = [false, undefined];
    if (!command || event.repeat) return !!command;
    if (this.#isShiftImmediate || !code.startsWith("Shift") || isRepeating(command)) {
      this.pressControl(code, command, getEventTime(event));
    } else this.#deferredShift = [code, command];
    return true;
  }

  pressControl(controlId: ControlId, command: Command, timestamp: number): void {
    this.#pressDeferredShift(timestamp);
    if (command === "pause") this.listener.onPause();
    else if (command === "restart") {
      this.#restartControl = controlId;
      this.listener.onRestartDown();
    } else if (!this.#heldControls.has(controlId)) {
      // With `inputBuffering: "hold"`, the engine ignores the press of a rotation that another control holds.
      if (!isRepeating(command) && this.#isHeld(command)) this.#emitRelease(command, timestamp);
      this.#heldControls.set(controlId, { button: command, pressTime: timestamp });
      const [releasedId, releaseTime = 0] = this.#lastHardDropRelease;
      if (controlId === releasedId && timestamp - releaseTime <= BOUNCE_MS) return;
      this.listener.onInput({ type: "press", button: command }, timestamp);
    }
  }

  /** Records a control that went down on a screen, so that a direction is charging when play starts. */
  trackControl(controlId: ControlId, command: Command | undefined, timestamp: number): void {
    if (command && isRepeating(command) && !this.#heldControls.has(controlId)) {
      this.#heldControls.set(controlId, { button: command, pressTime: timestamp });
    }
  }

  releaseControl(controlId: ControlId, timestamp: number): void {
    if (controlId === this.#deferredShift?.[0]) this.#pressDeferredShift(timestamp);
    if (controlId === this.#restartControl) this.listener.onRestartUp();
    const button = this.#heldControls.get(controlId)?.button;
    this.#heldControls.delete(controlId);
    if (button === "hardDrop") this.#lastHardDropRelease = [controlId, timestamp];
    else if (button && !this.#isHeld(button)) this.#emitRelease(button, timestamp);
  }

  tapButton(button: Button, timestamp: number): void {
    this.listener.onInput({ type: "tap", button }, timestamp);
  }

  steerToColumn(column: number, timestamp: number): void {
    this.listener.onInput({ type: "steer", column }, timestamp);
  }

  /** Forgets the fingers. A button that a screen has covered gets no `pointerup`. */
  clearPointers(): void {
    for (const controlId of this.#heldControls.keys()) {
      if (typeof controlId === "number") this.#heldControls.delete(controlId);
    }
  }

  /** Forgets every control, for when its release event may not arrive. */
  clearControls(): void {
    this.#heldControls.clear();
    this.#deferredShift = undefined;
  }

  #isHeld(button: Button): boolean {
    return this.heldControls.some((control) => control.button === button);
  }

  #emitRelease(button: Button, timestamp: number): void {
    this.listener.onInput({ type: "release", button }, timestamp);
  }

  #pressDeferredShift(timestamp: number): void {
    const deferred = this.#deferredShift;
    if (!deferred) return;
    [this.#isShiftImmediate, this.#deferredShift] = [true, undefined];
    this.pressControl(...deferred, timestamp);
  }
}
