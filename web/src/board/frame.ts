import { type Game, Slot } from "../wasm";

/** A stack of this many rows is close to the rim. */
export const DANGER_HEIGHT = 15;

/** The numbers that the engine's `paint` writes. `crates/core/src/render_state.rs` describes the sprites. */
export class Frame {
  readonly data = new Uint32Array(Slot.Length);

  /** The frame of `game`, which this frees. */
  static takeFrom(game: Game): Frame {
    const frame = new Frame();
    game.paint(frame.data);
    game.free();
    return frame;
  }

  get(slot: Slot | number): number {
    return this.data[slot] ?? 0;
  }

  get rowCount(): number {
    return this.get(Slot.Rows);
  }

  get time(): number {
    return this.get(Slot.Time);
  }

  /** 0 if the game will not change without input. */
  get nextEventTime(): number {
    return this.get(Slot.Due);
  }

  get isOver(): boolean {
    return this.get(Slot.Over) > 0;
  }

  get isDice(): boolean {
    return this.get(Slot.IsDice) > 0;
  }

  get level(): number {
    return this.get(Slot.Level);
  }

  get cues(): number {
    return this.get(Slot.Cues);
  }

  get score(): number {
    return this.get(Slot.ScoreHigh) * 2 ** 32 + this.get(Slot.ScoreLow);
  }
}
