import boardCatalog from "../i18n/en/board";
import type { I18n } from "../i18n/i18n";
import type { SettingsStore } from "../storage/settings";
import { div, matchesMedia } from "../ui/dom";
import type { Notifications } from "../ui/notifications";
import { Cue, type GameEvent, Slot } from "../wasm";
import type { Callout } from "./callouts";
import type { ClearEffects } from "./clear-effects";
import { WELL_ROW_COUNT } from "./coordinates";
import { type BoardMetrics, EffectLayers } from "./effect-layers";
import { DANGER_HEIGHT, Frame } from "./frame";
import { PiecePreview } from "./piece-preview";
import { StatsPanel } from "./stats-panel";
import { WellCanvas } from "./well-canvas";

const SHAKE_DURATION_MS = 60;

export interface BoardServices {
  i18n: I18n;
  settings: SettingsStore;
  notifications: Notifications;
}

/** Whether `events` or `cues` include a clear, a spin, a new level or a board reset. */
export function hasClearEffects(events: GameEvent[], cues: number): boolean {
  const isClear = (event: GameEvent) => event.type === "match" || event.lines > 0 || event.spin !== "none";
  return events.some(isClear) || !!(cues & (Cue.Level | Cue.Wipe));
}

/** One player's well, with its hold, queue, statistics and effects. Paint into `frame`, then call `draw`. */
export class BoardView {
  readonly element: HTMLElement;
  readonly frame = new Frame();
  readonly well: WellCanvas;
  isInDanger = false;
  readonly #stats: StatsPanel;
  readonly #layers: EffectLayers;
  readonly #hold = new PiecePreview(0, 1);
  readonly #queue = new PiecePreview(1, 5);
  readonly #garbageMeter = div("meter");
  readonly #countdown = div("count");
  readonly #wellContainer: HTMLElement;
  #clearEffects: ClearEffects | undefined;
  /** Incremented by `stopEffects`, which cancels the effects that are waiting for their code. */
  #effectGeneration = 0;
  #incomingRows = 0;
  #shakeTimer = 0;

  /** `overlay` covers the whole game, for effects that leave the well. */
  constructor(
    private readonly services: BoardServices,
    overlay: HTMLElement,
  ) {
    const messages = services.i18n.getMessages(boardCatalog);
    this.well = new WellCanvas(messages.well);
    this.#stats = new StatsPanel(services.i18n);
    this.#layers = new EffectLayers(this.#stats, overlay);
    this.#layers.wellOverlay.append(this.#countdown);
    this.#wellContainer = div(
      "well",
      div("basket", div("alarm", messages.danger)),
      this.#garbageMeter,
      this.well.canvas,
      this.#layers.wellOverlay,
      div("prompt", messages.focusPrompt),
    );
    this.element = div(
      "board",
      div("panel hold", div("label", messages.hold), this.#hold.canvas),
      this.#wellContainer,
      div("panel next", div("label", messages.next), this.#queue.canvas),
      this.#layers.calloutColumn,
      this.#stats.element,
    );
  }

  /** In CSS pixels. */
  get cellSize(): number {
    return this.#layers.cellSize;
  }

  /** Resizes the canvases, and redraws everything. */
  resize(title: string, metrics: BoardMetrics): void {
    const { wellAtlas, previewAtlas, playAreaSize } = metrics;
    const { rowCount, isDice } = this.frame;
    const [cellSize, isReducedMotion] = [wellAtlas.size / devicePixelRatio, matchesMedia("prefers-reduced-motion")];
    Object.assign(this.#layers, { cellSize, playAreaSize, rowCount, isReducedMotion });
    this.#stats.reset(title, this.frame);
    this.well.resize(wellAtlas, rowCount, this.services.settings.values);
    this.#hold.resize(previewAtlas, isDice);
    this.#queue.resize(previewAtlas, isDice);
    this.#drawFrame();
    this.#withClearEffects((effects) => effects.warmUp(metrics, isDice));
  }

  /** Draws what changed in `frame`, with the effects of its cues and of `events`. */
  draw(events: GameEvent[]): void {
    const { cues, level } = this.frame;
    this.#startShake(cues);
    this.#drawFrame();
    if (!hasClearEffects(events, cues)) return;
    this.#withClearEffects((effects) => this.services.notifications.announce(effects.play(events, cues, level)));
  }

  showCallouts(callouts: Callout[]): void {
    this.#withClearEffects((effects) => effects.showCallouts(callouts));
  }

  /** A `count` of 0 hides the countdown. */
  showCountdown(count: number): void {
    this.#countdown.textContent = count ? `${count}` : "";
  }

  stopEffects(): void {
    this.#effectGeneration++;
    if (this.#shakeTimer) this.#endShake();
    this.showCountdown(0);
    this.#clearEffects?.stop();
  }

  #drawFrame(): void {
    const { frame, services } = this;
    this.#hold.draw(frame);
    this.#queue.draw(frame);
    this.#hold.canvas.classList.toggle("spent", !frame.get(Slot.CanHold));

    const incomingRows = frame.get(Slot.Incoming);
    if (incomingRows !== this.#incomingRows) {
      this.#incomingRows = incomingRows;
      this.#garbageMeter.style.setProperty("--incoming", `${Math.min(incomingRows, WELL_ROW_COUNT)}`);
    }
    const isInDanger = frame.get(Slot.Height) + incomingRows >= DANGER_HEIGHT && !frame.isOver;
    if (isInDanger !== this.isInDanger) {
      this.isInDanger = this.#wellContainer.classList.toggle("danger", isInDanger);
      if (isInDanger) services.notifications.announce(services.i18n.getMessages(boardCatalog).dangerAnnouncement);
    }
    // Text layout is the most expensive part of a hard drop, so it waits for the end of the shake.
    if (this.#stats.update(frame) && !this.#shakeTimer) this.#stats.render();
    this.well.draw(frame);
  }

  /** Moves the stack down for a hard drop, and up when garbage enters. */
  #startShake(cues: number): void {
    if (!(cues & (Cue.HardDrop | Cue.Penalty))) return;
    if (this.#layers.isReducedMotion || !this.services.settings.values.shake) return;
    const offset = (cues & Cue.Penalty ? -1 : 1) * Math.round(Math.max(2, this.cellSize / 10));
    // Two steps, not an animation: easing these few pixels would add a fifth to the cost of play.
    this.well.canvas.style.transform = `translateY(${offset}px)`;
    this.#shakeTimer ||= window.setTimeout(() => this.#endShake(), SHAKE_DURATION_MS);
  }

  #endShake(): void {
    clearTimeout(this.#shakeTimer);
    this.#shakeTimer = 0;
    this.well.canvas.style.transform = "translateY(0)";
    this.#stats.render();
  }

  /** Loads the clear effects, then calls `callback`. If they cannot load, the game continues without them. */
  async #withClearEffects(callback: (effects: ClearEffects) => void): Promise<void> {
    const generation = this.#effectGeneration;
    if (!this.#clearEffects) {
      const module = await import("./clear-effects").catch(() => undefined);
      this.#clearEffects ??=
        module && new module.ClearEffects(this.#layers, this.services.i18n, this.services.settings);
    }
    if (this.#clearEffects && generation === this.#effectGeneration) callback(this.#clearEffects);
  }
}
