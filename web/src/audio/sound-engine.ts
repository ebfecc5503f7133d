/** Synthesises the music and the sound effects. */
import type { SettingsStore } from "../storage/settings";
import { Cue, type GameEvent } from "../wasm";
import { MusicPlayer } from "./music";
import { Voice } from "./voice";

/** The first cue that matches is the one played. */
const CUE_NOTES: [Cue, [note: number, duration: number, volume: number, slide: number]][] = [
  [Cue.Penalty, [-20, 0.3, 0.7, 7]],
  [Cue.Incoming, [6, 0.25, 0.35, -6]],
  [Cue.HardDrop, [-7, 0.13, 0.8, -20]],
  [Cue.Lock, [-10, 0.08, 0.5, -7]],
  [Cue.Hold, [7, 0.12, 0.3, 7]],
  [Cue.Turn, [14, 0.05, 0.2, 5]],
  [Cue.Shift, [9, 0.03, 0.15, 0]],
];
const CHORD = [12, 16, 19, 24, 28, 31, 36];

export interface SoundConditions {
  isMuted(): boolean;
  /** The clock is running, past any countdown, in a game that is not over. */
  isPlaying(): boolean;
  isInDanger(): boolean;
}

interface AudioGraph {
  context: AudioContext;
  music: GainNode;
  effects: GainNode;
  musicPlayer: MusicPlayer;
  cueVoice: Voice;
  clearVoice: Voice;
  bonusVoice: Voice;
}

export class SoundEngine {
  #graph: AudioGraph | undefined;
  /** `#graph`, while an audible game is in play. */
  #activeGraph: AudioGraph | undefined;
  #phraseEndTime = 0;
  /** The player has touched the game or pressed a key in it. Until then it is silent. */
  #isUnlocked = false;

  constructor(
    private readonly settings: SettingsStore,
    private readonly conditions: SoundConditions,
  ) {}

