import commonCatalog from "../i18n/en/common";
import type { Devices } from "../input/devices";
import type { TouchButtons } from "../input/touch-buttons";
import { button, div } from "../ui/dom";
import { createIcon, ICONS } from "../ui/icons";
import { type BoardServices, BoardView } from "./board-view";
import { WELL_ROW_COUNT } from "./coordinates";
import { applyLayout, chooseLayout, type Layout, type SidePanel } from "./layout";
import { PREVIEW_SLOT_HEIGHT } from "./piece-preview";
import { SpriteAtlas } from "./sprite-atlas";

export interface PlayAreaContent {
  readonly title: string;
  readonly sidePanel?: SidePanel | undefined;
  /** There is nothing to control, so there are no touch buttons or key hints. */
  readonly isSpectating?: boolean;
}

/** Lays out the players' boards, a side panel and the touch buttons. */
export class PlayArea {
  /** One for each player. The first is kept between sessions, and has the pause button and the key hints. */
  readonly views: [BoardView, ...BoardView[]];
  readonly #overlay = div("sky");
  readonly #keyHints = div("panel hints");
  readonly #sidePanel = div("aside");
  #wellAtlas = new SpriteAtlas(0);
  #previewAtlas = new SpriteAtlas(0);

  constructor(
    private readonly services: BoardServices & { devices: Devices },
    readonly element: HTMLElement,
    private readonly touchButtons: TouchButtons,
    onPause: () => void,
  ) {
    const { commands, gameName } = services.i18n.getMessages(commonCatalog);
    const view = new BoardView(services, this.#overlay);
    this.views = [view];
    // It is out of the tab order, so that Tab leaves a game in play. The pause key does the same.
    const attributes = { class: "pause", tabindex: -1, "aria-label": commands.pause };
    view.element.append(this.#keyHints, button(createIcon(ICONS.pause), onPause, attributes));
    Object.assign(element, { className: "stage", tabIndex: 0, role: "application", ariaLabel: gameName, hidden: true });
    element.append(div("middle", view.element, this.#sidePanel), ...touchButtons.groups, this.#overlay);
  }

  /** Stops all effects, and shows `boardCount` boards. A count of 0 hides the play area. */
  reset(boardCount: number, sidePanel: SidePanel | undefined): void {
    for (const view of this.views) view.stopEffects();
    for (const view of this.views.splice(1)) view.element.remove();
    while (this.views.length < boardCount) {
      const view = new BoardView(this.services, this.#overlay);
      this.views.push(view);
      this.#sidePanel.before(view.element);
    }
    this.#sidePanel.replaceChildren(sidePanel?.element ?? "");
    this.element.hidden = !boardCount;
  }

  /** Fits `content` to the element's size and the settings, and redraws every board. */
  updateLayout({ title, sidePanel, isSpectating = false }: PlayAreaContent): void {
    const { settings, devices } = this.services;
    const { rowCount, isDice } = this.views[0].frame;
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    const buttonSettings = !isSpectating && devices.usesTouchButtons ? settings.values : undefined;
    if (buttonSettings) this.touchButtons.render();
    const boardCount = this.views.length;
    const layout = chooseLayout({ ...size, boardCount, rowCount, isDice, buttonSettings, sidePanel });
    this.#wellAtlas = this.#resizeAtlas(this.#wellAtlas, layout.cellSize);
    this.#previewAtlas = this.#resizeAtlas(this.#previewAtlas, layout.previewCellSize);
    const cellSize = this.#wellAtlas.size / devicePixelRatio;

    applyLayout(this.element, { ...layout, cellSize }, rowCount, settings.values);
    this.element.classList.toggle("watching", isSpectating);
    this.#updateKeyHints({ ...layout, cellSize }, !isSpectating && !devices.hasTouchScreen);
    const metrics = { wellAtlas: this.#wellAtlas, previewAtlas: this.#previewAtlas, playAreaSize: size };
    for (const view of this.views) view.resize(title, metrics);
  }

  /** Whole device pixels keep every cell square and sharp. */
  #resizeAtlas(atlas: SpriteAtlas, cssSize: number): SpriteAtlas {
    return atlas.withStyle(Math.floor(cssSize * devicePixelRatio), this.services.settings.values);
  }

  #updateKeyHints({ shape, columnWidth, cellSize, previewCellSize }: Layout, usesKeyboard: boolean): void {
    const spareHeight = cellSize * WELL_ROW_COUNT - previewCellSize * 5 * PREVIEW_SLOT_HEIGHT;
    // The pause button, the paddings, and five lines of text whose size follows `cellSize`.
    const minHeight = 76 + 3.2 * Math.min(38, Math.max(19, cellSize));
    this.#keyHints.hidden = !(usesKeyboard && shape === "wide" && columnWidth > 90 && spareHeight > minHeight);
    if (this.#keyHints.hidden) return;
    import("./key-hints").then(
      (module) => module.renderKeyHints(this.services.i18n, this.services.settings, this.#keyHints),
      () => {},
    );
  }
}
