/** The composition root: it creates one game's parts and connects them. Only `embed` imports it. */
import type { HighScore, HistoryEntry, ImportReport, TableFilter } from "../api";
import { AudioLoader } from "../audio/audio-loader";
import commonCatalog from "../i18n/en/common";
import { I18n } from "../i18n/i18n";
import { Devices } from "../input/devices";
import { readLocationLink } from "../net/links";
import { deferMenuClicks } from "../screens/menu";
import { createCard } from "../screens/screen";
import { ScreenManager } from "../screens/screen-manager";
import type { Services } from "../sessions/services";
import { SessionRunner } from "../sessions/session-runner";
import { resolveGameOptions } from "../sessions/solo/game-options";

import type { SavedGame } from "../storage/model";
import { PlayerStorage } from "../storage/player-storage";
import { getRoomKey, wasPracticeOpen } from "../storage/tab-keys";
import { createBackdrop } from "../theme/backdrop";
import styles from "../theme/index.css";
import { ACTION_ERROR, getErrorMessage, h, runAction } from "../ui/dom";
import type { Host } from "../ui/host";
import { Notifications } from "../ui/notifications";
import { adoptStyles } from "../ui/styles";
import { init, type Mode } from "../wasm";
import { describeOptions } from "../wasm/describe-options";
import { addKeyboardListeners } from "./keyboard-listeners";
import { addPageListeners } from "./page-listeners";
import { addPointerListeners } from "./pointer-listeners";
import { restoreGame } from "./restore-game";
import { Router } from "./router";
import { restrictFocusToView } from "./visible-focus";

/** Instantiates the `Game` module from `response`, or else from its own URL. */
export function loadWasm(response?: Promise<Response>): Promise<unknown> {
  return init(response && { module_or_path: response });
}

export class App {
  readonly router: Router;
  readonly services: Services;
  readonly focusIfVisible: () => void;
  /** The wasm has loaded, and any unfinished game is restored. */
  isOpen = false;
  readonly #abortController = new AbortController();
  /** Settles when the game on screen has been compared with the last import. */
  #importHandled: Promise<void> | undefined;

