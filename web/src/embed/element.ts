/** `<windfall-game>`: its public names and its life cycle. It imports no app code, so it can report a failed load. */
import type { HighScore, HistoryEntry, ImportReport, TableFilter, WindfallGame } from "../api";
import type { App } from "../app/app";
import messages from "../i18n/en/loader";
import type { SavedGame } from "../storage/model";
import type { GameOptions, Mode, State } from "../wasm";
import { createHost } from "./host";

export const TAG_NAME = "windfall-game";

type AppModule = { App: typeof App; wasmLoading: Promise<unknown> };

/** One deployment's app. */
export interface Build {
  /** Differs between builds whose files differ. */
  id?: string;
  load(): Promise<AppModule>;
  /** The result of `load`, which all elements share. */
  loading?: Promise<AppModule> | undefined;
}

const HOST_STYLES = `:host{display:block;box-sizing:border-box;position:relative;width:100%;height:min(640px,100svh);min-width:min(300px,90vw);min-height:280px;contain:size;contain-intrinsic-size:min(480px,90vw) min(640px,100svh)}
:host([hidden]){display:none}
.failure{all:initial;visibility:inherit;position:absolute;inset:0;display:grid;place-content:center;padding:24px;overflow-wrap:anywhere;font:16px/1.5 system-ui,sans-serif;color:#fff4e0;background:#2b1a4e}`;

/**
 * `homeUrl` is the directory of the full-page game, if there is one.
 * `fetchBuild` resolves to the build that is deployed now, if it can be found.
 */
