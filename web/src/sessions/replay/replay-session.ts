import type { Frame } from "../../board/frame";
import type { SidePanel } from "../../board/layout";
import commonCatalog from "../../i18n/en/common";
import modesCatalog from "../../i18n/en/modes";
import replayCatalog from "../../i18n/en/replay";
import { clearLocationLink, readLocationLink } from "../../net/links";
import { extractCode } from "../../net/pasted-text";
import { createShareScreen } from "../../screens/share";
import sharedStyles from "../../theme/on-demand.css";
import styles from "../../theme/viewer.css";
import { Clock } from "../../ui/clock";
import { button, div, h, setText } from "../../ui/dom";
import { createIcon, ICONS } from "../../ui/icons";
import { loadOnce } from "../../ui/load-once";
import { adoptStyles } from "../../ui/styles";
import { init, Playback } from "../../wasm/replay";
import type { ServicesOf } from "../services";
import type { Session } from "../session";

type ReplayServices = ServicesOf<"host" | "i18n" | "navigation" | "notifications" | "root" | "runner" | "screens">;

const SPEEDS = [1, 2, 4, 0.25, 0.5];
const SKIP_MS = 5000;

const loadWasm = loadOnce(init);

export async function loadReplaySession(): Promise<typeof ReplaySession> {
  await loadWasm();
  return ReplaySession;
}

/** The replay viewer, with pause, speed and seek. */
class ReplaySession implements Session {
  readonly players = [this] as const;
  readonly title: string;
  readonly clock = new Clock();
  readonly sidePanel: SidePanel;
  readonly isSpectating = true;
  readonly #messages: ReturnType<typeof replayCatalog>;
  readonly #playButton = button("", () => this.pause());
  readonly #speedButton = button("", () => this.#setSpeed(SPEEDS.indexOf(this.#speed) + 1));
  readonly #timeText = h("span", { class: "position" });
  readonly #slider: HTMLInputElement;
  /** The fragment of the address at the time that the viewer opened. */
  readonly #hash = location.hash;
  #speed = 1;
  #renderedPaused: boolean | undefined;

  private constructor(
    private readonly services: ReplayServices,
    readonly simulation: Playback,
    private readonly onClose: () => void,
  ) {
    const { i18n, screens } = services;
    const [messages, modeMessages] = [i18n.getMessages(replayCatalog), i18n.getMessages(modesCatalog)];
    const summary = simulation.summary();
    this.#messages = messages;
    this.title = messages.title(modeMessages.title(summary)) + (summary.assist ? ` · ${modeMessages.assisted}` : "");
    this.#slider = h("input", {
      type: "range",
      max: simulation.duration,
      value: 0,
      "aria-label": messages.seek,
      oninput: () => this.#seek(this.#slider.valueAsNumber),
    });
    const takeOverButton = summary.family === "fruit" && button(messages.takeOver, () => this.#takeOver());
    const shareButton = button(i18n.getMessages(commonCatalog).share, () => this.#share());
    const element = div(
      "viewer",
      div("track", this.#slider, this.#timeText, takeOverButton),
      div("keys", this.#playButton, this.#speedButton, shareButton, button(messages.close, onClose)),
    );
    // After a click, Space must pause, and not press the same button again.
    element.addEventListener("click", ({ detail }) => detail && !screens.name && screens.focus());
    this.sidePanel = { element, stripHeight: 100, columnWidth: [190, 260] };
    this.#setSpeed(0);
  }

  /** An invalid `replay` throws, and leaves the current session as it is. */
  static open(services: ReplayServices, replay: string, onClose: () => void): void {
    const { root, runner, screens } = services;
    const session = new ReplaySession(
      services,
      extractCode(replay, "replay", (code) => new Playback(code)),
      onClose,
    );
    adoptStyles(root, sharedStyles, styles);
    runner.session?.suspend?.();
    runner.setSession(session);
    screens.hide();
    session.resume();
    if (services.host.attributes.links && readLocationLink()?.[0] === "replay") {
      addEventListener("hashchange", session.#handleHashChange);
    }
  }

  get isPaused(): boolean {
    return this.clock.rate === 0;
  }

  handleFrame({ time }: Frame): void {
    const [{ i18n, runner }, { duration }] = [this.services, this.simulation];
    if (time >= duration && !this.isPaused) {
      this.clock.stop(duration);
      runner.view.showCallouts([[this.#messages.ended, "clear"]]);
    }
    const text = `${i18n.formatDuration(time)} / ${i18n.formatDuration(duration)}`;
    if (text !== this.#timeText.textContent || this.isPaused) {
      setText(this.#timeText, text);
      this.#slider.valueAsNumber = time;
      this.#slider.ariaValueText = text;
    }
    if (this.#renderedPaused === this.isPaused) return;
    this.#renderedPaused = this.isPaused;
    const action = this.isPaused ? "play" : "pause";
    this.#playButton.ariaLabel = this.#messages[action];
    this.#playButton.replaceChildren(createIcon(ICONS[action]));
  }

  handleKey({ code, target }: KeyboardEvent): boolean {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[code];
    if (direction) this.#seek(this.#frame.time + direction * SKIP_MS);
    else if (code === "Space" && !(target instanceof HTMLButtonElement)) this.pause();
    else if (code === "Escape") this.onClose();
    else return false;
    return true;
  }

  pause(): void {
    if (this.isPaused) this.resume();
    else this.interrupt();
  }

  interrupt(freezeTime?: number): void {
    this.services.runner.stopClock(freezeTime);
  }

  resume(): void {
    if (this.#frame.time >= this.simulation.duration) this.#seek(0);
    this.clock.start(this.#speed);
    this.services.runner.refresh();
  }

  close(): void {
    removeEventListener("hashchange", this.#handleHashChange);
    // Another link in the address belongs to the session that replaces this one.
    if (location.hash === this.#hash) clearLocationLink(this.services.host, "replay");
    this.simulation.free();
  }

  /** Closes the viewer when the address leaves its link, as with the browser's Back. The router opens any other link. */
  readonly #handleHashChange = () => readLocationLink() || this.onClose();

  get #frame(): Frame {
    return this.services.runner.view.frame;
  }

  #seek(requestedTime: number): void {
    const time = Math.min(Math.max(0, requestedTime), this.simulation.duration);
    this.simulation.seek(time);
    this.clock.start(this.clock.rate, time);
    this.services.runner.view.stopEffects();
    this.services.runner.refresh();
  }

  #setSpeed(index: number): void {
    this.#speed = SPEEDS[index % SPEEDS.length] ?? 1;
    this.#speedButton.textContent = this.#messages.speed(this.#speed);
    this.#speedButton.ariaLabel = this.#messages.speedLabel(this.#speed);
    if (!this.isPaused) this.resume();
  }

  #share(): void {
    const { screens } = this.services;
    this.interrupt();
    screens.show(createShareScreen(this.services, this.simulation.replay(), () => screens.hide()));
  }

  #takeOver(): Promise<void> {
    this.interrupt();
    // At the last millisecond of a finished game there is no piece to play.
    const time = Math.max(0, this.#frame.time - Number(this.#frame.isOver));
    return this.services.navigation.openPractice({ from: "replay", replay: this.simulation.replay(), time });
  }
}
