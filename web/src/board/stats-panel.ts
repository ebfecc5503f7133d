import boardCatalog from "../i18n/en/board";
import type { I18n } from "../i18n/i18n";
import { div, h, setText } from "../ui/dom";
import { Slot } from "../wasm";
import type { Frame } from "./frame";

export function formatPiecesPerSecond(i18n: I18n, pieceCount: number, ms: number): string {
  return i18n.formatDecimal((pieceCount * 1000) / (ms || 1));
}

function readValues(frame: Frame): number[] {
  const timeLimit = frame.get(Slot.Deadline);
  const seconds = Math.floor((timeLimit ? timeLimit - frame.time + 999 : frame.time) / 1000);
  const [lines, lineGoal, backToBack] = [frame.get(Slot.Lines), frame.get(Slot.Goal), frame.get(Slot.BackToBack)];
  // `isOver` makes the end count as a change, so that the last pace equals the one in the results.
  return [frame.score, frame.level, lines, lineGoal, seconds, backToBack, +frame.isOver];
}

/** The score, the level or pace, the lines and the clock, and the back-to-back badge. */
export class StatsPanel {
  readonly badge = div("badge");
  readonly #title = div("title");
  readonly #fields = Array.from({ length: 4 }, () => ({ label: h("dt"), value: h("dd") }));
  readonly element = div(
    "panel figures",
    this.#title,
    h("dl", {}, ...this.#fields.map(({ label, value }) => div("", label, value))),
  );
  #values: number[] = [];
  /** Pieces per second, in a race. It is updated only with the other values, or every key would change it. */
  #pace = "";

  constructor(private readonly i18n: I18n) {}

  /** Renders the labels and the values. */
  reset(title: string, frame: Frame): void {
    const { score, pace, level, dice, lines, time } = this.i18n.getMessages(boardCatalog);
    const labels = [score, frame.get(Slot.IsRace) ? pace : level, frame.isDice ? dice : lines, time];
    setText(this.#title, title);
    for (const [index, { label }] of this.#fields.entries()) setText(label, labels[index] ?? "");
    this.#values = [];
    this.update(frame);
    this.render();
  }

  /** Reads `frame`, and returns whether `render` would change anything. */
  update(frame: Frame): boolean {
    const values = readValues(frame);
    if (values.every((value, index) => value === this.#values[index])) return false;
    this.#values = values;
    this.#pace = frame.get(Slot.IsRace) ? formatPiecesPerSecond(this.i18n, frame.get(Slot.Placed), frame.time) : "";
    return true;
  }

  render(): void {
    const { i18n } = this;
    const [score = 0, level, lines = 0, lineGoal, seconds = 0, backToBack = 0] = this.#values;
    const texts = [
      i18n.formatInteger(score),
      this.#pace || level,
      lineGoal ? `${Math.min(lines, lineGoal)}/${lineGoal}` : lines,
      i18n.formatDuration(seconds * 1000),
    ];
    for (const [index, { value }] of this.#fields.entries()) {
      const text = `${texts[index]}`;
      if (text.length !== value.textContent.length) value.style.setProperty("--length", `${text.length}`);
      setText(value, text);
    }
    setText(this.badge, backToBack > 1 ? i18n.getMessages(boardCatalog).backToBack(backToBack) : "");
  }
}
