import commonCatalog from "../i18n/en/common";
import modesCatalog from "../i18n/en/modes";
import { type LinkName, readLocationLink } from "../net/links";
import { type MenuSlots, showMenuScreen } from "../screens/menu";
import { listMenuOptions, type MenuOption } from "../screens/menu-options";
import type { ActiveRoom, Navigation, PracticeEntry, Services } from "../sessions/services";
import { SoloSession } from "../sessions/solo/solo-session";

import { runAction } from "../ui/dom";
import type { GameOptions } from "../wasm";
import { describeOptions } from "../wasm/describe-options";

const loadRooms = () => import("../sessions/room");

/** Leads from the menu, links and sessions to every other screen and session, and loads their code on demand. */
export class Router implements Navigation {
  room: ActiveRoom | undefined;
  readonly services: Services;

  /** `wasmReady` resolves once `Game` can be used. */
  constructor(
    services: Omit<Services, "navigation">,
    private readonly wasmReady: Promise<unknown>,
  ) {
    this.services = { ...services, navigation: this };
    const { host, screens, signal, storage } = services;
    const refreshScreen = () => screens.refresh();
    storage.subscribe("change", refreshScreen, signal);
    // A tab that closes frees its game with no message.
    host.view.addEventListener("focus", refreshScreen, { signal });
  }

  showMenu(inputDelayMs = 0): void {
    const { host, runner } = this.services;
    runner.setSession(undefined);
    showMenuScreen(this.services, {
      actions: this,
      defaults: host.attributes.gameOptions,
      inputDelayMs,
      onPlay: (option, gameOptions) => this.#openMenuOption(option, gameOptions),
      onScores: (option, onBack) => this.#showScores(option, onBack),
      loadRecord: (gameOptions) => this.#loadRecord(gameOptions),
      renderOffers: (slots) => this.#renderOffers(slots).catch(host.recover),
    });
  }

  startGame(options: GameOptions, isAutostart = false): void {
    if (this.room) this.room.startRound();
    else SoloSession.start(this.services, options, isAutostart);
  }

  async watchReplay(replay: string, onClose = () => this.showMenu()): Promise<void> {
    const loading = import("../sessions/replay/replay-session").then((module) => module.loadReplaySession());
    (await this.loadModule(loading))?.open(this.services, replay, () => {
      this.services.runner.setSession(undefined);
      onClose();
    });
  }

  async openPractice(entry: PracticeEntry): Promise<void> {
    const loading = import("../sessions/practice").then((module) => module.loadPractice(this.services));
    (await this.loadModule(loading))?.(entry);
  }

  async applyRoomAttribute(): Promise<void> {
    await (await loadRooms()).applyRoomAttribute(this.services);
  }

  /** Opens the link in the address bar. */
  async openLocationLink(): Promise<void> {
    const openers: Record<LinkName, (value: string) => Promise<void>> = {
      replay: (replay) => this.watchReplay(replay),
      practice: (replay) => this.openPractice({ from: "replay", replay, time: 0 }),
      room: async (code) => (await loadRooms()).enterRoom(this.services, code),
    };
    const link = readLocationLink();
    if (link) return openers[link[0]](link[1]);
    // The browser's Back leaves a room. An anchor of the host's does not.
    if (this.room && !location.href.includes("#") && !this.services.host.attributes.room) this.showMenu();
  }

  async showHelp(onBack: () => void): Promise<void> {
    const { i18n, runner, settings } = this.services;
    const category = runner.session
      ? (runner.session.category ?? (runner.view.frame.isDice ? "dice" : "fruit"))
      : listMenuOptions(i18n).find(({ id }) => id === settings.values.choice)?.category;
    (await this.loadModule(import("../screens/help")))?.showHelpScreen(this.services, category ?? "fruit", onBack);
  }

  async showSettings(onBack: () => void, tab?: "data"): Promise<void> {
    const close = () => {
      onBack();
      this.switchToLaterCopy();
    };
    (await this.loadModule(import("../screens/settings")))?.showSettingsScreen(this.services, this, close, tab);
  }

  /** Replaces the paused game on screen with a later copy of it, if an import has brought one. */
  switchToLaterCopy(): Promise<void> {
    return runAction(this.services.root, async () => (await import("./saved-games")).switchToLaterCopy(this.services));
  }

  toggleFullScreen(): Promise<void> {
    const { element } = this.services.host;
    // The whole game moves under the pointer.
    this.services.screens.tapGuard.activate("everywhere");
    return element.matches(":fullscreen") ? element.ownerDocument.exitFullscreen() : element.requestFullscreen();
  }

  async loadModule<Module>(loading: Promise<Module>): Promise<Module | undefined> {
    const { i18n, runner, screens, signal } = this.services;
    const [session, screenName] = [runner.session, screens.name];
    const module = await loading.catch((cause) => {
      throw new TypeError(i18n.getMessages(commonCatalog).moduleLoadFailed, { cause });
    });
    const hasNavigated = session !== runner.session || (screenName && screenName !== screens.name);
    return hasNavigated || signal.aborted ? undefined : module;
  }

  async #openMenuOption({ id, category }: MenuOption, gameOptions: GameOptions): Promise<void> {
    const { services } = this;
    if (id === "practice") await this.openPractice({ from: "storage" });
    else if (id === "room") await (await this.loadModule(loadRooms()))?.createRoom(services);
    else if (id === "join") await (await this.loadModule(loadRooms()))?.openJoinScreen(services);
    else if (id === "computer") {
      (await this.loadModule(import("../sessions/local-match")))?.openLocalMatchSetup(services);
    } else if (category === "dice" && !services.settings.values.knowsDice) await this.#introduceDice(gameOptions);
    else this.startGame(gameOptions);
  }

  async #introduceDice(gameOptions: GameOptions): Promise<void> {
    const { screens, settings } = this.services;
    const onStart = () => {
      settings.update({ knowsDice: true });
      this.startGame(gameOptions);
    };
    const module = await this.loadModule(import("../screens/help"));
    if (module) screens.show(module.createDiceIntroduction(this.services, onStart, () => this.showMenu()));
  }

  async #showScores({ id }: MenuOption, onBack: () => void): Promise<void> {
    const { settings, storage } = this.services;
    (await this.loadModule(import("../screens/scores")))?.showScoresScreen(this.services, {
      storage,
      tableId: id === "marathon" && settings.values.endless ? "endless" : id,
      onWatch: (replay, onClose) => this.watchReplay(replay, onClose),
      onBack,
    });
  }

  async #renderOffers(slots: MenuSlots): Promise<void> {
    const { saves, scores } = this.services.storage;
    const hasSaves = async () => (await saves.listAvailable()).length;
    if (scores.hasEntries || slots.savedGameList.firstChild || (await hasSaves())) {
      await (await import("./saved-games")).updateMenuOffers(this.services, slots, () =>
        this.showSettings(slots.showMenu, "data"),
      );
    }
  }

  async #loadRecord(gameOptions: GameOptions): Promise<string | undefined> {
    const { i18n, storage } = this.services;
    await this.wasmReady;
    const summary = describeOptions(gameOptions);
    const [best] = summary.table ? storage.scores.getTable(summary.table) : [];
    const record = best && i18n.getMessages(modesCatalog).record(summary.rankedBy, best);
    const date = summary.date ? i18n.formatDate(new Date(summary.date), "UTC") : undefined;
    return record ? i18n.getMessages(commonCatalog).best(record, date) : date;
  }
}