  constructor(
    host: Host,
    private readonly shadowRoot: ShadowRoot,
    private readonly wasmLoading: Promise<unknown>,
  ) {
    const { signal } = this.#abortController;
    const { elementKey } = host;
    const i18n = new I18n("en");
    const root = h("div", { class: "game", tabindex: -1, lang: i18n.locale });
    const notifications = new Notifications(i18n);
    const storage = new PlayerStorage({
      storageKey: host.attributes.storageKey,
      wasmReady: wasmLoading,
      getOrigin: () => {
        const { mode, seed } = host.attributes.gameOptions;
        return { element: elementKey, attributes: `${[mode, seed]}` };
      },
      onWarning: (code) => notifications.showWarningOnce(i18n.getMessages(commonCatalog).storageWarnings[code]),
    });
    const { settings } = storage;
    const devices = new Devices(host, settings);
    const audio = new AudioLoader(settings, {
      isMuted: () => signal.aborted || host.attributes.muted,
      isPlaying: () => runner.isPlaying,
      isInDanger: () => runner.view.isInDanger,
    });
    const playAreaElement = h("div");
    const screens = new ScreenManager(root, playAreaElement, notifications);
    const parts = { audio, devices, host, i18n, notifications, root, screens, settings };
    const runner: SessionRunner = new SessionRunner(parts, playAreaElement);
    // `open` reports a failure to load the wasm.
    const wasmReady = new Promise((resolve) => wasmLoading.then(resolve, () => {}));
    this.router = new Router({ ...parts, runner, signal, storage }, wasmReady);
    this.services = this.router.services;

    root.append(createBackdrop(), playAreaElement, notifications.element);
    shadowRoot.replaceChildren(root);
    adoptStyles(root, styles);
    shadowRoot.addEventListener(ACTION_ERROR, (event) => this.#showError((event as CustomEvent).detail), { signal });
    settings.addEventListener("change", () => this.#applySettings());
    const handleImport = () => {
      this.#importHandled = this.router.switchToLaterCopy();
    };
    storage.subscribe("import", handleImport, signal);
    addEventListener("storage", ({ key }) => storage.handleExternalWrite(key), { signal });
    addKeyboardListeners(this.services);
    addPointerListeners(this.services);
    addPageListeners(this.services);
    this.focusIfVisible = restrictFocusToView(this.services);
    this.#applySettings();
  }

  /**
   * Shows the menu at once. When the wasm has loaded, it opens an unfinished game, a room or a link.
   * `suspendedGame` is the game that was running when the element last left the page.
   */
  async open(suspendedGame?: SavedGame): Promise<void> {
    const { router, services } = this;
    const { host, i18n, root, screens, signal, storage } = services;
    const { links, autofocus } = host.attributes;
    const hadSeat = !links && storage.tab.get(getRoomKey(host));
    const wasInPractice = wasPracticeOpen(storage, host);
    const hasRoom = () => host.attributes.room || hadSeat;
    if (hasRoom() || wasInPractice || (links && readLocationLink())) {
      screens.show(createCard({ name: "loading", title: i18n.getMessages(commonCatalog).loading }));
    } else router.showMenu();
    // Inside a frame without the focus, this would take the keyboard from the page around it.
    if (autofocus && (top === self || document.hasFocus())) this.focusIfVisible();
    const replayMenuClick = deferMenuClicks(root);

    const [saves] = await Promise.all([storage.open(), this.wasmLoading]);
    const claimed = await storage.saves.claimLatest(saves, suspendedGame);
    if (signal.aborted) return claimed?.slot.release();
    this.isOpen = true;
    await this.runAction(async () => {
      if (claimed && router.room) claimed.slot.release();
      else if (claimed) await restoreGame(services, claimed);
      else if (host.attributes.autostart && !hasRoom()) router.startGame({}, true);
      // This shows the error of an invalid attribute.
      else if (Object.keys(host.attributes.gameOptions).length) describeOptions(resolveGameOptions(services, {}));
    });
    replayMenuClick();
    if (hasRoom()) await this.runAction(() => router.applyRoomAttribute());
    else if (wasInPractice) await this.runAction(() => router.openPractice({ from: "storage" }));
    if (links) {
      const openLink = () => this.runAction(() => router.openLocationLink());
      addEventListener("hashchange", openLink, { signal });
      await openLink();
    }
    if (screens.name === "loading" && !signal.aborted) router.showMenu();
  }

  /** Runs `action`, and shows its error if it fails. */
  runAction(action: () => unknown): Promise<void> {
    return runAction(this.services.root, action);
  }

  getHighScores(mode: Mode, filter: TableFilter = {}): HighScore[] {
    const { table } = describeOptions({ ...filter, mode });
    return table ? this.services.storage.scores.getTable(table).map(({ id: _, ...score }) => score) : [];
  }

  async getHistory(mode: Mode | undefined): Promise<HistoryEntry[]> {
    // An unknown mode throws, as it does for `highScores`.
    const history = await this.services.storage.getHistory(mode && describeOptions({ mode }).mode);
    return history as HistoryEntry[];
  }

  async importData(text: string): Promise<ImportReport> {
    const { report } = await (await import("../screens/data-tab")).importData(this.services, text);
    await this.#importHandled;
    return report;
  }

  handleAttributeChange(name: string): void {
    const { runner, screens } = this.services;
    this.#applySettings();
    if (!runner.session && screens.name === "menu") this.router.showMenu();
    if (name === "room") this.runAction(() => this.router.applyRoomAttribute());
  }

  /** Stops everything, and returns the save of the game that was running, if any. */
  dispose(): SavedGame | undefined {
    const { audio, notifications, runner, screens, storage } = this.services;
    runner.session?.suspend?.();
    const suspendedGame = storage.saves.activeSlot?.latest;
    this.router.room?.disconnect();
    this.#abortController.abort();
    runner.setSession(undefined);
    screens.hide();
    notifications.clear();
    audio.engine?.close();
    storage.close();
    this.shadowRoot.replaceChildren();
    return suspendedGame;
  }

  async #showError(error: unknown): Promise<void> {
    const { host, i18n, notifications } = this.services;
    if (await host.recover(error)) return;
    // An error with a `code` has its text in the catalog. If that cannot load, its own message stands.
    let message = getErrorMessage(error);
    if (error instanceof Error && "code" in error) {
      const module = await import("../i18n/describe-error").catch(() => undefined);
      message = module?.describeError(i18n, error) ?? message;
    }
    notifications.showError(message);
    host.emit("error", { message });
  }

  #applySettings(): void {
    const { audio, root, runner, settings } = this.services;
    root.classList.toggle("contrast", settings.values.contrast);
    audio.engine?.update();
    runner.updateLayout();
  }
}
