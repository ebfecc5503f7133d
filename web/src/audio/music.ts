/** "Last Light in the Orchard": sixteen bars in 6/8. */
import { Voice } from "./voice";

/** A letter an eighth: `a` is middle C and each letter after it a semitone higher. A dot rests. */
const MELODY =
  "h.mq.m o.qo.j j.mr.q o..h.. h.mq.t v.tq.m r.qo.l m..... " +
  "v.tv.y t.qm.q r.or.v t..o.. q.tq.m j.mr.v t.ro.l m.h.m.";
/** The root of each bar, in the same letters two octaves down. */
const ROOTS = "mhfhmjhmfmohjfhm";
const BARS = MELODY.split(" ");
const parseNote = (letter: string) => letter.charCodeAt(0) - 97;

export class MusicPlayer {
  readonly #lead: Voice;
  readonly #bass: Voice;
  readonly #context: BaseAudioContext;
  readonly #isFastTempo: () => boolean;
  #barIndex = 0;
  #timer = 0;

  constructor(output: AudioNode, isFastTempo: () => boolean) {
    [this.#lead, this.#bass] = [new Voice(output, "triangle"), new Voice(output, "sine")];
    [this.#context, this.#isFastTempo] = [output.context, isFastTempo];
  }

  play(): void {
    if (!this.#timer) this.#scheduleBar(0);
  }

  stop(): void {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#lead.cancelNotes();
    this.#bass.cancelNotes();
  }

  #scheduleBar(plannedTime: number): void {
    const now = this.#context.currentTime;
    const eighth = this.#isFastTempo() ? 0.135 : 0.21;
    // A context that is not running has a frozen clock, and bars must not pile up behind it.
    const start = plannedTime > now + 1 ? plannedTime - 6 * eighth : Math.max(plannedTime, now + 0.05);
    if (plannedTime <= now + 1) {
      const root = parseNote(ROOTS.charAt(this.#barIndex)) - 24;
      for (const [beat, letter] of [...(BARS[this.#barIndex] ?? "")].entries()) {
        const time = start + beat * eighth;
        if (letter !== ".") this.#lead.scheduleNote(time, parseNote(letter), eighth * 2.5, 0.2);
        if (beat % 3 !== 1) this.#bass.scheduleNote(time, root + (beat % 3 ? 12 : beat ? 7 : 0), eighth * 2, 0.28);
      }
      this.#barIndex = (this.#barIndex + 1) % BARS.length;
    }
    const end = start + 6 * eighth;
    this.#timer = window.setTimeout(() => this.#scheduleBar(end), (end - now - 0.25) * 1000);
  }
}
