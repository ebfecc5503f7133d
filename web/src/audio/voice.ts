/** `note` is in semitones above middle C. */
function getFrequency(note: number): number {
  return 261.63 * 2 ** (note / 12);
}

/** One oscillator that runs continuously under an envelope, which costs far less than a node for each note. */
export class Voice {
  readonly #oscillator: OscillatorNode;
  readonly #envelope: GainNode;

  constructor(output: AudioNode, type: OscillatorType) {
    this.#oscillator = new OscillatorNode(output.context, { type });
    this.#envelope = new GainNode(output.context, { gain: 0 });
    this.#oscillator.connect(this.#envelope).connect(output);
    this.#oscillator.start();
  }

  /** Plays `note` at audio time `startTime`. It decays over about `duration` seconds, and slides by `slide` semitones. */
  scheduleNote(startTime: number, note: number, duration: number, volume: number, slide = 0): void {
    const [{ frequency }, { gain }] = [this.#oscillator, this.#envelope];
    frequency.setValueAtTime(getFrequency(note), startTime);
    if (slide) frequency.setTargetAtTime(getFrequency(note + slide), startTime, duration / 3);
    gain.setTargetAtTime(volume, startTime, 0.002);
    gain.setTargetAtTime(0, startTime + 0.012, duration / 3);
  }

  /** Silences the voice, and cancels the notes that have not started. */
  cancelNotes(): void {
    const now = this.#envelope.context.currentTime;
    this.#oscillator.frequency.cancelScheduledValues(now);
    this.#envelope.gain.cancelScheduledValues(now).setTargetAtTime(0, now, 0.005);
  }
}
