import { COLUMN_COUNT, type Point, WELL_ROW_COUNT } from "../../board/coordinates";
import { SpriteAtlas } from "../../board/sprite-atlas";
import practiceCatalog from "../../i18n/en/practice";

import { div, h, setText } from "../../ui/dom";
import { createIcon } from "../../ui/icons";
import type { Position } from "../../wasm";
import type { ServicesOf } from "../services";
import { EMPTY_CELL, fillCells, getCell, getPieces, interpolateCells, PIECES } from "./position-editing";
import type { PracticeController } from "./practice-controller";
import { createQueueScreen } from "./queue-screen";
import { createToolButton, TOOL_ICONS, Toolbar } from "./toolbar";

/** In the order of their tile numbers, which are also their shortcuts. */
const BRUSHES = [...PIECES, "#", EMPTY_CELL];
const CURSOR_STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Stroke {
  pointerId: number;
  letter: string;
  lastCell: Point | undefined;
  hasPainted: boolean;
}

/** The side panel while painting, and the strokes on the well. */
export class PaintPanel {
  readonly element: HTMLElement;
  readonly toolbar: Toolbar;
  readonly stripHeight = 88;
  readonly #messages: ReturnType<typeof practiceCatalog>;
  readonly #helpText = h("p");
  readonly #brushButtons: HTMLElement[];
  #brush = "#";
  #stroke: Stroke | undefined;
  #cursor: Point | undefined;
  /** The stored version of the painting in progress. */
  #paintingKey: string | undefined;