export function defineElement(build: Build, homeUrl?: string, fetchBuild?: () => Promise<Build | undefined>): void {
  if (!globalThis.customElements || customElements.get(TAG_NAME)) return;
  let latestBuild = build;

  class WindfallElement extends HTMLElement implements WindfallGame {
    static observedAttributes = ["mode", "level", "muted", "touch", "room"];
    readonly #shadowRoot = this.attachShadow({ mode: "open" });
    readonly #host = createHost(this, homeUrl, (error) => this.#recover(error));
    /** The calls that were made before the game had loaded and was in a page. */
    readonly #pendingCalls: ((app: App) => void)[] = [];
    #build = latestBuild;
    #app: App | undefined;
    #ready: Promise<void> | undefined;
    /** The game that was running when the element left the page. */
    #suspendedGame: SavedGame | undefined;

    get ready(): Promise<void> {
      this.#ready ??= this.#mount();
      return this.#ready;
    }

    get state(): State | null {
      return this.#app?.services.runner.session?.players[0].simulation.state() ?? null;
    }

    get paused(): boolean {
      return this.#app?.services.runner.session?.isPaused ?? false;
    }

    get players(): string[] {
      return this.#app?.router.room?.playerNames ?? [];
    }

    start(options?: GameOptions): void {
      this.#callWhenReady((app) => {
        app.router.startGame(options ?? {});
        app.focusIfVisible();
      });
    }

    pause(): void {
      this.#callWhenReady(({ services }) => services.runner.interrupt());
    }

    resume(): void {
      this.#callWhenReady((app) => {
        app.services.runner.session?.resume();
        app.focusIfVisible();
      });
    }

    override focus(): void {
      this.#callWhenReady(({ services }) => services.screens.focus());
    }

    watch(replay: string): Promise<void> {
      return this.#callAsync((app) => app.router.watchReplay(replay));
    }

    highScores(mode: Mode, filter?: TableFilter): HighScore[] {
      return this.#getOpenApp().getHighScores(mode, filter);
    }

    getHistory(filter?: { mode?: Mode }): Promise<HistoryEntry[]> {
      return this.#callAsync((app) => app.getHistory(filter?.mode));
    }

    exportData(): Promise<string> {
      return this.#callAsync((app) => app.services.storage.exportData());
    }

    importData(text: string): Promise<ImportReport> {
      return this.#callAsync((app) => app.importData(text));
    }

    connectedCallback(): void {
      if (this.#app) return;
      const hostSheet = new this.#host.view.CSSStyleSheet();
      hostSheet.replaceSync(HOST_STYLES);
      this.#shadowRoot.adoptedStyleSheets = [hostSheet];
      const mount = () => this.#mount();
      this.#ready = this.#ready?.then(mount, mount) ?? mount();
      this.#ready.catch(() => {});
    }

    disconnectedCallback(): void {
      this.#app?.services.runner.interrupt();
      // An element that is only being moved is connected again before this microtask.
      queueMicrotask(() => this.isConnected || this.#unmount());
    }

    /** The app's style sheets, listeners and timers belong to the previous document, so it is created again. */
    adoptedCallback(): void {
      this.#unmount();
    }

    attributeChangedCallback(name: string, oldValue: string | null, newValue: string | null): void {
      if (oldValue !== newValue) this.#app?.handleAttributeChange(name);
    }

    #getOpenApp(): App {
      if (this.#app?.isOpen) return this.#app;
      throw new Error(messages.notReady);
    }

    #callWhenReady(call: (app: App) => void): void {
      if (this.#app?.isOpen) call(this.#app);
      else this.#pendingCalls.push(call);
    }

    async #callAsync<Result>(call: (app: App) => Promise<Result>): Promise<Result> {
      await this.ready;
      const build = this.#build;
      return call(this.#getOpenApp()).catch(async (error) => {
        await this.#recover(error);
        // A concurrent call may have switched the build first.
        if (build !== this.#build) return this.#callAsync(call);
        throw error;
      });
    }

    async #mount(isRetry = false): Promise<void> {
      const build = this.#build;
      try {
        build.loading ??= build.load();
        const { App, wasmLoading } = await build.loading;
        if (this.#app || !this.isConnected) return void (await wasmLoading);
        const app = new App(this.#host, this.#shadowRoot, wasmLoading);
        this.#app = app;
        const { view } = this.#host;
        // An element in a frame or popup that closes gets no `disconnectedCallback`.
        const handlePageHide = (event: PageTransitionEvent) => event.persisted || this.#unmount();
        if (view !== window) view.addEventListener("pagehide", handlePageHide, { signal: app.services.signal });
        await app.open(this.#suspendedGame);
        if (app !== this.#app) return;
        for (const call of this.#pendingCalls.splice(0)) app.runAction(() => call(app));
      } catch (cause) {
        build.loading = undefined;
        this.#unmount();
        if (!isRetry && (await this.#switchBuild())) return this.#mount(true);
        throw this.#showLoadFailure(cause);
      }
    }

    #unmount(): void {
      const suspendedGame = this.#app?.dispose();
      // An app that never opened has not restored the previous value.
      if (this.#app?.isOpen) this.#suspendedGame = suspendedGame;
      this.#app = undefined;
    }

    /** Returns whether a deployment has replaced this element's build. If so, the next mount loads the new one. */
    async #switchBuild(): Promise<boolean> {
      const deployedBuild = await fetchBuild?.();
      if (!deployedBuild || deployedBuild.id === this.#build.id) return false;
      if (deployedBuild.id !== latestBuild.id) latestBuild = deployedBuild;
      this.#build = latestBuild;
      return true;
    }

    async #recover(error: unknown): Promise<boolean> {
      if (!(error instanceof TypeError && (await this.#switchBuild()))) return false;
      if (this.#shadowRoot.activeElement) this.#pendingCalls.push((app) => app.focusIfVisible());
      this.#pendingCalls.push((app) => app.services.notifications.showToast(messages.updated));
      this.#unmount();
      this.connectedCallback();
      return true;
    }

    #showLoadFailure(cause: unknown): Error {
      const message = messages.loadFailed(cause instanceof Error ? cause.message : `${cause}`);
      const paragraph = document.createElement("p");
      paragraph.className = "failure";
      paragraph.role = "alert";
      paragraph.textContent = messages.reloadAdvice(message);
      this.#shadowRoot.replaceChildren(paragraph);
      this.#host.emit("error", { message });
      return new Error(message, { cause });
    }
  }

  customElements.define(TAG_NAME, WindfallElement);
}
