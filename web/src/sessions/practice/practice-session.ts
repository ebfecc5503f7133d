import { CellOutline } from "../../board/cell-outline";
import type { Point } from "../../board/coordinates";
import type { Frame } from "../../board/frame";
import type { SidePanel } from "../../board/layout";
import modesCatalog from "../../i18n/en/modes";
import practiceCatalog from "../../i18n/en/practice";
import { loadKeyboardLayout } from "../../input/key-labels";
import type { Screen } from "../../screens/screen";
import { getPracticeKey } from "../../storage/tab-keys";
import { Clock } from "../../ui/clock";
import { div, runAction } from "../../ui/dom";
import { type GameEvent, Look, Slot } from "../../wasm";
import type { Goal, PracticeHandle, PracticeStatus, Query } from "../../wasm/bot";
import { type Controls, MIN_SAVE_INTERVAL_MS, type Session, type Simulation } from "../session";
import { CoachPanel } from "./coach-panel";
import { FumenPages } from "./fumen-pages";
import { hasPosition, importPosition } from "./import-position";
import { PaintPanel } from "./paint-panel";
import type { PracticeController, PracticeServices } from "./practice-controller";
import type { PracticeStorage } from "./practice-storage";
import { createPracticePauseScreen } from "./screens";

/** A game with no gravity, beside the coach's panel or the paint panel. */
export class PracticeSession implements Session, PracticeController {
  readonly players = [this] as const;
  readonly title: string;
  readonly clock = new Clock();
  readonly simulation: Simulation;
  readonly sidePanel: SidePanel = { element: div("desk"), stripHeight: 0, columnWidth: [136, 230] };
  readonly pages: FumenPages;
  isPaused = false;
  isPainting = false;
  readonly #abortController = new AbortController();
  readonly #outline = new CellOutline();
  readonly #coachPanel: CoachPanel;
  readonly #paintPanel: PaintPanel;
  /** The status that the panel shows, as JSON. */
  #renderedStatus = "";
  #showsFinesse: boolean;
  #lastSaveTime = performance.now();

  constructor(
    private readonly services: PracticeServices,
    readonly handle: PracticeHandle,
    readonly storage: PracticeStorage,
  ) {
    this.title = services.i18n.getMessages(modesCatalog).fruitModes.practice.name;
    this.#showsFinesse = storage.finesse;
    this.pages = new FumenPages(services.i18n, handle, storage);
    this.#coachPanel = new CoachPanel(services, this);
    this.#paintPanel = new PaintPanel(services, this, this.#abortController.signal);
    this.simulation = {
      advance: (time) => handle.advance(time),
      events: () => handle.events(),
      state: () => handle.state(),
      setHandling: (handling) => handle.setHandling(handling),
      paint: (frame) => {
        handle.paint(frame);
        // A ghost would look like paint.
        if (this.isPainting) frame.set(frame.subarray(0, Slot.Pieces).map((cell) => (cell & Look.Ghost ? 0 : cell)));
      },
    };
  }

