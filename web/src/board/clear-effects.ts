/** The effects of a clear: callouts, flashing rows, splashes and the perfect clear. Loads on demand. */
import calloutsCatalog from "../i18n/en/callouts";
import type { I18n } from "../i18n/i18n";
import type { SettingsStore } from "../storage/settings";
import styles from "../theme/clear-effects.css";
import { getDieColour } from "../theme/dice-tiles";
import { div } from "../ui/dom";
import { adoptStyles } from "../ui/styles";
import type { GameEvent, Lock, Wave } from "../wasm";
import type { AnimatedElement } from "./animated-element";
import { type Callout, describeEvents } from "./callouts";
import { COLUMN_COUNT, CoordinateConverter, type Point } from "./coordinates";
import type { BoardMetrics, EffectLayers } from "./effect-layers";
import { EffectPool, SPLASH_COUNT } from "./effect-pool";
import { getSpriteColour } from "./sprite-atlas";
import { compileWasm, drawSprites } from "./warm-up";

/** Allows at most three flashes in any second. */
const MIN_FLASH_INTERVAL_MS = 350;
const PIECES = "IOTSZJL";
const randomBetween = (min: number, max: number) => min + Math.random() * (max - min);

export class ClearEffects {
  readonly #pool: EffectPool;
  #lastFlashTime = -MIN_FLASH_INTERVAL_MS;
  #warmUpRequest = 0;

  constructor(
    private readonly layers: EffectLayers,
    private readonly i18n: I18n,
    private readonly settings: SettingsStore,
  ) {
    adoptStyles(layers.wellOverlay, styles);
    this.#pool = new EffectPool(layers);
  }

  /** Creates what a game's clears and drops will need, one step in each frame. */
  warmUp(metrics: BoardMetrics, isDice: boolean): void {
    const steps = this.#listWarmUpSteps(metrics, isDice);
    const requestStep = () => {
      this.#warmUpRequest = requestAnimationFrame(() => steps.next().done || requestStep());
    };
    cancelAnimationFrame(this.#warmUpRequest);
    requestStep();
  }

  /** Plays the effects of `events` and `cues`, and returns their announcement for screen readers. */
  play(events: GameEvent[], cues: number, level: number): string {
    const { callouts, announcement } = describeEvents(this.i18n, events, cues, level);
    this.showCallouts(callouts);
    for (const event of events) {
      if (event.type === "match") this.#playMatch(event);
      else if (event.lines > 0) this.#playLineClear(event);
    }
    return announcement;
  }

  showCallouts(callouts: Callout[]): void {
    const popup = this.#pool.getCallout();
    popup.element.replaceChildren(...callouts.map(([text, className]) => div(className, text)));
    this.#trimCallouts(popup.element);
    popup.play();
  }

  stop(): void {
    cancelAnimationFrame(this.#warmUpRequest);
    this.#pool.stopAll();
  }

  get #converter(): CoordinateConverter {
    return new CoordinateConverter(this.layers.cellSize, this.layers.rowCount);
  }

  #getBanner(): AnimatedElement {
    return this.#pool.getBanner(this.i18n.getMessages(calloutsCatalog).perfectClear);
  }

  *#listWarmUpSteps(metrics: BoardMetrics, isDice: boolean): Iterator<unknown> {
    const pool = this.#pool;
    // A resize must not replace an effect that is playing. Its next use does.
    if (!pool.isPlaying) {
      yield pool.getCallout();
      yield Array.from({ length: SPLASH_COUNT }, () => pool.getSplash());
      if (!isDice) yield [pool.getRowBars(), pool.getFlash(), this.#getBanner()];
      if (!isDice) yield* pool.getFruitShower();
    }
    yield* compileWasm(isDice);
    yield* drawSprites(metrics, isDice);
  }

  /** Removes the least important lines of `popup` until it covers nothing below it. */
  #trimCallouts(popup: HTMLElement): void {
    const { calloutColumn, callouts, stats } = this.layers;
    // The badge above the callouts takes some of the height.
    stats.render();
    const distanceToStats = stats.element.offsetTop - calloutColumn.offsetTop;
    const maxHeight = (distanceToStats > 0 ? distanceToStats : calloutColumn.offsetHeight) - callouts.offsetTop;
    const optionalLines = [".points", ".fruit", ".small"].flatMap((selector) => [...popup.querySelectorAll(selector)]);
    while (optionalLines.length && popup.children.length > 1 && popup.offsetHeight > maxHeight) {
      optionalLines.pop()?.remove();
    }
  }

  #playMatch({ groups }: Wave): void {
    for (const { cells, face } of groups.slice(0, SPLASH_COUNT)) this.#playSplash(cells, () => getDieColour(face));
  }

  #playLineClear({ rows, piece, perfectClear }: Lock): void {
    const converter = this.#converter;
    const visibleRows = rows.filter((y) => y < converter.rowCount).slice(0, 4);
    const [lowestTop, ...otherTops] = visibleRows.map((y) => converter.toScreen(0, y)[1]).sort((a, b) => b - a);
    if (lowestTop !== undefined && this.#tryStartFlash()) {
      const boxShadow = otherTops.map((top) => `0 ${top - lowestTop}px`).join();
      this.#pool.getRowBars().play({ translate: `0 ${lowestTop}px`, boxShadow });
      if (perfectClear) this.#pool.getFlash().play();
    }
    const cells = visibleRows.flatMap((y) => [1, 2, 3, 4, 5].map((): Point => [randomBetween(0, COLUMN_COUNT - 1), y]));
    const pickTile = () => (Math.random() < 0.5 ? PIECES.indexOf(piece) + 1 : Math.ceil(randomBetween(0, 7)));
    this.#playSplash(cells, () => getSpriteColour(pickTile(), this.settings.values));
    if (perfectClear) this.#playPerfectClear();
  }

  #playPerfectClear(): void {
    for (const effect of [this.#getBanner(), ...this.#pool.getFruitShower()]) effect.play();
  }

  #tryStartFlash(): boolean {
    const now = performance.now();
    const isAllowed = this.settings.values.flashes && !this.layers.isReducedMotion;
    if (!isAllowed || now - this.#lastFlashTime < MIN_FLASH_INTERVAL_MS) return false;
    this.#lastFlashTime = now;
    return true;
  }

  /** Particles spread from `cells`. They are the box shadows of one element. */
  #playSplash(cells: Point[], pickColour: () => string): void {
    const converter = this.#converter;
    const { cellSize, rowCount } = converter;
    const positions = cells.filter(([, y]) => y < rowCount).map(([x, y]) => converter.toScreen(x, y));
    if (this.layers.isReducedMotion || !positions.length) return;
    const [left = 0, top = 0] = [0, 1].map(
      (axis) => positions.reduce((sum, position) => sum + (position[axis] ?? 0), 0) / positions.length,
    );
    const jitter = (offset: number) => `${Math.round(offset + randomBetween(-0.6, 0.6) * cellSize)}px`;
    const shadows = [...positions, ...positions].map(
      ([x, y]) =>
        `${jitter(x - left)} ${jitter(y - top)} 0 ${Math.round(randomBetween(-0.1, 0) * cellSize)}px ${pickColour()}`,
    );
    this.#pool.getSplash().play({ translate: `${left}px ${top}px`, boxShadow: shadows.join() });
  }
}
