/** The opponents' small boards. Where space is short, each shows only its column heights. */
import versusCatalog from "../i18n/en/versus";
import type { I18n } from "../i18n/i18n";
import type { SettingsStore } from "../storage/settings";
import sharedStyles from "../theme/on-demand.css";
import styles from "../theme/opponents.css";
import { getContext2D } from "../ui/canvas";
import { div, h, setText } from "../ui/dom";
import type { Host } from "../ui/host";
import { adoptStyles } from "../ui/styles";
import { Look, Slot } from "../wasm";
import { COLUMN_COUNT, CoordinateConverter, WELL_ROW_COUNT } from "./coordinates";
import { DANGER_HEIGHT, type Frame } from "./frame";
import type { SidePanel } from "./layout";
import { getSpriteColour, SpriteAtlas, type TileStyle } from "./sprite-atlas";

/** In CSS pixels: the least cell size at which tiles can be told apart, and at which they show their fruit. */
const [MIN_CELL_SIZE, MIN_FRUIT_CELL_SIZE] = [2.5, 12];
const [GAP, NAME_WIDTH] = [4, 104];
const SOLID_GARBAGE_TILE = 9;

/** In device pixels. */
const getCellSize = (boardWidth: number) => Math.max(1, Math.floor((boardWidth * devicePixelRatio) / COLUMN_COUNT));

interface BoardSize {
  width: number;
  height: number;
  /** The width that a long name may take. */
  maxWidth: number;
}

class OpponentBoard {
  readonly element: HTMLElement;
  readonly #canvas = h("canvas", { "aria-hidden": true });
  readonly #context = getContext2D(this.#canvas, true);
  readonly #status = div("status");
  readonly #sprites = new Uint32Array(COLUMN_COUNT * WELL_ROW_COUNT);
  readonly #drawnTiles = new Uint32Array(COLUMN_COUNT * WELL_ROW_COUNT);
  #showsHeightsOnly = false;
  #atlas: SpriteAtlas | undefined;
  #tileStyle: TileStyle = {};

