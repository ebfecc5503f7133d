import type { SettingsStore } from "../storage/settings";
import { matchesMedia } from "../ui/dom";
import type { Host } from "../ui/host";

/** Which input devices the player has. */
export class Devices {
  /** A laptop's screen counts as a touch screen once it has been touched. */
  wasTouched = false;
  /** A drag has shifted a piece since a key, or the Left or Right touch button, was last pressed. */
  isMovingByDrag = false;

  constructor(
    private readonly host: Host,
    private readonly settings: SettingsStore,
  ) {}

  get hasTouchScreen(): boolean {
    return this.host.attributes.touch ?? (this.wasTouched || matchesMedia("pointer: coarse"));
  }

  get usesTouchButtons(): boolean {
    return this.hasTouchScreen && !this.settings.values.gestures;
  }

  get gamepads(): Gamepad[] {
    try {
      return this.host.view.navigator.getGamepads().filter((gamepad) => gamepad !== null);
    } catch {
      // A frame's permissions policy or an insecure page may forbid gamepads.
      return [];
    }
  }

  vibrate(durationMs: number): void {
    if (this.wasTouched && this.settings.values.haptics && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(durationMs);
    }
  }
}