  constructor(
    private readonly services: ServicesOf<"devices" | "i18n" | "notifications" | "runner" | "screens" | "settings">,
    private readonly practice: PracticeController,
    signal: AbortSignal,
  ) {
    const messages = services.i18n.getMessages(practiceCatalog);
    this.#messages = messages;
    const editQueue = () =>
      practice.showScreen(createQueueScreen(services, practice, (position) => this.#savePosition(position)));
    this.toolbar = new Toolbar(services, [
      ["undo", "KeyU", () => practice.undo()],
      ["redo", "KeyY", () => practice.redo()],
      ["clear", "Delete", () => this.#clearBoard()],
      ["pieces", "KeyQ", editQueue],
      ["done", "KeyE", () => practice.setPainting(false)],
    ]);
    this.#brushButtons = BRUSHES.map((letter, index) =>
      createToolButton("", () => this.#selectBrush(letter), { "aria-keyshortcuts": `${index + 1}` }),
    );
    this.#renderBrushes();
    services.settings.addEventListener("change", () => this.#renderBrushes(), { signal });
    const palette = h("div", { class: "palette", role: "group", "aria-label": messages.brush }, ...this.#brushButtons);
    this.element = div("practice painter", div("advice", this.#helpText), palette, this.toolbar.element);
    this.#selectBrush(this.#brush);

    const { element } = services.runner.playArea;
    element.addEventListener("pointerdown", (event) => this.#handlePointerDown(event), { signal });
    element.addEventListener("pointermove", (event) => this.#handlePointerMove(event), { signal });
    for (const type of ["pointerup", "pointercancel"] as const) {
      element.addEventListener(type, ({ pointerId }) => this.#stroke?.pointerId === pointerId && this.endStroke(), {
        signal,
      });
    }
  }

  /** A small screen has no room for the help text. */
  get isHelpVisible(): boolean {
    return !!this.#helpText.offsetParent;
  }

  /** Later strokes are saved as a new painting. */
  startPainting(): void {
    this.#paintingKey = this.#stroke = this.#cursor = undefined;
  }

  /** Call it before an undo, or the rest of the stroke would undo another change. */
  endStroke(): void {
    this.#stroke = undefined;
  }

  render(): void {
    setText(this.#helpText, this.#messages[this.services.devices.hasTouchScreen ? "paintByTouch" : "paintByKeys"]);
    this.practice.outlineCells(this.#cursor ? [this.#cursor] : []);
  }

  /** Returns whether it used the key. */
  handleKey(event: KeyboardEvent): boolean {
    const { code, shiftKey, repeat, target } = event;
    const [step, brush] = [CURSOR_STEPS[code], BRUSHES[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1]];
    if (step) this.#moveCursor(step, shiftKey);
    else if (brush) this.#selectBrush(brush);
    else if (!/^(Space|Enter)$/.test(code) || target instanceof HTMLButtonElement) return this.toolbar.handleKey(event);
    else if (!repeat) {
      if (this.#cursor) this.#paintCells([this.#cursor], this.#getStrokeLetter(this.#cursor));
      this.#moveCursor([0, 0], false);
    }
    return true;
  }

  /** The standard skins name a piece by its letter. */
  get #brushNames(): Record<string, string> {
    const { fruits, plainCell, tools } = this.#messages;
    const letters = Object.fromEntries(Object.keys(fruits).map((letter) => [letter, letter]));
    const pieceNames = this.services.settings.values.skin === "orchard" ? fruits : letters;
    return { ...pieceNames, "#": plainCell, [EMPTY_CELL]: tools.eraser };
  }

  #renderBrushes(): void {
    const atlas = SpriteAtlas.fromCssSize(32, this.services.settings.values);
    for (const [index, element] of this.#brushButtons.entries()) {
      const letter = BRUSHES[index] ?? EMPTY_CELL;
      element.title = element.ariaLabel = this.#brushNames[letter] ?? letter;
      element.replaceChildren(letter === EMPTY_CELL ? createIcon(TOOL_ICONS.eraser) : atlas.createCanvas(index + 1));
    }
  }

  #selectBrush(letter: string): void {
    this.#brush = letter;
    for (const [index, element] of this.#brushButtons.entries()) element.ariaPressed = `${BRUSHES[index] === letter}`;
  }

  #moveCursor([dx, dy]: Point, isDrawing: boolean): void {
    const from = this.#cursor;
    const clamp = (value: number, size: number) => Math.min(size - 1, Math.max(0, value));
    const to: Point = from ? [clamp(from[0] + dx, COLUMN_COUNT), clamp(from[1] + dy, WELL_ROW_COUNT)] : [0, 0];
    this.#cursor = to;
    if (isDrawing) this.#paintCells([from ?? to, to], this.#brush);
    const letter = getCell(this.practice.handle.position(), to);
    const { emptyCell, solidGarbageCell, cursorAnnouncement } = this.#messages;
    const cellName = letter === EMPTY_CELL ? emptyCell : (this.#brushNames[letter] ?? solidGarbageCell);
    this.services.notifications.announce(cursorAnnouncement(to[0] + 1, to[1] + 1, cellName));
    this.services.screens.focus();
    this.render();
  }

  /** A stroke that starts on a cell of the brush's own kind erases. */
  #getStrokeLetter(cell: Point): string {
    return getCell(this.practice.handle.position(), cell) === this.#brush ? EMPTY_CELL : this.#brush;
  }

  #handlePointerDown(event: PointerEvent): void {
    const { playArea, view } = this.services.runner;
    const cell = this.practice.isPainting ? view.well.getCellAt(event) : undefined;
    if (!cell || !event.isPrimary) return;
    if (event.isTrusted) playArea.element.setPointerCapture(event.pointerId);
    const letter = event.button === 2 ? EMPTY_CELL : this.#getStrokeLetter(cell);
    this.#stroke = { pointerId: event.pointerId, letter, lastCell: undefined, hasPainted: false };
    this.#cursor = undefined;
    this.#handlePointerMove(event);
    this.render();
  }

  #handlePointerMove(event: PointerEvent): void {
    const stroke = this.#stroke;
    if (stroke?.pointerId !== event.pointerId || !this.practice.isPainting) return;
    const cell = this.services.runner.view.well.getCellAt(event);
    // A fast pointer skips cells.
    const cells = cell ? interpolateCells(stroke.lastCell ?? cell, cell) : [];
    if (this.#paintCells(cells, stroke.letter, stroke.hasPainted)) stroke.hasPainted = true;
    stroke.lastCell = cell;
  }

  /** Returns whether anything changed. `amendsLastChange` makes this and the last change one undo step. */
  #paintCells(cells: Point[], letter: string, amendsLastChange = false): boolean {
    const position = this.practice.handle.position();
    // A cell above the rim would block the spawn, so it can only be erased.
    const changedCells = cells.filter(
      (cell) => getCell(position, cell) !== letter && (letter === EMPTY_CELL || cell[1] < WELL_ROW_COUNT),
    );
    if (!changedCells.length) return false;
    if (amendsLastChange) this.practice.handle.undo();
    this.#savePosition(fillCells(position, changedCells, letter));
    return true;
  }

  #savePosition(position: Position): void {
    const { handle, storage } = this.practice;
    this.practice.updateGame(() => handle.setPosition(position));
    this.#paintingKey = storage.savePainting(handle.encodePosition(), this.#paintingKey);
  }

  #clearBoard(): void {
    this.startPainting();
    this.practice.updateGame((handle) => handle.setPosition({ ...getPieces(handle.position()), board: [] }));
  }
}
