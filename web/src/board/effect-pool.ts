import { div } from "../ui/dom";
import { AnimatedElement } from "./animated-element";
import type { EffectLayers } from "./effect-layers";
import { createFruitLayer, FRUIT_LAYERS } from "./fruit-shower";

/** How many splashes can play at once. */
export const SPLASH_COUNT = 3;
const SAMPLE_GLYPHS = "ABCDEFGILNPRSTUVW +0123456789";

/** The elements of the clear effects. Each is created once, and reused. */
export class EffectPool {
  readonly #effects = new Map<unknown, { effect: AnimatedElement; layoutKey: string }>();
  #splashIndex = 0;

  constructor(private readonly layers: EffectLayers) {}

  getCallout(): AnimatedElement {
    // Laying out sample text loads the font at each size, which is slow the first time.
    const createSample = () => div("", ...["clear", "points", "fruit"].map((name) => div(name, SAMPLE_GLYPHS)));
    return this.#getOrCreate("callout", () => this.#createPopup(this.layers.callouts, createSample()));
  }

  getBanner(text: string): AnimatedElement {
    return this.#getOrCreate("banner", () => this.#createPopup(this.layers.wellOverlay, div("perfect", text)));
  }

  /** The bars shrink towards the lowest one, so that the rows which fall there do not look cleared. */
  getRowBars(): AnimatedElement {
    const keyframes = { opacity: [0.9, 0], transform: ["none", "scaleY(0)"] };
    return this.#getOrCreate(
      "bars",
      () => new AnimatedElement(this.layers.wellOverlay, div("bars"), keyframes, 220, "ease-out"),
    );
  }

  getFlash(): AnimatedElement {
    return this.#getOrCreate(
      "flash",
      () => new AnimatedElement(this.layers.playAreaOverlay, div("flash"), { opacity: [0.65, 0] }, 500, "ease-out"),
    );
  }

  /** The least recently used splash. */
  getSplash(): AnimatedElement {
    const transform = ["scale(.9)", "translateY(-350%) scale(1.2)", "scale(1.35)"];
    const keyframes = { transform, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] };
    return this.#getOrCreate(
      this.#splashIndex++ % SPLASH_COUNT,
      () => new AnimatedElement(this.layers.wellOverlay, div("juice"), keyframes, 460),
    );
  }

  *getFruitShower(): Iterable<AnimatedElement> {
    if (this.layers.isReducedMotion) return;
    for (const layer of FRUIT_LAYERS) yield this.#getOrCreate(layer, () => createFruitLayer(this.layers, layer));
  }

  get isPlaying(): boolean {
    return [...this.#effects.values()].some(({ effect }) => effect.isPlaying);
  }

  stopAll(): void {
    for (const { effect } of this.#effects.values()) effect.stop();
  }

  #createPopup(layer: HTMLElement, element: HTMLElement): AnimatedElement {
    const keyframes = {
      opacity: [0.5, 1, 1, 1, 0],
      offset: [0, 0.05, 0.1, 0.85, 1],
      ...(!this.layers.isReducedMotion && { transform: ["scale(.6)", "scale(1.06)", "none", "none", "none"] }),
    };
    return new AnimatedElement(layer, element, keyframes, 1900);
  }

  /** Replaces an effect that was created for another size or motion preference. */
  #getOrCreate(key: unknown, create: () => AnimatedElement): AnimatedElement {
    const { cellSize, playAreaSize, isReducedMotion } = this.layers;
    const layoutKey = `${[cellSize, playAreaSize.width, playAreaSize.height, isReducedMotion]}`;
    const cached = this.#effects.get(key);
    if (cached?.layoutKey === layoutKey) return cached.effect;
    cached?.effect.stop();
    cached?.effect.element.remove();
    const effect = create();
    this.#effects.set(key, { effect, layoutKey });
    return effect;
  }
}