  /** Replaces the current session. */
  start(isPaused: boolean): void {
    const { host, root, runner, screens, storage } = this.services;
    const { signal } = this.#abortController;
    this.clock.stop(this.handle.state().time);
    this.#mountPanel();
    // The button that led here is about to be removed, and the focus would be lost with it.
    if (screens.hasFocus()) screens.focus();
    runner.setSession(this);
    runner.view.well.canvas.after(this.#outline.element);
    storage.tab.set(getPracticeKey(host), "open");
    storage.preferences.remove(getPracticeKey(host));
    // Closing the tab erases `storage.tab`.
    addEventListener("pagehide", () => storage.preferences.set(getPracticeKey(host), "open"), { signal });
    root.addEventListener("keydown", (event) => this.#handleShortcut(event), { signal });
    root.addEventListener("paste", (event) => this.#handlePaste(event), { signal });
    // While the host's text is selected, the event's target is that text, though the game has the focus.
    const handleHostPaste = (event: ClipboardEvent) =>
      event.target !== host.element && screens.hasFocus() && this.#handlePaste(event);
    host.view.addEventListener("paste", handleHostPaste, { signal });
    this.storage.save(this.handle);
    this.isPaused = true;
    if (isPaused) this.showScreen(createPracticePauseScreen(this.services, this));
    else this.resume();
    loadKeyboardLayout().then(() => this.#panel.toolbar.updateShortcutLabels());
  }

  /** Painting needs no touch buttons, and the palette takes their space. */
  get isSpectating(): boolean {
    return this.isPainting;
  }

  get controls(): Controls | undefined {
    return this.isPaused || this.isPainting ? undefined : this.handle;
  }

  get hasProgress(): boolean {
    return this.handle.startIndex < this.handle.historyIndex;
  }

  handleFrame(_frame: Frame, events: GameEvent[]): void {
    if (events.length && performance.now() - this.#lastSaveTime > MIN_SAVE_INTERVAL_MS) {
      this.#lastSaveTime = performance.now();
      this.storage.save(this.handle);
    }
    const status = this.#getStatus();
    const json = JSON.stringify([
      status,
      this.pages.current,
      this.handle.historyIndex,
      this.services.devices.hasTouchScreen,
    ]);
    if (json === this.#renderedStatus) return;
    this.#renderedStatus = json;
    this.#panel.render(status);
    this.#panel.toolbar.setEnabled("undo", status.canUndo);
    this.#panel.toolbar.setEnabled("redo", status.canRedo || this.pages.hasNextPage);
  }

  handleKey(event: KeyboardEvent): boolean {
    return this.#panel.handleKey(event);
  }

  outlineCells(cells: Point[]): void {
    this.#outline.show(cells, this.services.runner.view.frame.rowCount);
  }

  updateGame(change: (handle: PracticeHandle) => void): void {
    change(this.handle);
    this.storage.save(this.handle);
    this.services.runner.view.stopEffects();
    this.services.runner.refresh();
  }

  undo(): void {
    this.#paintPanel.endStroke();
    this.updateGame((handle) => handle.undo());
  }

  /** With nothing to redo, it turns the page of a fumen. */
  redo(): void {
    const page = this.#getStatus().canRedo ? undefined : this.pages.current;
    this.updateGame((handle) => (page ? this.pages.pushPage(page.index + 1) : handle.redo()));
  }

  showPage(index: number): void {
    this.updateGame(() => this.pages.showPage(index));
  }

  restart(): void {
    if (!this.isPainting) this.updateGame((handle) => handle.restart());
  }

  startDrill(goal: Goal): void {
    this.updateGame((handle) => handle.startDrill(goal));
  }

  setQuery(query: Query | null): void {
    this.handle.setQuery(query);
    this.services.runner.refresh();
  }

  toggleHint(): void {
    this.setQuery(this.#getStatus().query === "hint" ? null : "hint");
  }

  toggleSolver(): void {
    const { query, advice } = this.#getStatus();
    const isSolving = query && query !== "hint";
    if (advice.kind === "missed") this.restart();
    this.setQuery(isSolving && advice.kind !== "missed" ? null : "solve");
  }

  playStep(): void {
    this.services.runner.applyInput(performance.now(), (_, time) => this.handle.playStep(time));
  }

  importPosition(text: string): void {
    const { i18n, notifications } = this.services;
    this.updateGame((handle) => importPosition(i18n, handle, this.pages, text));
    this.#paintPanel.startPainting();
    notifications.clear();
    // Most replays start with an empty well, which would look as if the board had been erased.
    if (text.includes("replay=")) notifications.showToast(i18n.getMessages(practiceCatalog).replayOpened);
  }

  setPainting(isPainting: boolean): void {
    const { i18n, notifications, runner, screens } = this.services;
    runner.releaseButtons();
    if (this.sidePanel.element.matches(":focus-within")) screens.focus();
    this.isPainting = isPainting;
    this.#paintPanel.startPainting();
    this.handle.setQuery(null);
    if (isPainting) this.handle.respawnPiece();
    this.#mountPanel();
    runner.updateLayout();
    runner.refresh();
    if (isPainting && !this.#paintPanel.isHelpVisible) {
      notifications.showToast(i18n.getMessages(practiceCatalog).paintPrompt);
    }
  }

  showScreen(screen: Screen): void {
    this.services.runner.stopClock();
    this.#paintPanel.endStroke();
    this.isPaused = true;
    this.storage.save(this.handle);
    this.services.notifications.clear();
    this.services.screens.show(screen);
  }

  pause(): void {
    if (this.isPainting) this.setPainting(false);
    else this.interrupt();
  }

  /** A frozen page is ignored, because nothing falls. */
  interrupt(freezeTime?: number): void {
    if (!this.isPaused && freezeTime === undefined) this.showScreen(createPracticePauseScreen(this.services, this));
  }

  resume(): void {
    if (!this.isPaused) return;
    [this.isPaused, this.#showsFinesse, this.#renderedStatus] = [false, this.storage.finesse, ""];
    this.#panel.toolbar.updateShortcutLabels();
    this.services.runner.startClock();
  }

  close(): void {
    this.#abortController.abort();
    this.#outline.element.remove();
    this.storage.save(this.handle);
    const { host, signal, storage } = this.services;
    // An element that leaves its document returns to Practice when it is connected again.
    if (!signal.aborted) storage.tab.set(getPracticeKey(host), "");
    storage.preferences.remove(getPracticeKey(host));
    this.handle.free();
  }

  get #panel(): CoachPanel | PaintPanel {
    return this.isPainting ? this.#paintPanel : this.#coachPanel;
  }

  #getStatus(): PracticeStatus {
    // A drag moves a piece by many taps, which is no finesse fault.
    return this.handle.status(this.#showsFinesse && !this.services.devices.isMovingByDrag);
  }

  #mountPanel(): void {
    this.sidePanel.element.replaceChildren(this.#panel.element);
    this.sidePanel.stripHeight = this.#panel.stripHeight;
    this.#panel.toolbar.updateShortcutLabels();
    this.#renderedStatus = "";
  }

  #handleShortcut(event: KeyboardEvent): void {
    // A key that the player has bound, under a Ctrl that they have bound too, has already been used.
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || this.isPaused) return;
    // Like the browser's own shortcuts, it goes by position only on a layout with no Latin letters.
    const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "y" || event.shiftKey) this.redo();
    else this.undo();
  }

  #handlePaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (this.isPaused || !hasPosition(text)) return;
    event.preventDefault();
    runAction(this.services.root, () => this.importPosition(text));
  }
}
