import type { SettingsStore } from "../storage/settings";
import type { SoundConditions, SoundEngine } from "./sound-engine";

/** Loads the sound engine on demand. A muted game never downloads it. */
export class AudioLoader {
  /** `undefined` until it has loaded. */
  engine: SoundEngine | undefined;

  constructor(
    private readonly settings: SettingsStore,
    private readonly conditions: SoundConditions,
  ) {}

  /** Call within a user gesture, which is when browsers let sound start. */
  unlock(): void {
    this.withEngine((engine) => engine.unlock());
  }

  /** Calls `callback` synchronously if the engine has loaded, and never if it cannot load. */
  async withEngine(callback: (engine: SoundEngine) => void): Promise<void> {
    if (!this.engine && !this.conditions.isMuted()) {
      const module = await import("./sound-engine").catch(() => undefined);
      this.engine ??= module && new module.SoundEngine(this.settings, this.conditions);
    }
    if (this.engine) callback(this.engine);
  }
}
