/** An element that is hidden unless its animation is playing. The compositor runs it, so no script does. */
export class AnimatedElement {
  readonly #animation: Animation;

  /** Appends `element` to `layer`, where it is laid out once and can play any number of times. */
  constructor(
    layer: HTMLElement,
    readonly element: HTMLElement,
    keyframes: PropertyIndexedKeyframes,
    duration: number,
    easing = "linear",
  ) {
    element.classList.add("show");
    layer.append(element);
    this.#animation = new Animation(new KeyframeEffect(element, keyframes, { duration, easing, fill: "forwards" }));
    this.#animation.onfinish = () => this.stop();
  }

  get isPlaying(): boolean {
    return this.#animation.playState === "running";
  }

  /** Applies `style`, and plays from the start. */
  play(style: Partial<CSSStyleDeclaration> = {}): void {
    Object.assign(this.element.style, style, { visibility: "inherit" });
    this.#animation.currentTime = 0;
    this.#animation.play();
  }

  stop(): void {
    this.#animation.cancel();
    this.element.style.visibility = "";
  }
}
