/** A timer that fires this late means that the page was frozen. */
export const FREEZE_THRESHOLD_MS = 1000;
/** Drawing more often than a screen refreshes gains nothing. */
const MIN_DELAY_MS = 8;

/** The one timer that wakes the runner for a session's next change. */
export class WakeTimer {
  /** The page time that was last scheduled; infinite after `cancel`. */
  wakeTime = Number.POSITIVE_INFINITY;
  #timer = 0;

  /** `view` is the window that shows the game. The timers of a hidden opener are throttled. */
  constructor(
    private readonly view: Window,
    private readonly onWake: () => void,
  ) {}

  schedule(wakeTime: number): void {
    if (this.#timer && wakeTime === this.wakeTime) return;
    this.cancel();
    this.wakeTime = wakeTime;
    const handleTimeout = () => {
      this.#timer = 0;
      this.onWake();
    };
    this.#timer = this.view.setTimeout(handleTimeout, Math.max(MIN_DELAY_MS, Math.ceil(wakeTime - performance.now())));
  }

  cancel(): void {
    this.view.clearTimeout(this.#timer);
    [this.#timer, this.wakeTime] = [0, Number.POSITIVE_INFINITY];
  }
}
