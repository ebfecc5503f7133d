/** The fumen that was opened last. Each history entry records the page that it came from. */
import type { Point } from "../../board/coordinates";
import type { I18n } from "../../i18n/i18n";
import type { PracticeHandle } from "../../wasm/bot";
import { Fumen } from "./fumen";
import type { PracticeStorage } from "./practice-storage";

export interface CurrentPage {
  index: number;
  count: number;
}

export class FumenPages {
  #fumen: Fumen | undefined;
  /** The history entry of the page that was loaded last, as `encodePosition` gave it. */
  #loadedPosition = "";

  constructor(
    private readonly i18n: I18n,
    private readonly handle: PracticeHandle,
    private readonly storage: PracticeStorage,
  ) {}

  get current(): CurrentPage | undefined {
    const page = this.handle.page();
    const fumen = page && this.#getFumen(page.document);
    return fumen ? { index: page.index, count: fumen.pageCount } : undefined;
  }

  get hasNextPage(): boolean {
    const { current } = this;
    return !!current && current.index + 1 < current.count;
  }

  /** Where the current page puts its piece, until a piece is dropped. */
  get targetCells(): Point[] {
    const { current, handle } = this;
    return (current && handle.historyIndex === handle.startIndex && this.#fumen?.getPieceCells(current.index)) || [];
  }

  /** Loads the first page. If that is damaged, it throws and changes nothing. */
  open(fumen: Fumen): void {
    this.handle.setPosition(fumen.getPosition(0));
    this.#fumen = fumen;
    this.#markPage(this.storage.saveFumen(fumen.code), 0);
  }

  /** Loads page `index` as a new history entry. */
  pushPage(index: number): void {
    this.#loadPage(index, false);
  }

  /** The same, but it replaces a page that was only viewed, so that one undo leaves the fumen. */
  showPage(index: number): void {
    this.#loadPage(index, this.handle.historyIndex > 0 && this.handle.encodePosition() === this.#loadedPosition);
  }

  #loadPage(index: number, replacesEntry: boolean): void {
    const page = this.handle.page();
    const fumen = page && this.#getFumen(page.document);
    if (!fumen || index < 0 || index >= fumen.pageCount) return;
    const position = fumen.getPosition(index);
    if (replacesEntry) this.handle.goToEntry(this.handle.historyIndex - 1);
    this.handle.setPosition(position);
    this.#markPage(page.document, index);
  }

  #markPage(id: number, index: number): void {
    this.handle.setPage(id, index);
    this.#loadedPosition = this.handle.encodePosition();
  }

  /** Decodes the stored fumen at its first use. */
  #getFumen(id: number): Fumen | undefined {
    const stored = this.storage.fumen;
    if (stored?.id !== id) return undefined;
    try {
      this.#fumen ??= new Fumen(this.i18n, stored.code);
    } catch {
      this.storage.setFumenAside();
    }
    return this.#fumen;
  }
}
