/** Positions to and from fumen, the diagram code that the genre's players share. */
import { encoder, Field, type Page } from "tetris-fumen";
import type { Point } from "../../board/coordinates";
import practiceCatalog from "../../i18n/en/practice";
import type { I18n } from "../../i18n/i18n";
import type { Piece, Position } from "../../wasm";
import { decodePages, scanPages } from "./fumen-decoder";

const MAX_LENGTH = 2_000_000;
const MAX_PAGE_COUNT = 5000;
const MAX_ROW_COUNT = 23;
/** The pieces that a page's queue takes from the pages after it. */
const MAX_QUEUE_LENGTH = 200;
const ROTATIONS = ["spawn", "right", "reverse", "left"];
/** A quiz comment: the held piece, the piece in play, and those to come. */
const QUIZ = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)/;

/** The pieces that `pages` show, in order. A piece that moves over several pages before it locks counts once. */
function listShownPieces(pages: Page[]): string {
  let [pieces, unlockedPiece] = ["", ""];
  for (const { operation, flags } of pages) {
    if (!operation || pieces.length === MAX_QUEUE_LENGTH) continue;
    if (operation.type !== unlockedPiece) pieces += operation.type;
    unlockedPiece = flags.lock ? "" : operation.type;
  }
  return pieces;
}

/** Moves `piece` to the head of the queue: by a hold if one gives it, and otherwise as an extra piece. */
function bringIntoPlay(piece: string, queue: string, hold: string): [queue: string, hold: string] {
  const [first = "", second] = queue;
  if (piece === first) return [queue, hold];
  if (piece === hold) return [piece + queue.slice(1), first];
  return !hold && piece === second ? [queue.slice(1), first] : [piece + queue, hold];
}

/** A decoded fumen. It converts a page only when that is shown. */
export class Fumen {
  readonly #pages: Page[];
  readonly #errors: ReturnType<typeof practiceCatalog>["fumenErrors"];

  /** `code` is a tag and its data, with nothing around them. */
  constructor(
    i18n: I18n,
    readonly code: string,
  ) {
    const errors = i18n.getMessages(practiceCatalog).fumenErrors;
    this.#errors = errors;
    const [version, data] = [code.slice(1, 4), code.slice(5).replaceAll("?", "")];
    if (!/^11[05]$/.test(version)) throw new Error(errors.version(version));
    if (data.length > MAX_LENGTH) throw new Error(errors.tooLong(MAX_LENGTH));
    const { pageCount, isComplete } = scanPages(version, data);
    if (!isComplete) throw this.#createDamageError(pageCount);
    if (pageCount > MAX_PAGE_COUNT) throw new Error(errors.pageCount(pageCount, MAX_PAGE_COUNT));
    this.#pages = decodePages(version, data);
  }

  get pageCount(): number {
    return this.#pages.length;
  }

  /** The cells of the piece that page `index` shows. */
  getPieceCells(index: number): Point[] {
    const page = this.#pages[index];
    return page?.operation
      ? page
          .mino()
          .positions()
          .map(({ x, y }) => [x, y])
      : [];
  }

  /** A piece that the page locks starts at the spawn position. One that it only shows starts where it is shown. */
  getPosition(index: number): Position {
    const page = this.#pages[index] as Page;
    const { operation, flags } = page;
    const [quiz, quizHold = "", current, next] = QUIZ.exec(page.comment.replace(/\s/g, "").toUpperCase()) ?? [];
    let [queue, hold] = [quiz ? `${current}${next}` : listShownPieces(this.#pages.slice(index)), quizHold];
    const unlocked = flags.lock ? undefined : operation;
    if (unlocked) [queue, hold] = bringIntoPlay(unlocked.type, queue, hold);
    const position = { board: this.#readBoard(page), queue, ...(hold && { hold: hold as Piece }) };
    if (!unlocked || !page.field.canFill(unlocked)) return position;
    const cells = this.getPieceCells(index);
    const [x, y] = [Math.min(...cells.map(([x]) => x)), Math.min(...cells.map(([, y]) => y))];
    const active = { piece: unlocked.type as Piece, rotation: ROTATIONS.indexOf(unlocked.rotation), x, y };
    return { ...position, queue: queue.slice(1), active };
  }

  #readBoard(page: Page): string[] {
    try {
      const text = page.field.str({ reduced: true, garbage: false, separator: "\n" });
      return text.replaceAll("_", ".").replaceAll("X", "#").split("\n").filter(Boolean);
    } catch {
      throw this.#createDamageError(page.index + 1);
    }
  }

  #createDamageError(pageNumber: number): Error {
    return Object.assign(new Error(this.#errors.damaged(pageNumber)), { code: "fumenDamaged" });
  }
}

/** Penalty cells become plain ones, and the pieces go in a quiz comment. */
export function formatFumen(i18n: I18n, { board = [], queue = "", hold, active }: Position): string {
  if (board.length > MAX_ROW_COUNT)
    throw new Error(i18n.getMessages(practiceCatalog).fumenErrors.tooTall(MAX_ROW_COUNT));
  const pieces = (active && "piece" in active ? active.piece : "") + queue;
  const field = Field.create(board.join("").toUpperCase().replaceAll(".", "_").replaceAll("#", "X"));
  return encoder.encode([{ field, comment: `#Q=[${hold ?? ""}](${pieces.slice(0, 1)})${pieces.slice(1)}` }]);
}
