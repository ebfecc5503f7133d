import { div } from "../ui/dom";
import type { SpriteAtlas } from "./sprite-atlas";
import type { StatsPanel } from "./stats-panel";

export interface BoardMetrics {
  wellAtlas: SpriteAtlas;
  previewAtlas: SpriteAtlas;
  playAreaSize: { width: number; height: number };
}

/** The elements that one board's effects are added to, and the sizes that they are made for. */
export class EffectLayers {
  readonly callouts = div("callouts");
  /** Holds the back-to-back badge and `callouts`. */
  readonly calloutColumn: HTMLElement;
  /** Covers the well. */
  readonly wellOverlay = div("sparks");
  /** In CSS pixels. */
  cellSize = 1;
  playAreaSize = { width: 0, height: 0 };
  rowCount = 0;
  isReducedMotion = false;

  /** `playAreaOverlay` covers the whole game. */
  constructor(
    readonly stats: StatsPanel,
    readonly playAreaOverlay: HTMLElement,
  ) {
    this.calloutColumn = div("news", stats.badge, this.callouts);
  }
}
