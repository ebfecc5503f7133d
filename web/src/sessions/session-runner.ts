import type { AudioLoader } from "../audio/audio-loader";
import { type BoardServices, type BoardView, hasClearEffects } from "../board/board-view";
import type { Frame } from "../board/frame";
import { PlayArea } from "../board/play-area";
import { isSkinLoaded, loadSkins } from "../board/sprite-atlas";
import type { Devices } from "../input/devices";
import { InputSource, isRepeating, type PlayerInput } from "../input/input-source";
import { TouchButtons } from "../input/touch-buttons";
import type { ScreenManager } from "../screens/screen-manager";
import type { Host } from "../ui/host";
import { Cue, type GameEvent } from "../wasm";
import { RestartHold } from "./restart-hold";
import { COUNTDOWN_MS, COUNTDOWN_STEP_MS, type Controls, type Player, type Session } from "./session";
import { FREEZE_THRESHOLD_MS, WakeTimer } from "./wake-timer";

interface RunnerServices extends BoardServices {
  audio: AudioLoader;
  devices: Devices;
  host: Host;
  root: HTMLElement;
  screens: ScreenManager;
}

function applyPlayerInput(controls: Controls, input: PlayerInput, time: number): void {
  if (input.type === "steer") controls.steer(input.column, time);
  else controls[input.type](input.button, time);
}

/**
 * Runs one session at a time: it applies each input at once, draws what changed, and sets a timer for the next change.
 * It dispatches `sessionchange`, with the next session as `detail`, before it closes the current one.
 */
export class SessionRunner extends EventTarget {
  session: Session | undefined;
  /** The clock is running, past any countdown, in a game that is not over. */
  isPlaying = false;
  readonly playArea: PlayArea;
  /** One for each player. The first is kept between sessions, so that a held key works through a restart. */
  readonly inputs: [InputSource, ...InputSource[]];
  readonly #touchButtons: TouchButtons;
  readonly #restartHold: RestartHold;
  readonly #timer: WakeTimer;
  #countdownValue = 0;
  /** The game time at which the latest countdown ends. Until the clock reaches it, the game stands still. */
  #countdownEndTime = 0;
  /** The page time at which play last started. An input that is handled later is never dated before it. */
  #playStartTime = 0;
  /** The handling settings at the last check, as JSON. A host's own `handling` stands until they change. */
  #lastHandling = "";

