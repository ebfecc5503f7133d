/** Maps page time (`performance.now()`, event timestamps) to game time. Negative game time is the countdown. */
export class Clock {
  #gameTime: number;
  #pageTime = 0;
  /** Game milliseconds per real millisecond; 0 while stopped. */
  rate = 0;

  constructor(gameTime = 0) {
    this.#gameTime = gameTime;
  }

  toGameTime(pageTime = performance.now()): number {
    return Math.floor(this.#gameTime + Math.max(0, pageTime - this.#pageTime) * this.rate);
  }

  /** The page time at which the running clock reads `gameTime`. */
  toPageTime(gameTime: number): number {
    return this.#pageTime + (gameTime - this.#gameTime) / this.rate;
  }

  /** Sets the clock to `gameTime`, and runs it at `rate`. */
  start(rate = 1, gameTime = this.toGameTime()): void {
    [this.#gameTime, this.#pageTime, this.rate] = [gameTime, performance.now(), rate];
  }

  stop(gameTime?: number): void {
    this.start(0, gameTime);
  }
}

/** The page time of `event`. The `timeStamp` of another window has another origin, and some virtual keyboards send 0. */
export function getEventTime({ timeStamp, view }: UIEvent): number {
  const offset = view && view !== self ? performance.now() - view.performance.now() : 0;
  return timeStamp ? timeStamp + offset : performance.now();
}