  constructor(name: string) {
    this.element = h("li", { class: "rival" }, div("name", name), this.#canvas, this.#status);
    this.#canvas.addEventListener("contextrestored", () => this.#redrawCells());
  }

  /** Without an `atlas`, tiles are flat squares. */
  resize({ width, height, maxWidth }: BoardSize, tileStyle: TileStyle, atlas: SpriteAtlas | undefined): void {
    [this.#tileStyle, this.#atlas] = [tileStyle, atlas];
    this.#showsHeightsOnly = height < width * 2 || width < MIN_CELL_SIZE * COLUMN_COUNT;
    const cellSize = getCellSize(width);
    [this.#canvas.width, this.#canvas.height] = [cellSize * COLUMN_COUNT, cellSize * WELL_ROW_COUNT];
    const cssWidth = (cellSize * COLUMN_COUNT) / devicePixelRatio;
    const { style } = this.#canvas;
    [style.width, style.height] = [`${cssWidth}px`, `${Math.min(height, cssWidth * 2)}px`];
    this.element.style.width = `${Math.max(cssWidth, Math.min(Math.floor(maxWidth), NAME_WIDTH))}px`;
    this.#redrawCells();
  }

  draw(frame: Frame): void {
    if (this.#sprites.every((sprite, index) => sprite === frame.data[index])) return;
    this.#sprites.set(frame.data.subarray(0, this.#sprites.length));
    this.element.classList.toggle("danger", frame.get(Slot.Height) >= DANGER_HEIGHT);
    this.#drawCells();
  }

  setStatus(status: string, isEliminated: boolean): void {
    setText(this.#status, status);
    this.element.classList.toggle("out", isEliminated);
  }

  /** Draws every cell on a canvas that has been cleared. */
  #redrawCells(): void {
    this.#drawnTiles.fill(0);
    this.#drawCells();
  }

  #drawCells(): void {
    const cellSize = this.#canvas.width / COLUMN_COUNT;
    const converter = new CoordinateConverter(cellSize, WELL_ROW_COUNT);
    const tileSize = cellSize > 5 ? cellSize - 1 : cellSize;
    for (let x = 0; x < COLUMN_COUNT; x++) {
      let isInStack = false;
      for (let y = WELL_ROW_COUNT - 1; y >= 0; y--) {
        const index = y * COLUMN_COUNT + x;
        const sprite = this.#sprites[index] ?? 0;
        isInStack ||= sprite > 0 && !(sprite & (Look.Ghost | Look.Falling));
        const tile = this.#showsHeightsOnly ? +isInStack : sprite & Look.Ghost ? 0 : sprite & 255;
        if (tile === this.#drawnTiles[index]) continue;
        this.#drawnTiles[index] = tile;
        const [left, top] = converter.toScreen(x, y);
        this.#context.clearRect(left, top, cellSize, cellSize);
        if (!tile) continue;
        if (this.#atlas) this.#context.drawImage(this.#atlas.get(tile), left, top);
        else {
          // The solid garbage tile's own colour is too dark to see without its cross.
          this.#context.fillStyle = tile === SOLID_GARBAGE_TILE ? "#6d6680" : getSpriteColour(tile, this.#tileStyle);
          this.#context.fillRect(left, top, tileSize, this.#showsHeightsOnly ? cellSize : tileSize);
        }
      }
    }
  }
}

export class OpponentBoards {
  readonly sidePanel: SidePanel;
  readonly #boards: OpponentBoard[];
  readonly #observer: ResizeObserver;

  /** `root` is the game's root element. */
  constructor(
    private readonly services: { host: Host; i18n: I18n; settings: SettingsStore; root: HTMLElement },
    names: string[],
  ) {
    adoptStyles(services.root, sharedStyles, styles);
    this.#boards = names.map((name) => new OpponentBoard(name));
    const element = h(
      "ul",
      { class: "rivals", "aria-label": services.i18n.getMessages(versusCatalog).opponents },
      ...this.#boards.map((board) => board.element),
    );
    this.sidePanel = {
      element,
      stripHeight: services.root.clientHeight > 760 ? 116 : names.length > 8 ? 96 : 80,
      columnWidth: [Math.min(150, 70 * Math.ceil(Math.sqrt(names.length))), names.length > 1 ? 460 : 260],
    };
    this.#observer = new services.host.view.ResizeObserver(([entry]) => entry && this.#updateLayout(entry.contentRect));
    this.#observer.observe(element);
    services.settings.addEventListener("change", this.#redraw);
  }

  /** Redraws the cells that changed on the board at `index`. */
  draw(index: number, frame: Frame): void {
    this.#boards[index]?.draw(frame);
  }

  /** Shows `status`, such as a place, over the board at `index`. An empty one shows nothing. */
  setStatus(index: number, status: string, isEliminated = false): void {
    this.#boards[index]?.setStatus(status, isEliminated);
  }

  close(): void {
    this.#observer.disconnect();
    this.services.settings.removeEventListener("change", this.#redraw);
  }

  /** A new observation reports the current size. */
  readonly #redraw = () => {
    this.#observer.disconnect();
    this.#observer.observe(this.sidePanel.element);
  };

  /** Chooses the number of rows that gives the largest boards. */
  #updateLayout(box: DOMRectReadOnly): void {
    const boardCount = this.#boards.length;
    const captionHeight = box.height > 500 && boardCount < 5 ? 24 : 15;
    this.sidePanel.element.style.setProperty("--caption", `${captionHeight}px`);
    const candidates = this.#boards.map((_, index) => {
      const [rowCount, columnCount] = [index + 1, Math.ceil(boardCount / (index + 1))];
      const maxWidth = (box.width - GAP * (columnCount - 1)) / columnCount;
      const height = (box.height - GAP * (rowCount - 1)) / rowCount - captionHeight;
      const fullBoardWidth = Math.min(maxWidth, height / 2);
      return fullBoardWidth >= MIN_CELL_SIZE * COLUMN_COUNT
        ? { width: fullBoardWidth, height, maxWidth, score: 1e4 + fullBoardWidth }
        : { width: Math.min(maxWidth, 64), height, maxWidth, score: Math.min(maxWidth, height) };
    });
    const [best] = candidates.sort((a, b) => b.score - a.score);
    if (!best) return;
    const showsFruit = best.width >= MIN_FRUIT_CELL_SIZE * COLUMN_COUNT;
    const { values } = this.services.settings;
    const atlas = showsFruit ? new SpriteAtlas(getCellSize(best.width), values) : undefined;
    for (const board of this.#boards) board.resize(best, values, atlas);
  }
}