  /** `element` becomes the play area. */
  constructor(
    private readonly services: RunnerServices,
    element: HTMLElement,
  ) {
    super();
    this.#timer = new WakeTimer(services.host.view, () => this.refreshUnlessFrozen());
    this.inputs = [this.#createInputSource(0)];
    this.#restartHold = new RestartHold(services);
    this.#touchButtons = new TouchButtons(this.inputs[0], services.devices, services.i18n);
    this.playArea = new PlayArea(services, element, this.#touchButtons, () => this.session?.pause());
  }

  /** The first player's view. */
  get view(): BoardView {
    return this.playArea.views[0];
  }

  /** Closes the current session, and shows `session` with its clock stopped. */
  setSession(session: Session | undefined): void {
    const { playArea, services } = this;
    const previous = this.session;
    this.dispatchEvent(new CustomEvent("sessionchange", { detail: session }));
    this.releaseButtons();
    this.#restartHold.cancel();
    this.#timer.cancel();
    const hadFocus = playArea.element.matches(":focus-within");
    // The focused element is about to be hidden or removed.
    if (hadFocus) services.root.focus({ preventScroll: true });
    this.session = undefined;
    previous?.close();
    this.session = session;

    const playerCount = session?.players.length ?? 0;
    this.inputs.splice(1);
    while (this.inputs.length < playerCount) this.inputs.push(this.#createInputSource(this.inputs.length));
    playArea.reset(playerCount, session?.sidePanel);
    this.#countdownValue = this.#countdownEndTime = 0;
    this.setConcealed(false);
    this.#lastHandling = JSON.stringify(services.settings.handling);
    this.#setPlaying(false);
    this.#forEachPlayer(({ simulation }, view) => simulation.paint(view.frame.data));
    this.updateLayout();
    if (hadFocus && session) services.screens.focus();
  }

  /** Fits the session to the element's size and the settings, and redraws all of it. */
  updateLayout(): void {
    if (!isSkinLoaded(this.services.settings.values.skin)) {
      // If it fails, the default skin stands and the next layout tries again.
      loadSkins().then(
        () => this.updateLayout(),
        () => {},
      );
    }
    if (this.session) this.playArea.updateLayout(this.session);
  }

  /** Hides or shows the pieces on every board. They show again when play starts or the clock stops. */
  setConcealed(isConcealed: boolean): void {
    this.playArea.element.classList.toggle("concealed", isConcealed);
  }

  /** Hides any screen and starts the clock, with the handling settings that changed while it was stopped. */
  startClock(hasCountdown = false): void {
    const { session, services } = this;
    services.screens.hide();
    if (!session) return;
    const handling = JSON.stringify(services.settings.handling);
    if (handling !== this.#lastHandling) session.players[0].simulation.setHandling?.(services.settings.handling);
    this.#lastHandling = handling;
    const time = session.clock.toGameTime();
    if (hasCountdown) this.#countdownEndTime = Math.max(this.#countdownEndTime, time);
    else if (time >= this.#countdownEndTime) this.#startPlay();
    session.clock.start(1, hasCountdown ? this.#countdownEndTime - COUNTDOWN_MS : time);
    this.refresh();
    // A host's own button may have started the game, and the first key is then the first gesture in it.
    if (services.screens.hasFocus() && navigator.userActivation?.hasBeenActive) {
      services.audio.withEngine((engine) => engine.openDevice());
    }
  }

  /** Stops the clock, at `gameTime` or now, and releases every button. */
  stopClock(gameTime?: number): void {
    this.session?.clock.stop(gameTime);
    this.setConcealed(false);
    this.releaseButtons();
    this.refresh();
  }

  /** The player has turned away: forgets every held control, and lets the session pause. */
  interrupt(): void {
    this.#restartHold.cancel();
    this.resetInput();
    this.session?.interrupt();
  }

  /** Releases every button in the game, but remembers the keys that are down. It draws nothing. */
  releaseButtons(): void {
    const clock = this.session?.clock;
    // After a freeze, the release must not advance the game past it.
    const pageTime = Math.min(performance.now(), this.#timer.wakeTime + FREEZE_THRESHOLD_MS);
    const time = Math.max(0, clock?.toGameTime(pageTime) ?? 0);
    for (const [index, input] of this.inputs.entries()) {
      for (const { button } of input.heldControls) this.session?.players[index]?.controls?.release(button, time);
      input.clearPointers();
    }
    this.#touchButtons.clearPointers();
  }

  /** Releases every button and forgets the keys that are down, for when their key-ups may not arrive. */
  resetInput(): void {
    this.releaseButtons();
    for (const input of this.inputs) input.clearControls();
  }

  /** Calls `apply` with the game time of page time `timestamp`, unless input is being ignored, and draws the result. */
  applyInput(
    timestamp: number,
    apply: (controls: Controls, time: number) => void,
    playerIndex = 0,
    needsDraw = true,
  ): void {
    const { session } = this;
    const controls = session?.players[playerIndex]?.controls;
    if (!session?.clock.rate || !controls || this.#handleFreeze(session, timestamp)) return;
    // The timer that ends the countdown may be late.
    if (this.#countdownValue) this.refresh();
    const pageTime = Math.max(timestamp, this.#playStartTime);
    const time = session.clock.toGameTime(pageTime);
    if (time < this.#countdownEndTime) return;
    apply(controls, time);
    if (needsDraw) this.refresh(pageTime);
  }

  /** Advances the session to `pageTime`, draws it, and schedules the next refresh. */
  refresh(pageTime = performance.now()): void {
    const { session } = this;
    if (!session) return;
    const time = session.clock.toGameTime(pageTime);
    const remainingMs = this.#countdownEndTime - time;
    const stepMs = session.countdownStepMs ?? COUNTDOWN_STEP_MS;
    this.#updateCountdown(session, Math.max(0, Math.ceil(remainingMs / stepMs)));
    const [events = []] = this.#forEachPlayer((player, view) => this.#advancePlayer(player, view, Math.max(0, time)));
    session.handleFrame?.(this.view.frame, events);
    if (this.session !== session) return;

    const runningFrames = this.playArea.views.map(({ frame }) => frame).filter((frame) => !frame.isOver);
    const isRunning = session.clock.rate > 0 && runningFrames.length > 0;
    this.#setPlaying(isRunning && remainingMs <= 0);
    if (!isRunning) this.#timer.cancel();
    else {
      const countdownTime = this.#countdownEndTime + (1 - this.#countdownValue) * stepMs;
      const nextTime = remainingMs > 0 ? countdownTime : Math.min(...runningFrames.map(getNextDrawTime));
      this.#timer.schedule(session.clock.toPageTime(nextTime));
    }
  }

  /** Like `refresh`, for a callback that may run late. */
  refreshUnlessFrozen(): void {
    if (this.session && !this.#handleFreeze(this.session, performance.now())) this.refresh();
  }

  #createInputSource(index: number): InputSource {
    const getKeyBindings = () =>
      this.session?.players[index]?.keyBindings ?? (index ? undefined : this.services.settings.values.keys);
    return new InputSource(getKeyBindings, {
      onInput: (input, timestamp) => {
        const needsDraw = input.type !== "release" || isRepeating(input.button);
        this.applyInput(timestamp, (controls, time) => applyPlayerInput(controls, input, time), index, needsDraw);
      },
      onPause: () => this.session?.pause(),
      onRestartDown: () => this.session && this.#restartHold.start(this.session),
      onRestartUp: () => this.#restartHold.cancel(),
    });
  }

  #forEachPlayer<Result>(callback: (player: Player, view: BoardView) => Result): Result[] {
    return (
      this.session?.players.map((player, index) => callback(player, this.playArea.views[index] as BoardView)) ?? []
    );
  }

  /** Advances and draws one board, and passes what happened to the sound, the vibration and the host. */
  #advancePlayer({ simulation, controls }: Player, view: BoardView, time: number): GameEvent[] {
    const { audio, devices, host } = this.services;
    simulation.advance(time);
    simulation.paint(view.frame.data);
    const [events, { cues }] = [simulation.events(), view.frame];
    view.draw(events);
    const isOwnGame = !!controls && view === this.view;
    for (const event of events) {
      if (isOwnGame) host.emit(event.type, event);
      audio.engine?.playEvent(event);
    }
    if (cues) audio.engine?.playCues(cues);
    if (isOwnGame && cues & (Cue.Lock | Cue.Penalty)) devices.vibrate(hasClearEffects(events, cues) ? 30 : 12);
    return events;
  }

  #setPlaying(isPlaying: boolean): void {
    if (isPlaying === this.isPlaying) return;
    this.isPlaying = isPlaying;
    this.services.audio.engine?.update();
  }

  /** Interrupts `session` if the page was frozen before `pageTime`. Returns whether that stopped its clock. */
  #handleFreeze(session: Session, pageTime: number): boolean {
    const { wakeTime } = this.#timer;
    if (pageTime < wakeTime + FREEZE_THRESHOLD_MS) return false;
    session.interrupt(session.clock.toGameTime(wakeTime) - 1);
    return session.clock.rate === 0;
  }

  #updateCountdown(session: Session, value: number): void {
    if (value === this.#countdownValue) return;
    this.#countdownValue = value;
    for (const view of this.playArea.views) view.showCountdown(value);
    this.services.audio.engine?.playCountdown(value);
    if (value === 0 && session.clock.rate) this.#startPlay();
  }

  /** Presses the buttons that are down. A held rotation or hold can apply only to the first piece of a game. */
  #startPlay(): void {
    this.#playStartTime = performance.now();
    this.setConcealed(false);
    for (const [index, input] of this.inputs.entries()) {
      for (const { button, pressTime } of input.heldControls) {
        if (this.view.frame.time && !isRepeating(button)) continue;
        const heldMs = Math.max(0, Math.floor(this.#playStartTime - pressTime));
        this.session?.players[index]?.controls?.pressHeld(button, heldMs, 0);
      }
    }
  }
}

/** The game time of the engine's next event, or of the clock's next second if that is sooner. */
function getNextDrawTime({ time, nextEventTime }: Frame): number {
  const nextSecond = time - (time % 1000) + 1000;
  return Math.min(nextEventTime || nextSecond, nextSecond);
}
