import { createPauseScreen } from "../screens/pause";
import type { Game } from "../wasm";
import type { ServicesOf } from "./services";
import type { Controls, Simulation } from "./session";

export type PausableServices = ServicesOf<"i18n" | "navigation" | "runner" | "screens">;

/** A session of one player that no other person waits for, so that it pauses at every interruption. */
export abstract class PausableSession<Services extends PausableServices> {
  readonly players = [this] as const;
  isPaused = false;
  protected hasEnded = false;
  /** `title`, with the day of a game that has one. */
  protected datedTitle: string | undefined;
  abstract readonly title: string;
  abstract readonly simulation: Simulation & Controls & Pick<Game, "summary">;

  constructor(protected readonly services: Services) {}

  abstract restart(): void;
  /** Ends the game at the player's request. */
  abstract quit(): void;
  /** Saves the game, so that closing the session does not end it. With `isExit`, it does not reopen at the next load. */
  abstract suspend(isExit?: boolean): void;

  get controls(): Controls | undefined {
    return this.isPaused || this.hasEnded ? undefined : this.simulation;
  }

  pause(): void {
    this.interrupt();
  }

  interrupt(freezeTime?: number): void {
    if (!this.controls) return;
    this.services.runner.stopClock(freezeTime);
    // Advancing to the clock's time may have ended the game.
    if (this.hasEnded) return;
    this.isPaused = true;
    this.services.runner.setConcealed(this.#isTimed);
    this.#showPauseScreen();
  }

  /** By default it counts down only if the game also starts with a countdown. */
  resume(hasCountdown?: boolean): void {
    if (!this.isPaused) return;
    this.isPaused = false;
    this.services.runner.startClock(hasCountdown ?? this.#isTimed);
  }

  /** In a race against the clock or opponents, a pause must give no time to plan. */
  get #isTimed(): boolean {
    return this.simulation.summary().hasCountdown;
  }

  #showPauseScreen(): void {
    const { i18n, navigation, screens } = this.services;
    const saveAndExit = () => {
      this.suspend(true);
      navigation.showMenu();
    };
    screens.show(
      createPauseScreen(i18n, navigation, {
        gameTitle: this.datedTitle ?? this.title,
        // A game that ranks by lines has no hurry, so the player needs no time to get ready.
        onResume: () => this.resume(this.simulation.summary().rankedBy !== "lines"),
        onRestart: () => this.restart(),
        onQuit: () => this.quit(),
        onSaveAndExit: saveAndExit,
        onReturn: () => this.#showPauseScreen(),
      }),
    );
  }
}