  /** Call within a user gesture. It also resumes a context that a phone suspended on an app switch. */
  unlock(): void {
    const isFirstCall = !this.#isUnlocked;
    this.#isUnlocked = true;
    if (isFirstCall || this.#graph?.context.state !== "running") this.update();
  }

  /** Opens the audio device in silence, which would otherwise delay the first key. */
  openDevice(): void {
    if (this.#graph || !this.#isEnabled()) return;
    this.#graph = this.#createGraph();
    this.#graph.context.suspend().catch(() => {});
  }

  /** Applies the conditions and the settings, and suspends the audio thread while nothing plays. */
  update(): void {
    const graph = this.conditions.isPlaying() ? this.#resumeGraph() : undefined;
    this.#activeGraph = graph;
    if (graph && this.settings.values.music > 0) graph.musicPlayer.play();
    else this.#graph?.musicPlayer.stop();
    if (!graph) this.#suspendWhenSilent();
  }

  playCues(cues: number): void {
    const graph = this.#activeGraph;
    const note = CUE_NOTES.find(([cue]) => cues & cue)?.[1];
    // A context that is not running has a frozen clock, and would accumulate notes.
    if (graph?.context.state !== "running") graph?.cueVoice.cancelNotes();
    if (note) graph?.cueVoice.scheduleNote(graph.context.currentTime, ...note);
    if (cues & Cue.Level) this.#playPhrase("bonusVoice", [19, 24, 19, 24, 31], 0.08, 0.25);
    if (cues & Cue.Wipe) this.#playPhrase("clearVoice", [24, 19, 16, 12], 0.07);
  }

  playEvent(event: GameEvent): void {
    if (event.type === "match") {
      const offset = Math.min(2 * (event.wave - 1), 14);
      this.#playPhrase("clearVoice", [7 + offset, 12 + offset, 16 + offset], 0.06);
      return;
    }
    const { lines, spin, score, perfectClear, backToBack } = event;
    if (perfectClear) this.#playPhrase("clearVoice", [...CHORD, 31, 36, 40], 0.075);
    else if (spin !== "none") this.#playPhrase("clearVoice", [15, 10, 22, 27, 29, 34].slice(0, 3 + lines), 0.05);
    else if (lines > 0) this.#playPhrase("clearVoice", CHORD.slice(0, lines + 1), 0.055);
    const offset = Math.min(2 * backToBack, 20);
    if (score.backToBack > 0) this.#playPhrase("bonusVoice", [15 + offset, 22 + offset], 0.09, 0.2);
    else if (score.fruit > 0) this.#playPhrase("bonusVoice", [31, 33, 31, 36], 0.045, 0.15);
  }

  playCountdown(count: number): void {
    this.#playPhrase("clearVoice", [count ? 7 : 19], 0.1);
  }

  playGameEnd(isSuccess: boolean): void {
    this.#playPhrase("clearVoice", isSuccess ? [12, 16, 19, 24, 19, 24] : [12, 10, 7, 3, 0], 0.14);
    this.update();
  }

  /** Plays two notes at the volume of `bus`. */
  previewVolume(bus: "music" | "effects"): void {
    const graph = this.#resumeGraph();
    if (!graph) return;
    graph.effects.gain.value = graph[bus].gain.value;
    this.#playPhrase("clearVoice", [12, 19], 0.08, 0, graph);
    this.#suspendWhenSilent();
  }

  close(): void {
    this.#graph?.musicPlayer.stop();
    this.#graph?.context.close();
    this.#graph = this.#activeGraph = undefined;
  }

  #playPhrase(
    voiceName: "clearVoice" | "bonusVoice",
    notes: number[],
    interval: number,
    delay = 0,
    graph = this.#resumeGraph(),
  ): void {
    if (!graph) return;
    const [voice, startTime] = [graph[voiceName], graph.context.currentTime + delay];
    voice.cancelNotes();
    for (const [index, note] of notes.entries()) {
      voice.scheduleNote(startTime + index * interval, note, interval * 4, 0.3);
    }
    this.#phraseEndTime = startTime + (notes.length + 4) * interval;
  }

  #isEnabled(): boolean {
    const { music, effects } = this.settings.values;
    return music + effects > 0 && !this.conditions.isMuted();
  }

  #resumeGraph(): AudioGraph | undefined {
    if (!this.#isUnlocked || !this.#isEnabled()) return undefined;
    this.#graph ??= this.#createGraph();
    const { context, music, effects } = this.#graph;
    if (context.state !== "running") context.resume().catch(() => {});
    music.gain.value = (this.settings.values.music / 100) ** 2;
    effects.gain.value = (this.settings.values.effects / 100) ** 2;
    return this.#graph;
  }

  /** A silent node marks the end of the last phrase, so that an idle page needs no timer. */
  #suspendWhenSilent(): void {
    const context = this.#graph?.context;
    if (!context || (context.state !== "running" && context.currentTime >= this.#phraseEndTime)) return;
    const marker = new ConstantSourceNode(context, { offset: 0 });
    marker.onended = () => {
      marker.disconnect();
      const isSilent = !this.conditions.isPlaying() || this.conditions.isMuted();
      if (isSilent && context.currentTime >= this.#phraseEndTime) context.suspend().catch(() => {});
    };
    marker.connect(context.destination);
    marker.start();
    marker.stop(Math.max(context.currentTime, this.#phraseEndTime) + 0.05);
  }

  #createGraph(): AudioGraph {
    const context = new AudioContext();
    const [music, effects] = [new GainNode(context), new GainNode(context)];
    for (const bus of [music, effects]) bus.connect(context.destination);
    return {
      context,
      music,
      effects,
      cueVoice: new Voice(effects, "sine"),
      clearVoice: new Voice(effects, "triangle"),
      bonusVoice: new Voice(effects, "sine"),
      musicPlayer: new MusicPlayer(music, this.conditions.isInDanger),
    };
  }
}
